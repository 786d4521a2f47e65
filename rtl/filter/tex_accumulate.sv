// One channel of one lane: adds up a quad's terms, and gives the sum as binary32.
// The sum is stage 1, its magnitude stage 2, and float_o follows from that without a register.
module tex_accumulate
  import tex_pkg::*;
  import tex_stage_pkg::*;
#(
    parameter logic HasFloats = 1'b1
) (
    input  logic    clk_i,
    input  logic    add_i,
    input  logic    first_i,   // the term begins a quad
    input  sum_t    term_i,
    input  logic    round_i,   // stage 1 holds a whole quad
    input  logic    convert_i, // stage 2 does
    input  number_e number_i,  // stage 2
    output float_t  float_o
);

  sum_t total_q;
  logic [24:0] magnitude_q;
  logic [7:0] exponent_q;
  logic [1:0] special_q;
  logic negative_q;

  always_ff @(posedge clk_i) begin
    if (add_i) begin
      automatic sum_t total = first_i ? '0 : total_q;
      automatic logic larger = HasFloats && term_i.exponent > total.exponent;
      automatic logic [7:0] gap = larger ? term_i.exponent - total.exponent : total.exponent - term_i.exponent;
      automatic logic signed [31:0] kept = larger ? term_i.value : total.value;
      automatic logic signed [31:0] shifted = larger ? total.value : term_i.value;
      if (HasFloats) shifted = shifted >>> (gap > 31 ? 5'd31 : gap[4:0]);
      total_q <= {total.special | term_i.special, larger ? term_i.exponent : total.exponent, kept + shifted};
    end

    if (round_i) begin
      automatic value_t value = value_t'((total_q.value + 64) >>> 7);
      magnitude_q <= value < 0 ? -value : value;
      negative_q <= value < 0;
      exponent_q <= total_q.exponent;
      special_q <= total_q.special;
    end
  end

  // A UNORM v is v / (2^24 - 1): the bits of v over and over. So the bit after the mantissa is v's
  // leading one, and the nearest float is always the one after v / 2^24.
  function automatic float_t to_float();
    logic [5:0] length = bit_length(32'(magnitude_q));
    logic [22:0] fraction = 23'({magnitude_q, 24'b0} >> length);
    logic [7:0] scale = number_i == Unorm ? 8'd126 : number_i == Snorm ? 8'd128 : exponent_q;
    logic signed [9:0] exponent = 10'(scale) + 10'(length) - 10'd24;
    if (special_q == 2'b11) return 32'h7fc00000;
    if (special_q != '0) return {special_q[1], 31'h7f800000};
    if (length == '0 || exponent <= 0) return '0;
    if (exponent >= 255) return {negative_q, 31'h7f7fffff};
    return {negative_q, {exponent[7:0], fraction} + 31'(number_i == Unorm)};
  endfunction

  always_comb begin
    float_o = '0;
    if (convert_i) float_o = to_float();
  end

endmodule
