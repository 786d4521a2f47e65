// The axes of a pixel's footprint, from |dx|^2, |dy|^2 and dx . dy. A CORDIC gives the length and
// the angle of (xx - yy, 2 xy): the gap between the eigenvalues, and twice the major axis's angle.
// enable_i[n] loads stage n + 1.
module tex_ellipse
  import tex_tables_pkg::*;
(
    input  logic               clk_i,
    input  logic [8:0]         enable_i,
    input  logic [35:0]        xx_i,
    input  logic [35:0]        yy_i,
    input  logic signed [36:0] xy_i,
    output logic [16:0]        angle_o,          // stage 8; 65536 is a right angle
    output logic [36:0]        major_squared_o,  // stage 9
    output logic [36:0]        minor_squared_o
);

  localparam int unsigned DroppedBits = 9;
  localparam int unsigned Stages = CordicSteps / 2;

  logic signed [30:0] x_q[Stages+1], y_q[Stages+1];
  logic [16:0] angle_q[Stages+1];
  logic [28:0] sum_q[Stages+2];
  logic [28:0] gap_q;

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      automatic logic signed [30:0] x = 31'($signed(40'(xx_i) - 40'(yy_i)) >>> DroppedBits);
      automatic logic signed [30:0] y = 31'(xy_i >>> (DroppedBits - 1));
      x_q[0] <= x < 0 ? -x : x;
      y_q[0] <= x < 0 ? -y : y;
      angle_q[0] <= {x < 0, 16'b0};
      sum_q[0] <= 29'((37'(xx_i) + 37'(yy_i)) >> DroppedBits);
    end
  end

  for (genvar stage = 1; stage <= Stages; stage++) begin : g_stage
    always_ff @(posedge clk_i) begin
      if (enable_i[stage]) begin
        automatic logic signed [30:0] x = x_q[stage-1], y = y_q[stage-1];
        automatic logic [16:0] angle = angle_q[stage-1];
        for (int i = 2 * stage - 2; i < 2 * stage; i++) begin
          automatic logic signed [30:0] from_x = x >>> i, from_y = y >>> i;
          angle = y < 0 ? angle - HalfArctangents[i] : angle + HalfArctangents[i];
          x = y < 0 ? x - from_y : x + from_y;
          y = y < 0 ? y + from_x : y - from_x;
        end
        x_q[stage] <= x;
        y_q[stage] <= y;
        angle_q[stage] <= angle;
        sum_q[stage] <= sum_q[stage-1];
      end
    end
  end

  always_ff @(posedge clk_i) begin
    if (enable_i[Stages+1]) begin
      automatic logic [16:0] last = HalfArctangents[CordicSteps];
      gap_q <= 29'((52'($unsigned(x_q[Stages])) * 52'(CordicScale)) >> 22);
      angle_o <= y_q[Stages] < 0 ? angle_q[Stages] - last : angle_q[Stages] + last;
      sum_q[Stages+1] <= sum_q[Stages];
    end
    if (enable_i[Stages+2]) begin
      automatic logic [28:0] sum = sum_q[Stages+1];
      major_squared_o <= {sum + gap_q, 8'b0};
      minor_squared_o <= sum > gap_q ? {sum - gap_q, 8'b0} : '0;
    end
  end

endmodule
