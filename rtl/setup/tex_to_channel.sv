// A border colour or a reference depth, from binary32 to what the texture's texels are.
// Latency 3; enable_i[n] loads stage n + 1.
module tex_to_channel
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_format_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic       clk_i,
    input  logic [2:0] enable_i,
    input  float_t     float_i,
    input  range_t     range_i,
    output texel_t     texel_o
);

  localparam logic HasFloats = has_floats(Features);
  localparam logic HasFormats = has_decoded_formats(Features);

  // The largest small floats differ only in a few fraction bits, and have none set below bit 13.
  function automatic float_t clamp(float_t f, logic [4:0] last_bits);
    logic [30:13] largest = {8'd142, 5'h1f, last_bits};
    return f[30:13] >= largest ? {f[31], largest, 13'b0} : f;
  endfunction

  logic [30:0] fixed_q;  // Q1.30
  logic signed [30:5] code_q;
  float_t float1_q, float2_q;
  // verilator lint_off UNUSEDSIGNAL
  range_t range1_q;  // the sign has been dealt with
  // verilator lint_on UNUSEDSIGNAL
  number_e number2_q;
  logic coarse2_q;

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      automatic logic has_sign = HasFormats && range_i.has_sign;
      automatic logic nothing = is_nan(float_i[30:0]) || (float_i[31] && !has_sign);
      if (nothing) fixed_q <= '0;
      else if (float_i[30:23] >= 127) fixed_q <= 1 << 30;
      else fixed_q <= {1'b1, float_i[22:0], 7'b0} >> ~float_i[29:23];
      float1_q <= nothing ? '0 : sanitize(float_i);
      range1_q <= range_i;
    end

    // x * (2^bits - 1) is x * 2^bits - x, here with 6 guard bits. Ties go down.
    if (enable_i[1]) begin
      automatic logic [30:0] step = fixed_q >> code_bits(Code8);
      for (int code = 1; code < (has_codes(Features) ? 8 : 1); code++)
        if (range1_q.code == code_e'(code)) step = fixed_q >> code_bits(code_e'(code));
      code_q <= 26'((fixed_q + ~step) >> 5);
      float2_q <= range1_q.is_small ? clamp(float1_q, range1_q.last_bits) : float1_q;
      number2_q <= range1_q.number;
      coarse2_q <= range1_q.coarse;
    end

    if (enable_i[2]) begin
      automatic logic floats = HasFloats && number2_q == Float, coarse = HasFormats && coarse2_q;
      automatic logic [25:0] halves = coarse ? {code_q[30:14], 8'hff, code_q[13]} : code_q;
      automatic value_t value;
      if (floats) halves = {1'b0, mantissa_of(float2_q[30:0]), 1'b0};
      else if (HasFormats && number2_q == Snorm) halves = code_q >>> 1;
      value = round_with_sign(HasFormats && float2_q[31], halves[25:1], halves[0]);
      texel_o <= {2'b00, floats ? float2_q[30:23] : '0, value[24:8], coarse ? '0 : value[7:0]};
    end
  end

endmodule
