// The filter stage: from a probe's texels to its weighted share of each lane's colour.
// Latency FilterLatency: three stages align, seven blend, and one adds slots into lanes.
// Never stalls.
module tex_filter
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_format_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic                  clk_i,
    input  logic                  rst_i,
    input  logic                  valid_i,
    input  channel_texels_t [3:0] texels_i,
    // verilator lint_off UNUSEDSIGNAL
    input  footprint_t            footprint_i,  // only its weights and corners are left to use
    // verilator lint_on UNUSEDSIGNAL
    input  logic                  gather_i,
    input  outcome_t              outcome_i,
    output logic                  valid_o,
    output sum_t                  terms_o[4][4],  // [channel][lane]
    output outcome_t              outcome_o
);

  // A gather is a filter too: each channel gives all its weight to one tap.
  localparam logic [3:0][1:0] GatheredTap = {2'd0, 2'd1, 2'd3, 2'd2};

  logic [FilterLatency:1] valid_q;
  tex_valids #(.Latency(FilterLatency)) valids (.clk_i, .rst_i, .valid_i, .valid_o(valid_q));
  assign valid_o = valid_q[FilterLatency];

  // Element n is stage n's.
  taps_t [5:1] corners_q;
  logic [4:1] cornered_q;
  logic [6:1][3:0][7:0] across_q;
  logic [8:1][3:0][7:0] down_q;
  logic [8:1] gather_q;
  weight_t [3:0] weight9;
  outcome_t outcome9, outcome10_q;
  logic gather;

  assign gather = Features.gather && gather_i;

  always_ff @(posedge clk_i) begin
    automatic taps_t corners = Features.cube && valid_i ? footprint_i.corner_taps : '0;
    corners_q <= {corners_q[4:1], corners};
    cornered_q <= {cornered_q[3:1], corners != '0};
    across_q <= {across_q[5:1], gather ? '0 : footprint_i.across};
    down_q <= {down_q[7:1], gather ? '0 : footprint_i.down};
    gather_q <= {gather_q[7:1], gather};
    if (valid_q[9]) outcome10_q <= outcome9;
    if (valid_q[10]) outcome_o <= outcome10_q;
  end

  tex_delay #(.T(weight_t [3:0]), .Latency(9)) weight_delay (
      .clk_i, .enable_i({valid_q[8:1], valid_i}), .data_i(footprint_i.weight), .data_o(weight9)
  );
  tex_bypass #(.T(outcome_t), .Depth(10)) outcome_bypass (
      .clk_i, .rst_i, .put_i(valid_i), .data_i(outcome_i), .take_i(valid_q[9]), .data_o(outcome9)
  );

  for (genvar c = 0; c < 4; c++) begin : g_channel
    localparam logic [1:0] Tap = GatheredTap[c];

    value_t aligned[4][4];
    logic [3:0][7:0] exponent3, exponent10;
    logic [3:0][1:0] special3, special10;
    logic signed [31:0] term[4];
    taps_t counts;

    // A gathered corner is made of all the other taps.
    assign counts = gather ? 16'hf << 4 * Tap | {4{footprint_i.corner_taps[4*Tap+:4]}} : '1;

    tex_align #(.Features(Features)) align (
        .clk_i,
        .enable_i({valid_q[2:1], valid_i}),
        .texels_i(texels_i[c]),
        .floats_i(outcome_i.finishing.number == Float),
        .counts_i(counts),
        .fold_i(outcome_i.routing.fold),
        .value_o(aligned),
        .exponent_o(exponent3),
        .special_o(special3)
    );
    tex_delay #(.T(logic [39:0]), .Latency(7)) scale_delay (
        .clk_i,
        .enable_i(valid_q[9:3]),
        .data_i(has_floats(Features) ? {exponent3, special3} : '0),
        .data_o({exponent10, special10})
    );

    for (genvar slot = 0; slot < 4; slot++) begin : g_slot
      tex_bilinear #(.HasCorners(Features.cube)) bilinear (
          .clk_i,
          .enable_i(valid_q[9:3]),
          .taps_i(aligned[slot]),
          .cornered_i(cornered_q[4:3]),
          .corner_i({
            corners_q[5][12+slot], corners_q[5][8+slot], corners_q[5][4+slot], corners_q[5][slot]
          }),
          .across_i({gather_q[6] && Tap[0], across_q[6][slot]}),
          .down_i({gather_q[8] && Tap[1], down_q[8][slot]}),
          .weight_i(weight9[slot]),
          .term_o(term[slot])
      );
    end

    // Slots 0 and 3 each take their neighbour in a pair, and then 0 takes 3 if all are one lane's.
    always_ff @(posedge clk_i) begin
      if (valid_q[10]) begin
        automatic logic [1:0] fold = Features.anisotropy ? outcome10_q.routing.fold : '0;
        automatic logic [31:0] first = add(term[0], fold[0] ? term[1] : fold[1] ? term[2] : '0);
        automatic logic [31:0] last = add(term[3], fold[0] ? term[2] : fold[1] ? term[1] : '0);
        first = add(first, fold == 2'b11 ? last : '0);
        for (int lane = 0; lane < 4; lane++) begin
          automatic logic [31:0] value = (2'(lane) | fold) == 2'b11 ? last : term[lane];
          if ((2'(lane) & ~fold) == '0) value = first;
          terms_o[c][lane] <=
              outcome10_q.routing.lanes[lane] ? {special10[lane], exponent10[lane], value} : '0;
        end
      end
    end
  end

endmodule
