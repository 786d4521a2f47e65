// The filter stage: from a probe's texels to its weighted share of each lane's colour.
// Latency FilterLatency: two stages align, four blend, and one adds slots into lanes. Never stalls.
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
  logic [2:1][15:0] corners_q;
  logic [3:1][3:0][7:0] across_q;
  logic [4:1][3:0][7:0] down_q;
  logic [4:1] gather_q;
  weight_t [5:1][3:0] weight_q;
  outcome_t outcome6;

  always_ff @(posedge clk_i) begin
    corners_q <= {corners_q[1], Features.cube ? footprint_i.corner_taps : '0};
    across_q <= {across_q[2:1], footprint_i.across};
    down_q <= {down_q[3:1], footprint_i.down};
    gather_q <= {gather_q[3:1], Features.gather && gather_i};
    weight_q <= {weight_q[4:1], footprint_i.weight};
    if (valid_q[6]) outcome_o <= outcome6;
  end

  tex_bypass #(.T(outcome_t), .Depth(FilterLatency)) outcome_bypass (
      .clk_i, .rst_i, .put_i(valid_i), .data_i(outcome_i), .take_i(valid_q[6]), .data_o(outcome6)
  );

  for (genvar c = 0; c < 4; c++) begin : g_channel
    localparam logic [1:0] Tap = GatheredTap[c];

    value_t aligned[4][4];
    logic [3:0][7:0] exponent;
    logic [3:0][1:0] special;
    logic [6:3][3:0][7:0] exponent_q;
    logic [6:3][3:0][1:0] special_q;
    logic signed [31:0] term[4];
    taps_t counts;

    // A gathered corner is made of all the other taps.
    assign counts = gather_i ? 16'hf << 4 * Tap | {4{footprint_i.corner_taps[4*Tap+:4]}} : '1;

    tex_align align (
        .clk_i,
        .enable_i({valid_q[1], valid_i}),
        .texels_i(texels_i[c]),
        .floats_i(has_floats(Features) && outcome_i.finishing.number == Float),
        .counts_i(counts),
        .fold_i(outcome_i.routing.fold),
        .value_o(aligned),
        .exponent_o(exponent),
        .special_o(special)
    );

    for (genvar slot = 0; slot < 4; slot++) begin : g_slot
      tex_bilinear bilinear (
          .clk_i,
          .enable_i(valid_q[5:2]),
          .taps_i(aligned[slot]),
          .corner_i({corners_q[2][12+slot], corners_q[2][8+slot], corners_q[2][4+slot], corners_q[2][slot]}),
          .across_i(gather_q[3] ? {Tap[0], 8'b0} : 9'(across_q[3][slot])),
          .down_i(gather_q[4] ? {Tap[1], 8'b0} : 9'(down_q[4][slot])),
          .weight_i(weight_q[5][slot]),
          .term_o(term[slot])
      );
    end

    always_ff @(posedge clk_i) begin
      exponent_q <= {exponent_q[5:3], exponent};
      special_q <= {special_q[5:3], special};
      if (valid_q[6]) begin
        automatic logic [1:0] fold = Features.anisotropy ? outcome6.routing.fold : '0;
        // A pair of slots adds to a lane that is one of the two.
        automatic logic signed [31:0] first = term[0] + (fold[0] ? term[1] : term[2]);
        automatic logic signed [31:0] second = term[3] + (fold[0] ? term[2] : term[1]);
        for (int lane = 0; lane < 4; lane++) begin
          automatic logic signed [31:0] value = term[lane];
          if (fold == 2'b11) value = first + second;
          else if (fold != '0) value = (2'(lane) & ~fold) == '0 ? first : second;
          terms_o[c][lane] <=
              outcome6.routing.lanes[lane] ? {special_q[6][lane], exponent_q[6][lane], value} : '0;
        end
      end
    end
  end

endmodule
