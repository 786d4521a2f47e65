// The ASTC decoder. Each clock it takes a block and a step of 4 x 2 texels, and AstcStages later
// it gives their words, as tex_astc_decode makes them. Those outside the block are junk. It keeps
// nothing from step to step, so its time does not depend on what a block holds. It never stalls.
//
//   stage   1  2  3   4  5     6  7        8  9  10  11
//           header -- values - endpoints - texels ------
//           partition --------------------/  /
//           weights ------------------------/
module tex_astc
  import tex_astc_pkg::*;
#(
    parameter bit Hdr = 1'b1  // without it, the profile is LDR or sRGB
) (
    input  logic                        clk_i,
    input  logic                        rst_i,
    input  logic                        valid_i,
    input  logic [127:0]                block_i,
    input  astc_step_t                  step_i,
    input  astc_profile_e               profile_i,
    input  logic                        part_i,  // under HDR: (B, A), and not (R, G)
    output logic                        valid_o,
    output logic [AstcTexels-1:0][31:0] words_o
);

  localparam int Stages = AstcStages;

  logic [Stages:1] valid_q;
  logic [Stages-1:0] enable;
  astc_profile_e [Stages-1:1] profile_q;
  logic [Stages-1:1] part_q;

  tex_valids #(.Latency(Stages)) valids (.clk_i, .rst_i, .valid_i, .valid_o(valid_q));

  assign {valid_o, enable} = {valid_q, valid_i};

  always_ff @(posedge clk_i)
    if (enable != '0)
      {profile_q, part_q} <= {profile_q[Stages-2:1], profile_i, part_q[Stages-2:1], part_i};

  // verilator lint_off UNUSEDSIGNAL
  logic [127:0] block1;  // the weights are its highest bits
  // verilator lint_on UNUSEDSIGNAL
  logic [127:0] block3;
  astc_grid_t grid1;
  astc_ranges_t color_range3;
  logic [4:0] pairs3;
  astc_mode_e [AstcPartitions-1:0] modes3, modes5;
  logic [3:0] second3, second8;
  logic is_flat3, is_flat6, is_flat7_q;
  astc_color_t flat3, flat7;

  tex_astc_header header (
      .clk_i,
      .enable_i      (enable[2:0]),
      .block_i,
      .width_i       (step_i.width),
      .height_i      (step_i.height),
      .is_hdr_i      (Hdr && profile_i == AstcHdr),
      .block1_o      (block1),
      .grid1_o       (grid1),
      .block3_o      (block3),
      .color_range3_o(color_range3),
      .pairs3_o      (pairs3),
      .modes3_o      (modes3),
      .second3_o     (second3),
      .is_flat3_o    (is_flat3),
      .flat3_o       (flat3)
  );

  astc_values_t [AstcPartitions-1:0] values5;
  astc_ramp_t [AstcPartitions-1:0] own_ramps7, ramps7;

  tex_astc_values values (
      .clk_i,
      .enable_i(enable[4:3]),
      .block_i (block3),
      .range_i (color_range3),
      .pairs_i (pairs3),
      .modes_i (modes3),
      .modes_o (modes5),
      .values_o(values5)
  );

  for (genvar p = 0; p < AstcPartitions; p++) begin : g_partition
    tex_astc_endpoints #(.Hdr(Hdr), .FourPairs(p < 2)) endpoints (
        .clk_i,
        .enable_i   (enable[6:5]),
        .profile_i  (profile_q[5]),
        .mode_i     (modes5[p]),
        .values_i   (values5[p]),
        .ramp_o     (own_ramps7[p])
    );
  end

  logic [AstcTexels-1:0][1:0] partitions6, partitions7_q;
  astc_weights_t [AstcTexels-1:0] weights8;

  tex_astc_partition partition (
      .clk_i,
      .enable_i         (enable[5:0]),
      .more_partitions_i(block_i[12:11]),
      .seed_i           (block_i[22:13]),
      .step_i,
      .partitions_o     (partitions6)
  );

  tex_astc_weights weights (
      .clk_i,
      .enable_i (enable[7:0]),
      .step_i,
      .bits1_i  (block1[127-:AstcMostWeightBits]),
      .grid1_i  (grid1),
      .weights_o(weights8)
  );

  // A void-extent or illegal block is one partition whose two endpoints are equal.

  tex_delay #(.T(logic), .Latency(3)) is_flat_delay (
      .clk_i, .enable_i(enable[5:3]), .data_i(is_flat3), .data_o(is_flat6)
  );
  tex_delay #(.T(astc_color_t), .Latency(4)) flat_delay (
      .clk_i, .enable_i(enable[6:3]), .data_i(flat3), .data_o(flat7)
  );
  tex_delay #(.T(logic [3:0]), .Latency(5)) second_delay (
      .clk_i, .enable_i(enable[7:3]), .data_i(second3), .data_o(second8)
  );

  always_ff @(posedge clk_i)
    if (enable[6]) {is_flat7_q, partitions7_q} <= {is_flat6, is_flat6 ? '0 : partitions6};

  always_comb begin
    ramps7 = own_ramps7;
    if (is_flat7_q) ramps7[0] = '{first: flat7.channels, scales: flat7.scales, default: '0};
  end

  for (genvar k = 0; k < AstcTexels; k++) begin : g_texel
    tex_astc_texel #(.Hdr(Hdr)) texel (
        .clk_i,
        .enable_i   (enable[10:7]),
        .ramps_i    (ramps7),
        .partition_i(partitions7_q[k]),
        .weights1_i (weights8[k]),
        .second1_i  (second8),
        .is_hdr3_i  (profile_q[10] == AstcHdr),
        .part3_i    (part_q[10]),
        .word_o     (words_o[k])
    );
  end

endmodule
