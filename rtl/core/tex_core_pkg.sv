// What a user of tex_core needs: its streams' payloads and its registers. The firmware's header is
// made from this package and tex_pkg.
package tex_core_pkg;
  import tex_pkg::*;

  // The streams.

  typedef struct packed {
    fixed_t t;
    fixed_t s;
  } pixel_coords_t;

  // The same on every beat of a quad. The full form ends before `helpers`.
  typedef struct packed {
    logic [3:0] helpers;  // a set bit makes its lane a helper
    logic [7:0] entry;
    logic [7:0] tag;
  } quad_user_t;

  // The compact form ends after `error`.
  typedef struct packed {
    logic [2:0] integers;
    logic [3:0] mask;
    logic [6:0] probes;
    lod_t lod;
    logic error;
    logic [7:0] tag;
  } color_user_t;

  // The bits of a quad that the full form carries.
  // verilator lint_off UNUSEDSIGNAL
  function automatic quad_t carried(features_t has);
    // verilator lint_on UNUSEDSIGNAL
    quad_t bits = '1;
    if (!has.volume && !has.array && !has.cube) bits.coords[2] = '0;
    if (!has.array || !has.cube) bits.coords[3] = '0;
    if (!has.compare) bits.depths = '0;
    if (!has.gradients) bits.dx = '0;
    if (!has.gradients) bits.dy = '0;
    if (!has.per_lane) bits.lanes = '0;
    return bits;
  endfunction

  // TDATA is whole bytes.
  function automatic int unsigned quad_bits(logic compact, int unsigned lanes, features_t has);
    return compact ? lanes * $bits(pixel_coords_t) : ($countones(carried(has)) + 7) / 8 * 8;
  endfunction

  function automatic int unsigned color_bits(logic compact, int unsigned lanes);
    return lanes * 4 * (compact ? 8 : $bits(float_t));
  endfunction

  function automatic int unsigned quad_user_bits(logic compact);
    return compact ? $bits(quad_user_t) : 16;
  endfunction

  function automatic int unsigned color_user_bits(logic compact);
    return compact ? 9 : $bits(color_user_t);
  endfunction

  // The registers. Places count words of 32 bits.

  typedef enum logic [1:0] {
    RegisterId, RegisterShape, RegisterFeatures, RegisterInvalidate
  } register_e;

  localparam int unsigned CoreId = 827868500;  // "TEX1", whose digit counts changes to this map
  localparam int unsigned CountersAt = 16;
  localparam int unsigned TableAt = 4096;
  localparam int unsigned EntryStride = 16;
  localparam int unsigned RegisterAddressBits = 15;  // of bytes

  typedef struct packed {
    logic counting;
    logic compact;
    logic [4:0] fraction_bits;
    logic [2:0] lanes;
    logic [8:0] entries;
  } shape_t;

  typedef struct packed {
    sampler_descriptor_t sampler;
    texture_descriptor_t texture;
  } descriptors_t;

  localparam int unsigned EntryWords = ($bits(descriptors_t) + 31) / 32;

  typedef struct packed {
    logic [7:0] entry;
    logic [3:0] word;
    logic [31:0] data;
  } table_write_t;

endpackage
