// Each texel's subset and weights in a BC6H or BC7 block. Latency 2; never stalls.
//
// In every mode the last set of indices ends with the block. An anchor texel's index is stored
// without its highest bit, so an index's place follows from the number of anchors after it.
module tex_decode_weights
  import tex_decode_pkg::*;
  import tex_bptc_pkg::*;
(
    input  logic                                 clk_i,
    input  logic                                 valid_i,
    input  logic                                 is_bc7_i,
    input  logic    [          127:0]            block_i,
    output logic    [BlockTexels-1:0][      1:0] subsets_o,
    output weight_t [BlockTexels-1:0][Lanes-1:0] weights_o
);

  // In 64ths, by index.
  localparam int Weights2[4] = '{0, 21, 43, 64};
  localparam int Weights3[8] = '{0, 9, 18, 27, 37, 46, 55, 64};
  localparam int Weights4[16] = '{0, 4, 9, 13, 17, 21, 26, 30, 34, 38, 43, 47, 51, 55, 60, 64};

  // [index bits - 2][index], where the index may have unrelated bits above it.
  function automatic weight_t [2:0][15:0] encode_weights();
    weight_t [2:0][15:0] result;
    for (int i = 0; i < 16; i++) begin
      result[0][i] = weight_t'(Weights2[i%4] - WeightOffset);
      result[1][i] = weight_t'(Weights3[i%8] - WeightOffset);
      result[2][i] = weight_t'(Weights4[i] - WeightOffset);
    end
    return result;
  endfunction

  localparam weight_t [2:0][15:0] Weights = encode_weights();

  // Stage 1: the partition, and the kinds of indices.
  typedef struct packed {
    logic [1:0]       extra_bits;   // of each of the last indices, past 2
    logic [Lanes-1:0] early_lanes;  // take the earlier indices of BC7's modes 4 and 5
    partition_t       partition;
  } layout_t;

  function automatic layout_t layout();
    logic [7:0] mode = bc7_mode(block_i[7:0]);
    logic [Lanes-1:0] alpha_lane = Lanes'(1) << bc7_alpha_lane(block_i[7:0]);
    logic [1:0] subset_count = 2'd1;
    logic [5:0] number = 6'(block_i[81:77]);
    layout_t result = '0;
    if (is_bc7_i) begin
      for (int m = 0; m < 8; m++) begin
        if (mode[m]) begin
          subset_count = 2'(Bc7Modes[m].subset_count);
          number = block_i[m+1+:6] & ~(6'h3f << Bc7Modes[m].partition_bits);
          result.extra_bits = 2'(Bc7Modes[m].last_index_bits - 4'd2);
        end
      end
      // The earlier indices are the colour's, unless mode 4's selector says alpha's.
      if (mode[4] || mode[5]) result.early_lanes = mode[4] && block_i[7] ? alpha_lane : ~alpha_lane;
    end else begin
      subset_count = block_i[1:0] == 2'b11 ? 2'd1 : 2'd2;
      result.extra_bits = block_i[1:0] == 2'b11 ? 2'd2 : 2'd1;
    end
    if (subset_count == 2) result.partition = TwoSubsets[number];
    if (subset_count == 3) result.partition = ThreeSubsets[number];
    return result;
  endfunction

  logic valid_q1;
  layout_t layout_q1;
  logic [BlockTexels-1:0][1:0] early_indices_q1;
  logic [63:0] stream_q1;  // the block's high half

  always_ff @(posedge clk_i) begin
    valid_q1 <= valid_i;
    if (valid_i) begin
      layout_q1 <= layout();
      stream_q1 <= block_i[127:64];
      early_indices_q1 <= block_i[4] ? {block_i[80:51], 1'b0, block_i[50]}
                                     : {block_i[96:67], 1'b0, block_i[66]};
    end
  end

  // Stage 2: the weights.
  function automatic weight_t last_weight(int texel);
    logic [BlockTexels-1:0] from_here = '1 << texel & ~16'd1;
    logic [1:0] later = '0;  // anchors from this texel on
    logic is_anchor = texel == 0;
    logic [5:0] window;
    logic [3:0] index;
    for (int i = 0; i < 2; i++) begin
      logic [3:0] anchor = layout_q1.partition.anchors[i];
      later += 2'(from_here[anchor]);
      is_anchor |= anchor == 4'(texel);
    end
    unique case (layout_q1.extra_bits)
      0: window = 6'(stream_q1 >> (32 + 2 * texel + int'(texel == 0)));
      1: window = 6'(stream_q1 >> (16 + 3 * texel + int'(texel == 0)));
      default: window = 6'(stream_q1 >> (4 * texel + int'(texel == 0)));
    endcase
    // Four-bit indices come with one subset, so the highest bit never moves.
    index = {window[3], 3'(window >> later)};
    if (is_anchor) index &= ~(4'd2 << layout_q1.extra_bits);
    return Weights[layout_q1.extra_bits][index];
  endfunction

  function automatic weight_t [Lanes-1:0] weights(int texel);
    weight_t last = last_weight(texel);
    weight_t early = Weights[0][4'(early_indices_q1[texel])];
    weight_t [Lanes-1:0] result;
    for (int lane = 0; lane < Lanes; lane++) begin
      result[lane] = layout_q1.early_lanes[lane] ? early : last;
    end
    return result;
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_q1) begin
      subsets_o <= layout_q1.partition.subsets;
      for (int k = 0; k < BlockTexels; k++) weights_o[k] <= weights(k);
    end
  end

endmodule
