// The resolve stage: adds up a quad's probes, and makes its response with the swizzle applied.
// Latency ResolveLatency from the quad's last probe. Never stalls.
module tex_resolve
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_format_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic      clk_i,
    input  logic      rst_i,
    input  logic      valid_i,
    input  sum_t      terms_i[4][4],  // [channel][lane]
    // verilator lint_off UNUSEDSIGNAL
    input  outcome_t  outcome_i,  // the filter has routed the terms
    // verilator lint_on UNUSEDSIGNAL
    output logic      valid_o,
    output response_t response_o
);

  logic [ResolveLatency:1] valid_q;
  logic first_q;

  tex_valids #(.Latency(ResolveLatency)) valids (
      .clk_i, .rst_i, .valid_i(valid_i && outcome_i.routing.last), .valid_o(valid_q)
  );
  assign valid_o = valid_q[ResolveLatency];

  typedef struct packed {
    finishing_t finishing;
    lod_t lod;
    logic [6:0] probes;
    logic error;
  } summary_t;

  summary_t summary1_q, summary2_q;
  float_t floats[4][4];  // [lane][channel]

  for (genvar lane = 0; lane < 4; lane++) begin : g_lane
    for (genvar c = 0; c < 4; c++) begin : g_channel
      tex_accumulate #(.HasFloats(has_floats(Features))) accumulate (
          .clk_i,
          .add_i(valid_i),
          .first_i(first_q),
          .term_i(terms_i[c][lane]),
          .round_i(valid_q[1]),
          .convert_i(valid_q[2]),
          .number_i(summary2_q.finishing.number),
          .float_o(floats[lane][c])
      );
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) first_q <= 1'b1;
    else if (valid_i) first_q <= outcome_i.routing.last;

    if (valid_i)
      summary1_q <= '{
          finishing: outcome_i.finishing,
          lod: outcome_i.routing.lod,
          probes: (first_q ? '0 : summary1_q.probes) + 7'(outcome_i.routing.counted),
          error: (!first_q && summary1_q.error) || outcome_i.error
      };
    if (valid_q[1]) summary2_q <= summary1_q;

    if (valid_q[2]) begin
      for (int lane = 0; lane < 4; lane++)
        for (int c = 0; c < 4; c++) begin
          automatic swizzle_e source = summary2_q.finishing.swizzle[c];
          if (!summary2_q.finishing.mask[lane] || source == SwizzleZero) response_o.rgba[lane][c] <= '0;
          else if (source == SwizzleOne) response_o.rgba[lane][c] <= 32'h3f800000;
          else response_o.rgba[lane][c] <= floats[lane][Features.swizzle ? source[1:0] : 2'(c)];
        end
      response_o.lod <= summary2_q.lod;
      response_o.tag <= summary2_q.finishing.tag;
      response_o.probes <= summary2_q.probes;
      response_o.mask <= summary2_q.finishing.mask;
      response_o.error <= summary2_q.error;
    end
  end

endmodule
