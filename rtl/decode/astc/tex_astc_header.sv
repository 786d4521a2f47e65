// Finds a block's fields, whose places model/format/astc/parse.c draws, and whether it is legal.
// A name's number is the stage at which it is ready; enable_i[n] loads stage n + 1.
module tex_astc_header
  import tex_astc_pkg::*;
(
    input  logic                            clk_i,
    input  logic [2:0]                      enable_i,
    input  logic [127:0]                    block_i,
    input  logic [3:0]                      width_i,
    input  logic [3:0]                      height_i,
    input  logic                            is_hdr_i,
    output logic [127:0]                    block1_o,
    output astc_grid_t                      grid1_o,
    output logic [127:0]                    block3_o,
    output astc_ranges_t                    color_range3_o,
    output logic [4:0]                      pairs3_o,    // of values
    output astc_mode_e [AstcPartitions-1:0] modes3_o,
    output logic [3:0]                      second3_o,   // a bit for the second plane's channel
    output logic                            is_flat3_o,  // void-extent or illegal
    output astc_color_t                     flat3_o      // and then its colour
);

  // Stage 1: the block mode, which has two layouts.

  // verilator lint_off UNUSEDSIGNAL
  function automatic logic is_reserved(logic [8:0] mode);
    return mode[1:0] == '0 && (mode[3:2] == '0 || mode[8:6] == '1);
  endfunction

  function automatic logic [7:0] sides_of(logic [10:0] mode);
    logic [3:0] a = 4'(mode[6:5]), b = 4'(mode[8:7]);
    logic [7:0] sides;
    if (mode[1:0] != '0)
      unique case (mode[3:2])
        2'd0: sides = {b + 4'd4, a + 4'd2};
        2'd1: sides = {b + 4'd8, a + 4'd2};
        2'd2: sides = {a + 4'd2, b + 4'd8};
        2'd3: sides = mode[8] ? {b, a + 4'd2} : {a + 4'd2, b + 4'd6};
      endcase
    else
      unique case (mode[8:7])
        2'd0: sides = {4'd12, a + 4'd2};
        2'd1: sides = {a + 4'd2, 4'd12};
        2'd2: sides = {a + 4'd6, 4'(mode[10:9]) + 4'd6};
        2'd3: sides = mode[5] ? {4'd10, 4'd6} : {4'd6, 4'd10};
      endcase
    return sides;
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  // Several partitions have one mode, or else a class that each may raise by one. A mode of class
  // n has n + 1 pairs of values.
  function automatic logic has_own_modes(logic [1:0] more_partitions, logic [1:0] class_above);
    return more_partitions != '0 && class_above != '0;
  endfunction

  function automatic logic [4:0] pairs_of(logic [1:0] more_partitions, logic [1:0] only_class,
                                          logic [28:23] field);
    logic [2:0] each = more_partitions == '0 ? 3'(only_class) + 3'd1 :
                       field[24:23] == '0 ? 3'(field[28:27]) + 3'd1 : 3'(field[24:23]);
    logic [3:0] raised = has_own_modes(more_partitions, field[24:23]) ? field[28:25] : '0;
    logic [4:0] pairs = '0;
    for (int p = 0; p < AstcPartitions; p++)
      if (p <= more_partitions) pairs += 5'(each) + 5'(raised[p]);
    return pairs;
  endfunction

  logic [3:0] width1_q, height1_q;
  logic [4:0] pairs1_q;
  logic is_hdr1_q, mode_legal1_q;

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      automatic logic [3:0] across, down;
      automatic logic first_layout = block_i[1:0] != '0;
      automatic logic [1:0] flags = !first_layout && block_i[8:7] == 2'd2 ? '0 : block_i[10:9];
      automatic logic [2:0] coarse_range = {first_layout ? block_i[1:0] : block_i[3:2], block_i[4]};
      automatic logic [7:0] count;
      {across, down} = sides_of(block_i[10:0]);
      count = 8'(across) * 8'(down) << flags[1];
      grid1_o <= '{
          width: across,
          height: down,
          two_planes: flags[1],
          range: 4'(coarse_range) + (flags[0] ? 4'd4 : -4'd2),
          count: 7'(count)
      };
      mode_legal1_q <= !is_reserved(block_i[8:0]) && count <= 8'(AstcMostWeights);
      pairs1_q <= pairs_of(block_i[12:11], block_i[16:15], block_i[28:23]);
      {block1_o, width1_q, height1_q, is_hdr1_q} <= {block_i, width_i, height_i, is_hdr_i};
    end
  end

  // Stage 2: the bits that the weights take. With ten bits of fraction for one weight, the product
  // rounds up to the right number for any legal count.

  function automatic logic [12:0] bits_of_a_weight(logic [3:0] range);
    logic [12:0] bits = '0;
    for (int r = 0; r <= AstcLastWeightRange; r++)
      if (range == 4'(r)) bits = 13'(1024 * astc_fifteenths(r) / 15);
    return bits;
  endfunction

  // A void-extent block names a rectangle of the texture that has its colour too, or all ones for
  // none. That is only checked.
  function automatic logic is_void_extent(logic [63:0] low, logic is_hdr);
    logic [3:0][12:0] bounds = low[63:12];
    return low[8:0] == 9'h1fc && low[11:10] == '1 && (!low[9] || is_hdr) &&
        (bounds == '1 || (bounds[0] < bounds[1] && bounds[2] < bounds[3]));
  endfunction

  logic [127:0] block2_q;
  logic [8:0] weight_bits2_q;
  logic [6:0] room2_q;  // for weights and values together
  logic [4:0] pairs2_q;
  logic [3:0] more_mode_bits2_q;
  logic is_hdr2_q, two_planes2_q, legal2_q, is_void2_q;

  always_ff @(posedge clk_i) begin
    if (enable_i[1]) begin
      automatic logic [1:0] more_partitions = block1_o[12:11];
      automatic logic [3:0] more_mode_bits =
          has_own_modes(more_partitions, block1_o[24:23]) ? 4'd3 * 4'(more_partitions) - 4'd1 : '0;
      weight_bits2_q <=
          9'((19'(grid1_o.count) * 19'(bits_of_a_weight(grid1_o.range)) + 19'd1023) >> 10);
      room2_q <= 7'(128 - (more_partitions == '0 ? AstcValuesOfOneAt : AstcValuesOfMoreAt)) -
          7'(more_mode_bits) - {5'b0, grid1_o.two_planes, 1'b0};
      legal2_q <= mode_legal1_q && grid1_o.width <= width1_q && grid1_o.height <= height1_q &&
          !(grid1_o.two_planes && more_partitions == 2'd3);
      is_void2_q <= is_void_extent(block1_o[63:0], is_hdr1_q);
      more_mode_bits2_q <= more_mode_bits;
      {block2_q, pairs2_q, is_hdr2_q} <= {block1_o, pairs1_q, is_hdr1_q};
      two_planes2_q <= grid1_o.two_planes;
    end
  end

  // Stage 3: the values' range, which is the largest that fits, and the fields below the weights.

  function automatic astc_ranges_t ranges_that_fit(logic [4:0] pairs, logic [6:0] room);
    astc_ranges_t fit = '0;
    for (int n = 1; 2 * n <= AstcMostValues; n++)
      if (pairs == 5'(n))
        for (int r = AstcFirstColorRange; r < AstcRanges; r++)
          fit[r] |= 32'(room) >= astc_sequence_bits(r, 2 * n);
    return fit;
  endfunction

  // (block << weight_bits)[127:120]. The longest shift comes first, as it leaves the least to move.
  function automatic logic [7:0] below_weights(logic [127:0] block, logic [6:0] weight_bits);
    block <<= {weight_bits[6], 6'b0};
    block <<= {weight_bits[5:4], 4'b0};
    block <<= {weight_bits[3:2], 2'b0};
    block <<= weight_bits[1:0];
    return block[127:120];
  endfunction

  function automatic logic [AstcPartitions-1:0][3:0] modes_of(logic [28:11] low, logic [7:0] below);
    logic [AstcPartitions-1:0][3:0] modes;
    logic [3:0][1:0] in_class = low[12:11] == 2'd1 ? {4'b0, below[7:6], low[28:27]} :
                                low[12:11] == 2'd2 ? {2'b0, below[7:3], low[28]} : below;
    if (low[12:11] == '0) return {AstcPartitions{low[16:13]}};
    if (low[24:23] == '0) return {AstcPartitions{low[28:25]}};
    for (int p = 0; p < AstcPartitions; p++)
      modes[p] = {low[24:23] - 2'(!low[25+p]), in_class[p]};
    return modes;
  endfunction

  always_ff @(posedge clk_i) begin
    if (enable_i[2]) begin
      automatic logic [7:0] room = 8'(room2_q) - 8'(weight_bits2_q[6:0]);
      automatic astc_ranges_t fit = ranges_that_fit(pairs2_q, room[6:0]);
      automatic logic [7:0] below = below_weights(block2_q, weight_bits2_q[6:0]);
      automatic logic [1:0] second =
          more_mode_bits2_q == '0 ? below[7:6] : more_mode_bits2_q[0] ? below[2:1] : below[5:4];
      color_range3_o <= fit & ~(fit >> 1);
      modes3_o <= modes_of(block2_q[28:11], below);
      second3_o <= 4'(two_planes2_q) << second;
      is_flat3_o <= !legal2_q || room[7] || !fit[AstcFirstColorRange] ||
          weight_bits2_q < 9'(AstcFewestWeightBits) || weight_bits2_q > 9'(AstcMostWeightBits);
      flat3_o <= !is_void2_q ? astc_error_color(is_hdr2_q) : '{
          channels: block2_q[127:64],
          scales: '{default: block2_q[9] ? ScaleBinary16 : ScaleUnorm}
      };
      {block3_o, pairs3_o} <= {block2_q, pairs2_q};
    end
  end

endmodule
