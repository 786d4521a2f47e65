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

  typedef logic [3:0][15:0] fields_t;

  // Fields that a format lacks, and the bits below a packed fraction, mean nothing.
  function automatic fields_t split(logic [31:0] w);
    fields_e kind = packing_i[0].fields;
    fields_t fields = {w[31:24], 8'b0, w[23:16], 8'b0, w[15:8], 8'b0, w[7:0], 8'b0};
    if (kind == FieldsRgba8) return fields;
    if (HasSixteen && kind == FieldsSixteen) return {w, w};
    if (Features.floats && kind == FieldsRgb9e5)
      return {w[31:16], 7'b0, w[26:18], 7'b0, w[17:9], 7'b0, w[8:0]};
    if (Features.floats && kind == FieldsR11g11b10)
      return {fields[3], 1'b0, w[31:22], 6'b0, w[21:11], 5'b0, w[10:0], 4'b0};
    if (HasPacked)
      case (kind)
        FieldsBgra8: return {fields[3], fields[0], fields[1], fields[2]};
        FieldsA8: return {fields[0], fields[2:0]};
        FieldsLa8: return {fields[1], fields[2:0]};
        FieldsRgb565: return {fields[3], w[4:0], 11'b0, w[10:5], 10'b0, w[15:11], 11'b0};
        FieldsRgb5a1: return {{4{w[0]}}, 12'b0, w[5:1], 11'b0, w[10:5], 10'b0, w[15:11], 11'b0};
        FieldsRgba4: return {w[3:0], 12'b0, w[7:4], 12'b0, w[11:8], 12'b0, w[15:11], 11'b0};
        FieldsRgb10a2:
        return {{2{w[31:30]}}, 12'b0, w[29:20], 6'b0, w[19:10], 6'b0, w[9:0], 6'b0};
        default: ;
      endcase
    return fields;
  endfunction

  fields_t field1_q, field2_q;

  always_ff @(posedge clk_i) if (enable_i[0]) field1_q <= split(word_i);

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

  logic [3:0][18:0] float_q;
  logic [2:0][15:0] linear;

  always_ff @(posedge clk_i)
    if (enable_i[1]) begin
      for (int c = 0; c < 4; c++) field2_q[c] <= ones_complement(field1_q[c]);
      if (packing_i[1].number == Float)
        for (int c = 0; c < 4; c++) float_q[c] <= small_float(field1_q[c]);
    end

  if (Features.srgb) begin : g_srgb
    (* rom_style = "block" *) logic [15:0] table_q[256] = SrgbTable;

    for (genvar c = 0; c < 3; c++) begin : g_channel
      logic [15:0] linear_q;

      always_ff @(posedge clk_i)
        if (enable_i[1] && packing_i[1].srgb) linear_q <= table_q[field1_q[c][15:8]];

      assign linear[c] = linear_q;
    end
  end else begin : g_no_srgb
    assign linear = '0;
  end

  // Stage 3: fractions repeat their bits.

  function automatic logic [31:0] snorm_of(logic [15:0] field, logic sixteen);
    logic [22:0] repeated = sixteen ? {field[14:0], field[14:7]} : 23'({4{field[14:8]}} >> 5);
    return 32'(value_t'({{3{field[15]}}, repeated[22:1]} + 25'(repeated[0])));
  endfunction

  function automatic logic [31:0] packed_of(int c, logic [9:0] field, fields_e kind);
    if (c == 3 || kind == FieldsRgba4) return {8'b0, {6{field[9:6]}}};
    if (kind == FieldsRgb10a2) return 32'({3{field}}) >> 6;
    if (c == 1 && kind == FieldsRgb565) return {8'b0, {4{field[9:4]}}};
    return 32'({5{field[9:5]}}) >> 1;
  endfunction

  always_ff @(posedge clk_i) begin
    if (enable_i[2]) begin
      automatic fields_e kind = packing_i[2].fields;
      automatic logic sixteen = HasSixteen && kind == FieldsSixteen;
      automatic logic [3:0][31:0] channels;
      if (HasFloats && packing_i[2].number == Float) begin
        for (int c = 0; c < 4; c++) channels[c] = {float_q[c], 13'b0};
        if (Features.floats && packing_i[2].whole) channels[0] = field2_q[1:0];
      end else if (HasSixteen && packing_i[2].number == Snorm) begin
        for (int c = 0; c < 4; c++) channels[c] = snorm_of(field2_q[c], sixteen);
      end else if (sixteen) begin
        for (int c = 0; c < 4; c++) channels[c] = {8'b0, field2_q[c], field2_q[c][15:8]};
        if (packing_i[2].whole) channels[0] = {8'b0, field2_q[1][7:0], field2_q[0]};
      end else if (HasPacked && kind >= FieldsRgba4) begin
        for (int c = 0; c < 4; c++) channels[c] = packed_of(c, field2_q[c][15:6], kind);
      end else begin
        for (int c = 0; c < 4; c++) channels[c] = {8'b0, {3{field2_q[c][15:8]}}};
        if (Features.srgb && packing_i[2].srgb)
          for (int c = 0; c < 3; c++) channels[c] = {8'b0, linear[c], linear[c][15:8]};
      end
      for (int c = 0; c < 4; c++)
        channels_o[c] <= !HasSixteen || packing_i[2].present[c] ? channels[c] : '0;
    end
  end

  logic unused_packing;  // each stage needs only some of it
  assign unused_packing = ^packing_i;

endmodule
