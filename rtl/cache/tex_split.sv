// The split stage: takes one pass from the probe at the head for each issue_i. A pass has at most
// one line a bank, and in each slot at most one texel of each (x, y) parity. Each bank takes the
// line of its lowest waiting tap, or keeps a line that is not finished. Latency 1.
module tex_split
  import tex_stage_pkg::*;
#(
    parameter int unsigned Banks = 4
) (
    input  logic              clk_i,
    input  logic              rst_i,
    input  logic              issue_i,
    input  addressed_probe_t  probe_i,
    output logic              ends_probe_o,  // this issue would be the probe's last
    output logic              mid_probe_o,
    output logic              valid_o,
    output pass_t             pass_o,
    output surface_t          surface_o,
    output logic [3:0]        level_o,
    output logic [Banks-1:0]  banks_o,
    output tile_t [Banks-1:0] tile_o
);

  localparam int unsigned BankBits = index_bits(Banks);

  taps_t pending_q, held_q, pending, chosen, served;
  logic [15:0][3:0] bank;
  logic [Banks-1:0] banks, first_looks;
  tile_t tile[Banks];

  assign mid_probe_o = pending_q != '0;
  assign pending = mid_probe_o ? pending_q : probe_i.footprint.texel_taps;
  assign ends_probe_o = pending == served;

  always_comb begin
    automatic logic [3:0] salt = 4'(salt_of(probe_i.surface.base)) ^ probe_i.level;
    automatic taps_t in_bank[Banks];

    // Neighbouring tiles go to different banks.
    for (int t = 0; t < 16; t++) begin
      automatic logic [1:0] x = probe_i.tile[t].x[1:0], y = probe_i.tile[t].y[1:0];
      bank[t] = ({y[1], x[1], y[0], x[0]} ^ salt) & 4'(Banks - 1);
    end

    for (int b = 0; b < Banks; b++) begin
      automatic taps_t waiting, held;
      for (int t = 0; t < 16; t++) in_bank[b][t] = bank[t] == 4'(b);
      waiting = pending & in_bank[b];
      held = waiting & held_q;
      banks[b] = waiting != '0;
      first_looks[b] = waiting != '0 && held == '0;
      tile[b] = probe_i.tile[4'(lowest_bit(held != '0 ? 32'(held) : 32'(waiting)))];
    end

    for (int t = 0; t < 16; t++)
      chosen[t] = pending[t] && probe_i.tile[t] == tile[BankBits'(bank[t])];

    for (int t = 0; t < 16; t++) begin
      served[t] = chosen[t];
      for (int lower = t % 4; lower < t; lower += 4)
        if (chosen[lower] && ((probe_i.word[lower] ^ probe_i.word[t]) & 4'b0101) == '0)
          served[t] = 1'b0;
    end
  end

  always_ff @(posedge clk_i) begin
    valid_o <= issue_i && !rst_i;
    if (rst_i) begin
      pending_q <= '0;
      held_q <= '0;
    end else if (issue_i) begin
      pending_q <= pending & ~served;
      held_q <= chosen & ~served;
    end

    if (issue_i) begin
      pass_o <= '{
          footprint: probe_i.footprint,
          ends_probe: ends_probe_o,
          lookups: 5'($countones(first_looks)),
          taps: served,
          bank: bank,
          word: probe_i.word
      };
      surface_o <= probe_i.surface;
      level_o <= probe_i.level;
      banks_o <= banks;
      for (int b = 0; b < Banks; b++) tile_o[b] <= tile[b];
    end
  end

endmodule
