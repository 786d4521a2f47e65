// The expand stage: from cached words to channels, with the border colour and depth comparison.
// A tap that is neither a texel nor the border becomes zero. Latency ExpandLatency. Never stalls.
module tex_expand
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_format_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic                  clk_i,
    input  logic                  rst_i,
    input  logic                  valid_i,
    input  footprint_t            footprint_i,
    input  logic [15:0][31:0]     words_i,
    input  logic                  error_i,
    input  shading_t              shading_i,
    output logic                  valid_o,
    output channel_texels_t [3:0] texels_o,
    output footprint_t            footprint_o,
    output logic                  gather_o,
    output outcome_t              outcome_o
);

  localparam logic [31:0] ChannelBits = has_decoded_formats(Features) ? '1 : 32'hffffff;

  logic [ExpandLatency:1] valid_q;
  tex_valids #(.Latency(ExpandLatency)) valids (.clk_i, .rst_i, .valid_i, .valid_o(valid_q));
  assign valid_o = valid_q[ExpandLatency];

  // Stages 1 to 3: texels.

  footprint_t footprint1_q, footprint2_q, footprint3_q;
  packing_t [2:1] packing_q;
  logic [3:1] error_q;

  always_ff @(posedge clk_i) begin
    if (valid_i) footprint1_q <= footprint_i;
    if (valid_q[1]) footprint2_q <= footprint1_q;
    if (valid_q[2]) footprint3_q <= footprint2_q;
    packing_q <= {packing_q[1], shading_i.packing};
    error_q <= {error_q[2:1], error_i};
  end

  logic [3:0][31:0] unpacked[16];

  for (genvar t = 0; t < 16; t++) begin : g_tap
    tex_unpack #(.Features(Features)) unpack (
        .clk_i,
        .enable_i({valid_q[2:1], valid_i}),
        .word_i(words_i[t]),
        .packing_i({packing_q, shading_i.packing}),
        .channels_o(unpacked[t])
    );
  end

  // Stage 3: what takes a texel's place. In a comparison that is one, wherever the tap passes.

  // verilator lint_off UNUSEDSIGNAL
  shading_t shading2;  // the format's fields have been found
  // verilator lint_on UNUSEDSIGNAL
  finishing_t finishing_q;
  logic [3:0][31:0] stand_in_q, reference_q;  // by channel, by slot
  logic [31:0] border_depth_q;
  logic [3:0] channels_q;  // those that this half holds
  logic [2:0] compare_func_q;
  logic [1:0] channel_q;
  logic gather_q, compare_q, floats_q;

  tex_delay #(.T(shading_t), .Latency(2)) shading_delay (
      .clk_i, .enable_i({valid_q[1], valid_i}), .data_i(shading_i), .data_o(shading2)
  );

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) begin
      automatic logic gather = Features.gather && shading2.gather;
      automatic logic compare = Features.compare && shading2.compare;
      automatic logic [1:0] channel = Features.gather ? shading2.channel : '0;
      automatic logic [1:0] first_lane = 2'(lowest_bit(32'(footprint2_q.routing.lanes)));
      if (compare) begin
        for (int slot = 0; slot < 4; slot++) begin
          automatic logic [1:0] lane = (2'(slot) & ~footprint2_q.routing.fold) | first_lane;
          reference_q[slot] <= shading2.depths[lane];
        end
        border_depth_q <= shading2.border_color[channel];
      end
      for (int c = 0; c < 4; c++)
        if (compare) stand_in_q[c] <= 32'hffffff;
        else stand_in_q[c] <= gather ? shading2.border_color[channel] : shading2.border_color[c];
      if (!has_decoded_formats(Features) || !shading2.packing.wide || gather || compare)
        channels_q <= '1;
      else channels_q <= footprint2_q.routing.half ? 4'b1100 : 4'b0011;
      floats_q <= has_floats(Features) && shading2.packing.number == Float;
      gather_q <= gather;
      compare_q <= compare;
      compare_func_q <= shading2.compare_func;
      channel_q <= channel;
      finishing_q <= shading2.finishing;
    end
  end

  // Stage 4. Floats are a sign and a magnitude, and zero if denormal; the rest is two's complement.

  function automatic logic passes(logic [31:0] left, logic [31:0] right);
    logic left_zero = floats_q && left[30:23] == '0, right_zero = floats_q && right[30:23] == '0;
    logic left_sign = left[31] && !left_zero, right_sign = right[31] && !right_zero;
    logic less = (left[30:0] < right[30:0]) != (floats_q && left_sign);
    if (left == right || (left_zero && right_zero)) return compare_func_q[1];
    return (left_sign != right_sign ? left_sign : less) ? compare_func_q[0] : compare_func_q[2];
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_q[3]) begin
      automatic taps_t shown = footprint3_q.texel_taps | footprint3_q.border_taps;
      automatic taps_t stands_in = compare_q ? '1 : footprint3_q.border_taps;
      automatic logic [31:0] one[16];

      for (int t = 0; t < 16; t++) one[t] = unpacked[t][channel_q];
      if (compare_q)
        for (int slot = 0; slot < 4; slot++) begin
          automatic logic border_passes = passes(reference_q[slot], border_depth_q);
          for (int t = slot; t < 16; t += 4)
            if (footprint3_q.border_taps[t]) shown[t] = border_passes;
            else shown[t] &= passes(reference_q[slot], one[t]);
        end

      for (int t = 0; t < 16; t++)
        for (int c = 0; c < 4; c++) begin
          automatic logic [31:0] value = gather_q ? one[t] : unpacked[t][c];
          if (stands_in[t]) value = stand_in_q[c];
          texels_o[c][t%4][t/4] <= shown[t] && channels_q[c] ? value & ChannelBits : '0;
        end
      footprint_o <= footprint3_q;
      gather_o <= gather_q;
      outcome_o <= {finishing_q, footprint3_q.routing, error_q[3]};
    end
  end

endmodule
