// One axis of a probe: from each slot's position to its two texel indices and the second's weight.
// A mirrored repeat is a single mirror at zero, of a position between -1 and 1.
// Latency 5; enable_i[n] loads stage n + 1.
module tex_wrap
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_math_pkg::*;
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
    output size_t                 size_o,     // stage 4
    output logic [1:0][3:0]       outside_o,  // stage 4: [index][slot]
    output logic [3:0][1:0][15:0] texel_o,    // [slot][index], border texels counted
    output logic [3:0][7:0]       fraction_o
);

  typedef logic signed [16:0] index_t;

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

  // verilator lint_off UNUSEDSIGNAL
  logic signed [44:0] texels[4];  // stage 3, Q16.28, of which eight fraction bits are kept
  // verilator lint_on UNUSEDSIGNAL

  for (genvar slot = 0; slot < 4; slot++) begin : g_slot
    tex_multiply #(.WideBits(34), .NarrowBits(16), .Bits(45), .AddendBits(33)) scale (
        .clk_i,
        .enable_i(enable_i[2:1]),
        .wide_i(position_q[slot]),
        .narrow_i(16'(scale_q)),
        .addend_i({nudge_q, 14'b0}),
        .result_o(texels[slot])
    );
  end

  // Stage 4. An index is far if it is past the level's end once it is mirrored at zero, and `moved`
  // is the index one size nearer to zero. Each texel is then a start plus a term:
  //
  //                      negative     negative and far    far
  //   repeat             moved                            moved
  //   mirrored repeat    ~index       size + moved        size + ~moved
  //   the clamps         0            0                   size + ~0
  //   mirror and clamp   ~index       size + ~0           size + ~0
  //
  // A carry into that sum counts the border texel below.

  typedef logic [1:0][3:0] flags_t;  // [index][slot]

  function automatic flags_t all(logic flag);
    return {8{flag}};
  endfunction

  logic [1:0][3:0][15:0] start_q, index_q, moved_q;
  flags_t within_q, inverts_q, carry_q;
  logic [3:0][7:0] fraction_q;
  logic [3:0] halfway_q;
  logic periodic_q, blends_q, wraps_round_q;

  always_ff @(posedge clk_i) begin
    if (enable_i[3]) begin
      automatic logic periodic = is_periodic(side3.wrap), repeats = side3.wrap == WrapRepeat;
      automatic logic mirrors = side3.wrap inside {WrapMirroredRepeat, WrapMirrorClampToEdge};
      automatic logic clamps = side3.wrap == WrapClamp;
      automatic flags_t negative, moved_negative, below, above, in_border;
      automatic logic [3:0] at_size, past_half;

      for (int slot = 0; slot < 4; slot++) begin
        automatic index_t index = texels[slot][44:28];
        automatic index_t moved = 17'(add_or_subtract(32'(index), 32'(side3.size), !index[16]));
        at_size[slot] = moved == '0;
        past_half[slot] = texels[slot][27];
        fraction_q[slot] <= texels[slot][27:20];
        for (int i = 0; i < 2; i++) begin
          negative[i][slot] = index[16];
          moved_negative[i][slot] = moved[16];
          index_q[i][slot] <= index[15:0];
          moved_q[i][slot] <= moved[15:0];
          index++;
          moved++;
        end
      end

      below = negative & ~all(mirrors);
      above = ~below & ~(negative ^ moved_negative) & ~(negative ^ {2{negative[0]}});
      // GL_CLAMP holds the coordinate, so only a blend's first index can be in the border below,
      // and only its second above.
      if (clamps) in_border = {above[1], side3.blends ? below[0] : 4'b0};
      else in_border = (below | above) & all(side3.wrap == WrapClampToBorder);

      start_q <= '0;
      if (above != '0 && !repeats)
        for (int i = 0; i < 2; i++)
          for (int slot = 0; slot < 4; slot++)
            if (above[i][slot]) start_q[i][slot] <= 16'(side3.size);
      within_q <= ~(below | above);
      if (periodic) inverts_q <= (negative ^ above) & all(mirrors);
      else inverts_q <= above & ~(in_border & all(side3.border)) | ~above & negative & all(mirrors);
      carry_q <= all(side3.border) & ~(in_border & below);
      // Border texels stand in for the border colour, but a fetch finds only those at -1 and size.
      if (!side3.border) outside_o <= in_border;
      else if (side3.whole) outside_o <= {4'b0, in_border[0] & (negative[1] | above[0] & ~at_size)};
      else outside_o <= '0;
      halfway_q <= clamps ? below[1] | above[0] | past_half & above[1] | ~past_half & below[0] : '0;
      periodic_q <= periodic;
      blends_q <= side3.blends;
      wraps_round_q <= repeats && side3.size != 1;
      size_o <= side3.size;
    end
  end

  // Stage 5.

  // One carry chain, as in `add`.
  function automatic size_t sum(logic [15:0] start, logic [15:0] term, logic carry);
    return size_t'(({start, carry} - {~term, 1'b1}) >> 1);
  endfunction

  always_ff @(posedge clk_i) begin
    if (enable_i[4]) begin
      automatic logic [1:0][3:0][15:0] term = index_q;
      if (within_q != '1 || inverts_q != '0)
        for (int i = 0; i < 2; i++)
          for (int slot = 0; slot < 4; slot++) begin
            if (!within_q[i][slot]) term[i][slot] = periodic_q ? moved_q[i][slot] : '0;
            term[i][slot] ^= {16{inverts_q[i][slot]}};
          end

      for (int slot = 0; slot < 4; slot++) begin
        automatic size_t first = sum(start_q[0][slot], term[0][slot], carry_q[0][slot]);
        automatic size_t second = sum(start_q[1][slot], term[1][slot], carry_q[1][slot]);
        // Two taps on one texel are one tap. Unless they wrap round, they are at most one apart.
        automatic logic differ =
            wraps_round_q || first[0] != second[0] || outside_o[0][slot] != outside_o[1][slot];
        texel_o[slot] <= {16'(second), 16'(first)};
        fraction_o[slot] <= !blends_q || !differ ? '0 : halfway_q[slot] ? 8'd128 : fraction_q[slot];
      end
    end
  end

endmodule
