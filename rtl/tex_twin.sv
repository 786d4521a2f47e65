// What a unit of eight slots adds outside its cache: the second twin's stages, which keep in step
// with the first's, and the sum of their terms. A probe that has no twin has an empty one here.
//
//   [quads] - sequencer - address - [probes] - (cache) - expand - filter - merge
//
// Never stalls.
module tex_twin
  import tex_pkg::*;
  import tex_stage_pkg::*;
#(
    parameter features_t Features = AllFeatures,
    parameter int unsigned MaxSize = 16384,
    parameter int unsigned Quads = 2  // as in tex_shade
) (
    input logic clk_i,
    input logic rst_i,

    input  logic             send_i,
    input  plan_t            plan_i,
    input  coords_t          coords_i,
    input  addressing_t      addressing_i,
    input  logic             probe_pop_i,
    output addressed_probe_t probe_o,

    input logic              shading_valid_i,
    input shading_t          shading_i,
    input logic              read_valid_i,
    input footprint_t        footprint_i,
    input logic [15:0][31:0] words_i,

    input  sum_t     first_terms_i[4][4],  // from the first twin's filter
    input  outcome_t first_outcome_i,
    output logic     valid_o,
    output sum_t     terms_o[4][4],
    output outcome_t outcome_o,
    output logic     counted_o
);

  logic sequencer_valid, address_valid, filter_valid;
  logic [2:0] unused_ends;
  probe_t sent_probe;
  position_t [2:0][3:0] positions;
  addressing_t sent_addressing;
  addressed_probe_t new_probe;

  tex_sequencer #(.Features(Features), .HasTwins(1'b1)) sequencer (
      .clk_i,
      .rst_i,
      .is_twin_i(1'b1),
      .send_i,
      .plan_i,
      .coords_i,
      .addressing_i,
      .last_o(unused_ends[0]),
      .coords_done_o(unused_ends[1]),
      .addressing_done_o(unused_ends[2]),
      .valid_o(sequencer_valid),
      .probe_o(sent_probe),
      .position_o(positions),
      .addressing_o(sent_addressing)
  );

  tex_address #(.Features(Features), .MaxSize(MaxSize)) address (
      .clk_i,
      .rst_i,
      .valid_i(sequencer_valid),
      .probe_i(sent_probe),
      .position_i(positions),
      .addressing_i(sent_addressing),
      .valid_o(address_valid),
      .addressed_o(new_probe)
  );

  tex_bypass #(.T(addressed_probe_t), .Depth(ProbeDepth)) probe_bypass (
      .clk_i, .rst_i, .put_i(address_valid), .data_i(new_probe),
      .take_i(probe_pop_i), .data_o(probe_o)
  );

  outcome_t filtered;
  sum_t terms[4][4];

  // A gather is one probe, and a reduction takes no twins.
  localparam features_t TwinFeatures =
      Features & ~features_t'{gather: 1'b1, reduction: 1'b1, default: 1'b0};

  tex_shade #(.Features(TwinFeatures), .Quads(Quads)) shade (
      .clk_i,
      .rst_i,
      .shading_valid_i,
      .shading_i,
      .valid_i(read_valid_i),
      .footprint_i,
      .words_i,
      .error_i(1'b0),  // it goes with the first twin
      .valid_o(filter_valid),
      .terms_o(terms),
      .outcome_o(filtered)
  );

  tex_merge #(.Features(Features)) merge (
      .clk_i,
      .rst_i,
      .valid_i(filter_valid),
      .terms_i(first_terms_i),
      .outcome_i(first_outcome_i),
      .twin_terms_i(terms),
      .twin_outcome_i(filtered),
      .valid_o,
      .terms_o,
      .outcome_o,
      .twin_counted_o(counted_o)
  );

endmodule
