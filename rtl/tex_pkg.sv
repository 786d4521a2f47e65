// What a user of tex_unit needs: its port payloads, codes, parameters and latencies.
// model/include/texsim explains the fields and codes. The bench reads the structs from here.
package tex_pkg;

  localparam int unsigned AddressBits = 40;
  localparam int unsigned CounterBits = 48;

  // Register stages of each stretch. `make tables` copies these and the depths from
  // model/timing/latency.h.
  localparam int unsigned CoordsLatency = 18;
  localparam int unsigned LodLatency = 28;
  localparam int unsigned SequencerLatency = 4;
  localparam int unsigned AddressLatency = 6;
  localparam int unsigned MatchLatency = 1;  // after the probe FIFO, and on its credits
  localparam int unsigned TagsLatency = 3;
  localparam int unsigned PiecesLatency = 4;
  localparam int unsigned DirectLatency = 4;  // of the decoder, for uncompressed formats
  localparam int unsigned Bc1Latency = 3;
  localparam int unsigned BlockLatency = 9;  // for the other block formats
  localparam int unsigned AstcLatency = 13;
  localparam int unsigned ReadLatency = 2;
  localparam int unsigned ExpandLatency = 5;
  localparam int unsigned FilterLatency = 12;
  localparam int unsigned MergeLatency = 2;  // of twins, in a unit of eight slots
  localparam int unsigned ResolveLatency = 7;

  // Each holds what its stretch has in flight, and three more, so that it runs at full rate.
  localparam int unsigned QuadDepth = 52;
  localparam int unsigned ProbeDepth = 16;
  localparam int unsigned PieceDepth = 8;
  localparam int unsigned ReadDepth = 4;
  localparam int unsigned ResponseDepth = 32;

  typedef struct packed {
    logic astc_hdr;
    logic astc;
    logic lod_query;
    logic reduction;
    logic multisample;
    logic unnormalized;
    logic seams;
    logic mirror_clamp;
    logic far_offset;
    logic per_lane;
    logic wide_floats;
    logic integers;
    logic etc;
    logic bc7;
    logic bc6h;
    logic bc;
    logic floats;
    logic packed_formats;
    logic srgb;
    logic border_texels;
    logic swizzle;
    logic compare;
    logic gather;
    logic fetch;
    logic offset;
    logic gradients;
    logic cube;
    logic array;
    logic volume;
    logic anisotropy;
  } features_t;

  // As a parameter's default, '1 would not do: Verilator 5.052 then ignores an override of 1.
  localparam features_t AllFeatures = ~features_t'(0);

  typedef enum logic [1:0] {PolicyLru, PolicyFifo, PolicyRandom, PolicyPriority} policy_e;

  // From model/format/formats.def, `make tables` writes format_e.
  typedef enum logic [6:0] {
    FmtRgba8, FmtRgbx8, FmtBgra8, FmtR8, FmtRg8, FmtA8, FmtL8, FmtLa8, FmtR8Snorm, FmtRg8Snorm,
    FmtRgba8Snorm, FmtBgra8Snorm, FmtRgb565, FmtRgba4, FmtRgb5a1, FmtRgb10a2, FmtR16, FmtRg16,
    FmtRgba16, FmtR16Snorm, FmtRg16Snorm, FmtRgba16Snorm, FmtDepth16, FmtDepth24, FmtDepth32f,
    FmtR16f, FmtRg16f, FmtRgba16f, FmtR11g11b10f, FmtRgb9e5, FmtR32f, FmtBc1, FmtBc1a, FmtBc2,
    FmtBc3, FmtBc4, FmtBc4Snorm, FmtBc5, FmtBc5Snorm, FmtBc6hUfloat, FmtBc6hSfloat, FmtBc7, FmtEtc1,
    FmtEtc2Rgb, FmtEtc2RgbA1, FmtEtc2Rgba, FmtEacR11, FmtEacR11Snorm, FmtEacRg11, FmtEacRg11Snorm,
    FmtR8ui, FmtRg8ui, FmtRgba8ui, FmtR8i, FmtRg8i, FmtRgba8i, FmtR16ui, FmtRg16ui, FmtRgba16ui,
    FmtR16i, FmtRg16i, FmtRgba16i, FmtR32ui, FmtRg32ui, FmtRgba32ui, FmtR32i, FmtRg32i, FmtRgba32i,
    FmtRgb10a2ui, FmtStencil8, FmtRg32f, FmtRgba32f, FmtAstc4x4, FmtAstc5x4, FmtAstc5x5, FmtAstc6x5,
    FmtAstc6x6, FmtAstc8x5, FmtAstc8x6, FmtAstc8x8, FmtAstc10x5, FmtAstc10x6, FmtAstc10x8,
    FmtAstc10x10, FmtAstc12x10, FmtAstc12x12, FmtAstc4x4Hdr, FmtAstc5x4Hdr, FmtAstc5x5Hdr,
    FmtAstc6x5Hdr, FmtAstc6x6Hdr, FmtAstc8x5Hdr, FmtAstc8x6Hdr, FmtAstc8x8Hdr, FmtAstc10x5Hdr,
    FmtAstc10x6Hdr, FmtAstc10x8Hdr, FmtAstc10x10Hdr, FmtAstc12x10Hdr, FmtAstc12x12Hdr
  } format_e;

  typedef enum logic [2:0] {
    Target2d, Target1d, Target3d, TargetCube, Target2dArray, Target1dArray, TargetCubeArray
  } target_e;

  typedef enum logic {LayoutMorton, LayoutRowMajor} layout_e;

  typedef enum logic [2:0] {
    SwizzleR, SwizzleG, SwizzleB, SwizzleA, SwizzleZero, SwizzleOne
  } swizzle_e;

  typedef enum logic [2:0] {
    WrapRepeat, WrapMirroredRepeat, WrapClampToEdge, WrapMirrorClampToEdge, WrapClampToBorder,
    WrapClamp, WrapMirrorClampToBorder, WrapMirrorClamp
  } wrap_e;

  typedef enum logic [1:0] {MipNone, MipNearest, MipLinear} mip_e;
  typedef enum logic [1:0] {ReduceAverage, ReduceMin, ReduceMax} reduction_e;
  typedef enum logic [1:0] {OpSample, OpGather, OpFetch, OpLod} op_e;
  typedef enum logic [1:0] {LodImplicit, LodExplicit, LodGradients} lod_source_e;

  typedef logic [31:0] float_t;
  typedef logic signed [23:0] fixed_t;  // a compact coordinate, which binary32 holds exactly
  typedef logic signed [15:0] lod_t;  // Q7.8
  typedef logic [14:0] size_t;  // 1 to 16384

  typedef struct packed {
    logic [2:0] samples_log2;
    logic complete;
    logic border;
    logic srgb;
    swizzle_e [3:0] swizzle;
    logic [3:0] cache_priority;
    logic [3:0] last_level;
    logic [3:0] base_level;
    layout_e layout;
    format_e format;
    target_e target;
    logic [11:0] depth;
    size_t height;
    size_t width;
    logic [AddressBits-1:7] base;
  } texture_descriptor_t;

  typedef struct packed {
    logic seams;
    logic unnormalized;
    reduction_e reduction;
    logic mag_linear;
    logic min_linear;
    logic [2:0] compare_func;
    mip_e mip;
    wrap_e [2:0] wrap;
    logic [13:0] max_anisotropy_log2;  // Q3.11
    lod_t max_lod;
    lod_t min_lod;
    lod_t lod_bias;
    float_t [3:0] border_color;
  } sampler_descriptor_t;

  typedef struct packed {
    logic [3:0] sample;
    logic [2:0][5:0] offset;  // two's complement
    float_t lod;
    float_t [2:0] dy;
    float_t [2:0] dx;
  } operands_t;

  typedef struct packed {
    operands_t [2:0] lanes;  // 1 to 3
    logic per_lane;
    logic [3:0] sample;
    // An offset has six bits. These are the top two, each XORed with the sign of the four below, so
    // they are zero from -8 to 7.
    logic [2:0][5:4] far_offset;
    logic compare;
    logic [1:0] component;
    lod_source_e lod_source;
    op_e op;
    logic [3:0] mask;
    logic [2:0][3:0] offset;  // two's complement
    float_t lod;
    float_t [2:0] dy;
    float_t [2:0] dx;
    float_t [3:0] depths;  // `ref` in C, which is a keyword here
    float_t [3:0][3:0] coords;  // [component][lane]
  } quad_t;

  typedef struct packed {
    logic [15:0] tag;
    sampler_descriptor_t sampler;
    texture_descriptor_t texture;
    quad_t quad;
  } request_t;

  typedef struct packed {
    logic [2:0] integers;  // 3 if `rgba` holds unsigned integers, 4 if signed, and otherwise 0
    logic error;
    logic [3:0] mask;
    logic [6:0] probes;
    logic [15:0] tag;
    lod_t lod;
    float_t [3:0][3:0] rgba;  // [lane][channel]
  } response_t;

  typedef enum logic [3:0] {
    CountQuads, CountProbes, CountLookups, CountMisses, CountRawHits, CountBeats,
    CycleProbe, CycleBankConflict, CycleWideTexel, CycleMemoryLatency, CycleMemoryBandwidth,
    CycleDecode, CycleResponseStall, CycleInvalidate, CyclePipeline, CycleIdle
  } counter_e;

  localparam int unsigned Counters = 32'(CycleIdle) + 1;

endpackage
