// A border colour or a reference depth, from binary32 to what the texture's channels are.
// Latency 3; enable_i[n] loads stage n + 1.
module tex_to_channel
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_format_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic        clk_i,
    input  logic [2:0]  enable_i,
    input  float_t      float_i,
    input  format_e     decoded_i,
    output logic [31:0] channel_o
);

  format_e decoded;
  logic [30:0] fixed_q;  // Q1.30
  logic [23:0] code_q;
  float_t float1_q, float2_q;
  number_e number1_q, number2_q;
  logic narrow_q;

  assign decoded = has_decoded_formats(Features) ? decoded_i : FmtRgba8;

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      if (is_nan(float_i[30:0]) || (float_i[31] && number_of(decoded) == Unorm)) fixed_q <= '0;
      else if (float_i[30:23] >= 127) fixed_q <= 1 << 30;
      else fixed_q <= {1'b1, float_i[22:0], 7'b0} >> ~float_i[29:23];
      float1_q <= sanitize(float_i);
      number1_q <= number_of(decoded);
      narrow_q <= is_16_bit(decoded);
    end

    if (enable_i[1]) begin
      // round(x * (2^bits - 1)) is x * 2^bits - x, here with 6 guard bits. The rest is 31 - x.
      automatic logic signed [7:0] rest = {-3'(fixed_q[30:29]), ~fixed_q[28:24]};
      automatic logic [23:0] code = 24'(((narrow_q ? fixed_q >> 8 : fixed_q) + 31'(rest)) >> 6);
      code_q <= narrow_q ? {code[15:0], code[15:8]} : code;
      float2_q <= float1_q;
      number2_q <= number1_q;
    end

    if (enable_i[2]) begin
      if (has_floats(Features) && number2_q == Float) channel_o <= float2_q;
      else if (number2_q != Snorm) channel_o <= 32'(code_q);
      else channel_o <= 32'(round_with_sign(float2_q[31], value_t'(code_q[23:2]), code_q[1]));
    end
  end

endmodule
