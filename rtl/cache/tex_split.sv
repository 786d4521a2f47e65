// The split stage. It takes a probe from the FIFO's head and notes which of its taps share a bank
// or a line, which is MatchLatency. Then it makes one pass for each issue_i, with latency 1.
// A pass has at most one line a bank, and in each slot at most one texel of each (x, y) parity.
// Each bank takes the line of its lowest waiting tap, or keeps a line that is not finished.
module tex_split
  import tex_pkg::*;
  import tex_stage_pkg::*;
#(
    parameter features_t Features = '1,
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
    output logic              ends_probe_o,  // this issue would be the probe's last
    output logic              mid_probe_o,
    output logic              valid_o,
    output pass_t             pass_o,
    output level_t            level_o,
    output logic [Banks-1:0]  banks_o,
    output tile_t [Banks-1:0] tile_o
);

  // Only at a cube's seams do a slot's taps not share their slice, two columns and two rows.
  localparam int XTaps = Features.cube ? 'b1111 : 'b0111;
  localparam int YTaps = Features.cube ? 'b1111 : 'b1011;
  localparam int SliceTaps = Features.cube ? 'b1111 : 'b0011;
  localparam logic [11:0] SliceMask = has_slices(Features) || Features.cube ? '1 : '0;

  assign probe_pop_o = probe_valid_i && (!ready_o || (issue_i && ends_probe_o));

  footprint_t footprint_q;
  logic [15:0][3:0] word_q, bank_q;
  logic [15:0][15:0] x_q, y_q, slice_q;
  taps_t [Banks-1:0] in_bank_q;
  taps_t [15:0] same_line_q;  // for each tap: those up to it that are in its line
  taps_t [3:1] same_port_q;  // [n]: the taps with the parity of their slot's tap n places lower

  always_ff @(posedge clk_i) begin
    if (probe_pop_o) begin
      automatic logic [3:0] salt = 4'(salt_of(probe_i.surface.base)) ^ probe_i.level;
      automatic logic [12:0] x[16], y[16];
      automatic logic [11:0] slice[16];
      automatic logic [3:0] bank[16];

      for (int t = 0; t < 16; t++) begin
        x[t] = probe_i.tile[t&XTaps].x;
        y[t] = probe_i.tile[t&YTaps].y;
        slice[t] = (probe_i.first_slice[t%4] + 12'(probe_i.tile[t&SliceTaps].face)) & SliceMask;
        // Neighbouring tiles go to different banks.
        bank[t] = ({y[t][1], x[t][1], y[t][0], x[t][0]} ^ salt) & 4'(Banks - 1);
        {x_q[t], y_q[t], slice_q[t], bank_q[t]} <= {16'(x[t]), 16'(y[t]), 16'(slice[t]), bank[t]};
      end

      for (int t = 0; t < 16; t++) begin
        automatic taps_t same = 16'd1 << t;
        for (int u = 0; u < t; u++)
          same[u] = (x[u] == x[t]) & (y[u] == y[t]) & (slice[u] == slice[t]);
        same_line_q[t] <= same;
      end

      for (int b = 0; b < Banks; b++) begin
        automatic taps_t in_bank;
        for (int t = 0; t < 16; t++) in_bank[t] = bank[t] == 4'(b);
        in_bank_q[b] <= in_bank;
      end

      for (int n = 1; n <= 3; n++) begin
        automatic taps_t same = '0;
        for (int t = 4 * n; t < 16; t++)
          same[t] = ((probe_i.word[t] ^ probe_i.word[t-4*n]) & 4'b0101) == '0;
        same_port_q[n] <= same;
      end

      footprint_q <= probe_i.footprint;
      word_q <= probe_i.word;
    end
  end

  tex_level #(.Features(Features), .Sets(Sets)) place (
      .clk_i,
      .enable_i({issue_i, probe_pop_o}),
      .surface_i(probe_i.surface),
      .level_i(probe_i.level),
      .half_i(probe_i.footprint.routing.half),
      .level_o
  );

  taps_t pending_q, held_q, chosen, served;
  taps_t candidates[Banks];
  logic [Banks-1:0] holding_q;

  always_comb begin
    automatic taps_t leaders = '0;
    for (int b = 0; b < Banks; b++) begin
      candidates[b] = (holding_q[b] ? held_q : pending_q) & in_bank_q[b];
      leaders |= candidates[b] & ~taps_t'(above_lowest(32'(candidates[b])));
    end
    for (int t = 0; t < 16; t++) chosen[t] = (leaders & same_line_q[t]) != '0;
    chosen &= pending_q;
    served = chosen;
    for (int n = 1; n <= 3; n++) served &= ~(chosen << 4 * n & same_port_q[n]);
  end

  assign ends_probe_o = pending_q == served;

  always_ff @(posedge clk_i) begin
    if (issue_i) begin
      automatic logic [Banks-1:0] banks;
      for (int b = 0; b < Banks; b++) begin
        automatic logic [3:0] t = 4'(lowest_bit(32'(candidates[b])));
        automatic logic [3:0] for_x = t & 4'(XTaps), for_y = t & 4'(YTaps);
        automatic logic [3:0] for_slice = t & 4'(SliceTaps);
        banks[b] = candidates[b] != '0;
        tile_o[b] <= {12'(slice_q[for_slice]), 13'(y_q[for_y]), 13'(x_q[for_x])};
        holding_q[b] <= (chosen & ~served & in_bank_q[b]) != '0;
      end
      banks_o <= banks;
      pass_o <= '{
          footprint: footprint_q,
          ends_probe: ends_probe_o,
          lookups: 5'($countones(banks & ~holding_q)),
          taps: served,
          bank: bank_q,
          word: word_q
      };
      pending_q <= pending_q & ~served;
      held_q <= chosen & ~served;
      mid_probe_o <= !ends_probe_o;
    end
    if (probe_pop_o) pending_q <= probe_i.footprint.texel_taps;

    valid_o <= issue_i;
    ready_o <= probe_valid_i || (ready_o && !(issue_i && ends_probe_o));
    if (rst_i) {valid_o, ready_o, mid_probe_o, holding_q} <= '0;
  end

endmodule
