// The axes of a pixel's footprint, from |dx|^2, |dy|^2 and dx . dy. A CORDIC gives the length and
// the angle of (xx - yy, 2 xy): the gap between the eigenvalues, and twice the major axis's angle.
// Latency 10; enable_i[n] loads stage n + 1.
module tex_ellipse
  import tex_stage_pkg::*;
  import tex_math_pkg::*;
  import tex_tables_pkg::*;
(
    input  logic               clk_i,
    input  logic [9:0]         enable_i,
    input  logic [35:0]        xx_i,
    input  logic [35:0]        yy_i,
    input  logic signed [36:0] xy_i,
    output logic [16:0]        angle_o,  // stage 8; 65536 is a right angle
    output logic [36:0]        major_squared_o,
    output logic [36:0]        minor_squared_o
);

  localparam int unsigned DroppedBits = 9;
  localparam int unsigned Stages = CordicSteps / 2;
  localparam int unsigned EarlySteps = 6;

  typedef logic [16:0] angles_t[128];

  // The angle that some steps turn by, for each way in which they can go.
  function automatic angles_t make_angles(int first, int last);
    for (int backwards = 0; backwards < 128; backwards++) begin
      logic [16:0] angle = '0;
      for (int i = first; i <= last; i++)
        angle += backwards[i-first] ? -HalfArctangents[i] : HalfArctangents[i];
      make_angles[backwards] = angle;
    end
  endfunction

  localparam angles_t EarlyAngles = make_angles(0, EarlySteps - 1);
  localparam angles_t LateAngles = make_angles(EarlySteps, CordicSteps);

  for (genvar stage = 0; stage <= Stages; stage++) begin : g_stage
    logic [28:0] x_q;
    logic signed [31:0] y_q;
    logic [CordicSteps-1:0] backwards_q;  // of each step so far
    logic turned_q;

    if (stage == 0) begin : g_first
      always_ff @(posedge clk_i)
        if (enable_i[0]) begin
          automatic logic signed [31:0] x = 32'($signed(37'(xx_i) - 37'(yy_i)) >>> DroppedBits);
          x_q <= 29'(negate_if(x < 0, x));
          y_q <= negate_if(x < 0, 32'(xy_i >>> (DroppedBits - 1)));
          backwards_q <= '0;
          turned_q <= x < 0;
        end
    end else begin : g_later
      always_ff @(posedge clk_i)
        if (enable_i[stage]) begin
          automatic logic [28:0] x = g_stage[stage-1].x_q;
          automatic logic signed [31:0] y = g_stage[stage-1].y_q;
          automatic logic [CordicSteps-1:0] backwards = g_stage[stage-1].backwards_q;
          for (int i = 2 * stage - 2; i < 2 * stage; i++) begin
            automatic logic [31:0] from_x = 32'(x) >> i;
            backwards[i] = y[31];
            x = 29'(add_or_subtract(32'(x), y >>> i, y[31]));
            y = add_or_subtract(y, from_x, !y[31]);
            // What is left of y is under 2^(29 - i).
            y = y <<< (i + 2) >>> (i + 2);
          end
          x_q <= x;
          y_q <= y;
          backwards_q <= backwards;
          turned_q <= g_stage[stage-1].turned_q;
        end
    end
  end

  logic [28:0] sum;
  // verilator lint_off UNUSEDSIGNAL
  logic signed [50:0] gap;  // with 22 fraction bits, which are dropped
  // verilator lint_on UNUSEDSIGNAL

  tex_delay #(.T(logic [28:0]), .Latency(Stages + 3)) sum_delay (
      .clk_i,
      .enable_i(enable_i[Stages+2:0]),
      .data_i(29'((37'(xx_i) + 37'(yy_i)) >> DroppedBits)),
      .data_o(sum)
  );
  tex_multiply #(.WideBits(30), .NarrowBits(23), .Bits(51), .AddendBits(1)) undo_gain (
      .clk_i,
      .enable_i(enable_i[Stages+2:Stages+1]),
      .wide_i(30'(g_stage[Stages].x_q)),
      .narrow_i(23'(CordicScale)),
      .addend_i('0),
      .result_o(gap)
  );

  always_ff @(posedge clk_i) begin
    if (enable_i[Stages+1]) begin
      automatic logic [CordicSteps:0] backwards =
          {g_stage[Stages].y_q < 0, g_stage[Stages].backwards_q};
      angle_o <= (EarlyAngles[7'(backwards[EarlySteps-1:0])] ^ {g_stage[Stages].turned_q, 16'b0}) +
          LateAngles[backwards[CordicSteps:EarlySteps]];
    end
    if (enable_i[Stages+3]) begin
      automatic logic [29:0] minor = 30'(sum) - 30'(gap[50:22]);
      major_squared_o <= {sum + gap[50:22], 8'b0};
      minor_squared_o <= minor[29] ? '0 : {minor[28:0], 8'b0};
    end
  end

endmodule
