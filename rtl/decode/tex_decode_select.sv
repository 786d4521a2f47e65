// The fill decoder's last stage: each texel, from the parts that the plan names. BC1 to BC5, ETC
// and EAC share one look-up in a palette of eight words. Latency 1; never stalls.
module tex_decode_select
  import tex_pkg::features_t;
  import tex_decode_pkg::*;
  import tex_bptc_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic                               clk_i,
    input  plan_t                              plan_i,
    input  rgba_t [BlockTexels-1:0]            direct_i,
    input  color_palette_t                     bc_colors_i,
    input  channel_palette_t                   bc_channels_i [2],
    input  color_palette_t                     etc_colors_i,
    input  channel_palette_t                   etc_channels_i[2],
    input  logic                               is_planar_i,
    input  sum_t  [BlockTexels-1:0][Lanes-1:0] sums_i,
    output rgba_t [BlockTexels-1:0]            line_o
);

  localparam logic HasPalettes = Features.bc || Features.etc;
  localparam logic HasLanes = Features.bc6h || Features.bc7;

  typedef logic [BlockTexels-1:0][7:0] bytes_t;

  // One byte of every word.
  function automatic bytes_t look_up(int lane);
    logic from_colors = plan_i.color && !(lane == 3 && plan_i.coded_alpha);
    logic [7:0][7:0] entries;
    indices_t indices;
    bytes_t result;
    if (from_colors) begin
      indices = plan_i.etc ? etc_colors_i.indices : bc_colors_i.indices;
      for (int i = 0; i < 8; i++) begin
        entries[i] = plan_i.etc ? etc_colors_i.entries[i][lane] : bc_colors_i.entries[i][lane];
      end
    end else begin
      indices = plan_i.etc ? etc_channels_i[lane/2].indices : bc_channels_i[lane/2].indices;
      for (int i = 0; i < 8; i++) begin
        entries[i] = plan_i.etc ? etc_channels_i[lane/2].entries[i][lane%2*8+:8]
                                : bc_channels_i[lane/2].entries[i][lane%2*8+:8];
      end
      if (lane >= 2 && !plan_i.green && !plan_i.color) entries = '0;
    end
    for (int k = 0; k < BlockTexels; k++) result[k] = entries[indices[k]];
    return result;
  endfunction

  function automatic rgba_t [BlockTexels-1:0] from_palettes();
    rgba_t [BlockTexels-1:0] result;
    for (int lane = 0; lane < 4; lane++) begin
      bytes_t found = look_up(lane);
      for (int k = 0; k < BlockTexels; k++) result[k][lane] = found[k];
    end
    if (is_planar_i) begin
      for (int k = 0; k < BlockTexels; k++) result[k][2:0] = direct_i[k][2:0];
    end
    if (plan_i.stored_alpha) begin
      for (int k = 0; k < BlockTexels; k++) result[k][3] = direct_i[k][3];
    end
    return result;
  endfunction

  function automatic rgba_t from_lanes(sum_t [Lanes-1:0] sums);
    if (!plan_i.bc6h) return {sums[3][13:6], sums[2][13:6], sums[1][13:6], sums[0][13:6]};
    return {
      bc6h_finish(sums[3], sums[2][13:6], plan_i.is_signed),
      bc6h_finish(sums[1], sums[0][13:6], plan_i.is_signed)
    };
  endfunction

  always_ff @(posedge clk_i) begin
    if (plan_i.stored) line_o <= direct_i;
    else if (HasPalettes && (plan_i.bc || plan_i.etc)) line_o <= from_palettes();
    else if (HasLanes && (plan_i.bc6h || plan_i.bc7)) begin
      for (int k = 0; k < BlockTexels; k++) line_o[k] <= from_lanes(sums_i[k]);
    end
  end

  logic unused_plan;  // what only the earlier stages need
  assign unused_plan = ^{plan_i.punchthrough, plan_i.spread};

endmodule
