// One axis of a probe: from each slot's position to its two texel indices and the second's weight.
// A mirrored repeat is a single mirror at zero, of a position between -1 and 1.
// Latency 5; enable_i[n] loads stage n + 1.
module tex_wrap
  import tex_pkg::*;
  import tex_stage_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic                  clk_i,
    input  logic [4:0]            enable_i,
    // verilator lint_off UNUSEDSIGNAL
    input  axis_t                 axis_i,  // whether it is used is for tex_address
    // verilator lint_on UNUSEDSIGNAL
    input  logic [3:0]            level_i,
    input  logic                  linear_i,
    input  position_t [3:0]       position_i,
    output size_t                 size_o,
    output logic [3:0][1:0][15:0] texel_o,    // [slot][index], border texels counted
    output logic [1:0][3:0]       outside_o,  // [index][slot]
    output logic [3:0][7:0]       fraction_o
);

  typedef logic signed [17:0] index_t;

  typedef struct packed {
    size_t size;  // of the level
    wrap_e wrap;
    logic whole, border, blends;
  } side_t;

  // An offset less whole sizes, so that one step brings any index back: {odd sizes, rest}.
  typedef logic [4:0] short_offsets_t[128];  // [size modulo 8][offset]

  function automatic short_offsets_t make_short_offsets();
    for (int size = 1; size <= 8; size++)
      for (int offset = -8; offset < 8; offset++)
        make_short_offsets[16*(size%8)+(offset&15)] = {1'(offset / size), 4'(offset % size)};
  endfunction

  localparam short_offsets_t ShortOffsets = make_short_offsets();

  // Stage 1. An axis that does not repeat is held to where every mode has settled: two widths away,
  // or sixteen where an offset could cross a tiny level.

  function automatic logic [5:0] widths_of(logic [11:0] widths, logic tiny, logic flipped);
    logic [11:1] beyond = widths[11:1] ^ {11{widths[11]}};
    if (is_periodic(axis_i.wrap))
      return {6{axis_i.wrap == WrapMirroredRepeat && widths[0] != flipped}};
    if (beyond[11:4] == '0 && (tiny || beyond[3:1] == '0)) return widths[5:0];
    return (tiny ? 6'd16 : 6'd2) ^ {6{widths[11]}};
  endfunction

  side_t side1_q, side3;
  size_t scale_q;
  logic signed [33:0] position_q[4];  // Q5.28
  logic signed [18:0] nudge_q;  // Q4.14 texels

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      automatic logic whole = (Features.fetch || Features.array) && axis_i.whole;
      automatic logic blends = axis_i.filtered && linear_i;
      automatic size_t size = level_size(axis_i.size, axis_i.filtered ? level_i : '0);
      automatic logic [3:0] offset = Features.offset ? axis_i.offset : '0;
      automatic logic flipped = 1'b0;
      if (Features.offset && is_periodic(axis_i.wrap) && size <= 8)
        {flipped, offset} = ShortOffsets[{size[2:0], offset}];
      for (int slot = 0; slot < 4; slot++)
        position_q[slot] <= {
          widths_of(position_i[slot][39:28], !whole && size < 16, flipped), position_i[slot][27:0]
        };
      // Less half a texel and rounded to 8 fraction bits, or to the nearest layer.
      nudge_q <= {
        {offset[3], offset} - 5'(blends),
        blends || (Features.array && axis_i.rounds),
        blends ? 13'd32 : '0
      };
      scale_q <= whole ? size_t'(16384) : size;
      side1_q <= {size, axis_i.wrap, whole, Features.border_texels && axis_i.border, blends};
    end
  end

  tex_delay #(.T(side_t), .Latency(2)) side_delay (
      .clk_i, .enable_i(enable_i[2:1]), .data_i(side1_q), .data_o(side3)
  );

  // Stage 4: what becomes of an index below and above the level. GL_CLAMP holds the coordinate, so
  // only a blend's first index can be in the border below, and only its second above.

  side_t side4_q;
  logic mirrors3, mirrors_q, travels_q;
  logic [1:0] border_below_q, border_above_q;
  logic [1:0][15:0] below_q, above_q;  // the texel; or where an offset travels, what is added

  assign mirrors3 = side3.wrap inside {WrapMirroredRepeat, WrapMirrorClampToEdge};

  always_ff @(posedge clk_i) begin
    if (enable_i[3]) begin
      automatic logic [15:0] size = 16'(side3.size), last = size - 1'b1;
      automatic logic repeats = side3.wrap == WrapRepeat;
      automatic logic travels = Features.offset && is_periodic(side3.wrap);
      for (int i = 0; i < 2; i++) begin
        automatic logic clamps = side3.wrap == WrapClamp, borders = side3.wrap == WrapClampToBorder;
        automatic logic border_below = borders || (clamps && i == 0 && side3.blends);
        automatic logic border_above = borders || (clamps && i == 1);
        automatic logic [15:0] below = repeats ? last : '0, above = repeats ? '0 : last;
        if (travels) {below, above} = {size, repeats ? ~last : size << 1};
        below_q[i] <= below + 16'(side3.border && !border_below);
        above_q[i] <= above + (side3.border ? 16'd1 << border_above : '0);
        border_below_q[i] <= border_below;
        border_above_q[i] <= border_above;
      end
      side4_q <= side3;
      mirrors_q <= mirrors3;
      travels_q <= travels;
    end
    if (enable_i[4]) size_o <= side4_q.size;
  end

  // Returns {outside, texel}.
  function automatic logic [16:0] wrap(int i, index_t index, logic above);
    logic below = index < 0 && !mirrors_q;
    logic turned = (index < 0 && mirrors_q) != (above && mirrors_q && travels_q);
    logic [15:0] start = below ? below_q[i] : above ? above_q[i] : 16'(side4_q.border);
    logic [15:0] moved = (below || above) && !travels_q ? '0 : 16'(index) ^ {16{turned}};
    logic in_border = below ? border_below_q[i] : above && border_above_q[i];
    logic is_texel = !side4_q.whole || index == -1 || index == index_t'(side4_q.size);
    return {
      in_border && !(side4_q.border && is_texel),
      Features.offset || Features.border_texels ? 16'(add(32'(start), 32'(moved))) : start | moved
    };
  endfunction

  for (genvar slot = 0; slot < 4; slot++) begin : g_slot
    // verilator lint_off UNUSEDSIGNAL
    logic signed [45:0] texels;  // stage 3, Q17.28, of which eight fraction bits are kept
    // verilator lint_on UNUSEDSIGNAL
    index_t index_q[2];
    logic [1:0] beyond_q;
    logic [7:0] fraction_q;

    tex_multiply #(.WideBits(34), .NarrowBits(16), .Bits(46)) scale (
        .clk_i,
        .enable_i(enable_i[2:1]),
        .wide_i(position_q[slot]),
        .narrow_i(16'(scale_q)),
        .addend_i({32'(nudge_q), 14'b0}),
        .result_o(texels)
    );

    always_ff @(posedge clk_i) begin
      if (enable_i[3]) begin
        for (int i = 0; i < 2; i++) begin
          automatic index_t index = texels[45:28] + 18'(i);
          automatic index_t mirrored = index ^ {18{index < 0 && mirrors3}};
          index_q[i] <= index;
          // The sign of size - mirrored - 1/2.
          beyond_q[i] <= 1'((20'({side3.size, 1'b0}) - {mirrored[17], mirrored, 1'b1}) >> 19);
        end
        fraction_q <= texels[27:20];
      end

      if (enable_i[4]) begin
        automatic logic [16:0] first = wrap(0, index_q[0], beyond_q[0]);
        automatic logic [16:0] second = wrap(1, index_q[1], beyond_q[1]);
        automatic logic past_edge = index_q[1] < 0 || beyond_q[0] ||
            (fraction_q[7] ? beyond_q[1] : index_q[0] < 0);
        texel_o[slot] <= {second[15:0], first[15:0]};
        outside_o[0][slot] <= first[16];
        outside_o[1][slot] <= second[16];
        // Two taps on one texel are one tap.
        if (!side4_q.blends || first == second) fraction_o[slot] <= '0;
        else fraction_o[slot] <= side4_q.wrap == WrapClamp && past_edge ? 8'd128 : fraction_q;
      end
    end
  end

endmodule
