// What tex_bilinear gives where every code has 8 bits and there are no cubes, from products that
// are narrow enough for 18 x 18 multipliers in all but the last lerp.
//
// A tap is a code and 16 fraction bits, and those are zero but in the border colour. So each row
// blends only its codes. The border lies in whole rows and columns, so the rows that are half
// border have the same blend of fractions, and share it.
// Latency 6; enable_i[n] loads stage n + 1; inputs join at the stages named.
module tex_bilinear_bytes
  import tex_stage_pkg::*;
  import tex_math_pkg::*;
(
    input  logic       clk_i,
    input  logic [5:0] enable_i,
    // verilator lint_off UNUSEDSIGNAL
    input  value_t     taps_i[4],  // stage 0, as are the next two; none is negative
    // verilator lint_on UNUSEDSIGNAL
    input  logic [3:0] border_i,   // by tap
    input  logic [7:0] across_i,   // Q0.8
    input  logic [8:0] down_i,     // stage 5, Q1.8
    output value_t     color_o
);

  logic [15:0] fraction1_q, fraction2_q, blended2_q;  // the border's; that of half a row of it
  logic [8:0] border_weight1_q;
  logic [3:0] border2;
  logic [7:0] across3;

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      automatic logic is_left = border_i[1:0] == 2'b01 || border_i[3:2] == 2'b01;
      fraction1_q <= taps_i[0][15:0] | taps_i[1][15:0] | taps_i[2][15:0] | taps_i[3][15:0];
      border_weight1_q <= is_left ? 9'd256 - 9'(across_i) : 9'(across_i);
    end
    if (enable_i[1]) begin
      blended2_q <= 16'((24'(fraction1_q) * 24'(border_weight1_q) + 24'd128) >> 8);
      fraction2_q <= fraction1_q;
    end
  end

  tex_delay #(.T(logic [3:0]), .Latency(2)) border_delay (
      .clk_i, .enable_i(enable_i[1:0]), .data_i(border_i), .data_o(border2)
  );
  tex_delay #(.T(logic [7:0]), .Latency(3)) across_delay (
      .clk_i, .enable_i(enable_i[2:0]), .data_i(across_i), .data_o(across3)
  );

  for (genvar row = 0; row < 2; row++) begin : g_row
    logic [7:0] left2, right2;
    logic signed [8:0] change3_q;
    logic [23:0] from3_q, blend4_q;

    tex_delay #(.T(logic [15:0]), .Latency(2)) codes_delay (
        .clk_i,
        .enable_i(enable_i[1:0]),
        .data_i({taps_i[2*row][23:16], taps_i[2*row+1][23:16]}),
        .data_o({left2, right2})
    );

    always_ff @(posedge clk_i) begin
      if (enable_i[2]) begin
        automatic logic [1:0] border = border2[2*row+:2];
        from3_q <= {left2, border == '0 ? 16'b0 : border == '1 ? fraction2_q : blended2_q};
        change3_q <= 9'(right2) - 9'(left2);
      end
      if (enable_i[3]) begin
        blend4_q[23:8] <= 16'(18'(change3_q) * $signed(18'(across3)) + $signed(18'(from3_q[23:8])));
        blend4_q[7:0] <= from3_q[7:0];
      end
    end
  end

  value_t top5_q, change5_q;

  always_ff @(posedge clk_i) begin
    if (enable_i[4]) begin
      top5_q <= value_t'(g_row[0].blend4_q);
      change5_q <= value_t'(g_row[1].blend4_q) - value_t'(g_row[0].blend4_q);
    end
    if (enable_i[5]) color_o <= lerp(top5_q, change5_q, down_i);
  end

endmodule
