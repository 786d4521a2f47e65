// Where a level of a texture lies in memory and among the sets. model/datapath/block.h explains the
// layout, and model/timing/place.h the sets. Latency 2; enable_i[n] loads stage n + 1.
module tex_level
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_format_pkg::*;
#(
    parameter features_t Features = AllFeatures,
    parameter int unsigned Sets = 16
) (
    input  logic       clk_i,
    input  logic [1:0] enable_i,
    input  surface_t   surface_i,
    input  logic [3:0] level_i,
    input  logic [1:0] part_i,
    output level_t     level_o
);

  // log2 of a padded side in blocks.
  function automatic logic [3:0] side_bits(logic [3:0] texel_bits, logic [3:0] level);
    logic [3:0] block_bits = texel_bits < 2 ? '0 : texel_bits - 4'd2;
    return block_bits > level ? block_bits - level : '0;
  endfunction

  logic [AddressBits-1:6] base1_q;
  format_e format1_q;
  layout_e layout1_q;
  logic [3:0] priority1_q, level1_q, x_bits1_q, y_bits1_q;
  logic [4:0] bits1_q, top_bits1_q;
  logic [4:0] scale1_q;  // log2 of the bytes of one block in every slice, less 3
  logic [15:0] salt1_q;
  logic [1:0] part1_q;
  logic is_srgb_astc1_q;

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      automatic format_e format = format_among(Features, surface_i.format);
      automatic logic [3:0] x_bits = side_bits(surface_i.x_bits, level_i);
      automatic logic [3:0] y_bits = side_bits(surface_i.y_bits, level_i);
      base1_q <= {surface_i.base, part_i[0] && has_parts_apart(format)};
      format1_q <= format;
      is_srgb_astc1_q <= has_astc(Features) && surface_i.is_srgb_astc;
      layout1_q <= surface_i.layout;
      priority1_q <= surface_i.cache_priority;
      level1_q <= level_i;
      x_bits1_q <= x_bits;
      y_bits1_q <= y_bits;
      bits1_q <= 5'(x_bits) + 5'(y_bits);
      top_bits1_q <= 5'(side_bits(surface_i.x_bits, '0)) + 5'(side_bits(surface_i.y_bits, '0));
      scale1_q <= 5'(3'(block_bytes_log2(format) - 4'd3)) +
          (has_slices(Features) || Features.cube ? 5'(surface_i.slice_bits) : '0);
      salt1_q <= salt_of(surface_i.base);
      part1_q <= part_i & {has_whole_parts(Features), 1'b1};
    end

    if (enable_i[1]) begin
      // 2^(top + 1) - 2^(bits + 1) blocks come first, and a block for each level of only one.
      automatic logic [27:0] first = ~(28'hffffffe << top_bits1_q) & 28'hffffffe << bits1_q;
      automatic logic [AddressBits-1:3] offset;
      automatic logic [31:0] level = 32'(level1_q);
      automatic logic [31:0] level_sets = (level << 3) + (level << 1) + level;  // x 11
      automatic logic [31:0] part_sets = (part1_q[0] ? Sets / 2 : 0) | (part1_q[1] ? Sets / 4 : 0);
      first += bits1_q == '0 ? 28'(level1_q) : '0;
      offset = (AddressBits - 3)'(first) << scale1_q;
      offset[7] |= part1_q[1];  // in a block of 256 bytes
      level_o <= '{
          address: {base1_q, 2'b0, is_srgb_astc1_q} + offset,
          format: format1_q,
          layout: layout1_q,
          cache_priority: priority1_q,
          row_bits: layout1_q == LayoutRowMajor || x_bits1_q < y_bits1_q ? x_bits1_q : y_bits1_q,
          slice_bits: bits1_q,
          first_set: 16'((32'(salt1_q) / 4 + level_sets + part_sets) % Sets)
      };
    end
  end

endmodule
