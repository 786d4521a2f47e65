// The major axis / (2 points): half the distance from one anisotropic point to the next, in
// texture widths. Latency 8; enable_i[n] loads stage n + 1; inputs join at the stages named.
module tex_half_step
  import tex_stage_pkg::*;
  import tex_tables_pkg::*;
#(
    parameter int unsigned Axes = 3
) (
    input  logic                        clk_i,
    input  logic [7:0]                  enable_i,
    input  logic [16:0]                 angle_i,        // stage 0
    input  logic [4:0]                  points_i,       // stage 2
    input  derivative_t [Axes-1:0][1:0] derivatives_i,  // stage 2
    input  logic [Axes-1:0]             periodic_i,     // stage 4
    output position_t [Axes-1:0]        half_step_o
);

  logic signed [17:0] near_sine_q, near_cosine_q, sine_q, cosine_q;  // Q1.16
  logic signed [10:0] past_q, short_q;  // radians past the table's entry, and less than it: Q0.16
  logic [2:1] turned_q;
  logic signed [21:0] share_q;
  logic signed [17:0] of_dx3_q, of_dy3_q;
  logic signed [17:0] of_dx_q, of_dy_q;  // Q0.17, with the share of one point

  // base + slope x radians, with `low` as the bits below the base.
  function automatic logic signed [17:0] follow(logic [17:0] base, logic [15:0] low,
                                                logic signed [17:0] slope,
                                                logic signed [10:0] radians);
    return 18'((34'(slope) * 34'(radians) + $signed({base, low})) >>> 16);
  endfunction

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      automatic logic [6:0] entry = 7'(angle_i[15:10]) + 7'(angle_i[9]);
      automatic logic signed [10:0] radians = 11'((18'($signed(angle_i[9:0])) * 18'sd201) >>> 7);
      near_sine_q <= 18'(SineTable[entry]);
      near_cosine_q <= 18'(SineTable[7'd64-entry]);
      past_q <= radians;
      short_q <= -radians;
      turned_q[1] <= angle_i[16];
    end
    if (enable_i[1]) begin
      sine_q <= follow(near_sine_q, '0, near_cosine_q, past_q);
      cosine_q <= follow(near_cosine_q, '1, near_sine_q, short_q);
      turned_q[2] <= turned_q[1];
    end
    if (enable_i[2]) begin
      of_dx3_q <= 18'(negate_if(turned_q[2], turned_q[2] ? 32'(sine_q) : 32'(cosine_q)));
      of_dy3_q <= turned_q[2] ? cosine_q : sine_q;
      share_q <= 22'(Shares[points_i]);
    end
    if (enable_i[3]) begin
      of_dx_q <= 18'((40'(of_dx3_q) * 40'(share_q)) >>> 19);
      of_dy_q <= 18'((40'(of_dy3_q) * 40'(share_q)) >>> 19);
    end
  end

  function automatic logic signed [16:0] align(derivative_t d, logic [7:0] top);
    logic [15:0] magnitude = d.exponent == '0 ? '0 : {1'b1, d.fraction} >> (top - d.exponent);
    return 17'(negate_if(d.sign, 32'(magnitude)));
  endfunction

  for (genvar axis = 0; axis < Axes; axis++) begin : g_axis
    derivative_t [1:0] derivatives_q;
    logic [7:0] top3_q, top4_q;
    logic signed [16:0] dx_q, dy_q;
    logic signed [33:0] along_dx_q, along_dy_q;
    logic signed [9:0] shift_q;

    always_ff @(posedge clk_i) begin
      if (enable_i[2]) begin
        automatic logic [7:0] dx = derivatives_i[axis][0].exponent;
        automatic logic [7:0] dy = derivatives_i[axis][1].exponent;
        derivatives_q <= derivatives_i[axis];
        top3_q <= dx > dy ? dx : dy;
      end
      if (enable_i[3]) begin
        dx_q <= align(derivatives_q[0], top3_q);
        dy_q <= align(derivatives_q[1], top3_q);
        top4_q <= top3_q;
      end
      if (enable_i[4]) begin
        along_dx_q <= 34'(dx_q) * 34'(of_dx_q);
        along_dy_q <= 34'(dy_q) * 34'(of_dy_q);
        // A step that does not repeat is exact while the derivatives are under 64 widths.
        shift_q <= hold_shift(10'(top4_q) - 10'd123, periodic_i[axis], 9);
      end
    end

    tex_to_position convert (
        .clk_i,
        .enable_i(enable_i[7:5]),
        .mantissa_i(value_t'((along_dx_q + along_dy_q) >>> 9)),
        .negative_i(1'b0),
        .shift_i(shift_q),
        .position_o(half_step_o[axis])
    );
  end

endmodule
