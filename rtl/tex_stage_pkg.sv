// What the stages hand to each other, and the small functions that several of them share.
// The structs follow those of model/datapath, which explain the arithmetic.
package tex_stage_pkg;
  import tex_pkg::*;

  typedef logic signed [39:0] position_t;  // Q11.28 texture widths
  typedef logic signed [24:0] value_t;  // a channel in the filter
  typedef logic [16:0] weight_t;  // Q1.16
  typedef logic [15:0] taps_t;  // bit 4 x tap + slot
  typedef logic [15:0] pass_number_t;
  typedef logic [17:0] fill_number_t;

  typedef enum logic [1:0] {Unorm, Snorm, Float} number_e;

  // From the state stage.

  typedef struct packed {
    size_t size;  // of level 0
    wrap_e wrap;
    logic [3:0] offset;
    logic used;
    logic filtered;  // it has derivatives and mip levels, as a layer has not
    logic whole;  // the coordinate counts texels or layers, not texture widths
    logic rounds;  // to the nearest layer
    logic border;
  } axis_t;

  typedef struct packed {
    logic [AddressBits-1:7] base;
    format_e format;
    layout_e layout;
    logic [3:0] cache_priority;
    logic [3:0] x_bits, y_bits, slice_bits;  // log2 of level 0's padded sides
  } surface_t;

  typedef struct packed {
    axis_t [2:0] axes;
    surface_t surface;
    logic cube;
    logic gather;
  } addressing_t;

  typedef struct packed {
    logic [2:0][14:0] size_mantissa;  // the base level's size, shifted up to 15 bits
    logic [2:0][3:0] size_bits;
    logic anisotropic;
  } lod_scale_t;

  typedef struct packed {
    op_e op;
    logic is_explicit;
    lod_t given, bias, min_lod, max_lod;
    logic [13:0] max_anisotropy_log2;
    mip_e mip;
    logic min_linear, mag_linear;
    logic [3:0] base_level;
    logic [3:0] levels;  // above the base
    logic [3:0] lanes;
    logic [2:0] periodic;
    logic [1:0] halves;  // bit h: half h of a wide texel is read
    logic volume;
  } lod_control_t;

  // What a quad needs only once its colours are filtered.
  typedef struct packed {
    number_e number;
    swizzle_e [3:0] swizzle;
    logic [15:0] tag;
    logic [3:0] mask;
  } finishing_t;

  typedef struct packed {
    finishing_t finishing;
    format_e decoded;
    logic srgb, gather, compare;
    logic [2:0] compare_func;
    logic [1:0] channel;  // the one that a gather or a comparison reads
    logic [3:0][31:0] depths, border_color;  // as channels
  } shading_t;

  // From the coords stage.

  typedef struct packed {
    logic [3:0][2:0] face;
    position_t [2:0][3:0] position;  // [axis][lane]
  } coords_t;

  typedef struct packed {
    logic sign;
    logic [7:0] exponent;  // 0 is zero
    logic [14:0] fraction;
  } derivative_t;

  typedef derivative_t [2:0][1:0] derivatives_t;  // [axis][dx, dy]

  // From the lod stage. Step 4g + l is group g of lane l; the pairs and the last point follow.

  localparam int unsigned StepPairs = 16;
  localparam int unsigned StepLastPoint = 18;

  typedef struct packed {
    logic [StepLastPoint:0] steps;
    logic [3:0] parts;  // bit 2 x slice + half
    lod_t lod;
    logic [3:0] level;
    logic [7:0] level_fraction;
    logic [4:0] points;
    logic [3:0] lanes;
    logic linear, dx_shorter;
    position_t [2:0] half_step;
  } plan_t;

  // From the sequencer.

  typedef struct packed {
    lod_t lod;
    logic half;
    logic [1:0] fold;  // slots that differ only in these bits belong to one lane
    logic [3:0] lanes;  // the lanes that the probe adds to
    logic counted;  // clear for a second half, which is not a probe of its own
    logic last;
  } routing_t;

  typedef struct packed {
    routing_t routing;
    weight_t [3:0] weight;
    logic [3:0][2:0] face;
    logic [3:0] level;
    logic slice;  // the first or second of a volume's two
    logic linear;
  } probe_t;

  // From the address stage.

  typedef struct packed {
    routing_t routing;
    weight_t [3:0] weight;
    logic [3:0][7:0] across, down;  // the weights of taps 1 and 2
    taps_t texel_taps, border_taps, corner_taps;
  } footprint_t;

  typedef struct packed {
    logic [11:0] slice;
    logic [12:0] y, x;
  } tile_t;

  typedef struct packed {
    surface_t surface;
    logic [3:0] level;
    footprint_t footprint;
    logic [15:0][3:0] word;
    tile_t [15:0] tile;
  } addressed_probe_t;

  // From the split stage.

  typedef struct packed {
    footprint_t footprint;
    logic ends_probe;
    logic [4:0] lookups;
    taps_t taps;
    logic [15:0][3:0] bank, word;
  } pass_t;

  // From the cache to the counters. All from `filled` to `misses` is about the pass at the head.

  typedef struct packed {
    logic pass_valid, filled, read, ends_probe, counted;
    logic [4:0] lookups, misses;
    logic sweeping, beat, raw_hit;
  } cache_events_t;

  // From the expand stage.

  typedef logic [3:0][3:0][31:0] channel_texels_t;  // [slot][tap]

  // From the filter stage.

  typedef struct packed {
    logic [1:0] special;  // plus infinity, minus infinity; both mean NaN
    logic [7:0] exponent;
    logic signed [31:0] value;  // with 7 guard bits
  } sum_t;

  typedef struct packed {
    finishing_t finishing;
    routing_t routing;
    logic error;
  } outcome_t;

  // An index into `count` things, at least one bit wide.
  function automatic int unsigned index_bits(int unsigned count);
    return count > 1 ? $clog2(count) : 1;
  endfunction

  // By halving, so that it is five levels deep.
  function automatic logic [5:0] bit_length(logic [31:0] x);
    logic [5:0] length = '0;
    for (int step = 4; step >= 0; step--) begin
      length[step] = x >> (1 << step) != '0;
      if (length[step]) x = x >> (1 << step);
    end
    return x[0] ? length + 1'b1 : '0;
  endfunction

  function automatic logic [4:0] lowest_bit(logic [31:0] x);
    logic [31:0] only = x & -x;
    return {
      |(only & 32'hffff0000), |(only & 32'hff00ff00), |(only & 32'hf0f0f0f0),
      |(only & 32'hcccccccc), |(only & 32'haaaaaaaa)
    };
  endfunction

  // NaN and denormals become +0, and infinity the largest float.
  function automatic float_t sanitize(float_t f);
    if (f[30:23] == 8'hff) return f[22:0] == '0 ? {f[31], 31'h7f7fffff} : '0;
    return f[30:23] == '0 ? '0 : f;
  endfunction

  function automatic logic [23:0] mantissa_of(logic [30:0] magnitude);
    return magnitude[30:23] == '0 ? '0 : {1'b1, magnitude[22:0]};
  endfunction

  function automatic value_t with_sign(logic negative, logic [23:0] magnitude);
    return negative ? -value_t'(magnitude) : value_t'(magnitude);
  endfunction

  function automatic value_t unorm_to_snorm(logic negative, logic [23:0] magnitude);
    return with_sign(negative, 24'((25'(magnitude) + 25'd2) >> 2));
  endfunction

  // floor(mantissa * 2^shift). Only the low 29 bits mean anything on a periodic axis; on another
  // the shift is held to `max_shift`, which leaves a large value large.
  function automatic position_t to_position(value_t mantissa, logic signed [9:0] shift,
                                            logic periodic, logic signed [9:0] max_shift);
    logic signed [9:0] right = 10'sd29 - (!periodic && shift > max_shift ? max_shift : shift);
    if (right < 0) return '0;
    return position_t'($signed({mantissa, 29'b0}) >>> (right > 63 ? 6'd63 : right[5:0]));
  endfunction

  function automatic logic is_periodic(wrap_e wrap);
    return wrap inside {WrapRepeat, WrapMirroredRepeat};
  endfunction

  function automatic logic is_cube(target_e target);
    return target inside {TargetCube, TargetCubeArray};
  endfunction

  function automatic size_t level_size(size_t size, logic [3:0] level);
    return size >> level == '0 ? size_t'(1) : size >> level;
  endfunction

  // Mixes a base address into the choice of bank and set.
  function automatic logic [15:0] salt_of(logic [AddressBits-1:7] base);
    logic [31:0] salt = 32'(base ^ base >> 16);
    salt ^= salt >> 8;
    return 16'(salt ^ salt >> 4);
  endfunction

endpackage
