// The texel cache. Tags are looked up long before texels are read, with a FIFO of passes between
// that hides the memory's latency:
//
//   split - tags - pass FIFO ------------------------------- read
//             \- miss FIFO - fetch - bus - beat FIFO - fill -/
//
// A pass waits at the head until every fill up to its own has been written, and a fill until the
// last reader of the line that it replaces has left. Both go in order, so neither can hang.
// The bus never waits: the beat FIFO has room for every read that is outstanding.
//
// Twins each have half of the banks, with a split and a read stage of their own. They share the
// rest, and each pass has a part for each.
module tex_cache
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_math_pkg::*;
  import tex_format_pkg::*;
  import tex_decode_pkg::*;
#(
    parameter features_t Features = AllFeatures,
    parameter int unsigned UsedAddressBits = AddressBits,
    parameter int unsigned Slots = 4,  // of one probe_i: with fewer than four, that is a beat
    parameter int unsigned Twins = 1,
    parameter int unsigned Banks = 4,
    parameter int unsigned Sets = 16,
    parameter int unsigned Ways = 4,
    parameter policy_e Policy = PolicyLru,
    parameter int unsigned FifoDepth = 128,
    parameter int unsigned MissDepth = 64,
    parameter int unsigned RawBeats = 16,
    parameter int unsigned BusBytes = 32
) (
    input  logic                   clk_i,
    input  logic                   rst_i,
    input  logic                   probe_valid_i,
    input  addressed_probe_t       probe_i[Twins],
    output logic [Twins-1:0]       probe_pop_o,  // all alike, so that each drives one FIFO
    output logic                   probe_done_o,  // later than its pop: its credit is free
    input  logic                   invalidate_valid_i,
    output logic                   invalidate_ready_o,
    input  logic                   response_credit_i,
    output logic                   takes_credit_o,
    output logic                   valid_o,
    output footprint_t             footprint_o[Twins],
    output logic [15:0][31:0]      words_o[Twins],
    output logic                   error_o,
    output cache_events_t          events_o,
    output logic                   ar_valid_o,
    input  logic                   ar_ready_i,
    output logic [AddressBits-1:0] ar_addr_o,
    output logic [7:0]             ar_len_o,
    input  logic                   r_valid_i,
    output logic                   r_ready_o,
    input  logic [8*BusBytes-1:0]  r_data_i,
    input  logic                   r_error_i,
    input  logic                   r_last_i
);

  localparam int unsigned BankBits = index_bits(Banks);
  localparam int unsigned OwnBanks = Banks / Twins;
  localparam int unsigned EntryBits = index_bits(Sets * Ways);
  localparam int unsigned BeatDepth = MissDepth * (BusBytes < 64 ? 64 / BusBytes : 1);

  // The block store has half the cache's bytes, as a power of two from 256 to 8,192.
  localparam int unsigned HalfLog2 = index_bits(Sets * Ways * Banks * 32 + 1) - 1;
  localparam int unsigned SlotBytesLog2 = BusBytes > 16 ? index_bits(BusBytes) : 4;
  localparam int unsigned SlotBits =
      (HalfLog2 < 8 ? 8 : HalfLog2 < 13 ? HalfLog2 : 13) - SlotBytesLog2;

  // The FIFOs carry these only in a unit that has ASTC.
  localparam int unsigned AstcLineBits = has_astc(Features) ? $bits(astc_line_t) : 1;
  localparam int unsigned AstcLevelBits = has_astc(Features) ? $bits(astc_level_t) : 1;
  localparam int unsigned AstcPieceBits = has_astc(Features) ? $bits(piece_t) : 1;

  typedef logic [EntryBits-1:0] entry_t;  // where a bank keeps a line: set x Ways + way

  typedef struct packed {
    fill_number_t fills_needed;
    logic [4:0] misses;
    logic [Banks-1:0] banks;
    entry_t [Banks-1:0] entry;
  } entries_t;

  typedef struct packed {
    logic [AddressBits-1:3] address;
    entry_t entry;
    pass_number_t release_at;
    logic [AstcLineBits-1:0] astc_line;
  } miss_t;

  typedef struct packed {
    format_e format;
    logic [Twins-1:0] part;  // its low bit, which is all that the decoder needs
    logic [Twins-1:0][AstcLevelBits-1:0] astc_level;
    logic [Banks-1:0] banks;
    miss_t [Banks-1:0] miss;
  } misses_t;

  typedef struct packed {
    logic [BankBits-1:0] bank;
    entry_t entry;
    pass_number_t release_at;
    format_e format;
    logic part;
    route_e route;
    logic [3:0] gap;  // the fewest clocks after the fill before
    logic raw, raw_hit;  // the block is smaller than a beat; and that beat was read before
    logic [index_bits(RawBeats)-1:0] raw_entry;  // of a hit
    logic [6:3] offset;
    logic [AstcPieceBits-1:0] piece;  // of an ASTC line; a hit is then in the block store
  } fill_t;

  typedef struct packed {
    logic last, error;
    logic [8*BusBytes-1:0] data;
  } beat_t;

  // Split and tags. An invalidate holds back the next probe, and is taken between two.

  logic pass_credit, matched, issue, ends_probe, mid_probe, tags_idle, sweeping, invalidate;
  logic read, split_valid, tags_valid;
  pass_t split_pass;
  level_t level[Twins];
  logic [1:0] part[Twins];
  logic [Twins-1:0] is_served;
  logic [Banks-1:0] banks;
  line_t [Banks-1:0] line;
  entries_t found_entries;
  misses_t found_misses;

  assign issue = matched && pass_credit && !sweeping && (!invalidate_valid_i || mid_probe);
  assign ends_probe = is_served == '1;
  assign part[0] = split_pass.footprint.routing.part;
  assign probe_done_o = issue && ends_probe;
  assign invalidate_ready_o = tags_idle && !mid_probe;
  assign invalidate = invalidate_valid_i && invalidate_ready_o;

  tex_credits #(.Depth(FifoDepth)) pass_credits (
      .clk_i, .rst_i, .take_i(issue), .give_i(read), .available_o(pass_credit)
  );

  tex_split #(
      .Features(Features), .Slots(Slots), .HasTwin(Twins > 1), .Banks(OwnBanks), .Sets(Sets)
  ) split (
      .clk_i,
      .rst_i,
      .probe_valid_i,
      .probe_i(probe_i[0]),
      .probe_pop_o(probe_pop_o[0]),
      .ready_o(matched),
      .issue_i(issue),
      .is_served_o(is_served[0]),
      .ends_probe_i(ends_probe),
      .mid_probe_o(mid_probe),
      .valid_o(split_valid),
      .pass_o(split_pass),
      .level_o(level[0]),
      .banks_o(banks[OwnBanks-1:0]),
      .line_o(line[OwnBanks-1:0])
  );

  tex_tags #(
      .Features(Features), .UsedAddressBits(UsedAddressBits), .Twins(Twins), .Banks(Banks),
      .Sets(Sets), .Ways(Ways), .Policy(Policy), .FifoDepth(FifoDepth), .entries_t(entries_t),
      .misses_t(misses_t)
  ) tags (
      .clk_i,
      .rst_i,
      .invalidate_i(invalidate),
      .idle_o(tags_idle),
      .sweeping_o(sweeping),
      .valid_i(split_valid),
      .level_i(level),
      .part_i(part),
      .banks_i(banks),
      .line_i(line),
      .valid_o(tags_valid),
      .entries_o(found_entries),
      .misses_o(found_misses)
  );

  // The pass FIFO, in two parts. A pass has at most one entry of misses, so that FIFO needs no
  // credits of its own.

  logic pass_valid, head_valid, head_pop, misses_valid, misses_pop;
  pass_t pass;
  entries_t entries;
  misses_t head, misses;

  // The bits that the unit's slots and banks use. The others enter as zeros, and so take no RAM.
  function automatic pass_t pass_bits();
    logic [15:0] of_slots = ~(16'hffff << 4 * Slots);
    pass_t bits = '1;
    bits.footprint = footprint_bits(Features, Slots);
    bits.lookups = 5'(2 * OwnBanks - 1);
    bits.taps = taps_of(Slots);
    bits.bank = {4{of_slots & {4{4'(OwnBanks - 1)}}}};
    bits.word = {4{of_slots}};
    return bits;
  endfunction

  localparam pass_t PassBits = Slots < 4 ? pass_bits() : '1;

  tex_bypass #(.T(pass_t), .Depth(FifoDepth)) pass_bypass (
      .clk_i, .rst_i, .put_i(split_valid), .data_i(split_pass & PassBits),
      .take_i(read), .data_o(pass)
  );
  tex_fifo #(.T(entries_t), .Depth(FifoDepth)) pass_queue (
      .clk_i, .rst_i, .push_i(tags_valid), .data_i(found_entries),
      .pop_i(read), .valid_o(pass_valid), .data_o(entries)
  );
  tex_fifo #(.T(misses_t), .Depth(FifoDepth)) miss_queue (
      .clk_i,
      .rst_i,
      .push_i(tags_valid && found_misses.banks != '0),
      .data_i(found_misses),
      .pop_i(head_pop),
      .valid_o(head_valid),
      .data_o(head)
  );

  // Choosing among the banks of two twins takes too long to start from a RAM.
  if (Twins > 1) begin : g_buffered
    tex_buffer #(.T(misses_t)) buffer (
        .clk_i, .rst_i, .valid_i(head_valid), .data_i(head), .pop_o(head_pop),
        .valid_o(misses_valid), .data_o(misses), .pop_i(misses_pop)
    );
  end else begin : g_direct
    assign {misses_valid, misses} = {head_valid, head};
    assign head_pop = misses_pop;
  end

  // Fetch and fill.

  logic fill_valid, fill_pop, beat_valid, beat_pop, has_bytes, raw_hit, write, write_error;
  fill_t next_fill;
  beat_t beat;
  logic [BankBits-1:0] write_bank;
  entry_t write_entry;
  logic [511:0] write_words;
  pass_number_t passes_read_q;
  fill_number_t fills_done;

  tex_fetch #(
      .Features(Features), .Banks(Banks), .MissDepth(MissDepth), .RawBeats(RawBeats),
      .BusBytes(BusBytes), .SlotBits(SlotBits), .SlotBytesLog2(SlotBytesLog2), .miss_t(miss_t),
      .Twins(Twins), .SparesBlocks(Slots < 4), .misses_t(misses_t), .fill_t(fill_t)
  ) fetcher (
      .clk_i,
      .rst_i,
      .invalidate_i(invalidate),
      .misses_valid_i(misses_valid),
      .misses_i(misses),
      .misses_pop_o(misses_pop),
      .fill_valid_o(fill_valid),
      .fill_o(next_fill),
      .fill_pop_i(fill_pop),
      .ar_valid_o,
      .ar_ready_i,
      .ar_addr_o,
      .ar_len_o
  );

  // A fill's credit covers its beats too. Were a beat to wait on the bus for a reader, which waits
  // for the caller to take a response, a caller that shares the bus could never do so.
  assign r_ready_o = 1'b1;

  tex_fifo #(.T(beat_t), .Depth(BeatDepth)) beat_queue (
      .clk_i, .rst_i, .push_i(r_valid_i), .data_i({r_last_i, r_error_i, r_data_i}),
      .pop_i(beat_pop), .valid_o(beat_valid), .data_o(beat)
  );

  tex_fill #(
      .Features(Features), .RawBeats(RawBeats), .BusBytes(BusBytes), .BankBits(BankBits),
      .EntryBits(EntryBits), .SlotBits(SlotBits), .SlotBytesLog2(SlotBytesLog2),
      .WriteClocks(write_clocks(Slots)), .fill_t(fill_t)
  ) filler (
      .clk_i,
      .rst_i,
      .fill_valid_i(fill_valid),
      .fill_i(next_fill),
      .fill_pop_o(fill_pop),
      .passes_read_i(passes_read_q),
      .beat_valid_i(beat_valid),
      .beat_data_i(beat.data),
      .beat_error_i(beat.error),
      .beat_last_i(beat.last),
      .beat_pop_o(beat_pop),
      .has_bytes_o(has_bytes),
      .raw_hit_o(raw_hit),
      .write_o(write),
      .bank_o(write_bank),
      .entry_o(write_entry),
      .words_o(write_words),
      .error_o(write_error),
      .fills_done_o(fills_done)
  );

  // Read. A quad's last pass needs room for its response.

  logic filled, ends_quad, last_beat, twin_counted;
  logic [1:0] unused_beat;
  logic [4:0] twin_lookups;
  logic [Twins-1:0] errors;
  logic [index_bits(OwnBanks)-1:0] own_bank;  // that is written, among its twin's

  assign own_bank = $bits(own_bank)'(32'(write_bank) % OwnBanks);

  tex_beats #(.Beats(beats_of(Slots))) beats (
      .clk_i, .rst_i, .valid_i(read && pass.ends_probe), .beat_o(unused_beat), .last_o(last_beat)
  );

  assign filled = $signed(fills_done - entries.fills_needed) >= 0;
  assign ends_quad = pass.ends_probe && last_beat && pass.footprint.routing.last;
  assign read = pass_valid && filled && (!ends_quad || response_credit_i);
  assign takes_credit_o = read && ends_quad;
  assign error_o = errors != '0;

  always_ff @(posedge clk_i) begin
    if (rst_i) passes_read_q <= '0;
    else if (read) passes_read_q <= passes_read_q + 1'b1;
  end

  tex_read #(.Slots(Slots), .Banks(OwnBanks), .EntryBits(EntryBits)) reader (
      .clk_i,
      .rst_i,
      .write_i(write && 32'(write_bank) < OwnBanks),
      .write_bank_i(own_bank),
      .write_entry_i(write_entry),
      .write_words_i(write_words),
      .write_error_i(write_error),
      .read_i(read),
      .pass_i(pass),
      .banks_i(entries.banks[OwnBanks-1:0]),
      .entry_i(entries.entry[OwnBanks-1:0]),
      .valid_o,
      .footprint_o(footprint_o[0]),
      .words_o(words_o[0]),
      .error_o(errors[0])
  );

  // The second twin keeps in step with the first, so most of its handshakes are not needed.

  if (Twins > 1) begin : g_twin
    pass_t twin_split, twin_pass;
    logic [3:0] unused_handshakes;

    assign part[1] = twin_split.footprint.routing.part;
    assign {twin_counted, twin_lookups} = {twin_pass.footprint.routing.counted, twin_pass.lookups};

    tex_split #(.Features(Features), .HasTwin(1'b1), .Banks(OwnBanks), .Sets(Sets)) split (
        .clk_i,
        .rst_i,
        .probe_valid_i,
        .probe_i(probe_i[1]),
        .probe_pop_o(probe_pop_o[1]),
        .ready_o(unused_handshakes[0]),
        .issue_i(issue),
        .is_served_o(is_served[1]),
        .ends_probe_i(ends_probe),
        .mid_probe_o(unused_handshakes[1]),
        .valid_o(unused_handshakes[2]),
        .pass_o(twin_split),
        .level_o(level[1]),
        .banks_o(banks[Banks-1:OwnBanks]),
        .line_o(line[Banks-1:OwnBanks])
    );
    tex_bypass #(.T(pass_t), .Depth(FifoDepth)) pass_bypass (
        .clk_i, .rst_i, .put_i(split_valid), .data_i(twin_split), .take_i(read), .data_o(twin_pass)
    );
    tex_read #(.Slots(Slots), .Banks(OwnBanks), .EntryBits(EntryBits)) reader (
        .clk_i,
        .rst_i,
        .write_i(write && 32'(write_bank) >= OwnBanks),
        .write_bank_i(own_bank),
        .write_entry_i(write_entry),
        .write_words_i(write_words),
        .write_error_i(write_error),
        .read_i(read),
        .pass_i(twin_pass),
        .banks_i(entries.banks[Banks-1:OwnBanks]),
        .entry_i(entries.entry[Banks-1:OwnBanks]),
        .valid_o(unused_handshakes[3]),
        .footprint_o(footprint_o[1]),
        .words_o(words_o[1]),
        .error_o(errors[1])
    );
  end else begin : g_no_twin
    assign {twin_counted, twin_lookups} = '0;
  end

  assign events_o = '{
      pass_valid: pass_valid,
      filled: filled,
      read: read,
      ends_probe: pass.ends_probe,
      counted: pass.footprint.routing.counted,
      probes: last_beat ? 2'(pass.footprint.routing.counted) + 2'(twin_counted) : '0,
      lookups: pass.lookups + twin_lookups,
      misses: entries.misses,
      sweeping: sweeping,
      beat_arrives: r_valid_i,
      beat_used: beat_pop,
      has_bytes: has_bytes,
      raw_hit: raw_hit
  };

endmodule
