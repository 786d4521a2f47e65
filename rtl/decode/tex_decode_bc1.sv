// The palette of a BC1 colour block, in entries 0 to 3. Latency 3; never stalls.
module tex_decode_bc1
  import tex_decode_pkg::*;
(
    input  logic           clk_i,
    input  logic           valid_i,
    input  logic           four_colors_i,   // whatever the order of the endpoints: BC2 and BC3
    input  logic           punchthrough_i,  // the black of a three-colour block is transparent
    input  logic    [63:0] block_i,
    output color_palette_t palette_o
);

  typedef struct packed {
    logic [BlockTexels-1:0][1:0] indices;
    logic [1:0][15:0]            ends;
  } block_t;

  function automatic rgb_t widen_rgb565(logic [15:0] color);
    return {color[4:0], color[4:2], color[10:5], color[10:9], color[15:11], color[15:13]};
  endfunction

  // A third of a difference, to the nearest, modulo 256. Of the 256 added, 255 make it positive and
  // 1 rounds. Below 512, a third is 171/512, and 171 is 9 x 19.
  function automatic logic [7:0] third(logic [8:0] difference_plus_256);
    logic [16:0] nine = 17'(difference_plus_256) + (17'(difference_plus_256) << 3);
    return 8'((nine + (nine << 1) + (nine << 4)) >> 9) - 8'd85;
  endfunction

  function automatic logic [7:0] halfway(logic [7:0] a, logic [7:0] b);
    return 8'((9'(a) + 9'(b) + 9'd1) >> 1);
  endfunction

  block_t block;
  assign block = block_i;

  logic [2:1] valid_q;
  always_ff @(posedge clk_i) valid_q <= {valid_q[1], valid_i};

  // Stage 1: the endpoints and their order.
  rgb_t first_q1, second_q1;
  logic [BlockTexels-1:0][1:0] indices_q1;
  logic four_colors_q1, punchthrough_q1;

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      first_q1        <= widen_rgb565(block.ends[0]);
      second_q1       <= widen_rgb565(block.ends[1]);
      indices_q1      <= block.indices;
      four_colors_q1  <= four_colors_i || block.ends[0] > block.ends[1];
      punchthrough_q1 <= punchthrough_i;
    end
  end

  // Stage 2: a third of the way between them.
  rgb_t first_q2, second_q2, third_q2;
  logic [BlockTexels-1:0][1:0] indices_q2;
  logic four_colors_q2, transparent_q2;

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      for (int c = 0; c < 3; c++) third_q2[c] <= third({1'b1, second_q1[c]} - 9'(first_q1[c]));
      first_q2       <= first_q1;
      second_q2      <= second_q1;
      indices_q2     <= indices_q1;
      four_colors_q2 <= four_colors_q1;
      transparent_q2 <= punchthrough_q1 && !four_colors_q1;
    end
  end

  // Stage 3: the palette.
  function automatic color_palette_t palette();
    color_palette_t result = '0;
    result.entries[0] = {8'hff, first_q2};
    result.entries[1] = {8'hff, second_q2};
    result.entries[2][3] = 8'hff;
    result.entries[3][3] = transparent_q2 ? 8'h00 : 8'hff;
    for (int c = 0; c < 3; c++) begin
      result.entries[2][c] =
          four_colors_q2 ? first_q2[c] + third_q2[c] : halfway(first_q2[c], second_q2[c]);
      result.entries[3][c] = four_colors_q2 ? second_q2[c] - third_q2[c] : 8'h00;
    end
    for (int k = 0; k < BlockTexels; k++) result.indices[k] = 3'(indices_q2[k]);
    return result;
  endfunction

  always_ff @(posedge clk_i) if (valid_q[2]) palette_o <= palette();

endmodule
