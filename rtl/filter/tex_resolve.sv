// The resolve stage: adds up a quad's probes, and makes its response with the swizzle applied.
// Latency ResolveLatency from the quad's last beat. Never stalls.
module tex_resolve
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_format_pkg::*;
#(
    parameter features_t Features = AllFeatures,
    parameter int unsigned Slots = 4,  // lanes in a beat
    parameter logic Bytes = 1'b0,  // every code has 8 bits, and so have the colours
    parameter int unsigned QueryDepth = 2  // quads between the lod stage and here
) (
    input  logic         clk_i,
    input  logic         rst_i,
    input  logic         valid_i,
    input  logic         twin_counted_i,  // the terms are those of two probes
    // verilator lint_off UNUSEDSIGNAL
    input  sum_t         terms_i[4][4],  // [channel][lane of the beat]
    input  outcome_t     outcome_i,  // the filter has routed the terms
    input  logic         query_valid_i,  // queries may be left out
    input  query_t [3:0] query_i,
    // verilator lint_on UNUSEDSIGNAL
    output logic         valid_o,
    output response_t    response_o
);

  localparam logic HasCodes = has_codes(Features);
  localparam int unsigned Beats = beats_of(Slots);
  localparam int unsigned AccumulateLatency = 6, Stages = AccumulateLatency + 1;

  if (ResolveLatency != Stages) begin : g_wrong_latency
    $error("ResolveLatency does not match this module's stages");
  end

  // Bit n: stage n holds a quad's last probe.
  logic [Stages:1] valid_q;
  logic adding1_q;  // stage 1 holds any probe
  logic [1:0] first_q;  // bit n: the probe at stage n begins a quad
  logic [1:0] beat;
  logic last_beat, is_whole_q;

  tex_valids #(.Latency(Stages)) valids (
      .clk_i, .rst_i, .valid_i(valid_i && outcome_i.routing.last), .valid_o(valid_q)
  );
  tex_beats #(.Beats(Beats)) beats (.clk_i, .rst_i, .valid_i, .beat_o(beat), .last_o(last_beat));

  assign valid_o = valid_q[Stages] && is_whole_q;

  typedef struct packed {
    logic [1:0] first_lane;  // of the beat
    finishing_t finishing;
    lod_t lod;
    logic [6:0] probes;
    logic [3:0] verbatim;
    logic error;
  } summary_t;

  typedef logic [7:0][16:0] repeats_t;  // by code_e: 1 / (1 - 2^-bits), less 1, in units of 2^-21

  function automatic repeats_t make_repeats();
    for (int code = 0; code < 8; code++)
      make_repeats[code] = 17'(2 ** 21 / (2 ** code_bits(code_e'(code)) - 1));
  endfunction

  localparam repeats_t Repeats = make_repeats();

  // verilator lint_off UNUSEDSIGNAL
  summary_t summary1_q, summary2_q, summary4, summary5_q, summary6_q;  // each needs less of it
  // verilator lint_on UNUSEDSIGNAL
  logic [31:0] colors[Slots][4];  // [lane of the beat][channel]
  logic [AccumulateLatency-1:0] enable;

  assign enable = {valid_q[5:2], adding1_q, valid_i};

  tex_delay #(.T(summary_t), .Latency(2)) summary_delay (
      .clk_i, .enable_i(valid_q[3:2]), .data_i(summary2_q), .data_o(summary4)
  );

  float_t [3:0][1:0] answers;  // to a LOD query, by lane

  if (Features.lod_query) begin : g_query
    tex_query #(.Lanes(own_lanes(Features)), .Depth(QueryDepth)) answerer (
        .clk_i,
        .rst_i,
        .put_i(query_valid_i),
        .query_i,
        .take_i(valid_q[2] && summary2_q.finishing.query && summary2_q.first_lane == '0),
        .floats_o(answers)
    );
  end else begin : g_no_query
    assign answers = '0;
  end

  // verilator lint_off UNUSEDSIGNAL
  function automatic logic is_verbatim(summary_t summary, logic [1:0] lane);
    return summary.verbatim[summary.first_lane|lane];
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  for (genvar c = 0; c < (Bytes ? 4 : 0); c++) begin : g_byte
    for (genvar lane = 0; lane < Slots; lane++) begin : g_lane
      assign colors[lane][c][31:8] = '0;

      tex_accumulate_byte #(.Beats(Beats)) accumulate (
          .clk_i,
          .enable_i(enable),
          .first_i(first_q[1]),
          .term_i(terms_i[c][lane].value[30:0]),
          .byte_o(colors[lane][c][7:0])
      );
    end
  end

  for (genvar c = 0; c < (Bytes ? 0 : 4); c++) begin : g_channel
    logic [16:0] repeat3_q;
    code_e code5_q;  // an sRGB code is itself rounded, so it takes the short way of a byte

    always_ff @(posedge clk_i) begin
      if (valid_q[2])
        repeat3_q <= HasCodes ? Repeats[summary2_q.finishing.code[c]] : Repeats[Code8];
      if (valid_q[4]) code5_q <= summary4.finishing.srgb ? Code8 : summary4.finishing.code[c];
    end

    for (genvar lane = 0; lane < Slots; lane++) begin : g_lane
      tex_accumulate #(.Features(Features), .Beats(Beats)) accumulate (
          .clk_i,
          .enable_i(enable),
          .first_i(first_q),
          .term_i(terms_i[c][lane]),
          .floats_i(outcome_i.finishing.number == Float),
          .repeat_i(repeat3_q),
          .verbatim_i({is_verbatim(summary5_q, 2'(lane)), is_verbatim(summary4, 2'(lane))}),
          .number_i(summary5_q.finishing.number),
          .is_integer_i(summary5_q.finishing.is_integer),
          .code_i(code5_q),
          .float_o(colors[lane][c])
      );
    end
  end

  always_ff @(posedge clk_i) begin
    if (rst_i) first_q[0] <= 1'b1;
    else if (valid_i && last_beat) first_q[0] <= outcome_i.routing.last;
    first_q[1] <= first_q[0];
    adding1_q <= valid_i;

    if (valid_i) begin
      automatic logic starts = first_q[0] && beat == '0;
      automatic logic [1:0] first_lane = 2'(Slots * 32'(beat));
      automatic logic [1:0] probes = 2'(outcome_i.routing.counted) + 2'(twin_counted_i);
      automatic logic [3:0] verbatim = 4'(outcome_i.verbatim[Slots-1:0]) << first_lane;
      summary1_q <= '{
          first_lane: first_lane,
          finishing: outcome_i.finishing,
          lod: outcome_i.routing.lod,
          probes: (starts ? '0 : summary1_q.probes) + (last_beat ? 7'(probes) : '0),
          verbatim: (starts ? '0 : summary1_q.verbatim) | verbatim,
          error: (!starts && summary1_q.error) || outcome_i.error
      };
    end
    if (valid_q[1]) summary2_q <= summary1_q;
    if (valid_q[4]) summary5_q <= summary4;
    if (valid_q[5]) summary6_q <= summary5_q;

    if (valid_q[6]) begin
      automatic logic integers = Features.integers && summary6_q.finishing.is_integer;
      automatic logic query = Features.lod_query && summary6_q.finishing.query;
      // The lanes of earlier beats move down.
      for (int lane = Slots; lane < 4; lane++) response_o.rgba[lane-Slots] <= response_o.rgba[lane];
      for (int n = 0; n < Slots; n++)
        for (int c = 0; c < 4; c++) begin
          automatic logic [1:0] lane = (Beats > 1 ? summary6_q.first_lane : '0) | 2'(n);
          automatic swizzle_e source = summary6_q.finishing.swizzle[c];
          automatic float_t f = colors[n][Features.swizzle ? source[1:0] : 2'(c)];
          automatic logic shown = summary6_q.finishing.mask[lane];
          automatic logic constant = source inside {SwizzleZero, SwizzleOne};
          response_o.rgba[4-Slots+n][c] <= !shown || constant ? '0 : f;
          if (shown && source == SwizzleOne) begin
            if (Bytes) response_o.rgba[4-Slots+n][c][7:0] <= '1;
            else if (integers) response_o.rgba[4-Slots+n][c][0] <= 1'b1;
            else response_o.rgba[4-Slots+n][c][29:23] <= '1;
          end
          if (query) response_o.rgba[4-Slots+n][c] <= shown && c < 2 ? answers[lane][c%2] : '0;
        end
      is_whole_q <= 32'(summary6_q.first_lane) == 4 - Slots;
      response_o.lod <= summary6_q.lod;
      response_o.tag <= summary6_q.finishing.tag;
      response_o.probes <= summary6_q.probes;
      response_o.mask <= summary6_q.finishing.mask;
      response_o.integers <= !integers ? '0 : summary6_q.finishing.is_signed ? 3'd4 : 3'd3;
      response_o.error <= summary6_q.error;
    end
  end

endmodule
