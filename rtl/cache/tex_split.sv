// The split stage cuts a probe into passes, as model/timing/split.h does. A pass has at most one
// line in each bank, and in each slot at most one texel of each (x, y) parity.
// It takes a probe from the FIFO's head and notes which of its taps share a bank, a line or a port,
// which is MatchLatency. Then it makes one pass for each issue_i, with latency 1.
module tex_split
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_math_pkg::*;
#(
    parameter features_t Features = AllFeatures,
    parameter int unsigned Slots = 4,
    parameter logic HasTwin = 1'b0,
    parameter int unsigned Banks = 4,
    parameter int unsigned Sets = 16
) (
    input  logic              clk_i,
    input  logic              rst_i,
    input  logic              probe_valid_i,
    input  addressed_probe_t  probe_i,
    output logic              probe_pop_o,
    output logic              ready_o,
    input  logic              issue_i,       // only while ready_o
    output logic              is_served_o,   // this issue would leave no tap waiting,
    input  logic              ends_probe_i,  // and none of a twin either
    output logic              mid_probe_o,
    output logic              valid_o,
    output pass_t             pass_o,
    output level_t            level_o,
    output logic [Banks-1:0]  banks_o,
    output line_t [Banks-1:0] line_o
);

  localparam int unsigned MatchStages = 1;
  localparam logic HasSlices = has_slices(Features) || Features.cube;
  localparam taps_t Taps = taps_of(Slots);

  if (MatchLatency != MatchStages) begin : g_wrong_latency
    $error("MatchLatency does not match this module's stages");
  end

  // Tap t is tap t / 4 of slot t % 4. Only at a cube's seams do a slot's taps not share two columns
  // and two rows. Without cubes they therefore share the registers and comparisons of x and y.
  function automatic logic [3:0] first_in_column(logic [3:0] t);
    return Features.cube ? t : t & 4'b0111;
  endfunction

  function automatic logic [3:0] first_in_row(logic [3:0] t);
    return Features.cube ? t : t & 4'b1011;
  endfunction

  assign probe_pop_o = probe_valid_i && (!ready_o || (issue_i && ends_probe_i));

  // The matching.

  function automatic logic [12:0] x_of(logic [3:0] t);
    return probe_i.line[first_in_column(t)].x;
  endfunction

  function automatic logic [12:0] y_of(logic [3:0] t);
    return probe_i.line[first_in_row(t)].y;
  endfunction

  // The bank's bits are the lowest of x and y in turn, so neighbours never share a bank. A twin's
  // tiles of 4 x 2 lines are laid like bricks, as model/timing/place.h explains.
  function automatic logic [3:0] bank_of(logic [1:0] x, logic [1:0] y, logic [3:0] salt);
    return ({y[1], x[1] ^ (HasTwin && y[1]), y[0], x[0]} ^ salt) & 4'(Banks - 1);
  endfunction

  // Whether two taps differ in x, y or face.
  function automatic logic lines_differ(logic [3:0] t, logic [3:0] u);
    if (Features.cube) return unequal(64'(probe_i.line[t]), 64'(probe_i.line[u]), 3 + 13 + 13);
    return unequal(64'(x_of(t)), 64'(x_of(u)), 13) | unequal(64'(y_of(t)), 64'(y_of(u)), 13);
  endfunction

  footprint_t footprint_q;
  logic [15:0][3:0] word_q, bank_q;
  tap_line_t [15:0] line_q;
  logic [3:0][11:0] first_slice_q;
  taps_t [15:0] other_line_q;  // [t][u], for u below t
  logic [3:0][3:0] other_slice_q;  // [slot][slot]: their first slices differ
  taps_t [15:0] same_port_q;  // [t][u], for u below t in its slot

  always_ff @(posedge clk_i) begin
    if (probe_pop_o) begin
      automatic logic [3:0] salt = 4'(salt_of(probe_i.surface.base)) ^ probe_i.level;
      automatic logic [3:0][11:0] first_slice = HasSlices ? probe_i.first_slice : '0;

      for (int t = 0; t < 16; t++) begin
        automatic taps_t other_line = '0, same_port = '0;
        for (int u = 0; u < t; u++) other_line[u] = lines_differ(4'(t), 4'(u));
        for (int u = t % 4; u < t; u += 4)
          same_port[u] = parity_of(probe_i.word[t]) == parity_of(probe_i.word[u]);
        other_line_q[t] <= other_line;
        same_port_q[t] <= same_port;
        bank_q[t] <= bank_of(2'(x_of(4'(t))), 2'(y_of(4'(t))), salt);
      end

      other_slice_q <= '0;
      for (int s = 0; s < 4; s++)
        for (int r = 0; r < s; r++) begin
          automatic logic differ = unequal(64'(first_slice[s]), 64'(first_slice[r]), 12);
          other_slice_q[s][r] <= differ;
          other_slice_q[r][s] <= differ;
        end

      footprint_q <= probe_i.footprint;
      line_q <= probe_i.line;
      word_q <= probe_i.word;
      first_slice_q <= first_slice;
    end
  end

  tex_level #(.Features(Features), .Sets(Sets)) place (
      .clk_i,
      .enable_i({issue_i, probe_pop_o}),
      .surface_i(probe_i.surface),
      .level_i(probe_i.level),
      .part_i(probe_i.footprint.routing.part),
      .level_o
  );

  // The passes. Each bank's lowest waiting tap leads, and the taps in its line are chosen with it.
  // Of those that want the same port, the lowest is served. The others are held, and their bank
  // replays its line for them before it takes another.

  taps_t waiting_q, held_q, chosen, served;
  taps_t in_bank[Banks], leader[Banks];
  logic [Banks-1:0] replays_q;

  always_comb begin
    automatic taps_t leaders = '0;
    for (int b = 0; b < Banks; b++) begin
      automatic taps_t candidates = (replays_q[b] ? held_q : waiting_q) & Taps;
      for (int t = 0; t < 16; t++) in_bank[b][t] = bank_q[t] == 4'(b);
      candidates &= in_bank[b];
      leader[b] = taps_t'(only_lowest(32'(candidates)));
      leaders |= leader[b];
    end
    for (int t = 0; t < 16; t++) begin
      automatic taps_t below = (16'd1 << t) - 1'b1;
      automatic taps_t same_line = below & ~other_line_q[t] & ~{4{other_slice_q[t%4]}};
      chosen[t] = Taps[t] && waiting_q[t] && (leaders[t] || (leaders & same_line) != '0);
    end
    for (int t = 0; t < 16; t++) served[t] = chosen[t] && (chosen & same_port_q[t]) == '0;
  end

  // Whether two waiting taps want one port, or two lines of one bank. If none do, all are served.
  // That is known sooner than `served`, which leaves time to hear from a twin.
  function automatic logic has_rivals();
    taps_t has_rival;
    for (int t = 0; t < 16; t++) begin
      taps_t rivals = same_port_q[t];
      for (int u = 0; u < t; u++)
        rivals[u] |= bank_q[t] == bank_q[u] && (other_line_q[t][u] || other_slice_q[t%4][u%4]);
      has_rival[t] = (rivals & waiting_q) != '0;
    end
    return (has_rival & waiting_q) != '0;
  endfunction

  assign is_served_o = HasTwin ? !has_rivals() : (waiting_q & Taps) == served;

  always_ff @(posedge clk_i) begin
    if (issue_i) begin
      automatic logic [Banks-1:0] banks;
      for (int b = 0; b < Banks; b++) begin
        automatic logic [3:0] t = 4'(place_of(32'(leader[b])));
        automatic logic [2:0] face = Features.cube ? 3'(line_q[t].face) : '0;
        automatic logic [11:0] slice = first_slice_q[t[1:0]] + 12'(face);
        banks[b] = leader[b] != '0;
        line_o[b] <= {slice, line_q[first_in_row(t)].y, line_q[first_in_column(t)].x};
        replays_q[b] <= (chosen & ~served & in_bank[b]) != '0;
      end
      banks_o <= banks;
      pass_o <= '{
          footprint: footprint_q,
          ends_probe: ends_probe_i,
          lookups: 5'($countones(banks & ~replays_q)),
          taps: served,
          bank: bank_q,
          word: word_q
      };
      waiting_q <= waiting_q & ~served;
      held_q <= chosen & ~served;
      mid_probe_o <= !ends_probe_i;
    end
    if (probe_pop_o) waiting_q <= probe_i.footprint.texel_taps;

    valid_o <= issue_i;
    ready_o <= probe_valid_i || (ready_o && !(issue_i && ends_probe_i));
    if (rst_i) {valid_o, ready_o, mid_probe_o, replays_q} <= '0;
  end

  tex_rule #("a pass was issued with no probe") has_probe (
      .clk_i, .rst_i, .holds_i(!issue_i || ready_o)
  );

endmodule
