// The core's conversions against their definitions, for every input. Each input is held from the
// first clock, and the outputs are judged once it has come through.
module conversions_proof
  import tex_pkg::*;
  import tex_stage_pkg::*;
#(
    parameter int unsigned FractionBits = 18
) (
    input logic clk_i
);

  // With no first value, these start as any.
  logic signed [24:0] fixed_q;
  float_t float_q;
  logic [30:0] sum_q;

  always_ff @(posedge clk_i) {fixed_q, float_q, sum_q} <= {fixed_q, float_q, sum_q};

  float_t made;
  logic [7:0] rounded;

  tex_from_fixed #(.FractionBits(FractionBits)) from_fixed (
      .clk_i, .enable_i('1), .fixed_i(fixed_q), .float_o(made)
  );
  tex_to_byte to_byte (.clk_i, .enable_i('1), .float_i(float_q), .byte_o(rounded));

  // A quad's sum as a byte: by way of its float, and at once.
  float_t color;
  logic [7:0] long_way, short_way;

  tex_accumulate #(.Features('0)) accumulate (
      .clk_i,
      .enable_i('1),
      .first_i('1),
      .term_i(sum_t'(sum_q)),
      .floats_i(1'b0),
      .repeat_i(17'(2 ** 21 / 255)),
      .verbatim_i('0),
      .number_i(Unorm),
      .is_integer_i(1'b0),
      .code_i(Code8),
      .float_o(color)
  );
  tex_to_byte color_to_byte (.clk_i, .enable_i('1), .float_i(color), .byte_o(long_way));
  tex_accumulate_byte accumulate_byte (
      .clk_i, .enable_i('1), .first_i(1'b1), .term_i(sum_q), .byte_o(short_way)
  );

  // A normal float's magnitude in units of 2^-64, for exponents from 86 to 150.
  function automatic logic [95:0] magnitude_of(logic [30:0] f);
    return 96'({1'b1, f[22:0]}) << f[30:23] - 8'd86;
  endfunction

  logic [95:0] fixed_magnitude;
  logic [7:0] nearest;
  logic is_black;

  assign fixed_magnitude = (fixed_q < 0 ? -96'(fixed_q) : 96'(fixed_q)) << 64 - FractionBits;
  assign nearest = 8'((255 * magnitude_of(float_q[30:0]) + (96'd1 << 63)) >> 64);

  // Negative numbers and NaNs are the bit patterns above infinity's.
  assign is_black = float_q > 32'h7f800000 || float_q[30:23] < 86;

  // No difference of two coordinates is -2^24, and no sum is above the largest code.
  always_comb begin
    assert (fixed_q != 0 || made == '0);
    assert (fixed_q[23:0] == 0 || (made[31] == fixed_q < 0 && made[30:23] inside {[86 : 150]}));
    assert (fixed_q[23:0] == 0 || magnitude_of(made[30:0]) == fixed_magnitude);
    assert (rounded == (is_black ? 0 : float_q >= 32'h3f800000 ? 255 : nearest));
    assert (sum_q > 31'd255 << 23 || short_way == long_way);
  end

endmodule
