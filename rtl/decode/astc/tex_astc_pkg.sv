// What the parts of the ASTC decoder share. model/format/astc explains the format.
package tex_astc_pkg;

  // verilator lint_off UNUSEDPARAM
  localparam int AstcStages = 11;
  localparam int AstcColumns = 4, AstcRows = 2, AstcTexels = AstcColumns * AstcRows;  // of a step
  localparam int AstcPartitions = 4, AstcMostWeights = 64, AstcMostValues = 18;
  localparam int AstcFewestWeightBits = 24, AstcMostWeightBits = 96;
  localparam int AstcValuesOfOneAt = 17, AstcValuesOfMoreAt = 29;  // by the number of partitions
  // verilator lint_on UNUSEDPARAM

  typedef enum logic [1:0] {AstcLdr, AstcSrgb, AstcHdr} astc_profile_e;

  // The texels that one clock decodes: 4 x 2 from (x, y) of a block. Some may lie outside it.
  typedef struct packed {
    logic [3:0] width, height;  // the footprint
    logic signed [4:0] x, y;    // from -3 and from -1
  } astc_step_t;

  // Ranges are numbered by size, as in model/format/astc/sequence.h. A signal has a bit for each.
  localparam int AstcRanges = 21, AstcLastWeightRange = 11, AstcFirstColorRange = 4;
  typedef logic [AstcRanges-1:0] astc_ranges_t;

  // The base of a value's digit, which is 1 where it has none.
  function automatic int astc_base(int range);
    return range == 0 || range % 3 == 2 ? 1 : range % 3 == 1 ? 3 : 5;
  endfunction

  function automatic int astc_low_bits(int range);
    return astc_base(range) == 1 ? (range + 4) / 3 : range / 3 - astc_base(range) / 5;
  endfunction

  // A trit takes 8/5 bits and a quint 7/3.
  function automatic int astc_fifteenths(int range);
    return 15 * astc_low_bits(range) +
        (astc_base(range) == 3 ? 24 : astc_base(range) == 5 ? 35 : 0);
  endfunction

  // The bits that `count` values take, which is also where the next one starts.
  function automatic int astc_sequence_bits(int range, int count);
    return (astc_fifteenths(range) * count + 14) / 15;
  endfunction

  // A value as it was stored: its low bits at the bottom, and its digit at the top. A weight has
  // only five bits of this.
  typedef logic [7:0] astc_code_t;

  typedef struct packed {
    logic [3:0] width, height;
    logic two_planes;
    logic [3:0] range;
    logic [6:0] count;  // of weights
  } astc_grid_t;

  typedef enum logic [3:0] {
    ModeLuma, ModeLumaOffset, ModeHdrLumaWide, ModeHdrLumaNarrow,
    ModeLumaAlpha, ModeLumaAlphaOffset, ModeRgbScale, ModeHdrRgbScale,
    ModeRgb, ModeRgbOffset, ModeRgbScaleAlpha, ModeHdrRgb,
    ModeRgba, ModeRgbaOffset, ModeHdrRgbLdrAlpha, ModeHdrRgba
  } astc_mode_e;

  typedef logic [7:0][7:0] astc_values_t;  // a partition's, unquantized

  // What the 16 bits of an interpolated channel mean.
  typedef enum logic [1:0] {ScaleUnorm, ScaleLogarithm, ScaleBinary16} astc_scale_e;

  typedef struct packed {
    astc_scale_e color, alpha;
  } astc_scales_t;

  // Only the HDR profile reads the scales.
  typedef struct packed {
    logic [3:0][15:0] channels;
    astc_scales_t scales;
  } astc_color_t;

  typedef struct packed {
    logic [1:0][3:0][15:0] ends;
    astc_scales_t scales;
  } astc_endpoints_t;

  // The same as a first endpoint and the signed distance to the second.
  typedef struct packed {
    logic [3:0][15:0] first;
    logic [3:0][16:0] rise;
    astc_scales_t scales;
  } astc_ramp_t;

  function automatic astc_ramp_t astc_ramp_of(astc_endpoints_t endpoints);
    astc_ramp_t ramp = '{first: endpoints.ends[0], scales: endpoints.scales, default: '0};
    for (int c = 0; c < 4; c++) ramp.rise[c] = 17'(endpoints.ends[1][c]) - 17'(ramp.first[c]);
    return ramp;
  endfunction

  typedef logic [1:0][6:0] astc_weights_t;  // of a texel, by plane; each from 0 to 64

  // Opaque magenta, or under the HDR profile four NaNs.
  function automatic astc_color_t astc_error_color(logic is_hdr);
    return '{channels: {32'hffffffff, {16{is_hdr}}, 16'hffff}, scales: '{default: ScaleBinary16}};
  endfunction

endpackage
