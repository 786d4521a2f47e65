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

  logic [ExpandLatency:1] valid_q;
  tex_valids #(.Latency(ExpandLatency)) valids (.clk_i, .rst_i, .valid_i, .valid_o(valid_q));
  assign valid_o = valid_q[ExpandLatency];

  logic [3:0][31:0] unpacked[16];

  for (genvar t = 0; t < 16; t++) begin : g_tap
    tex_unpack #(.Features(Features)) unpack (
        .clk_i,
        .enable_i(valid_i && footprint_i.texel_taps[t]),
        .decoded_i(shading_i.decoded),
        .srgb_i(shading_i.srgb),
        .word_i(words_i[t]),
        .channels_o(unpacked[t])
    );
  end

  footprint_t footprint_q;
  finishing_t finishing_q;
  logic [3:0][31:0] border_color_q, reference_q;  // by channel, by slot
  logic [3:0] channels_q;  // those that this half holds
  logic [2:0] compare_func_q;
  logic [1:0] channel_q;
  logic error_q, gather_q, compare_q, floats_q;

  // A channel as an integer that sorts as its value does.
  function automatic logic signed [31:0] sort_key(logic [31:0] channel);
    if (!floats_q) return channel;
    if (channel[30:23] == '0) return '0;
    return channel[31] ? -{1'b0, channel[30:0]} : channel;
  endfunction

  function automatic logic passes(logic [31:0] reference, logic [31:0] channel);
    logic signed [31:0] left = sort_key(reference), right = sort_key(channel);
    return |(compare_func_q & {left > right, left == right, left < right});
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      automatic logic [1:0] first_lane = 2'(lowest_bit(32'(footprint_i.routing.lanes)));
      if (shading_i.compare)
        for (int slot = 0; slot < 4; slot++) begin
          automatic logic [1:0] lane = (2'(slot) & ~footprint_i.routing.fold) | first_lane;
          reference_q[slot] <= shading_i.depths[lane];
        end
      channels_q <= !is_wide(shading_i.decoded) ? '1 : footprint_i.routing.half ? 4'b1100 : 4'b0011;
      floats_q <= has_floats(Features) && number_of(shading_i.decoded) == Float;
      gather_q <= Features.gather && shading_i.gather;
      compare_q <= Features.compare && shading_i.compare;
      compare_func_q <= shading_i.compare_func;
      channel_q <= shading_i.channel;
      border_color_q <= shading_i.border_color;
      finishing_q <= shading_i.finishing;
      footprint_q <= footprint_i;
      error_q <= error_i;
    end

    if (valid_q[1]) begin
      for (int t = 0; t < 16; t++) begin
        automatic logic texel = footprint_q.texel_taps[t], border = footprint_q.border_taps[t];
        automatic logic [3:0][31:0] channels = texel ? unpacked[t] : border ? border_color_q : '0;
        if (gather_q || compare_q) begin
          automatic logic [31:0] one = channels[channel_q];
          if (compare_q) one = {8'b0, {24{(texel || border) && passes(reference_q[t%4], one)}}};
          for (int c = 0; c < 4; c++) texels_o[c][t%4][t/4] <= one;
        end else begin
          for (int c = 0; c < 4; c++) texels_o[c][t%4][t/4] <= channels_q[c] ? channels[c] : '0;
        end
      end
      footprint_o <= footprint_q;
      gather_o <= gather_q;
      outcome_o <= {finishing_q, footprint_q.routing, error_q};
    end
  end

endmodule
