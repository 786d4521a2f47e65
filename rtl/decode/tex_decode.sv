// The cache's fill decoder: the bytes of one tile become a line of sixteen words, as
// texsim_decode_line makes them. It takes a tile every clock, has latency DecodeLatency, never
// stalls, and needs no reset. line_o holds its value until the next tile arrives there.
//
// Three stages turn a tile into finished words, palettes or interpolated lanes; only the parts
// that its format needs are clocked. The fourth picks each texel from those.
module tex_decode
  import tex_pkg::*;
  import tex_format_pkg::tile_bytes_log2;
  import tex_decode_pkg::*;
  import tex_bptc_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic         clk_i,
    input  logic         valid_i,
    input  format_e      format_i,
    input  logic         half_i,   // which line of a BC6H tile
    input  logic [511:0] bytes_i,  // the first byte lowest; bits past the tile mean nothing
    output logic [511:0] line_o
);

  function automatic plan_t plan_for(format_e f);
    plan_t result;
    result.bc = Features.bc && f inside {[FmtBc1 : FmtBc5Snorm]};
    result.etc = Features.etc && f inside {[FmtEtc1 : FmtEacRg11Snorm]};
    result.bc6h = Features.bc6h && f inside {FmtBc6hUfloat, FmtBc6hSfloat};
    result.bc7 = Features.bc7 && f == FmtBc7;
    result.stored = !(result.bc || result.etc || result.bc6h || result.bc7);
    result.color = f inside {[FmtBc1 : FmtBc3], [FmtEtc1 : FmtEtc2Rgba]};
    result.green = f inside {FmtBc5, FmtBc5Snorm, FmtEacRg11, FmtEacRg11Snorm};
    result.coded_alpha = f inside {FmtBc3, FmtEtc2Rgba};
    result.stored_alpha = Features.bc && f == FmtBc2;
    result.punchthrough = f inside {FmtBc1a, FmtEtc2RgbA1};
    result.is_signed =
        f inside {FmtBc4Snorm, FmtBc5Snorm, FmtBc6hSfloat, FmtEacR11Snorm, FmtEacRg11Snorm};
    result.spread = SpreadWords;
    if (tile_bytes_log2(f) == 4 && Features.packed_formats) result.spread = SpreadBytes;
    if (tile_bytes_log2(f) == 5 && (Features.packed_formats || Features.floats)) begin
      result.spread = SpreadHalves;
    end
    if (result.stored_alpha) result.spread = SpreadAlphaNibbles;
    return result;
  endfunction

  plan_t plan;
  plan_t [DecodeLatency-1:1] plan_q;

  always_comb begin
    plan = '0;
    if (valid_i) plan = plan_for(format_i);
  end

  always_ff @(posedge clk_i) plan_q <= {plan_q[DecodeLatency-2:1], plan};

  // Stages 1 to 3.
  rgba_t [BlockTexels-1:0] direct;
  color_palette_t bc_colors, etc_colors;
  channel_palette_t bc_channels[2], etc_channels[2];  // red; green or alpha
  logic planes_valid, is_planar;
  plane_t [2:0] planes;
  sum_t [BlockTexels-1:0][Lanes-1:0] sums;

  logic has_alpha_block;
  logic [63:0] color_block, channel_blocks[2];
  logic [1:0] channel_used;
  channel_kind_e kind;

  assign has_alpha_block = plan.coded_alpha || plan.stored_alpha;
  assign color_block = has_alpha_block ? bytes_i[127:64] : bytes_i[63:0];
  assign channel_blocks[0] = bytes_i[63:0];
  assign channel_blocks[1] = plan.green ? bytes_i[127:64] : bytes_i[63:0];
  assign channel_used = {plan.green || plan.coded_alpha, !plan.color};
  assign kind = plan.color ? ChannelAlpha : plan.is_signed ? ChannelSnorm : ChannelUnorm;

  tex_decode_direct #(.Features(Features)) u_direct (
      .clk_i,
      .valid_i       (plan.stored || plan.stored_alpha),
      .spread_i      (plan.spread),
      .bytes_i,
      .planes_valid_i(planes_valid),
      .planes_i      (planes),
      .words_o       (direct)
  );

  if (Features.bc) begin : g_bc
    tex_decode_bc1 u_bc1 (
        .clk_i,
        .valid_i       (plan.bc && plan.color),
        .four_colors_i (has_alpha_block),
        .punchthrough_i(plan.punchthrough),
        .block_i       (color_block),
        .palette_o     (bc_colors)
    );
    for (genvar c = 0; c < 2; c++) begin : g_channel
      tex_decode_bc4 u_bc4 (
          .clk_i,
          .valid_i  (plan.bc && channel_used[c]),
          .kind_i   (kind),
          .block_i  (channel_blocks[c]),
          .palette_o(bc_channels[c])
      );
    end
  end else begin : g_no_bc
    assign bc_colors   = '0;
    assign bc_channels = '{'0, '0};
  end

  if (Features.etc) begin : g_etc
    tex_decode_etc u_etc (
        .clk_i,
        .valid_i       (plan.etc && plan.color),
        .punchthrough_i(plan.punchthrough),
        .block_i       (color_block),
        .planes_valid_o(planes_valid),
        .planes_o      (planes),
        .is_planar_o   (is_planar),
        .palette_o     (etc_colors)
    );
    for (genvar c = 0; c < 2; c++) begin : g_channel
      tex_decode_eac u_eac (
          .clk_i,
          .valid_i  (plan.etc && channel_used[c]),
          .kind_i   (kind),
          .block_i  (channel_blocks[c]),
          .palette_o(etc_channels[c])
      );
    end
  end else begin : g_no_etc
    assign etc_colors = '0;
    assign etc_channels = '{'0, '0};
    assign {planes_valid, planes, is_planar} = '0;
  end

  if (Features.bc6h || Features.bc7) begin : g_bptc
    tex_decode_bptc #(
        .Bc6h(Features.bc6h),
        .Bc7 (Features.bc7)
    ) u_bptc (
        .clk_i,
        .valid_i    (plan.bc6h || plan.bc7),
        .is_bc7_i   (plan.bc7),
        .is_signed_i(plan.is_signed),
        .half_i,
        .block_i    (bytes_i[127:0]),
        .sums_o     (sums)
    );
  end else begin : g_no_bptc
    assign sums = '0;
  end

  logic unused_without_features;
  assign unused_without_features =
      ^{half_i, color_block, channel_blocks[0], channel_blocks[1], channel_used, kind};

  // Stage 4.
  tex_decode_select #(.Features(Features)) u_select (
      .clk_i,
      .plan_i        (plan_q[DecodeLatency-1]),
      .direct_i      (direct),
      .bc_colors_i   (bc_colors),
      .bc_channels_i (bc_channels),
      .etc_colors_i  (etc_colors),
      .etc_channels_i(etc_channels),
      .is_planar_i   (is_planar),
      .sums_i        (sums),
      .line_o
  );

endmodule
