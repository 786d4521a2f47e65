// What the unit knows of each format. The tables are indexed by format_e, and follow from
// model/format/formats.def.
package tex_format_pkg;
  import tex_pkg::*;
  import tex_stage_pkg::*;

  typedef struct packed {
    logic [3:0] width, height;  // in texels
  } block_sides_t;

  // A format's blocks in memory.
  typedef struct packed {
    format_e decoded;  // the format that the cache holds
    block_sides_t sides;
    logic [3:0] bytes_log2;
    logic [2:0] line_bytes_log2;  // of the bytes that one line is decoded from
    logic parts_apart;  // each part has such bytes of its own, after those of the part before
    logic has_sign;  // a channel can be negative
  } block_form_t;

  // A format's texels in the cache.
  typedef struct packed {
    number_e number;
    fields_e fields;
    logic [3:0] channels;  // that it has, with red lowest
    code_e [3:0] code;  // a float has none, and so is not scaled
    logic [2:0] parts;  // words of a texel
    logic whole;  // as in packing_t
    logic has_srgb;
    logic is_integer;  // which goes through the filter as `number` would
  } texel_form_t;

  // `make tables` writes BlockForms.
  localparam block_form_t BlockForms[100] = '{
    '{FmtRgba8, '{4, 4}, 6, 6, 0, 0},  // RGBA8
    '{FmtRgbx8, '{4, 4}, 6, 6, 0, 0},  // RGBX8
    '{FmtBgra8, '{4, 4}, 6, 6, 0, 0},  // BGRA8
    '{FmtR8, '{4, 4}, 4, 4, 0, 0},  // R8
    '{FmtRg8, '{4, 4}, 5, 5, 0, 0},  // RG8
    '{FmtA8, '{4, 4}, 4, 4, 0, 0},  // A8
    '{FmtL8, '{4, 4}, 4, 4, 0, 0},  // L8
    '{FmtLa8, '{4, 4}, 5, 5, 0, 0},  // LA8
    '{FmtR8Snorm, '{4, 4}, 4, 4, 0, 1},  // R8_SNORM
    '{FmtRg8Snorm, '{4, 4}, 5, 5, 0, 1},  // RG8_SNORM
    '{FmtRgba8Snorm, '{4, 4}, 6, 6, 0, 1},  // RGBA8_SNORM
    '{FmtBgra8Snorm, '{4, 4}, 6, 6, 0, 1},  // BGRA8_SNORM
    '{FmtRgb565, '{4, 4}, 5, 5, 0, 0},  // RGB565
    '{FmtRgba4, '{4, 4}, 5, 5, 0, 0},  // RGBA4
    '{FmtRgb5a1, '{4, 4}, 5, 5, 0, 0},  // RGB5A1
    '{FmtRgb10a2, '{4, 4}, 6, 6, 0, 0},  // RGB10A2
    '{FmtR16, '{4, 4}, 5, 5, 0, 0},  // R16
    '{FmtRg16, '{4, 4}, 6, 6, 0, 0},  // RG16
    '{FmtRgba16, '{4, 4}, 7, 6, 1, 0},  // RGBA16
    '{FmtR16Snorm, '{4, 4}, 5, 5, 0, 1},  // R16_SNORM
    '{FmtRg16Snorm, '{4, 4}, 6, 6, 0, 1},  // RG16_SNORM
    '{FmtRgba16Snorm, '{4, 4}, 7, 6, 1, 1},  // RGBA16_SNORM
    '{FmtDepth16, '{4, 4}, 5, 5, 0, 0},  // DEPTH16
    '{FmtDepth24, '{4, 4}, 6, 6, 0, 0},  // DEPTH24
    '{FmtDepth32f, '{4, 4}, 6, 6, 0, 1},  // DEPTH32F
    '{FmtR16f, '{4, 4}, 5, 5, 0, 1},  // R16F
    '{FmtRg16f, '{4, 4}, 6, 6, 0, 1},  // RG16F
    '{FmtRgba16f, '{4, 4}, 7, 6, 1, 1},  // RGBA16F
    '{FmtR11g11b10f, '{4, 4}, 6, 6, 0, 0},  // R11G11B10F
    '{FmtRgb9e5, '{4, 4}, 6, 6, 0, 0},  // RGB9E5
    '{FmtR32f, '{4, 4}, 6, 6, 0, 1},  // R32F
    '{FmtRgba8, '{4, 4}, 3, 3, 0, 0},  // BC1
    '{FmtRgba8, '{4, 4}, 3, 3, 0, 0},  // BC1A
    '{FmtRgba8, '{4, 4}, 4, 4, 0, 0},  // BC2
    '{FmtRgba8, '{4, 4}, 4, 4, 0, 0},  // BC3
    '{FmtRg16, '{4, 4}, 3, 3, 0, 0},  // BC4
    '{FmtRg16Snorm, '{4, 4}, 3, 3, 0, 1},  // BC4_SNORM
    '{FmtRg16, '{4, 4}, 4, 4, 0, 0},  // BC5
    '{FmtRg16Snorm, '{4, 4}, 4, 4, 0, 1},  // BC5_SNORM
    '{FmtRgba16f, '{4, 4}, 4, 4, 0, 0},  // BC6H_UFLOAT
    '{FmtRgba16f, '{4, 4}, 4, 4, 0, 1},  // BC6H_SFLOAT
    '{FmtRgba8, '{4, 4}, 4, 4, 0, 0},  // BC7
    '{FmtRgba8, '{4, 4}, 3, 3, 0, 0},  // ETC1
    '{FmtRgba8, '{4, 4}, 3, 3, 0, 0},  // ETC2_RGB
    '{FmtRgba8, '{4, 4}, 3, 3, 0, 0},  // ETC2_RGB_A1
    '{FmtRgba8, '{4, 4}, 4, 4, 0, 0},  // ETC2_RGBA
    '{FmtRg16, '{4, 4}, 3, 3, 0, 0},  // EAC_R11
    '{FmtRg16Snorm, '{4, 4}, 3, 3, 0, 1},  // EAC_R11_SNORM
    '{FmtRg16, '{4, 4}, 4, 4, 0, 0},  // EAC_RG11
    '{FmtRg16Snorm, '{4, 4}, 4, 4, 0, 1},  // EAC_RG11_SNORM
    '{FmtR8ui, '{4, 4}, 4, 4, 0, 0},  // R8UI
    '{FmtRg8ui, '{4, 4}, 5, 5, 0, 0},  // RG8UI
    '{FmtRgba8ui, '{4, 4}, 6, 6, 0, 0},  // RGBA8UI
    '{FmtR8i, '{4, 4}, 4, 4, 0, 1},  // R8I
    '{FmtRg8i, '{4, 4}, 5, 5, 0, 1},  // RG8I
    '{FmtRgba8i, '{4, 4}, 6, 6, 0, 1},  // RGBA8I
    '{FmtR16ui, '{4, 4}, 5, 5, 0, 0},  // R16UI
    '{FmtRg16ui, '{4, 4}, 6, 6, 0, 0},  // RG16UI
    '{FmtRgba16ui, '{4, 4}, 7, 6, 1, 0},  // RGBA16UI
    '{FmtR16i, '{4, 4}, 5, 5, 0, 1},  // R16I
    '{FmtRg16i, '{4, 4}, 6, 6, 0, 1},  // RG16I
    '{FmtRgba16i, '{4, 4}, 7, 6, 1, 1},  // RGBA16I
    '{FmtR32ui, '{4, 4}, 6, 6, 0, 0},  // R32UI
    '{FmtRg32ui, '{4, 4}, 7, 6, 1, 0},  // RG32UI
    '{FmtRgba32ui, '{4, 4}, 8, 6, 1, 0},  // RGBA32UI
    '{FmtR32i, '{4, 4}, 6, 6, 0, 1},  // R32I
    '{FmtRg32i, '{4, 4}, 7, 6, 1, 1},  // RG32I
    '{FmtRgba32i, '{4, 4}, 8, 6, 1, 1},  // RGBA32I
    '{FmtRgb10a2ui, '{4, 4}, 6, 6, 0, 0},  // RGB10A2UI
    '{FmtStencil8, '{4, 4}, 4, 4, 0, 0},  // STENCIL8
    '{FmtRg32f, '{4, 4}, 7, 6, 1, 1},  // RG32F
    '{FmtRgba32f, '{4, 4}, 8, 6, 1, 1},  // RGBA32F
    '{FmtRgba8, '{4, 4}, 4, 4, 0, 0},  // ASTC_4x4
    '{FmtRgba8, '{5, 4}, 4, 4, 0, 0},  // ASTC_5x4
    '{FmtRgba8, '{5, 5}, 4, 4, 0, 0},  // ASTC_5x5
    '{FmtRgba8, '{6, 5}, 4, 4, 0, 0},  // ASTC_6x5
    '{FmtRgba8, '{6, 6}, 4, 4, 0, 0},  // ASTC_6x6
    '{FmtRgba8, '{8, 5}, 4, 4, 0, 0},  // ASTC_8x5
    '{FmtRgba8, '{8, 6}, 4, 4, 0, 0},  // ASTC_8x6
    '{FmtRgba8, '{8, 8}, 4, 4, 0, 0},  // ASTC_8x8
    '{FmtRgba8, '{10, 5}, 4, 4, 0, 0},  // ASTC_10x5
    '{FmtRgba8, '{10, 6}, 4, 4, 0, 0},  // ASTC_10x6
    '{FmtRgba8, '{10, 8}, 4, 4, 0, 0},  // ASTC_10x8
    '{FmtRgba8, '{10, 10}, 4, 4, 0, 0},  // ASTC_10x10
    '{FmtRgba8, '{12, 10}, 4, 4, 0, 0},  // ASTC_12x10
    '{FmtRgba8, '{12, 12}, 4, 4, 0, 0},  // ASTC_12x12
    '{FmtRgba16f, '{4, 4}, 4, 4, 0, 1},  // ASTC_4x4_HDR
    '{FmtRgba16f, '{5, 4}, 4, 4, 0, 1},  // ASTC_5x4_HDR
    '{FmtRgba16f, '{5, 5}, 4, 4, 0, 1},  // ASTC_5x5_HDR
    '{FmtRgba16f, '{6, 5}, 4, 4, 0, 1},  // ASTC_6x5_HDR
    '{FmtRgba16f, '{6, 6}, 4, 4, 0, 1},  // ASTC_6x6_HDR
    '{FmtRgba16f, '{8, 5}, 4, 4, 0, 1},  // ASTC_8x5_HDR
    '{FmtRgba16f, '{8, 6}, 4, 4, 0, 1},  // ASTC_8x6_HDR
    '{FmtRgba16f, '{8, 8}, 4, 4, 0, 1},  // ASTC_8x8_HDR
    '{FmtRgba16f, '{10, 5}, 4, 4, 0, 1},  // ASTC_10x5_HDR
    '{FmtRgba16f, '{10, 6}, 4, 4, 0, 1},  // ASTC_10x6_HDR
    '{FmtRgba16f, '{10, 8}, 4, 4, 0, 1},  // ASTC_10x8_HDR
    '{FmtRgba16f, '{10, 10}, 4, 4, 0, 1},  // ASTC_10x10_HDR
    '{FmtRgba16f, '{12, 10}, 4, 4, 0, 1},  // ASTC_12x10_HDR
    '{FmtRgba16f, '{12, 12}, 4, 4, 0, 1}  // ASTC_12x12_HDR
  };

  // `make tables` writes TexelForms.
  localparam texel_form_t TexelForms[100] = '{
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // RGBA8
    '{Unorm, FieldsRgba8, 4'h7, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // RGBX8
    '{Unorm, FieldsBgra8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // BGRA8
    '{Unorm, FieldsRgba8, 4'h1, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // R8
    '{Unorm, FieldsRgba8, 4'h3, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // RG8
    '{Unorm, FieldsA8, 4'h8, {Code8, Code8, Code8, Code8}, 1, 0, 0, 0},  // A8
    '{Unorm, FieldsRgba8, 4'h1, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // L8
    '{Unorm, FieldsLa8, 4'h9, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // LA8
    '{Snorm, FieldsRgba8, 4'h1, {Code7, Code7, Code7, Code7}, 1, 0, 0, 0},  // R8_SNORM
    '{Snorm, FieldsRgba8, 4'h3, {Code7, Code7, Code7, Code7}, 1, 0, 0, 0},  // RG8_SNORM
    '{Snorm, FieldsRgba8, 4'hf, {Code7, Code7, Code7, Code7}, 1, 0, 0, 0},  // RGBA8_SNORM
    '{Snorm, FieldsBgra8, 4'hf, {Code7, Code7, Code7, Code7}, 1, 0, 0, 0},  // BGRA8_SNORM
    '{Unorm, FieldsRgb565, 4'h7, {Code8, Code5, Code6, Code5}, 1, 0, 0, 0},  // RGB565
    '{Unorm, FieldsRgba4, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 0, 0},  // RGBA4
    '{Unorm, FieldsRgb5a1, 4'hf, {Code8, Code5, Code5, Code5}, 1, 0, 0, 0},  // RGB5A1
    '{Unorm, FieldsRgb10a2, 4'hf, {Code8, Code10, Code10, Code10}, 1, 0, 0, 0},  // RGB10A2
    '{Unorm, FieldsSixteen, 4'h1, {Code16, Code16, Code16, Code16}, 1, 0, 0, 0},  // R16
    '{Unorm, FieldsSixteen, 4'h3, {Code16, Code16, Code16, Code16}, 1, 0, 0, 0},  // RG16
    '{Unorm, FieldsSixteen, 4'hf, {Code16, Code16, Code16, Code16}, 2, 0, 0, 0},  // RGBA16
    '{Snorm, FieldsSixteen, 4'h1, {Code15, Code15, Code15, Code15}, 1, 0, 0, 0},  // R16_SNORM
    '{Snorm, FieldsSixteen, 4'h3, {Code15, Code15, Code15, Code15}, 1, 0, 0, 0},  // RG16_SNORM
    '{Snorm, FieldsSixteen, 4'hf, {Code15, Code15, Code15, Code15}, 2, 0, 0, 0},  // RGBA16_SNORM
    '{Unorm, FieldsSixteen, 4'h1, {Code16, Code16, Code16, Code16}, 1, 0, 0, 0},  // DEPTH16
    '{Unorm, FieldsSixteen, 4'h1, {Code24, Code24, Code24, Code24}, 1, 1, 0, 0},  // DEPTH24
    '{Float, FieldsSixteen, 4'h1, {Code24, Code24, Code24, Code24}, 1, 1, 0, 0},  // DEPTH32F
    '{Float, FieldsSixteen, 4'h1, {Code24, Code24, Code24, Code24}, 1, 0, 0, 0},  // R16F
    '{Float, FieldsSixteen, 4'h3, {Code24, Code24, Code24, Code24}, 1, 0, 0, 0},  // RG16F
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // RGBA16F
    '{Float, FieldsR11g11b10, 4'h7, {Code24, Code24, Code24, Code24}, 1, 0, 0, 0},  // R11G11B10F
    '{Float, FieldsRgb9e5, 4'h7, {Code24, Code24, Code24, Code24}, 1, 0, 0, 0},  // RGB9E5
    '{Float, FieldsSixteen, 4'h1, {Code24, Code24, Code24, Code24}, 1, 1, 0, 0},  // R32F
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // BC1
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // BC1A
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // BC2
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // BC3
    '{Unorm, FieldsSixteen, 4'h3, {Code16, Code16, Code16, Code16}, 1, 0, 0, 0},  // BC4
    '{Snorm, FieldsSixteen, 4'h3, {Code15, Code15, Code15, Code15}, 1, 0, 0, 0},  // BC4_SNORM
    '{Unorm, FieldsSixteen, 4'h3, {Code16, Code16, Code16, Code16}, 1, 0, 0, 0},  // BC5
    '{Snorm, FieldsSixteen, 4'h3, {Code15, Code15, Code15, Code15}, 1, 0, 0, 0},  // BC5_SNORM
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // BC6H_UFLOAT
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // BC6H_SFLOAT
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // BC7
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ETC1
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ETC2_RGB
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ETC2_RGB_A1
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ETC2_RGBA
    '{Unorm, FieldsSixteen, 4'h3, {Code16, Code16, Code16, Code16}, 1, 0, 0, 0},  // EAC_R11
    '{Snorm, FieldsSixteen, 4'h3, {Code15, Code15, Code15, Code15}, 1, 0, 0, 0},  // EAC_R11_SNORM
    '{Unorm, FieldsSixteen, 4'h3, {Code16, Code16, Code16, Code16}, 1, 0, 0, 0},  // EAC_RG11
    '{Snorm, FieldsSixteen, 4'h3, {Code15, Code15, Code15, Code15}, 1, 0, 0, 0},  // EAC_RG11_SNORM
    '{Unorm, FieldsRgba8, 4'h1, {Code8, Code8, Code8, Code8}, 1, 0, 0, 1},  // R8UI
    '{Unorm, FieldsRgba8, 4'h3, {Code8, Code8, Code8, Code8}, 1, 0, 0, 1},  // RG8UI
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 0, 1},  // RGBA8UI
    '{Snorm, FieldsRgba8, 4'h1, {Code7, Code7, Code7, Code7}, 1, 0, 0, 1},  // R8I
    '{Snorm, FieldsRgba8, 4'h3, {Code7, Code7, Code7, Code7}, 1, 0, 0, 1},  // RG8I
    '{Snorm, FieldsRgba8, 4'hf, {Code7, Code7, Code7, Code7}, 1, 0, 0, 1},  // RGBA8I
    '{Unorm, FieldsSixteen, 4'h1, {Code16, Code16, Code16, Code16}, 1, 0, 0, 1},  // R16UI
    '{Unorm, FieldsSixteen, 4'h3, {Code16, Code16, Code16, Code16}, 1, 0, 0, 1},  // RG16UI
    '{Unorm, FieldsSixteen, 4'hf, {Code16, Code16, Code16, Code16}, 2, 0, 0, 1},  // RGBA16UI
    '{Snorm, FieldsSixteen, 4'h1, {Code15, Code15, Code15, Code15}, 1, 0, 0, 1},  // R16I
    '{Snorm, FieldsSixteen, 4'h3, {Code15, Code15, Code15, Code15}, 1, 0, 0, 1},  // RG16I
    '{Snorm, FieldsSixteen, 4'hf, {Code15, Code15, Code15, Code15}, 2, 0, 0, 1},  // RGBA16I
    '{Float, FieldsSixteen, 4'h1, {Code24, Code24, Code24, Code24}, 1, 1, 0, 1},  // R32UI
    '{Float, FieldsSixteen, 4'h3, {Code24, Code24, Code24, Code24}, 2, 1, 0, 1},  // RG32UI
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 4, 1, 0, 1},  // RGBA32UI
    '{Float, FieldsSixteen, 4'h1, {Code24, Code24, Code24, Code24}, 1, 1, 0, 1},  // R32I
    '{Float, FieldsSixteen, 4'h3, {Code24, Code24, Code24, Code24}, 2, 1, 0, 1},  // RG32I
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 4, 1, 0, 1},  // RGBA32I
    '{Unorm, FieldsRgb10a2, 4'hf, {Code8, Code10, Code10, Code10}, 1, 0, 0, 1},  // RGB10A2UI
    '{Unorm, FieldsRgba8, 4'h1, {Code8, Code8, Code8, Code8}, 1, 0, 0, 1},  // STENCIL8
    '{Float, FieldsSixteen, 4'h3, {Code24, Code24, Code24, Code24}, 2, 1, 0, 0},  // RG32F
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 4, 1, 0, 0},  // RGBA32F
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ASTC_4x4
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ASTC_5x4
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ASTC_5x5
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ASTC_6x5
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ASTC_6x6
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ASTC_8x5
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ASTC_8x6
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ASTC_8x8
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ASTC_10x5
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ASTC_10x6
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ASTC_10x8
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ASTC_10x10
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ASTC_12x10
    '{Unorm, FieldsRgba8, 4'hf, {Code8, Code8, Code8, Code8}, 1, 0, 1, 0},  // ASTC_12x12
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // ASTC_4x4_HDR
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // ASTC_5x4_HDR
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // ASTC_5x5_HDR
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // ASTC_6x5_HDR
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // ASTC_6x6_HDR
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // ASTC_8x5_HDR
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // ASTC_8x6_HDR
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // ASTC_8x8_HDR
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // ASTC_10x5_HDR
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // ASTC_10x6_HDR
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // ASTC_10x8_HDR
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // ASTC_10x10_HDR
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0},  // ASTC_12x10_HDR
    '{Float, FieldsSixteen, 4'hf, {Code24, Code24, Code24, Code24}, 2, 0, 0, 0}  // ASTC_12x12_HDR
  };

  function automatic format_e decoded_format(format_e format);
    return BlockForms[format].decoded;
  endfunction

  function automatic block_sides_t block_sides(format_e format);
    return BlockForms[format].sides;
  endfunction

  function automatic logic [3:0] block_bytes_log2(format_e format);
    return BlockForms[format].bytes_log2;
  endfunction

  function automatic logic [2:0] line_bytes_log2(format_e format);
    return BlockForms[format].line_bytes_log2;
  endfunction

  function automatic logic has_parts_apart(format_e format);
    return BlockForms[format].parts_apart;
  endfunction

  function automatic logic is_signed_format(format_e format);
    return BlockForms[format].has_sign;
  endfunction

  // The rest take a decoded format.

  function automatic number_e number_of(format_e decoded);
    return TexelForms[decoded].number;
  endfunction

  function automatic logic is_wide(format_e decoded);
    return TexelForms[decoded].parts > 1;
  endfunction

  function automatic logic is_integer(format_e decoded);
    return TexelForms[decoded].is_integer;
  endfunction

  // The set of parts that are read: all, or the one that holds `channel`.
  function automatic logic [3:0] parts_of(format_e decoded, logic reads_one, logic [1:0] channel);
    logic [3:0] all = TexelForms[decoded].parts[2] ? 4'b1111 : is_wide(decoded) ? 4'b0011 : 4'b0001;
    logic [1:0] part = (TexelForms[decoded].whole ? channel : channel >> 1) & all[2:1];
    return reads_one ? 4'b0001 << part : all;
  endfunction

  // Whether its channels are floats of at most 16 bits.
  function automatic logic has_small_floats(format_e decoded);
    return number_of(decoded) == Float && !TexelForms[decoded].whole;
  endfunction

  // Which of a half's last five bits such a float has.
  function automatic logic [4:0] last_bits_of(format_e decoded, logic [1:0] channel);
    case (TexelForms[decoded].fields)
      FieldsR11g11b10: return {channel != 2, 4'b0};
      FieldsRgb9e5: return 5'b11100;
      default: return '1;
    endcase
  endfunction

  // Alpha is always linear.
  function automatic logic is_srgb(format_e decoded, logic srgb, logic [1:0] channel);
    return srgb && TexelForms[decoded].has_srgb && channel != 3;
  endfunction

  function automatic code_e code_of(format_e decoded, logic srgb, logic [1:0] channel);
    return is_srgb(decoded, srgb, channel) ? Code16 : TexelForms[decoded].code[channel];
  endfunction

  function automatic int unsigned code_bits(code_e code);
    case (code)
      Code5: return 5;
      Code6: return 6;
      Code7: return 7;
      Code8: return 8;
      Code10: return 10;
      Code15: return 15;
      Code16: return 16;
      default: return 24;
    endcase
  endfunction

  // A gather or a comparison reads only `channel`, which is otherwise 0.
  function automatic packing_t packing_of(format_e decoded, logic srgb, logic reads_one,
                                          logic [1:0] channel);
    logic [3:0] channels = TexelForms[decoded].channels;
    logic [3:0] of_part = TexelForms[decoded].whole ? 4'b0001 : 4'b0011;
    return '{
        fields: TexelForms[decoded].fields,
        number: number_of(decoded),
        first: is_wide(decoded) ? channel & of_part[2:1] : channel,
        present: reads_one ? 4'(channels[channel]) : is_wide(decoded) ? of_part : channels,
        whole: TexelForms[decoded].whole,
        srgb: is_srgb(decoded, srgb, channel),
        is_integer: TexelForms[decoded].is_integer
    };
  endfunction

  // Whether a texel can have several channels of 32 bits, each in a part of its own.
  function automatic logic has_whole_parts(features_t features);
    return (features & features_t'{integers: 1'b1, wide_floats: 1'b1, default: 1'b0}) != '0;
  endfunction

  function automatic logic has_floats(features_t features);
    return has_whole_parts(features) || features.floats || features.bc6h || features.astc_hdr;
  endfunction

  // Whether the cache can hold anything but RGBA8.
  function automatic logic has_decoded_formats(features_t features);
    return has_floats(features) || features.packed_formats || features.bc || features.etc;
  endfunction

  // Whether a code can have other than 8 bits.
  function automatic logic has_codes(features_t features);
    return has_decoded_formats(features) || features.srgb;
  endfunction

  // Whether a unit's colours are bytes, which takes a compact one whose codes all are.
  function automatic logic gives_bytes(features_t features, logic compact);
    return compact && !has_codes(features);
  endfunction

  // Whether memory can hold anything but RGBA8.
  function automatic logic has_formats(features_t features);
    return has_decoded_formats(features) || features.bc7 || features.astc;
  endfunction

  function automatic logic has_astc(features_t features);
    return (features & features_t'{astc: 1'b1, astc_hdr: 1'b1, default: 1'b0}) != '0;
  endfunction

  // The bits of a texel that can be set in a column. A FIFO's RAM would hide that from synthesis.
  function automatic texel_t column_bits(features_t features, int column);
    logic has_exponent = has_floats(features) && column < 3;
    logic has_sign_alone = features.integers && column == 0;  // as a verbatim texel may
    return {has_sign_alone, 1'b0, {8{has_exponent}}, has_decoded_formats(features), 24'hffffff};
  endfunction

  // Whether a block can be smaller than a bus beat.
  function automatic logic has_raw_beats(features_t features, int unsigned bus_bytes);
    return bus_bytes > (has_formats(features) ? 8 : 64);
  endfunction

  // A constant where there is only one format, which a FIFO's RAM would hide from synthesis.
  function automatic format_e format_among(features_t features, format_e format);
    return has_formats(features) ? format : FmtRgba8;
  endfunction

endpackage
