// An ETC2 colour block, of which ETC1's are a subset. In every mode but the planar one, a texel is
// one of two colours, made brighter or darker by some amount. Latency 6; never stalls.
module tex_decode_etc
  import tex_pkg::*;
  import tex_decode_pkg::*;
(
    input  logic        clk_i,
    input  logic        valid_i,
    input  format_e     format_i,
    input  logic [63:0] block_i,
    output texels_t     texels_o
);

  logic [6:1] valid_q;
  always_ff @(posedge clk_i) valid_q <= {valid_q[5:1], valid_i};

  // Stage 1: the word.
  logic [63:0] word_q1;
  logic punchthrough_q1;
  logic [5:1] has_alpha_q;  // otherwise another block gives it

  always_ff @(posedge clk_i) begin
    if (valid_i) {word_q1, punchthrough_q1} <= {big_endian(block_i), format_i == FmtEtc2RgbA1};
    has_alpha_q <= {has_alpha_q[4:1], valid_i ? format_i != FmtEtc2Rgba : has_alpha_q[1]};
  end

  // Stage 2: the mode. Bit 33 says "differential", or in a punch-through block "opaque".
  typedef enum logic [2:0] {
    ModeIndividual,
    ModeDifferential,
    ModeT,
    ModeH,
    ModePlanar
  } mode_e;

  // A channel of the second colour in differential mode. A value past 31 selects another mode.
  function automatic logic [5:0] moved_channel(int c);
    return 6'(word_q1[59-8*c+:5]) + 6'(signed'(word_q1[56-8*c+:3]));
  endfunction

  function automatic mode_e mode();
    if (!punchthrough_q1 && !word_q1[33]) return ModeIndividual;
    if (moved_channel(0) > 31) return ModeT;
    if (moved_channel(1) > 31) return ModeH;
    if (moved_channel(2) > 31) return ModePlanar;
    return ModeDifferential;
  endfunction

  logic [63:0] word_q2;
  logic [2:0][4:0] moved_q2;
  logic [1:0][11:0] h_colors_q2;
  mode_e mode_q2;
  logic has_holes_q2;

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      word_q2 <= word_q1;
      for (int c = 0; c < 3; c++) moved_q2[c] <= 5'(moved_channel(c));
      h_colors_q2 <= {word_q1[46:35], word_q1[62:56], word_q1[52:51], word_q1[49:47]};
      mode_q2 <= mode();
      has_holes_q2 <= punchthrough_q1 && !word_q1[33];
    end
  end

  // Stage 3: the two colours with their tables of amounts, and what each texel of the step takes.
  typedef struct packed {
    rgb_t       color;
    logic [3:0] amounts;  // a row of Amounts
  } shades_t;

  function automatic rgb_t widen_rgb444(logic [11:0] color);
    return {{2{color[3:0]}}, {2{color[7:4]}}, {2{color[11:8]}}};
  endfunction

  function automatic shades_t shades(int s);
    logic [11:0] t_color = s == 0 ? {word_q2[60:59], word_q2[57:48]} : word_q2[47:36];
    // The order of H mode's colours is the lowest bit of its distance's index.
    logic h_order = h_colors_q2[0] >= h_colors_q2[1];
    rgb_t color;
    if (mode_q2 == ModeT) return {widen_rgb444(t_color), 1'b1, word_q2[35:34], word_q2[32]};
    if (mode_q2 == ModeH)
      return {widen_rgb444(h_colors_q2[s]), 1'b1, word_q2[34], word_q2[32], h_order};
    for (int c = 0; c < 3; c++)
      color[c] = mode_q2 == ModeIndividual ? {2{word_q2[60-8*c-4*s+:4]}}
          : widen_to_byte(s == 0 ? 8'(word_q2[59-8*c+:5]) : 8'(moved_q2[c]), 5);
    return {color, 1'b0, word_q2[37-3*s+:3]};
  endfunction

  typedef struct packed {
    logic second_color;
    logic darker, larger;
    logic unchanged, is_hole;
  } choice_t;

  function automatic logic [1:0] index_of(int texel);
    return {word_q2[16+column_order(texel)], word_q2[column_order(texel)]};
  endfunction

  function automatic choice_t choice(int k, logic second_step);
    logic [1:0] index = second_step ? index_of(StepTexels + k) : index_of(k);
    logic second_half = word_q2[32] ? second_step : k % 4 >= 2;
    logic is_hole = has_holes_q2 && index == 2;
    unique case (mode_q2)
      ModeT: return {index != 0, index, !index[0], is_hole};
      ModeH: return {index[1], index[0], index[0], 1'b0, is_hole};
      ModePlanar: return {second_half, index, 1'b1, 1'b0};
      default: return {second_half, index, has_holes_q2 && !index[0], is_hole};
    endcase
  endfunction

  shades_t [1:0] shades_q3;
  choice_t [StepTexels-1:0] choices_q3;
  logic is_planar_q3;

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) {shades_q3, is_planar_q3} <= {shades(1), shades(0), mode_q2 == ModePlanar};
    if (valid_q[3:2] != '0)
      for (int k = 0; k < StepTexels; k++) choices_q3[k] <= choice(k, valid_q[3]);
  end

  // Stage 4: each texel's amount, and the plane.
  localparam int SmallAmounts[8] = '{2, 5, 9, 13, 18, 24, 33, 47};
  localparam int LargeAmounts[8] = '{8, 17, 29, 42, 60, 80, 106, 183};
  localparam int Distances[8] = '{3, 6, 11, 16, 23, 32, 41, 64};

  typedef logic signed [8:0] amount_t;

  // [{row, darker, larger}]. The last eight rows are for T and H modes.
  function automatic amount_t [63:0] list_amounts();
    amount_t [63:0] result;
    for (int i = 0; i < 64; i++) begin
      int size = i[5] ? Distances[i[4:2]] : i[0] ? LargeAmounts[i[4:2]] : SmallAmounts[i[4:2]];
      result[i] = amount_t'(i[1] ? -size : size);
    end
    return result;
  endfunction

  localparam amount_t [63:0] Amounts = list_amounts();

  rgb_t [1:0] colors_q4;
  amount_t [StepTexels-1:0] amounts_q4;
  logic [StepTexels-1:0] second_color_q4, holes_q4;
  logic [StepTexels-1:0][2:0][9:0] plane_q4;
  logic is_planar_q4;

  always_ff @(posedge clk_i) begin
    if (valid_q[4:3] != '0) begin
      for (int k = 0; k < StepTexels; k++) begin
        automatic choice_t its = choices_q3[k];
        automatic logic [3:0] row = shades_q3[its.second_color].amounts;
        amounts_q4[k] <= its.unchanged ? '0 : Amounts[{row, its.darker, its.larger}];
        second_color_q4[k] <= its.second_color;
        holes_q4[k] <= its.is_hole;
      end
      colors_q4 <= {shades_q3[1].color, shades_q3[0].color};
      is_planar_q4 <= is_planar_q3;
    end
  end

  tex_decode_planar u_planar (
      .clk_i, .valid_i(valid_q[1]), .word_i(word_q1), .texels_o(plane_q4)
  );

  // Stages 5 and 6: the texels. The two ends of the clamp are a register's set and the next one's
  // reset, which cost no logic.
  rgb_t [StepTexels-1:0] sums_q5;
  logic [StepTexels-1:0][2:0] negative_q5;
  logic [StepTexels-1:0] holes_q5;

  always_ff @(posedge clk_i) begin
    if (valid_q[5:4] != '0) begin
      for (int k = 0; k < StepTexels; k++)
        for (int c = 0; c < 3; c++) begin
          automatic logic [9:0] base =
              is_planar_q4 ? plane_q4[k][c] : 10'(colors_q4[second_color_q4[k]][c]);
          automatic logic [9:0] sum = 10'(plus(16'(amounts_q4[k]), 16'(base)));
          sums_q5[k][c] <= sum[8] ? '1 : sum[7:0];
          negative_q5[k][c] <= sum[9];
        end
      holes_q5 <= holes_q4;
    end
  end

  always_ff @(posedge clk_i) begin
    texels_o <= '0;
    if (valid_q[6:5] != '0)
      for (int k = 0; k < StepTexels; k++) begin
        for (int c = 0; c < 3; c++)
          if (!holes_q5[k] && !negative_q5[k][c]) texels_o[k][c] <= sums_q5[k][c];
        if (!holes_q5[k] && has_alpha_q[5]) texels_o[k][3] <= '1;
      end
  end

endmodule
