// What the stages hand to each other, and the rules that several of them share.
// The structs follow those of model/datapath, which explain the arithmetic.
package tex_stage_pkg;
  import tex_pkg::*;

  typedef logic signed [39:0] position_t;  // Q11.28 texture widths
  typedef logic signed [24:0] value_t;  // a channel in the filter
  typedef logic signed [19:0] log_t;  // Q8.11
  typedef logic [16:0] weight_t;  // Q1.16
  typedef logic [15:0] taps_t;  // bit 4 x tap + slot
  typedef logic [15:0] pass_number_t;
  typedef logic [17:0] fill_number_t;

  typedef enum logic [1:0] {Unorm, Snorm, Float} number_e;

  // A texel that is not a float is its code at the top of 24 bits, and only a quad's sum is scaled
  // to 1. These count a code's bits without its sign. Shorter ones are repeated to 8.
  typedef enum logic [2:0] {Code8, Code16, Code24, Code10, Code5, Code6, Code7, Code15} code_e;

  // Zero for all but floats. A verbatim texel, which is all that its lane reads, keeps its bits
  // through the filter. If it is negative it has special[1] set, so that -0 has a sign too.
  typedef struct packed {
    logic [1:0] special;  // minus infinity, plus infinity; both mean NaN
    logic [7:0] exponent;
  } scale_t;

  typedef struct packed {
    scale_t scale;
    value_t value;
  } texel_t;

  // One of a quad's passes through the state, coords and lod stages: see tex_rounds.
  typedef struct packed {
    logic [3:0] lanes;  // that it plans
    logic first, last;
  } round_t;

  // From the state stage.

  typedef struct packed {
    size_t size;  // of level 0
    wrap_e wrap;
    logic [3:0][5:0] offset;  // by lane, and after the sequencer by slot
    logic used;
    logic filtered;  // it has derivatives and mip levels, as a layer has not
    logic whole;  // the coordinate counts texels or layers, not texture widths
    logic rounds;  // to the nearest layer
    logic fetched;  // nothing lies beyond the border texels
    logic border;
  } axis_t;

  typedef struct packed {
    logic [AddressBits-1:7] base;
    format_e format;
    logic is_srgb_astc;  // whose lines have names of their own
    layout_e layout;
    logic [3:0] cache_priority;
    logic [3:0] x_bits, y_bits, slice_bits;  // log2 of level 0's padded sides
  } surface_t;

  typedef struct packed {
    axis_t [2:0] axes;
    surface_t surface;
    logic cube;
    logic seams;  // a cube's taps stay on their face
    logic no_mean;  // a tap beyond a cube's corner crosses sideways
    logic gather;
    logic [2:0] samples_log2;
    logic [3:0][3:0] sample;  // by lane, and after the sequencer by slot
  } addressing_t;

  typedef struct packed {
    logic [2:0][14:0] size_mantissa;  // the base level's size, shifted up to 15 bits
    logic [2:0][3:0] size_bits;
    logic anisotropic;
    logic one_lane;  // is measured, so the faces of the others do not matter
  } lod_scale_t;

  typedef struct packed {
    op_e op;
    logic is_explicit;
    round_t round;
    lod_t [3:0] given;  // by lane
    lod_t bias, min_lod, max_lod;
    logic [13:0] max_anisotropy_log2;
    mip_e mip;
    logic min_linear, mag_linear;
    logic [3:0] base_level;
    logic [3:0] levels;  // above the base
    logic [3:0] lanes;
    logic [1:0] reported;  // the lane whose LOD the response has
    logic [2:0] periodic;
    logic [3:0] parts;  // bit p: part p of a wide texel is read
    logic volume;
    logic alone;  // the quad's probes take no twins
  } lod_control_t;

  // What a quad needs only once its colours are filtered.
  typedef struct packed {
    number_e number;
    code_e [3:0] code;
    logic srgb, query;
    logic is_integer, is_signed;  // the second is of the format
    swizzle_e [3:0] swizzle;
    logic [15:0] tag;
    logic [3:0] mask;
  } finishing_t;

  // Where a word's channels lie.
  typedef enum logic [3:0] {
    FieldsRgba8, FieldsBgra8, FieldsA8, FieldsLa8, FieldsSixteen, FieldsR11g11b10, FieldsRgb9e5,
    FieldsRgba4, FieldsRgb565, FieldsRgb5a1, FieldsRgb10a2
  } fields_e;

  typedef struct packed {
    fields_e fields;
    number_e number;
    logic [1:0] first;  // the field that takes column 0
    logic [3:0] present;  // by column
    logic whole;  // one channel of 24 or 32 bits, which lies in two fields of sixteen
    logic srgb;
    logic is_integer;
  } packing_t;

  // What a channel of a format can hold.
  typedef struct packed {
    number_e number;
    code_e code;
    logic has_sign;
    logic coarse;  // only multiples of its texels' step
    logic is_small;  // floats under 65536, the largest of which has these last bits in a half's
    logic [4:0] last_bits;
    logic two_bits;  // of an integer, whose code is a byte
  } range_t;

  typedef struct packed {
    finishing_t finishing;
    packing_t packing;
    logic gather, compare;
    logic [2:0] compare_func;
    reduction_e reduction;
    // The border colour. A comparison reads only its red, and puts the depths of lanes 1, 2, 3 and
    // 0 after that.
    texel_t [4:0] colors;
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

  // A cube's derivative, before it is normalized and held to the range of a derivative_t.
  typedef struct packed {
    logic sign;
    logic signed [9:0] exponent;  // of bit 15
    logic [16:0] mantissa;  // zero, or at least 2^15
  } face_derivative_t;

  // From the lod stage. Step 4g + l is group g of lane l; the pairs and the last point follow.

  localparam int unsigned StepPairs = 16;
  localparam int unsigned StepLastPoint = 18;

  typedef logic [StepLastPoint:0] steps_t;

  typedef struct packed {
    logic reads;
    lod_t lod;
    logic [3:0] level;
    logic [7:0] level_fraction;
    logic [4:0] points;
    logic linear, dx_shorter;
  } levels_t;

  typedef struct packed {
    logic [3:0] level;
    logic [7:0] level_fraction;
    logic [4:0] points;
    logic linear, dx_shorter;
    logic [2:0] octant;  // the top bits of the major axis's angle
    position_t [2:0] half_step;
  } lane_plan_t;

  // A visit is one level, with all the lanes that read it: model/datapath/visits.h explains. Visit
  // 2l + n is to level n of lane l's two. Without Features.per_lane, lane 0 stands for all.
  typedef struct packed {
    logic alone;
    steps_t steps;  // of the first visit
    logic [7:0] slice_parts;  // bit 4 x slice + part
    lod_t lod;
    logic [7:0] visits;
    logic [7:0][3:0] lanes;  // by visit
    lane_plan_t [3:0] lane;
  } plan_t;

  // What a LOD query returns, with 8 fraction bits.
  typedef struct packed {
    logic signed [17:0] lod;
    logic [11:0] level;
  } query_t;

  // From the sequencer.

  typedef struct packed {
    lod_t lod;
    logic [1:0] part;
    logic [1:0] fold;  // slots that differ only in these bits belong to one lane
    logic [3:0] lanes;  // the lanes that the probe adds to
    logic counted;  // clear for a later part, which is not a probe of its own
    logic last;
  } routing_t;

  typedef struct packed {
    routing_t routing;
    weight_t [3:0] weight;
    logic [3:0][2:0] face;
    logic [3:0] level;
    logic slice;  // the first or second of a volume's two
    logic [3:0] linear;  // by slot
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
  } line_t;

  // A tap's line among its slot's slices. It fills a word, which is what a simulator compares best.
  typedef struct packed {
    logic [5:0] face;  // below 6
    logic [12:0] y, x;
  } tap_line_t;

  typedef struct packed {
    surface_t surface;
    logic [3:0] level;
    footprint_t footprint;
    logic [15:0][3:0] word;
    logic [3:0][11:0] first_slice;  // by slot; a tap's slice is this plus its face
    tap_line_t [15:0] line;
  } addressed_probe_t;

  // From the split stage.

  typedef struct packed {
    footprint_t footprint;
    logic ends_probe;
    logic [4:0] lookups;
    taps_t taps;
    logic [15:0][3:0] bank, word;
  } pass_t;

  // What the lines of a pass have in common.
  typedef struct packed {
    logic [AddressBits-1:3] address;  // of the level's first block, in the pass's part
    format_e format;
    layout_e layout;
    logic [3:0] cache_priority;
    logic [3:0] row_bits;  // log2 of the blocks in a row, or along a side of a Morton square
    logic [4:0] slice_bits;  // log2 of the blocks in a slice
    logic [15:0] first_set;
  } level_t;

  // From the cache to the counters. All from `filled` to `misses` is about the pass at the head.

  typedef struct packed {
    logic pass_valid, filled, read, ends_probe, counted;
    logic [1:0] probes;  // that it completes, if it ends its probe; later parts are none
    logic [4:0] lookups, misses;
    logic sweeping, has_bytes, beat_arrives, beat_used, raw_hit;
  } cache_events_t;

  // From the expand stage.

  // Which channels the columns are: their own, the upper part of a wide texel, a gather's one, or
  // the one that a part of 32 bits is.
  typedef enum logic [1:0] {ColumnsOwn, ColumnsUpper, ColumnsGathered, ColumnsPart} columns_e;

  typedef struct packed {
    reduction_e mode;
    logic [3:0] columns;  // that hold a channel
  } reducing_t;

  // From the filter stage.

  typedef struct packed {
    scale_t scale;
    logic signed [31:0] value;  // with 7 guard bits
  } sum_t;

  typedef struct packed {
    finishing_t finishing;
    routing_t routing;
    logic [3:0] verbatim;  // by lane
    logic error;
  } outcome_t;

  // Only the low 29 bits of a position mean anything on a periodic axis. On another the shift that
  // makes it is held, which leaves a large value large.
  function automatic logic signed [9:0] hold_shift(logic signed [9:0] shift, logic periodic,
                                                   logic signed [9:0] most);
    return !periodic && shift > most ? most : shift;
  endfunction

  // A probe has four slots. A unit with fewer takes it in beats, each of which is a probe_t with
  // only its lowest slots in use. A unit with eight takes two probes, the twins.
  // model/timing/width.h has the same rules.
  function automatic int unsigned beats_of(int unsigned slots);
    return slots < 4 ? 4 / slots : 1;
  endfunction

  function automatic taps_t taps_of(int unsigned slots);
    return {4{4'((1 << slots) - 1)}};
  endfunction

  // Of a queue of quads, which covers the same cycles with fewer entries.
  function automatic int unsigned depth_for(int unsigned depth, int unsigned slots);
    return slots < 4 ? depth / beats_of(slots) + 2 : depth;
  endfunction

  // How many beats must pass the filter together. Only under anisotropy do slots share a lane.
  function automatic int unsigned grouped_beats(features_t features, int unsigned slots);
    return (features & features_t'{anisotropy: 1'b1, default: 1'b0}) != '0 ? beats_of(slots) : 1;
  endfunction

  // With one slot the cache's RAMs are one word wide, and a line goes in a quarter at a time.
  function automatic int unsigned write_clocks(int unsigned slots);
    return slots == 1 ? 4 : 0;
  endfunction

  // The fewest clocks between two rounds. What is done once a quad can take that many turns.
  function automatic int unsigned spacing_of(features_t features, int unsigned slots);
    features_t rounds = '{per_lane: 1'b1, gradients: 1'b1, default: 1'b0};
    return (features & rounds) == rounds ? 1 : beats_of(slots);
  endfunction

  // The bits of a footprint that its slots use. The others enter a FIFO as zeros, and take no RAM.
  // verilator lint_off UNUSEDSIGNAL
  function automatic footprint_t footprint_bits(features_t features, int unsigned slots);
    footprint_t bits = '1;
    bits.weight = ~({4{17'h1ffff}} << 17 * slots);
    bits.across = ~({4{8'hff}} << 8 * slots);
    bits.down = ~({4{8'hff}} << 8 * slots);
    bits.texel_taps = taps_of(slots);
    bits.border_taps = taps_of(slots);
    bits.corner_taps = features.cube ? taps_of(slots) : '0;
    // Only points and slices give a weight more than eight fraction bits.
    if (!features.anisotropy && !features.volume) bits.weight &= {4{17'h1ff00}};
    if (!features.anisotropy) bits.routing.fold = '0;
    return bits;
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  // How many lanes have hardware of their own for their operands.
  function automatic int unsigned own_lanes(features_t features);
    return (features & features_t'{per_lane: 1'b1, default: 1'b0}) != '0 ? 4 : 1;
  endfunction

  function automatic logic [5:0] offset_of(logic [3:0] near, logic [1:0] far);
    return {far ^ {2{near[3]}}, near};
  endfunction

  // The steps of one visit.
  function automatic steps_t steps_for(logic [3:0] lanes, logic [4:0] points, logic dx_shorter);
    logic [3:0] pair = dx_shorter ? 4'b0011 : 4'b0101;
    steps_t steps;
    for (int group = 0; group < 4; group++)
      steps[4*group+:4] = 3'(group) < points[4:2] ? lanes : '0;
    steps[StepPairs+:2] = points[1] ? {|(lanes & ~pair), |(lanes & pair)} : '0;
    steps[StepLastPoint] = points[0];
    return steps;
  endfunction

  // Whether a channel is one of a probe's columns, and which.
  function automatic logic has_column(columns_e columns, logic [1:0] part, logic [1:0] channel);
    return columns == ColumnsPart ? channel == part : columns != ColumnsUpper || channel >= 2;
  endfunction

  function automatic logic [1:0] column_of(columns_e columns, logic [1:0] channel);
    return columns == ColumnsPart ? '0 : columns == ColumnsUpper ? channel & 2'b01 : channel;
  endfunction

  // Sorts as the texel does. A negative mantissa is two's complement already.
  function automatic logic [32:0] sort_key(logic [7:0] exponent, value_t value);
    return {!value[24], exponent ^ {8{value[24]}}, value[23:0]};
  endfunction

  // Whether there is an r axis.
  function automatic logic has_slices(features_t features);
    return (features & features_t'{volume: 1'b1, array: 1'b1, default: 1'b0}) != '0;
  endfunction

  function automatic logic is_periodic(wrap_e wrap);
    return wrap inside {WrapRepeat, WrapMirroredRepeat};
  endfunction

  function automatic logic is_cube(target_e target);
    return target inside {TargetCube, TargetCubeArray};
  endfunction

  function automatic size_t level_size(size_t size, logic [3:0] level);
    size_t shifted = size >> level;
    return shifted | size_t'(shifted[14:1] == '0);
  endfunction

  // Mixes a base address into the choice of bank and set.
  function automatic logic [15:0] salt_of(logic [AddressBits-1:7] base);
    logic [31:0] salt = 32'(base ^ base >> 16);
    salt ^= salt >> 8;
    return 16'(salt ^ salt >> 4);
  endfunction

endpackage
