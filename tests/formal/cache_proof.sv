// The cache between free probes and an AXI4 memory with free delays. The texture is one row of four
// RGBA8 blocks, and each of its words holds its own address, so a probe's words show what was read.
// What a probe must find travels through the cache in its footprint, which the cache only carries.
// Nothing is assumed: the surroundings keep their side of each rule by construction.
module cache_proof
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_math_pkg::*;
#(
    parameter int unsigned UnitSlots = 4,  // with 8, the second tap is a twin's
    parameter int unsigned Banks = 1,  // 1 or 2
    parameter int unsigned Ways = 1,  // 1 or 2
    parameter int unsigned FifoDepth = 2,
    parameter int unsigned MissDepth = 2,
    parameter int unsigned BusBytes = 64  // 32, 64 or 128
) (
    input logic            clk_i,
    input logic            reset_i,
    input logic            offer_i,
    input logic [1:0]      taps_i,  // two taps of one slot
    input logic [1:0][2:0] places_i,  // of each: its block, and word 0 or 15
    input logic            last_i,
    input logic            invalidate_i,
    input logic            rewrite_i,  // memory changes at this invalidate, once
    input logic            response_credit_i,
    input logic            ar_ready_i,
    input logic            answer_i,
    input logic            faulty_i  // the last block cannot be read
);

  localparam int unsigned Beats = BusBytes < 64 ? 64 / BusBytes : 1;
  localparam int unsigned Twins = UnitSlots > 4 ? 2 : 1;
  localparam logic [AddressBits-1:0] Base = 40'h80_0000_0f00;  // the last 256 bytes of a 4 KiB page

  typedef struct packed {
    logic fresh;  // from after memory changed
    logic [2:0] place;
  } content_t;

  logic started_q = 1'b0;
  logic rst;

  assign rst = reset_i || !started_q;
  always_ff @(posedge clk_i) started_q <= 1'b1;

  // The probe at the head, and the invalidate, each stay until they are taken.

  typedef struct packed {
    logic [1:0] taps;
    logic [1:0][2:0] places;
    logic last;
  } choice_t;

  function automatic addressed_probe_t probe_of(choice_t choice, logic fresh, int twin);
    addressed_probe_t made = '0;
    made.surface.base = Base[AddressBits-1:7];
    made.surface.format = FmtRgba8;
    made.surface.layout = LayoutRowMajor;
    made.surface.x_bits = 4;
    made.footprint.routing.last = choice.last;
    for (int i = twin; i < 2; i += Twins) begin
      made.footprint.texel_taps[4*i] = choice.taps[i];
      made.footprint.across[i] = 8'({fresh, choice.places[i]});
      made.line[4*i].x = 13'(choice.places[i][2:1]);
      made.word[4*i] = {4{choice.places[i][0]}};
    end
    // The second slot's weights do not get through a cache of one.
    if (UnitSlots == 1) made.footprint.down[0] = made.footprint.across[1];
    return made;
  endfunction

  logic probe_valid_q, invalidate_q, fresh_q, faulty_q, probe_pop, probe_done, invalidate_ready;
  logic [Twins-1:0] probe_pops;

  assign probe_pop = probe_pops[0];
  choice_t choice_q;

  always_ff @(posedge clk_i) begin
    if (!probe_valid_q || probe_pop)
      {probe_valid_q, choice_q} <= {offer_i, taps_i, places_i, last_i};
    if (!invalidate_q || invalidate_ready) invalidate_q <= invalidate_i;
    if (invalidate_q && invalidate_ready && rewrite_i) fresh_q <= 1'b1;
    if (rst) {probe_valid_q, invalidate_q, fresh_q, faulty_q} <= {3'b0, faulty_i};
  end

  // Memory answers in order, with the bytes that it had when it took the read.

  typedef struct packed {
    logic fresh;
    logic [1:0] block;
  } burst_t;

  logic ar_valid, r_ready, r_valid, r_last, r_error, opens, closes;
  logic [AddressBits-1:0] ar_addr;
  logic [7:0] ar_len;
  logic [8*BusBytes-1:0] r_data;
  logic [$clog2(MissDepth+2)-1:0] open_q;
  logic beat_q;
  burst_t [MissDepth-1:0] bursts_q;

  assign r_valid = open_q != '0 && answer_i;
  assign r_last = Beats == 1 || beat_q;
  assign r_error = faulty_q && is_faulty(bursts_q[0].block) && beat_q == '0;
  assign opens = ar_valid && ar_ready_i;
  assign closes = r_valid && r_ready && r_last;

  // A bus of 128 bytes reads two blocks at once.
  function automatic logic is_faulty(logic [1:0] block);
    return block[1] && (block[0] || BusBytes == 128);
  endfunction

  function automatic logic [8*BusBytes-1:0] data_of(burst_t burst, logic beat);
    logic [8*BusBytes-1:0] data;
    for (int i = 0; i < BusBytes / 4; i++) begin
      logic [5:0] word = {burst.block, 4'b0} + 6'(i) + (beat ? 6'(BusBytes / 4) : '0);
      data[32*i+:32] = 32'({burst.fresh, word[5:3]});
    end
    return data;
  endfunction

  assign r_data = data_of(bursts_q[0], beat_q);

  always_ff @(posedge clk_i) begin
    if (closes) bursts_q <= bursts_q >> $bits(burst_t);
    for (int i = 0; i < MissDepth; i++)
      if (opens && 32'(open_q) - 32'(closes) == i) bursts_q[i] <= {fresh_q, ar_addr[7:6]};
    open_q <= rst ? '0 : open_q + $bits(open_q)'(opens) - $bits(open_q)'(closes);
    if (rst || closes) beat_q <= '0;
    else if (r_valid && r_ready) beat_q <= beat_q + 1'b1;
  end

  logic valid, error, takes_credit;
  addressed_probe_t probes[Twins];
  footprint_t footprints[Twins], footprint;
  logic [15:0][31:0] twins_words[Twins], words;
  cache_events_t events;

  for (genvar twin = 0; twin < Twins; twin++) begin : g_twin
    assign probes[twin] = probe_of(choice_q, fresh_q, twin);
  end

  // Each tap from the twin that has it.
  always_comb begin
    footprint = footprints[0] | footprints[Twins-1];
    if (UnitSlots == 1) footprint.across[1] = footprint.down[0];
    words = twins_words[0];
    words[4] = twins_words[Twins-1][4];
  end

  tex_cache #(
      .Features('0), .Slots(UnitSlots / Twins), .Twins(Twins),
      .Banks(Banks), .Sets(1), .Ways(Ways), .Policy(PolicyLru),
      .FifoDepth(FifoDepth), .MissDepth(MissDepth), .RawBeats(1), .BusBytes(BusBytes)
  ) dut (
      .clk_i,
      .rst_i(rst),
      .probe_valid_i(probe_valid_q),
      .probe_i(probes),
      .probe_pop_o(probe_pops),
      .probe_done_o(probe_done),
      .invalidate_valid_i(invalidate_q),
      .invalidate_ready_o(invalidate_ready),
      .response_credit_i,
      .takes_credit_o(takes_credit),
      .valid_o(valid),
      .footprint_o(footprints),
      .words_o(twins_words),
      .error_o(error),
      .events_o(events),
      .ar_valid_o(ar_valid),
      .ar_ready_i,
      .ar_addr_o(ar_addr),
      .ar_len_o(ar_len),
      .r_valid_i(r_valid),
      .r_ready_o(r_ready),
      .r_data_i(r_data),
      .r_error_i(r_error),
      .r_last_i(r_last)
  );

  logic [1:0] read, right_place, stale, faulty;

  for (genvar i = 0; i < 2; i++) begin : g_tap
    content_t wanted, found;
    assign wanted = content_t'(footprint.across[i]);
    assign found = content_t'(words[4*i]);
    assign read[i] = valid && footprint.texel_taps[4*i];
    assign right_place[i] = found.place == wanted.place;
    assign stale[i] = wanted.fresh && !found.fresh;
    assign faulty[i] = faulty_q && is_faulty(wanted.place[2:1]);
  end

  logic [$clog2(MissDepth*Beats):0] beats_held;

  assign beats_held = dut.beat_queue.tail_q - dut.beat_queue.head_q;

  logic was_reset_q, ar_waits_q, was_old_q, held_off_q;
  logic [AddressBits+7:0] ar_q;

  always_ff @(posedge clk_i) begin
    was_reset_q <= rst;
    ar_waits_q <= ar_valid && !ar_ready_i && !rst;
    ar_q <= {ar_addr, ar_len};
    was_old_q <= !rst && (was_old_q || (opens && !fresh_q && ar_addr[7:6] == '0));
    held_off_q <= !rst && (held_off_q || (dut.beat_valid && dut.fill_valid && !dut.has_bytes));
  end

  always_comb
    if (started_q) begin
      data_is_the_line_asked_for : assert ((read & ~right_place) == '0);
      data_is_new_after_an_invalidate : assert ((read & stale) == '0);
      data_error_exactly_from_a_failed_read : assert (!valid || error == ((read & faulty) != '0));

      axi_every_beat_is_taken_at_once : assert (!r_valid || r_ready);
      beats_have_room : assert (32'(beats_held) <= MissDepth * Beats);
      axi_no_read_in_reset : assert (!(was_reset_q && ar_valid));
      axi_read_holds_until_taken : assert (!ar_waits_q || (ar_valid && {ar_addr, ar_len} == ar_q));
      axi_burst_is_aligned_to_its_size :
      assert (!ar_valid || (ar_len == 8'(Beats - 1) && ar_addr[$clog2(Beats*BusBytes)-1:0] == '0));
      axi_burst_stays_in_its_page :
      assert (!ar_valid || 32'(ar_addr[11:0]) + ((32'(ar_len) + 1) << $clog2(BusBytes)) <= 4096);
      axi_read_is_inside_the_texture :
      assert (!ar_valid || ar_addr[AddressBits-1:8] == Base[AddressBits-1:8]);
      handshake_pops_only_a_probe : assert (!probe_pop || probe_valid_q);
      handshake_pops_twins_together : assert (probe_pops == {Twins{probe_pop}});
      handshake_takes_only_a_credit_on_offer : assert (!takes_credit || response_credit_i);
      bursts_stay_within_miss_depth : assert (32'(open_q) + 32'(ar_valid) <= MissDepth);

      cover_probe_of_two_lines :
      cover (read == '1 && footprint.across[0][2:1] != footprint.across[1][2:1]);
      cover_fill_waited_for_a_reader : cover (read != '0 && held_off_q);
      cover_new_texels_of_a_block_read_before :
      cover (read[0] && footprint.across[0] == 8'b1000 && was_old_q);
      cover_beats_pile_up : cover (held_off_q && 32'(beats_held) >= MissDepth);
      cover_error : cover (valid && error);
      cover_read_waits_at_the_end_of_a_page : cover (ar_waits_q && ar_addr[11:7] == '1);
      cover_takes_a_credit : cover (takes_credit);
      cover_bursts_reach_miss_depth : cover (32'(open_q) == MissDepth);
    end

`ifdef LEMMAS
  `include "cache_lemmas.svh"
`endif

endmodule
