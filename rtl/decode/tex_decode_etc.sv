// An ETC2 colour block, of which ETC1's are a subset. Every mode but the planar one is a palette
// of two colours, each made brighter and darker by a small and a large amount. In the planar mode
// the palette gives only alpha. Latency 3; never stalls.
module tex_decode_etc
  import tex_decode_pkg::*;
(
    input  logic           clk_i,
    input  logic           valid_i,
    input  logic           punchthrough_i,
    input  logic    [63:0] block_i,
    output logic           planes_valid_o,  // the planes have latency 2
    output plane_t  [ 2:0] planes_o,
    output logic           is_planar_o,
    output color_palette_t palette_o
);

  typedef enum logic [2:0] {
    ModeIndividual,
    ModeDifferential,
    ModeT,
    ModeH,
    ModePlanar
  } mode_e;

  localparam logic [7:0][7:0] SmallAmounts = {8'd47, 8'd33, 8'd24, 8'd18, 8'd13, 8'd9, 8'd5, 8'd2};
  localparam logic [7:0][7:0] LargeAmounts = {
    8'd183, 8'd106, 8'd80, 8'd60, 8'd42, 8'd29, 8'd17, 8'd8
  };
  localparam logic [7:0][7:0] Distances = {8'd64, 8'd41, 8'd32, 8'd23, 8'd16, 8'd11, 8'd6, 8'd3};

  // The palette's entries for the four indices of T and H modes. Index 2 may be a hole instead.
  localparam logic [3:0][2:0] TEntries = {3'd7, 3'd4, 3'd5, 3'd0};
  localparam logic [3:0][2:0] HEntries = {3'd7, 3'd5, 3'd3, 3'd1};

  // A channel of the second colour in differential mode. A value past 31 selects another mode.
  function automatic logic [5:0] moved_channel(logic [7:0] field);
    return 6'(field[7:3]) + {{3{field[2]}}, field[2:0]};
  endfunction

  function automatic rgb_t widen_rgb444(logic [11:0] color);
    return {{2{color[3:0]}}, {2{color[7:4]}}, {2{color[11:8]}}};
  endfunction

  logic [2:1] valid_q;
  always_ff @(posedge clk_i) valid_q <= {valid_q[1], valid_i};

  // Stage 1: the mode. Bit 33 of the word says "differential", or in a punch-through block
  // "opaque".
  localparam int ModeBit = 25;  // of the little-endian block

  function automatic mode_e mode();
    if (!punchthrough_i && !block_i[ModeBit]) return ModeIndividual;
    if (moved_channel(block_i[7:0]) > 31) return ModeT;
    if (moved_channel(block_i[15:8]) > 31) return ModeH;
    if (moved_channel(block_i[23:16]) > 31) return ModePlanar;
    return ModeDifferential;
  endfunction

  logic [63:0] word_q1;
  mode_e mode_q1;
  logic has_holes_q1;

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      word_q1      <= big_endian(block_i);
      mode_q1      <= mode();
      has_holes_q1 <= punchthrough_i && !block_i[ModeBit];
    end
  end

  // Stage 2: the two colours, their amounts, and each texel's entry.
  typedef struct packed {
    rgb_t            color;
    logic [1:0][7:0] amounts;  // small, large
  } shades_t;

  function automatic shades_t [1:0] shades();
    logic [11:0] h_first = {word_q1[62:56], word_q1[52:51], word_q1[49:47]};
    shades_t [1:0] result;
    if (mode_q1 == ModeT) begin
      logic [2:0] distance = {word_q1[35:34], word_q1[32]};
      result[0].color = widen_rgb444({word_q1[60:59], word_q1[57:48]});
      result[1].color = widen_rgb444(word_q1[47:36]);
      for (int s = 0; s < 2; s++) result[s].amounts = {Distances[distance], 8'd0};
    end else if (mode_q1 == ModeH) begin
      // The order of the two colours is the lowest bit of the distance's index.
      logic [2:0] distance = {word_q1[34], word_q1[32], h_first >= word_q1[46:35]};
      result[0].color = widen_rgb444(h_first);
      result[1].color = widen_rgb444(word_q1[46:35]);
      for (int s = 0; s < 2; s++) result[s].amounts = {Distances[distance], 8'd0};
    end else begin
      for (int c = 0; c < 3; c++) begin
        logic [7:0] field = word_q1[56-8*c+:8];
        logic [7:0] moved = widen_to_byte(8'(moved_channel(field)), 5);
        logic individual = mode_q1 == ModeIndividual;
        result[0].color[c] = individual ? {2{field[7:4]}} : {field[7:3], field[7:5]};
        result[1].color[c] = individual ? {2{field[3:0]}} : moved;
      end
      for (int s = 0; s < 2; s++) begin
        logic [2:0] codeword = word_q1[37-3*s+:3];
        result[s].amounts = {LargeAmounts[codeword], has_holes_q1 ? 8'd0 : SmallAmounts[codeword]};
      end
    end
    return result;
  endfunction

  function automatic logic [2:0] entry(logic [1:0] index, logic second_half);
    if (mode_q1 != ModeT && mode_q1 != ModeH) return {second_half, index};
    if (has_holes_q1 && index == 2) return 3'd2;
    return mode_q1 == ModeT ? TEntries[index] : HEntries[index];
  endfunction

  shades_t [1:0] shades_q2;
  indices_t indices_q2;
  logic has_holes_q2;

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      shades_q2 <= shades();
      for (int k = 0; k < BlockTexels; k++) begin
        indices_q2[k] <= entry({word_q1[16+column_order(k)], word_q1[column_order(k)]},
                               word_q1[32] ? k / 4 >= 2 : k % 4 >= 2);
      end
      has_holes_q2 <= has_holes_q1 && mode_q1 != ModePlanar;
    end
  end

  // Stage 3: the palette. Bit 0 of an entry's number means "large", and bit 1 "darker".
  function automatic rgba_t shade(rgb_t color, logic [7:0] amount, logic darker);
    rgba_t result = '1;
    for (int c = 0; c < 3; c++) begin
      result[c] = darker ? clamp_to_byte(10'(color[c]) - 10'(amount))
                         : clamp_to_byte(10'(color[c]) + 10'(amount));
    end
    return result;
  endfunction

  always_ff @(posedge clk_i) begin
    is_planar_o <= planes_valid_o;
    if (valid_q[2]) begin
      for (int i = 0; i < 8; i++) begin
        palette_o.entries[i] <= shade(shades_q2[i/4].color, shades_q2[i/4].amounts[i%2], i[1]);
        if (i % 4 == 2 && has_holes_q2) palette_o.entries[i] <= '0;
      end
      palette_o.indices <= indices_q2;
    end
  end

  tex_decode_planar u_planar (
      .clk_i,
      .valid_i (valid_q[1] && mode_q1 == ModePlanar),
      .origin_i({word_q1[62:56], word_q1[54:48], word_q1[44:43], word_q1[41:39]}),
      .right_i ({word_q1[38:34], word_q1[32:19]}),
      .below_i (word_q1[18:0]),
      .valid_o (planes_valid_o),
      .planes_o
  );

endmodule
