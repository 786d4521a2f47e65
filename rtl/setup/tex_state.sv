// The state stage: what the descriptors and the operation mean for each later stage. Features that
// are left out are cleared here, so that synthesis drops all that depends on them.
// Latency 2. Never stalls.
module tex_state
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_format_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic         clk_i,
    input  logic         rst_i,
    input  logic         valid_i,
    // verilator lint_off UNUSEDSIGNAL
    input  request_t     request_i,  // the coordinates are for tex_coords
    // verilator lint_on UNUSEDSIGNAL
    output logic         valid_o,
    output addressing_t  addressing_o,
    output lod_scale_t   scale_o,
    output lod_control_t control_o,
    output shading_t     shading_o
);

  localparam logic HasFormats = has_decoded_formats(Features) || Features.bc7;

  logic [2:1] valid_q;
  tex_valids #(.Latency(2)) valids (.clk_i, .rst_i, .valid_i, .valid_o(valid_q));
  assign valid_o = valid_q[2];

  // Stage 1: the request, less what is left out.

  // verilator lint_off UNUSEDSIGNAL
  texture_descriptor_t texture_q;  // its target is decoded below
  // verilator lint_on UNUSEDSIGNAL
  sampler_descriptor_t sampler_q;
  float_t [3:0] reference_q;
  float_t lod_q;
  logic [2:0][3:0] offset_q;
  logic [15:0] tag_q;
  logic [3:0] mask_q;
  logic [1:0] component_q, dimensions_q;
  logic fetch_q, gather_q, compare_q, explicit_q, cube_q, array_q;
  format_e decoded_q;

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      texture_q <= request_i.texture;
      if (!HasFormats) texture_q.format <= FmtRgba8;
      if (!Features.border_texels) texture_q.border <= 1'b0;
      if (!Features.srgb) texture_q.srgb <= 1'b0;
      sampler_q <= request_i.sampler;
      reference_q <= request_i.quad.depths;
      lod_q <= sanitize(request_i.quad.lod);
      offset_q <= Features.offset ? request_i.quad.offset : '0;
      tag_q <= request_i.tag;
      mask_q <= request_i.quad.mask;
      component_q <= request_i.quad.component;
      fetch_q <= request_i.quad.op == OpFetch;
      gather_q <= request_i.quad.op == OpGather;
      compare_q <= request_i.quad.compare;
      explicit_q <= request_i.quad.lod_source == LodExplicit;
      cube_q <= Features.cube && is_cube(request_i.texture.target);
      array_q <= Features.array && request_i.texture.target >= Target2dArray;
      if (request_i.texture.target inside {Target1d, Target1dArray}) dimensions_q <= 1;
      else dimensions_q <= Features.volume && request_i.texture.target == Target3d ? 3 : 2;
      decoded_q <= has_decoded_formats(Features) ? decoded_format(request_i.texture.format) : FmtRgba8;
    end
  end

  // Stage 2.

  function automatic logic [3:0] ceil_log2(size_t size);
    return 4'(bit_length(32'(size_t'(size - 1'b1))));
  endfunction

  function automatic axis_t axis_of(logic [1:0] axis);
    axis_t result;
    logic layer = array_q && axis == 2;
    size_t depth = cube_q ? size_t'((22'(texture_q.depth) * 22'd683) >> 12) : size_t'(texture_q.depth);
    result.size = axis == 0 ? texture_q.width : axis == 1 ? texture_q.height : depth;
    result.filtered = axis < dimensions_q;
    result.used = result.filtered || layer;
    result.whole = layer || (Features.fetch && fetch_q);
    result.rounds = layer && !fetch_q;
    result.border = result.filtered && texture_q.border;
    result.offset = result.filtered ? offset_q[axis] : '0;
    if (Features.fetch && fetch_q) result.wrap = WrapClampToBorder;
    else if (!result.filtered) result.wrap = layer ? WrapClampToEdge : WrapRepeat;
    else result.wrap = cube_q ? WrapClamp : sampler_q.wrap[axis];
    return result;
  endfunction

  function automatic surface_t surface_of();
    surface_t result;
    logic [11:0] slices = texture_q.depth + (texture_q.border && dimensions_q == 3 ? 12'd2 : '0);
    result.base = texture_q.base;
    result.format = texture_q.format;
    result.layout = texture_q.layout;
    result.cache_priority = texture_q.cache_priority;
    result.x_bits = ceil_log2(texture_q.width) + 4'(texture_q.border);
    result.y_bits = ceil_log2(texture_q.height) + 4'(texture_q.border && dimensions_q != 1);
    result.slice_bits =
        Features.volume || Features.array || Features.cube ? ceil_log2(size_t'(slices)) : '0;
    return result;
  endfunction

  // Q7.8, rounded half up and held to +-64.
  function automatic lod_t to_lod(float_t f);
    logic [30:0] held = f[30:0] > 31'h42800000 ? 31'h42800000 : f[30:0];
    value_t halves = with_sign(f[31], mantissa_of(held)) >>> (8'd141 - held[30:23]);
    return lod_t'((halves + 25'sd1) >>> 1);
  endfunction

  // round(x * (2^bits - 1)) is x * 2^bits - x, here with 6 guard bits.
  function automatic logic [31:0] to_channel(float_t given);
    float_t f = sanitize(given);
    logic [30:0] held = f[30:0] > 31'h3f800000 ? 31'h3f800000 : f[30:0];
    logic [30:0] fixed = {mantissa_of(held), 7'b0} >> (8'd127 - held[30:23]);  // Q1.30
    logic narrow = is_16_bit(decoded_q);
    logic [23:0] code = 24'(((narrow ? fixed >> 8 : fixed) - (fixed >> 24) + 31'd31) >> 6);
    if (narrow) code = {code[15:0], code[15:8]};
    case (number_of(decoded_q))
      Float: return f;
      Snorm: return 32'(unorm_to_snorm(f[31], code));
      default: return f[31] ? '0 : 32'(code);
    endcase
  endfunction

  // Holds a border colour to a small float format's range. The largest values differ only in a few
  // fraction bits, and have none set below bit 13.
  function automatic logic [31:0] clamp_border(logic [31:0] f, logic blue);
    logic [30:13] largest = {8'd142, 10'h3ff};
    if (!has_floats(Features) || !(decoded_q inside {[FmtR16f : FmtRgb9e5]})) return f;
    if (f[31] && texture_q.format inside {FmtR11g11b10f, FmtRgb9e5, FmtBc6hUfloat}) return '0;
    if (decoded_q == FmtRgb9e5) largest[14:13] = '0;
    if (decoded_q == FmtR11g11b10f) largest[17:13] = {!blue, 4'b0};
    return f[30:13] >= largest ? {f[31], largest, 13'b0} : f;
  endfunction

  // An incomplete texture is (0, 0, 0, 1), and a comparison gives (r, 0, 0, 1).
  function automatic swizzle_e source_of(logic [1:0] channel);
    swizzle_e source = texture_q.complete ? texture_q.swizzle[channel] : swizzle_e'({1'b0, channel});
    logic constant = !texture_q.complete || (Features.compare && compare_q && source != SwizzleR);
    if (constant && source <= SwizzleA) return source == SwizzleA ? SwizzleOne : SwizzleZero;
    return source;
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      // A gather applies the swizzle first, to choose its channel.
      automatic swizzle_e gathered = source_of(compare_q ? '0 : component_q);
      automatic logic gather = Features.gather && gather_q;
      automatic logic compare = Features.compare && compare_q;
      automatic logic [1:0] channel = gather ? gathered[1:0] : '0;

      for (int a = 0; a < 3; a++) begin
        automatic axis_t axis = axis_of(2'(a));
        automatic size_t base_size = level_size(axis.size, texture_q.base_level);
        automatic logic [3:0] size_bits = 4'(bit_length(32'(base_size)));
        addressing_o.axes[a] <= axis;
        scale_o.size_bits[a] <= size_bits;
        scale_o.size_mantissa[a] <= base_size << (4'd15 - size_bits);
        control_o.periodic[a] <= is_periodic(axis.wrap);
      end
      addressing_o.surface <= surface_of();
      addressing_o.cube <= cube_q;
      addressing_o.gather <= gather;
      scale_o.anisotropic <= Features.anisotropy && sampler_q.max_anisotropy_log2 != '0 &&
          sampler_q.min_linear && !explicit_q && !fetch_q && !gather_q;

      control_o.op <= fetch_q ? OpFetch : gather_q ? OpGather : OpSample;
      control_o.is_explicit <= explicit_q;
      control_o.given <= to_lod(lod_q);
      control_o.bias <= sampler_q.lod_bias;
      control_o.min_lod <= sampler_q.min_lod;
      control_o.max_lod <= sampler_q.max_lod;
      control_o.max_anisotropy_log2 <= sampler_q.max_anisotropy_log2;
      control_o.mip <= sampler_q.mip;
      control_o.min_linear <= sampler_q.min_linear;
      control_o.mag_linear <= sampler_q.mag_linear;
      control_o.base_level <= texture_q.base_level;
      control_o.levels <= texture_q.last_level - texture_q.base_level;
      control_o.lanes <= texture_q.complete ? mask_q : '0;
      control_o.volume <= dimensions_q == 3;
      if (!is_wide(decoded_q)) control_o.halves <= 2'b01;
      else control_o.halves <= gather || compare ? 2'b01 << channel[1] : 2'b11;

      for (int c = 0; c < 4; c++) begin
        shading_o.border_color[c] <=
            fetch_q ? '0 : clamp_border(to_channel(sampler_q.border_color[c]), c == 2);
        if (compare) shading_o.depths[c] <= to_channel(reference_q[c]);
        if (!gather) shading_o.finishing.swizzle[c] <= source_of(2'(c));
        else shading_o.finishing.swizzle[c] <= gathered <= SwizzleA ? swizzle_e'(c) : gathered;
      end
      shading_o.finishing.number <= compare ? Unorm : number_of(decoded_q);
      shading_o.finishing.tag <= tag_q;
      shading_o.finishing.mask <= mask_q;
      shading_o.decoded <= decoded_q;
      shading_o.srgb <= texture_q.srgb;
      shading_o.gather <= gather;
      shading_o.compare <= compare;
      shading_o.compare_func <= sampler_q.compare_func;
      shading_o.channel <= channel;
    end
  end

endmodule
