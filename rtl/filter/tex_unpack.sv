// One cached word to four channels: 24-bit fractions, Q1.22, or binary32. Each half of a wide texel
// shows in both pairs of channels. A channel that the format lacks is zero.
// Latency 3; enable_i[n] loads stage n + 1.
module tex_unpack
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_format_pkg::*;
  import tex_tables_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic             clk_i,
    input  logic [2:0]       enable_i,
    input  logic [31:0]      word_i,
    input  packing_t [2:0]   packing_i,  // element n is for stage n
    output logic [3:0][31:0] channels_o
);

  localparam logic HasFloats = has_floats(Features);
  localparam logic HasSixteen = has_decoded_formats(Features);
  localparam logic HasPacked = Features.packed_formats;

  // Stage 1: each channel's field, in the highest bits. A small float is laid out as a half.

  function automatic logic [15:0] field_of(int c);
    logic [4:0] five = 5'(word_i >> (11 - 5 * (c % 3)));
    fields_e fields = packing_i[0].fields;
    if (HasSixteen && fields == FieldsSixteen) return word_i[16*(c%2)+:16];
    if (Features.floats && fields == FieldsRgb9e5)
      return c == 3 ? word_i[31:16] : {7'b0, 9'(word_i >> (9 * c))};
    if (Features.floats && fields == FieldsR11g11b10 && c < 3)
      return c == 2 ? {1'b0, word_i[31:22], 5'b0} : {1'b0, 11'(word_i >> (11 * c)), 4'b0};
    if (HasPacked)
      case (fields)
        FieldsBgra8: if (c % 2 == 0) return {word_i[8*(c^2)+:8], 8'b0};
        FieldsA8: if (c == 3) return {word_i[7:0], 8'b0};
        FieldsLa8: if (c == 3) return {word_i[15:8], 8'b0};
        FieldsRgb565: if (c < 3) return c == 2 ? {word_i[4:0], 11'b0} : {five, word_i[5], 10'b0};
        FieldsRgb5a1: return {c == 3 ? {4{word_i[0]}} : five[4:1], five[0], 11'b0};
        FieldsRgba4: return {word_i[12-4*c+:4], 12'b0};
        FieldsRgb10a2:
        return c == 3 ? {{2{word_i[31:30]}}, 12'b0} : {10'(word_i >> (10 * c)), 6'b0};
        default: ;
      endcase
    return {word_i[8*c+:8], 8'b0};
  endfunction

  logic [3:0][15:0] field1_q, field2_q;

  always_ff @(posedge clk_i)
    if (enable_i[0]) field1_q <= {field_of(3), field_of(2), field_of(1), field_of(0)};

  // Stage 2. A negative code less one is the complement of its magnitude, and so is that repeated.
  // The most negative code is -1, like the one after it.

  function automatic logic [15:0] ones_complement(logic [15:0] field);
    logic lower = HasSixteen && packing_i[1].number == Snorm && field[15] && field[14:0] != '0;
    return {field[15], field[14:0] - 15'(lower)};
  endfunction

  // Every smaller float is a normal binary32; a shared exponent is that of a denormal.
  function automatic logic [18:0] small_float(logic [15:0] half);
    logic [4:0] shared = packing_i[1].fields == FieldsRgb9e5 ? field1_q[3][15:11] : '0;
    logic normal = half[14:10] != '0;
    logic [31:0] mantissa = {normal, half[9:0], 21'b0};
    logic [5:0] biased = {1'b0, half[14:10] | shared} + 6'(!normal);
    logic [7:0] exponent = 8'(biased) + {4'd6, ~4'(leading_zeros(mantissa))} + 8'd1;
    if (half[14:0] == '0) exponent = '0;
    if (half[14:10] == '1) exponent = '1;
    return {half[15], exponent, 10'(normalized(mantissa) >> 21)};
  endfunction

  logic [18:0] float_q[4];
  logic [15:0] linear_q[3];

  always_ff @(posedge clk_i)
    if (enable_i[1]) begin
      for (int c = 0; c < 4; c++) field2_q[c] <= ones_complement(field1_q[c]);
      if (packing_i[1].number == Float)
        for (int c = 0; c < 4; c++) float_q[c] <= small_float(field1_q[c]);
    end

  if (Features.srgb) begin : g_srgb
    (* rom_style = "block" *) logic [15:0] table_q[256] = SrgbTable;

    for (genvar c = 0; c < 3; c++) begin : g_channel
      always_ff @(posedge clk_i)
        if (enable_i[1] && packing_i[1].srgb) linear_q[c] <= table_q[field1_q[c][15:8]];
    end
  end else begin : g_no_srgb
    assign linear_q = '{default: '0};
  end

  // Stage 3: fractions repeat their bits.

  function automatic logic [31:0] channel_of(int c);
    logic [15:0] field = field2_q[c];
    logic sixteen = HasSixteen && packing_i[2].fields == FieldsSixteen;
    logic whole = c == 0 && packing_i[2].whole;
    if (HasSixteen && !packing_i[2].present[c]) return '0;
    if (HasFloats && packing_i[2].number == Float)
      return Features.floats && whole ? field2_q[1:0] : {float_q[c], 13'b0};
    if (HasSixteen && packing_i[2].number == Snorm) begin
      logic [22:0] repeated = sixteen ? {field[14:0], field[14:7]} : 23'({4{field[14:8]}} >> 5);
      return 32'(value_t'({{3{field[15]}}, repeated[22:1]} + 25'(repeated[0])));
    end
    if (Features.srgb && c < 3 && packing_i[2].srgb) return 32'({2{linear_q[c%3]}}) >> 8;
    if (sixteen) return {8'b0, whole ? {field2_q[1][7:0], field} : {field, field[15:8]}};
    if (HasPacked && packing_i[2].fields >= FieldsRgba4) begin
      if (c == 3 || packing_i[2].fields == FieldsRgba4) return {8'b0, {6{field[15:12]}}};
      if (packing_i[2].fields == FieldsRgb10a2) return 32'({3{field[15:6]}}) >> 6;
      if (c == 1 && packing_i[2].fields == FieldsRgb565) return {8'b0, {4{field[15:10]}}};
      return 32'({5{field[15:11]}}) >> 1;
    end
    return {8'b0, {3{field[15:8]}}};
  endfunction

  always_ff @(posedge clk_i)
    if (enable_i[2]) for (int c = 0; c < 4; c++) channels_o[c] <= channel_of(c);

  logic unused_packing;  // each stage needs only some of it
  assign unused_packing = ^packing_i;

endmodule
