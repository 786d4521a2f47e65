// The major axis / (2 points): half the distance from one anisotropic point to the next, in
// texture widths. enable_i[n] loads stage n + 1; inputs join at the stages named.
module tex_half_step
  import tex_stage_pkg::*;
  import tex_tables_pkg::*;
(
    input  logic            clk_i,
    input  logic [6:0]      enable_i,
    input  logic [16:0]     angle_i,        // stage 0
    input  logic [4:0]      points_i,       // stage 4
    input  derivatives_t    derivatives_i,  // stage 4
    input  logic [2:0]      periodic_i,     // stage 6
    output position_t [2:0] half_step_o     // stage 7
);

  logic signed [17:0] near_sine_q, near_cosine_q, sine_q, cosine_q;  // Q1.16
  logic signed [10:0] radians_q;  // Q0.16, past the table's entry
  logic [2:1] turned_q;
  logic signed [17:0] of_dx3_q, of_dy3_q, of_dx4_q, of_dy4_q;
  logic signed [17:0] of_dx_q, of_dy_q;  // Q0.17, with the share of one point

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      automatic logic [6:0] entry = 7'(angle_i[15:10]) + 7'(angle_i[9]);
      near_sine_q <= 18'(SineTable[entry]);
      near_cosine_q <= 18'(SineTable[7'd64-entry]);
      radians_q <= 11'((18'($signed(angle_i[9:0])) * 18'sd201) >>> 7);
      turned_q[1] <= angle_i[16];
    end
    if (enable_i[1]) begin
      sine_q <= near_sine_q + 18'((29'(near_cosine_q) * 29'(radians_q)) >>> 16);
      cosine_q <= near_cosine_q - 18'((29'(near_sine_q) * 29'(radians_q)) >>> 16);
      turned_q[2] <= turned_q[1];
    end
    if (enable_i[2]) begin
      of_dx3_q <= turned_q[2] ? -sine_q : cosine_q;
      of_dy3_q <= turned_q[2] ? cosine_q : sine_q;
    end
    if (enable_i[3]) begin
      of_dx4_q <= of_dx3_q;
      of_dy4_q <= of_dy3_q;
    end
    if (enable_i[4]) begin
      automatic logic signed [21:0] share = 22'(Shares[points_i]);
      of_dx_q <= 18'((40'(of_dx4_q) * 40'(share)) >>> 19);
      of_dy_q <= 18'((40'(of_dy4_q) * 40'(share)) >>> 19);
    end
  end

  function automatic logic signed [16:0] align(derivative_t d, logic [7:0] top);
    logic [16:0] magnitude = d.exponent == '0 ? '0 : {2'b01, d.fraction} >> (top - d.exponent);
    return d.sign ? -magnitude : magnitude;
  endfunction

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    logic signed [16:0] dx_q, dy_q;
    logic [7:0] top5_q, top6_q;
    value_t step_q;

    always_ff @(posedge clk_i) begin
      if (enable_i[4]) begin
        automatic derivative_t dx = derivatives_i[axis][0], dy = derivatives_i[axis][1];
        automatic logic [7:0] top = dx.exponent > dy.exponent ? dx.exponent : dy.exponent;
        dx_q <= align(dx, top);
        dy_q <= align(dy, top);
        top5_q <= top;
      end
      if (enable_i[5]) begin
        step_q <= value_t'((35'(dx_q) * 35'(of_dx_q) + 35'(dy_q) * 35'(of_dy_q)) >>> 9);
        top6_q <= top5_q;
      end
      // A step that does not repeat is exact while the derivatives are under 64 widths.
      if (enable_i[6])
        half_step_o[axis] <= to_position(step_q, 10'(top6_q) - 10'd123, periodic_i[axis], 10'sd9);
    end
  end

endmodule
