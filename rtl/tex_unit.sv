// A texture unit that filters Slots bilinear footprints a clock. Four are a probe. With fewer it
// takes beats, and with eight it may have a twin.
//
//   request - rounds - state, coords - lod - [quads] - sequencer - address - [probes] - cache
//           - expand - filter - resolve - [responses] - response
//
// Between the FIFOs nothing stalls: a stretch starts only on a credit for the FIFO at its end.
// Every output is a function of registers alone. Reset is synchronous, and one clock is enough.
// Responses come in the order of their requests. Requests taken after an invalidate see what
// memory held when it was taken, or later.
module tex_unit
  import tex_pkg::*;
  import tex_stage_pkg::*;
#(
    parameter int unsigned CacheBytes = 16384,  // Ways x Banks x 64 x a power of two
    parameter int unsigned Ways = 4,  // 1 to 16
    parameter int unsigned Banks = 4,  // 1, 2, 4, 8 or 16
    parameter logic [1:0] Policy = PolicyLru,  // a policy_e
    parameter int unsigned FifoDepth = 128,  // passes between tags and texel read, 1 to 4096
    parameter int unsigned MissDepth = 64,  // lines on their way from memory, 1 to 4096
    parameter int unsigned RawBeats = 16,  // beats kept for blocks smaller than one, 1 to 64
    parameter int unsigned BusBytes = 32,  // a power of two, 4 to 128
    parameter logic [$bits(features_t)-1:0] Features = AllFeatures,  // a features_t
    parameter int unsigned Slots = 4,  // 1, 2, 4 or 8; 8 needs two banks or more
    parameter int unsigned MaxSize = 16384,  // of a texture's sides: a power of two, 16 to 16384
    // The ports keep their widths. Bits above these must be zero, and are so in outputs.
    parameter int unsigned UsedAddressBits = AddressBits,  // 16 to 40
    parameter int unsigned UsedCounterBits = CounterBits,  // 8 to 48
    // These two are for tex_core. A compact unit takes plain samples of 1D and 2D textures, with a
    // fixed_t in the low bits of each coordinate. It reports no LOD, and if it `gives_bytes`, they
    // are in the low bits of each channel.
    parameter int unsigned Compact = 0,
    parameter int unsigned FractionBits = 18  // of a fixed_t
) (
    input logic clk_i,
    input logic rst_i,

    input  logic     request_valid_i,
    output logic     request_ready_o,
    input  request_t request_i,

    output logic      response_valid_o,
    input  logic      response_ready_i,
    output response_t response_o,

    input  logic invalidate_valid_i,
    output logic invalidate_ready_o,

    // An AXI4 read master with one ID.
    output logic                   ar_valid_o,
    input  logic                   ar_ready_i,
    output logic [AddressBits-1:0] ar_addr_o,
    output logic [7:0]             ar_len_o,
    output logic [2:0]             ar_size_o,
    output logic [1:0]             ar_burst_o,
    input  logic                   r_valid_i,
    output logic                   r_ready_o,
    input  logic [8*BusBytes-1:0]  r_data_i,
    input  logic [1:0]             r_resp_i,
    input  logic                   r_last_i,

    output logic [Counters-1:0][CounterBits-1:0] counters_o  // by counter_e
);

  localparam features_t Has = Features;
  localparam int unsigned Sets = CacheBytes / (64 * Ways * Banks);
  localparam int unsigned Twins = Slots > 4 ? 2 : 1, BeatSlots = Slots / Twins;
  localparam int unsigned Beats = beats_of(Slots), Group = grouped_beats(Has, Slots);
  localparam int unsigned Spacing = spacing_of(Has, Slots);
  localparam logic Narrow = Beats > 1;
  localparam logic Bytes = tex_format_pkg::gives_bytes(Has, Compact == 1);
  localparam int unsigned Quads = depth_for(QuadDepth, Slots);
  localparam int unsigned Responses = depth_for(ResponseDepth, Slots);
  localparam int unsigned QuadsToExpand =
      Quads + depth_for(ProbeDepth + FifoDepth + ReadLatency, Slots) + (Group > 1 ? 1 : 0);

  if (!(Slots inside {1, 2, 4, 8}) || Banks < Twins) begin : g_bad_slots
    $error("Slots must be 1, 2, 4 or 8, and 8 needs two banks or more");
  end

  if (Sets * 64 * Ways * Banks != CacheBytes || 2 ** $clog2(Sets) != Sets) begin : g_bad_size
    $error("CacheBytes must be Ways x Banks x 64 x a power of two");
  end

  if (QuadDepth < CoordsLatency + LodLatency + 3 ||
      ProbeDepth < SequencerLatency + AddressLatency + MatchLatency + 3 ||
      ResponseDepth <
          ReadLatency + ExpandLatency + FilterLatency + MergeLatency + ResolveLatency + 3)
  begin : g_bad_depth
    $error("A FIFO is too shallow for its stretch to run at full rate");
  end

  assign ar_size_o = 3'($clog2(BusBytes));
  assign ar_burst_o = 2'b01;  // INCR

  // From a request to the plan of its probes.

  logic request, quad_credit, in_rounds, round_starts, round_valid, state_valid, shading_valid;
  logic coords_valid, derivatives_valid, spans_faces, lod_valid, query_valid;
  round_t round;
  request_t bounded_request, round_request;
  query_t [3:0] query;
  addressing_t state_addressing;
  lod_scale_t lod_scale;
  lod_control_t lod_control;
  shading_t state_shading;
  coords_t new_coords;
  derivatives_t derivatives;
  plan_t new_plan;

  // A request holds back the next for as many clocks as a probe has beats.
  logic [1:0] resting;
  logic unused_rest;

  tex_beats #(.Beats(Beats)) rests (
      .clk_i, .rst_i, .valid_i(request || resting != '0), .beat_o(resting), .last_o(unused_rest)
  );

  assign request_ready_o = quad_credit && !in_rounds && resting == '0;
  assign request = request_valid_i && request_ready_o;

  // Bits beyond the bounds are zero already. Saying so lets synthesis drop what they would drive.
  function automatic request_t request_bits();
    request_t bits = '1;
    bits.texture.base = ~({(AddressBits - 7) {1'b1}} << UsedAddressBits - 7);
    bits.texture.width = size_t'(2 * MaxSize - 1);
    bits.texture.height = size_t'(2 * MaxSize - 1);
    return bits;
  endfunction

  localparam request_t RequestBits = request_bits();

  assign bounded_request = request_i & RequestBits;

  if (Has.per_lane && Has.gradients) begin : g_rounds
    tex_rounds rounds (
        .clk_i,
        .rst_i,
        .valid_i(request),
        .request_i(bounded_request),
        .busy_o(in_rounds),
        .valid_o(round_starts),
        .round_o(round),
        .request_o(round_request)
    );
  end else begin : g_one_round
    assign in_rounds = 1'b0;
    assign round_starts = request;
    assign round_request = bounded_request;
    assign round = '1;
  end

  tex_state #(.Features(Features), .Spacing(Spacing)) state (
      .clk_i,
      .rst_i,
      .valid_i(round_starts),
      .round_i(round),
      .request_i(round_request),
      .valid_o(state_valid),
      .addressing_o(state_addressing),
      .round_valid_o(round_valid),
      .scale_o(lod_scale),
      .control_o(lod_control),
      .shading_valid_o(shading_valid),
      .shading_o(state_shading)
  );

  if (Compact == 1) begin : g_fixed
    assign spans_faces = 1'b0;

    tex_fixed_coords #(.Features(Features), .FractionBits(FractionBits), .Spacing(Spacing)) coords (
        .clk_i,
        .rst_i,
        .valid_i(round_starts),
        .quad_i(round_request.quad),
        .axes_i(state_addressing.axes),
        .target_i(round_request.texture.target),
        .coords_valid_o(coords_valid),
        .coords_o(new_coords),
        .valid_o(derivatives_valid),
        .derivatives_o(derivatives)
    );
  end else begin : g_floats
    tex_coords #(.Features(Features), .Spacing(Spacing)) coords (
        .clk_i,
        .rst_i,
        .valid_i(round_starts),
        .first_i(round.first),
        .quad_i(round_request.quad),
        .axes_i(state_addressing.axes),
        .target_i(round_request.texture.target),
        .coords_valid_o(coords_valid),
        .coords_o(new_coords),
        .valid_o(derivatives_valid),
        .derivatives_o(derivatives),
        .spans_faces_o(spans_faces)
    );
  end

  tex_lod #(.Features(Features), .Spacing(Spacing)) planner (
      .clk_i,
      .rst_i,
      .state_valid_i(round_valid),
      .scale_i(lod_scale),
      .control_i(lod_control),
      .valid_i(derivatives_valid),
      .derivatives_i(derivatives),
      .spans_faces_i(spans_faces),
      .valid_o(lod_valid),
      .plan_o(new_plan),
      .query_valid_o(query_valid),
      .query_o(query)
  );

  // The quad FIFO, in three parts that are each written as soon as they are known, and read
  // only when they are needed.

  // The bits that the unit uses. The others enter as zeros, and so take no RAM.
  function automatic plan_t plan_bits();
    plan_t bits = '1;
    if (!Has.per_lane) begin
      bits.visits[7:2] = '0;
      bits.lanes[7:1] = '0;
      bits.lane[3:1] = '0;
    end
    bits.alone = Twins > 1;
    if (Compact == 1) bits.lod = '0;
    return bits;
  endfunction

  function automatic addressing_t addressing_bits();
    addressing_t bits = '1;
    for (int axis = 0; axis < 3; axis++) if (!Has.per_lane) bits.axes[axis].offset[3:1] = '0;
    if (!Has.per_lane) bits.sample[3:1] = '0;
    return bits;
  endfunction

  localparam plan_t PlanBits = plan_bits();
  localparam addressing_t AddressingBits = addressing_bits();

  logic quad_valid, quad_pop, coords_done, addressing_done;
  addressing_t quad_addressing;
  coords_t quad_coords;
  plan_t quad_plan;

  tex_credits #(.Depth(Quads)) quad_credits (
      .clk_i, .rst_i, .take_i(request), .give_i(quad_pop), .available_o(quad_credit)
  );
  tex_bypass #(
      .T(addressing_t), .Depth(Quads + SequencerLatency), .SparesBlocks(Narrow)
  ) addressing_bypass (
      .clk_i, .rst_i, .put_i(state_valid), .data_i(state_addressing & AddressingBits),
      .take_i(addressing_done), .data_o(quad_addressing)
  );
  tex_bypass #(.T(coords_t), .Depth(Quads), .SparesBlocks(Narrow)) coords_bypass (
      .clk_i, .rst_i, .put_i(coords_valid), .data_i(new_coords),
      .take_i(coords_done), .data_o(quad_coords)
  );
  tex_fifo #(.T(plan_t), .Depth(Quads), .SparesBlocks(Narrow)) quad_queue (
      .clk_i, .rst_i, .push_i(lod_valid), .data_i(new_plan & PlanBits),
      .pop_i(quad_pop), .valid_o(quad_valid), .data_o(quad_plan)
  );

  // From a plan to taps.

  logic probe_credit, send, last_probe, sequencer_valid, address_valid;
  logic probe_valid, probe_done;
  logic [Twins-1:0] probe_pops;
  probe_t sent_probe;
  position_t [2:0][3:0] positions;
  addressing_t sent_addressing;
  addressed_probe_t new_probe, probes[Twins];

  assign send = quad_valid && probe_credit;
  assign quad_pop = send && last_probe;

  tex_sequencer #(.Features(Features), .Slots(BeatSlots), .HasTwins(Twins > 1)) sequencer (
      .clk_i,
      .rst_i,
      .is_twin_i(1'b0),
      .send_i(send),
      .plan_i(quad_plan),
      .coords_i(quad_coords),
      .addressing_i(quad_addressing),
      .last_o(last_probe),
      .coords_done_o(coords_done),
      .addressing_done_o(addressing_done),
      .valid_o(sequencer_valid),
      .probe_o(sent_probe),
      .position_o(positions),
      .addressing_o(sent_addressing)
  );

  tex_address #(.Features(Features), .Slots(BeatSlots), .MaxSize(MaxSize)) address (
      .clk_i,
      .rst_i,
      .valid_i(sequencer_valid),
      .probe_i(sent_probe),
      .position_i(positions),
      .addressing_i(sent_addressing),
      .valid_o(address_valid),
      .addressed_o(new_probe)
  );

  tex_credits #(.Depth(ProbeDepth)) probe_credits (
      .clk_i, .rst_i, .take_i(send), .give_i(probe_done), .available_o(probe_credit)
  );
  tex_fifo #(.T(addressed_probe_t), .Depth(ProbeDepth), .SparesBlocks(Narrow)) probe_queue (
      .clk_i, .rst_i, .push_i(address_valid), .data_i(new_probe),
      .pop_i(probe_pops[0]), .valid_o(probe_valid), .data_o(probes[0])
  );

  // From taps to texels.

  logic response_credit, takes_credit, cache_valid, cache_error, read_valid, read_error;
  footprint_t footprints[Twins], read_footprint;
  logic [15:0][31:0] cache_words[Twins], words;
  cache_events_t cache_events;

  tex_cache #(
      .Features(Features), .Banks(Banks), .Sets(Sets), .Ways(Ways), .Policy(policy_e'(Policy)),
      .FifoDepth(FifoDepth), .MissDepth(MissDepth), .RawBeats(RawBeats), .BusBytes(BusBytes),
      .UsedAddressBits(UsedAddressBits), .Slots(BeatSlots), .Twins(Twins)
  ) cache (
      .clk_i,
      .rst_i,
      .probe_valid_i(probe_valid),
      .probe_i(probes),
      .probe_pop_o(probe_pops),
      .probe_done_o(probe_done),
      .invalidate_valid_i,
      .invalidate_ready_o,
      .response_credit_i(response_credit),
      .takes_credit_o(takes_credit),
      .valid_o(cache_valid),
      .footprint_o(footprints),
      .words_o(cache_words),
      .error_o(cache_error),
      .events_o(cache_events),
      .ar_valid_o,
      .ar_ready_i,
      .ar_addr_o,
      .ar_len_o,
      .r_valid_i,
      .r_ready_o,
      .r_data_i,
      .r_error_i(r_resp_i >= 2'b10),  // SLVERR or DECERR
      .r_last_i
  );

  if (Group > 1) begin : g_regroup
    tex_regroup #(.T(logic [$bits(footprint_t)+$bits(words):0]), .Beats(Group)) regroup (
        .clk_i,
        .rst_i,
        .valid_i(cache_valid),
        .data_i({footprints[0], cache_words[0], cache_error}),
        .valid_o(read_valid),
        .data_o({read_footprint, words, read_error})
    );
  end else begin : g_as_read
    assign {read_valid, read_error} = {cache_valid, cache_error};
    assign read_footprint = footprints[0];
    assign words = cache_words[0];
  end

  // From texels to a response.

  logic filter_valid, merge_valid, twin_counted, resolve_valid, response;
  outcome_t filtered, merged;
  sum_t terms[4][4], merged_terms[4][4];
  response_t new_response;

  assign response = response_valid_o && response_ready_i;

  tex_shade #(
      .Features(Features), .Slots(BeatSlots), .Bytes(Bytes), .Quads(QuadsToExpand)
  ) shade (
      .clk_i,
      .rst_i,
      .shading_valid_i(shading_valid),
      .shading_i(state_shading),
      .valid_i(read_valid),
      .footprint_i(read_footprint),
      .words_i(words),
      .error_i(read_error),
      .valid_o(filter_valid),
      .terms_o(terms),
      .outcome_o(filtered)
  );

  if (Twins > 1) begin : g_twin
    logic unused_in_step;

    assign unused_in_step = filter_valid;

    tex_twin #(.Features(Features), .MaxSize(MaxSize), .Quads(QuadsToExpand)) twin (
        .clk_i,
        .rst_i,
        .send_i(send),
        .plan_i(quad_plan),
        .coords_i(quad_coords),
        .addressing_i(quad_addressing),
        .probe_pop_i(probe_pops[1]),
        .probe_o(probes[1]),
        .shading_valid_i(shading_valid),
        .shading_i(state_shading),
        .read_valid_i(read_valid),
        .footprint_i(footprints[1]),
        .words_i(cache_words[1]),
        .first_terms_i(terms),
        .first_outcome_i(filtered),
        .valid_o(merge_valid),
        .terms_o(merged_terms),
        .outcome_o(merged),
        .counted_o(twin_counted)
    );
  end else begin : g_no_twin
    assign {merge_valid, merged, twin_counted} = {filter_valid, filtered, 1'b0};
    assign merged_terms = terms;
  end

  tex_resolve #(
      .Features(Features), .Slots(BeatSlots), .Bytes(Bytes), .QueryDepth(QuadsToExpand + Responses)
  ) resolve (
      .clk_i,
      .rst_i,
      .valid_i(merge_valid),
      .twin_counted_i(twin_counted),
      .terms_i(merged_terms),
      .outcome_i(merged),
      .query_valid_i(query_valid),
      .query_i(query),
      .valid_o(resolve_valid),
      .response_o(new_response)
  );

  // Where all formats are unsigned codes, a colour is from 0 to 1.
  function automatic response_t response_bits();
    response_t bits = '1;
    if (!tex_format_pkg::has_decoded_formats(Has) && !Has.lod_query) bits.rgba = {16{32'h3fffffff}};
    if (Bytes) bits.rgba = {16{32'hff}};
    return bits;
  endfunction

  localparam response_t ResponseBits = response_bits();

  tex_credits #(.Depth(Responses)) response_credits (
      .clk_i, .rst_i, .take_i(takes_credit), .give_i(response), .available_o(response_credit)
  );
  tex_fifo #(.T(response_t), .Depth(Responses), .SparesBlocks(Narrow)) response_queue (
      .clk_i, .rst_i, .push_i(resolve_valid), .data_i(new_response & ResponseBits),
      .pop_i(response), .valid_o(response_valid_o), .data_o(response_o)
  );

  tex_counters #(.MostQuads(QuadsToExpand + Responses), .UsedBits(UsedCounterBits)) counters (
      .clk_i,
      .rst_i,
      .request_i(request),
      .response_i(response),
      .cache_i(cache_events),
      .counters_o
  );

  tex_port_rules #(
      .Features(Features), .MissDepth(MissDepth), .MaxSize(MaxSize),
      .UsedAddressBits(UsedAddressBits)
  ) port_rules (
      .clk_i,
      .rst_i,
      .request_valid_i,
      .request_ready_i(request_ready_o),
      .request_i,
      .invalidate_valid_i,
      .invalidate_ready_i(invalidate_ready_o),
      .ar_valid_i(ar_valid_o),
      .ar_ready_i,
      .ar_len_i(ar_len_o),
      .r_valid_i,
      .r_last_i
  );

endmodule
