// One channel of one slot: fills in a cube's corner, blends the four taps, and applies the slot's
// weight. enable_i[n] loads stage n + 1; inputs join at the stages named.
module tex_bilinear
  import tex_stage_pkg::*;
(
    input  logic               clk_i,
    input  logic [3:0]         enable_i,
    input  value_t             taps_i[4],  // stage 0
    input  logic [3:0]         corner_i,   // stage 0: the tap that is the mean of the others
    input  logic [8:0]         across_i,   // stage 1, Q1.8
    input  logic [8:0]         down_i,     // stage 2, Q1.8
    input  weight_t            weight_i,   // stage 3
    output logic signed [31:0] term_o      // stage 4, with 7 guard bits
);

  // Rounded half up. No difference is wider than a value.
  function automatic value_t lerp(value_t a, value_t b, logic [8:0] weight);
    value_t difference = b - a;
    return a + value_t'((34'(difference) * $signed(34'(weight)) + 34'sd128) >>> 8);
  endfunction

  // The corner itself is zero until now. The shifts multiply by 32/3, closely enough to round right.
  function automatic value_t mean_of_three();
    logic signed [30:0] mean = (31'(taps_i[0]) + 31'(taps_i[1]) + 31'(taps_i[2]) + 31'(taps_i[3])) <<< 3;
    for (int shift = 2; shift <= 16; shift *= 2) mean += mean >>> shift;
    return value_t'((mean + 31'sd16) >>> 5);
  endfunction

  value_t taps_q[4], upper_q, lower_q, color_q;

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      automatic value_t mean = '0;
      if (corner_i != '0) mean = mean_of_three();
      for (int tap = 0; tap < 4; tap++) taps_q[tap] <= corner_i[tap] ? mean : taps_i[tap];
    end
    if (enable_i[1]) begin
      upper_q <= lerp(taps_q[0], taps_q[1], across_i);
      lower_q <= lerp(taps_q[2], taps_q[3], across_i);
    end
    if (enable_i[2]) color_q <= lerp(upper_q, lower_q, down_i);
    if (enable_i[3]) term_o <= 32'((43'(color_q) * $signed(43'(weight_i))) >>> 9);
  end

endmodule
