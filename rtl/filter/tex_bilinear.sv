// One column of one slot: fills in a cube's corner, and blends the four taps.
// Latency 6; enable_i[n] loads stage n + 1; inputs join at the stages named.
module tex_bilinear
  import tex_stage_pkg::*;
  import tex_math_pkg::*;
#(
    parameter logic HasCorners = 1'b1
) (
    input  logic       clk_i,
    input  logic [5:0] enable_i,
    input  value_t     taps_i[4],   // stage 0
    input  logic [1:0] cornered_i,  // bit n: stage n's probe has a corner somewhere
    input  logic [3:0] corner_i,    // stage 2: the tap that is the mean of the others
    input  logic [8:0] across_i,    // stage 3, Q1.8
    input  logic [8:0] down_i,      // stage 5, Q1.8
    output value_t     color_o
);

  // Rounded down, by long division in hexadecimal. A sign is -1, which is 3 x -1 + 2.
  function automatic value_t third_of(logic signed [27:0] sum);
    logic [1:0] remainder = {sum < 0, 1'b0};
    value_t quotient = '0;
    for (int digit = 6; digit >= 0; digit--) begin
      third_t third = Thirds[{remainder, sum[4*digit+:4]}];
      remainder = third.remainder;
      quotient = quotient << 4 | value_t'(third.quotient);
    end
    return quotient;
  endfunction

  value_t mean2_q;
  logic signed [26:0] sum1_q;
  value_t upper_left3_q, upper_change3_q, lower_left3_q, lower_change3_q;
  value_t upper4_q, lower4_q, top5_q, change5_q;

  for (genvar tap = 0; tap < 4; tap++) begin : g_tap
    value_t early, filled;

    tex_delay #(.T(value_t), .Latency(2)) delay (
        .clk_i, .enable_i(enable_i[1:0]), .data_i(taps_i[tap]), .data_o(early)
    );
    assign filled = HasCorners && corner_i[tap] ? mean2_q : early;
  end

  always_ff @(posedge clk_i) begin
    // The corner itself is zero until stage 3. The sum has one more, to round the mean.
    if (cornered_i[0]) begin
      automatic logic signed [25:0] upper = 26'(add(32'(taps_i[0]), 32'(taps_i[1])));
      automatic logic signed [25:0] lower = 26'(add(32'(taps_i[2]), 32'(taps_i[3])));
      sum1_q <= 27'(upper) - ~27'(lower);
    end
    if (cornered_i[1]) mean2_q <= third_of(28'(sum1_q));

    if (enable_i[2]) begin
      upper_left3_q <= g_tap[0].filled;
      upper_change3_q <= g_tap[1].filled - g_tap[0].filled;
      lower_left3_q <= g_tap[2].filled;
      lower_change3_q <= g_tap[3].filled - g_tap[2].filled;
    end
    if (enable_i[3]) begin
      upper4_q <= lerp(upper_left3_q, upper_change3_q, across_i);
      lower4_q <= lerp(lower_left3_q, lower_change3_q, across_i);
    end
    if (enable_i[4]) begin
      top5_q <= upper4_q;
      change5_q <= lower4_q - upper4_q;
    end
    if (enable_i[5]) color_o <= lerp(top5_q, change5_q, down_i);
  end

endmodule
