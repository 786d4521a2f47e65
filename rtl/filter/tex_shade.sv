// From a probe's cached words to its share of each lane's colour. A quad's shading is known long
// before its words are read, and waits here. Twins each have one of these, so that no RAM has to
// drive the unpacking of both.
//
//   [shading] - expand - filter
//
// Latency ExpandLatency and that of the filter. Never stalls.
module tex_shade
  import tex_pkg::*;
  import tex_stage_pkg::*;
#(
    parameter features_t Features = AllFeatures,
    parameter int unsigned Slots = 4,  // in a beat
    parameter logic Bytes = 1'b0,  // as in tex_filter
    parameter int unsigned Quads = 2  // between the state stage and here
) (
    input logic clk_i,
    input logic rst_i,

    input logic     shading_valid_i,
    input shading_t shading_i,

    input logic              valid_i,
    input footprint_t        footprint_i,
    input logic [15:0][31:0] words_i,
    input logic              error_i,

    output logic     valid_o,
    output sum_t     terms_o[4][4],  // [channel][lane]
    output outcome_t outcome_o
);

  logic last_beat, expand_valid;
  logic [1:0] unused_beat;
  shading_t shading;
  texel_t texels[4][16];
  columns_e columns;
  reducing_t reducing;
  footprint_t footprint;
  outcome_t expanded;

  tex_beats #(.Beats(beats_of(Slots))) beats (
      .clk_i, .rst_i, .valid_i, .beat_o(unused_beat), .last_o(last_beat)
  );
  tex_bypass #(.T(shading_t), .Depth(Quads), .SparesBlocks(Slots < 4)) shading_bypass (
      .clk_i, .rst_i, .put_i(shading_valid_i), .data_i(shading_i),
      .take_i(valid_i && last_beat && footprint_i.routing.last), .data_o(shading)
  );

  tex_expand #(.Features(Features), .Slots(Slots)) expand (
      .clk_i,
      .rst_i,
      .valid_i,
      .footprint_i,
      .words_i,
      .error_i,
      .shading_i(shading),
      .valid_o(expand_valid),
      .texels_o(texels),
      .footprint_o(footprint),
      .columns_o(columns),
      .reducing_o(reducing),
      .outcome_o(expanded)
  );

  tex_filter #(.Features(Features), .Slots(Slots), .Bytes(Bytes)) filter (
      .clk_i,
      .rst_i,
      .valid_i(expand_valid),
      .texels_i(texels),
      .footprint_i(footprint),
      .columns_i(columns),
      .reducing_i(reducing),
      .outcome_i(expanded),
      .valid_o,
      .terms_o,
      .outcome_o
  );

endmodule
