// The read stage: holds the cache's texels, reads a pass's lines, and gathers a probe's words over
// its passes. A slot has one port for each (x, y) parity, which reaches a quarter of the words.
// Latency ReadLatency. Never stalls.
module tex_read
  import tex_pkg::*;
  import tex_stage_pkg::*;
#(
    parameter int unsigned Banks = 4,
    parameter int unsigned LineBits = 6,
    localparam int unsigned BankBits = index_bits(Banks)
) (
    input  logic                            clk_i,
    input  logic                            rst_i,
    input  logic                            write_i,
    input  logic [BankBits-1:0]             write_bank_i,
    input  logic [LineBits-1:0]             write_line_i,
    input  logic [511:0]                    write_words_i,
    input  logic                            write_error_i,
    input  logic                            read_i,
    // verilator lint_off UNUSEDSIGNAL
    input  pass_t                           pass_i,  // its lookups are for the counters
    // verilator lint_on UNUSEDSIGNAL
    input  logic [Banks-1:0]                banks_i,
    input  logic [Banks-1:0][LineBits-1:0]  line_i,
    output logic                            valid_o,  // a whole probe
    output footprint_t                      footprint_o,
    output logic [15:0][31:0]               words_o,
    output logic                            error_o
);

  typedef struct packed {
    logic error;
    logic [15:0][31:0] words;
  } line_t;

  line_t lines[Banks];

  for (genvar b = 0; b < Banks; b++) begin : g_bank
    tex_ram #(.T(line_t), .AddressBits(LineBits)) data (
        .clk_i,
        .write_i(write_i && write_bank_i == BankBits'(b)),
        .write_address_i(write_line_i),
        .write_data_i({write_error_i, write_words_i}),
        .read_i(read_i && banks_i[b]),
        .read_address_i(line_i[b]),
        .read_data_o(lines[b])
    );
  end

  typedef struct packed {
    logic [BankBits-1:0] bank;
    logic y, x;  // the upper bits of the texel's place in its tile
  } port_t;

  logic valid_q, ends_probe_q, mid_probe_q;
  logic [Banks-1:0] banks_q;
  footprint_t footprint_q;
  taps_t taps_q;
  port_t [3:0][3:0] ports_q;  // [slot][parity]
  logic [15:0][1:0] parity_q;

  // Each step chooses one of four, which is one LUT a bit as long as synthesis keeps them apart.
  (* keep *) logic [3:0][3:0][31:0] at_port;  // [slot][parity]

  for (genvar slot = 0; slot < 4; slot++) begin : g_slot
    for (genvar parity = 0; parity < 4; parity++) begin : g_port
      localparam int First = parity / 2 * 4 + parity % 2;

      port_t port;
      (* keep *) logic [31:0] in_bank[Banks];

      assign port = ports_q[slot][parity];
      assign at_port[slot][parity] = in_bank[port.bank];

      for (genvar b = 0; b < Banks; b++) begin : g_bank
        assign in_bank[b] = port.y ? (port.x ? lines[b].words[First+10] : lines[b].words[First+8])
                                   : (port.x ? lines[b].words[First+2] : lines[b].words[First]);
      end
    end
  end

  always_ff @(posedge clk_i) begin
    valid_q <= read_i && !rst_i;
    valid_o <= valid_q && ends_probe_q && !rst_i;
    if (rst_i) mid_probe_q <= 1'b0;
    else if (valid_q) mid_probe_q <= !ends_probe_q;

    if (read_i) begin
      for (int slot = 0; slot < 4; slot++) begin
        automatic port_t [3:0] ports = '0;
        for (int t = slot; t < 16; t += 4) begin
          automatic logic [3:0] word = pass_i.word[t];
          automatic port_t port = {BankBits'(pass_i.bank[t]), word[3], word[1]};
          if (pass_i.taps[t]) ports[{word[2], word[0]}] = port;
          parity_q[t] <= {word[2], word[0]};
        end
        ports_q[slot] <= ports;
      end
      taps_q <= pass_i.taps;
      banks_q <= banks_i;
      ends_probe_q <= pass_i.ends_probe;
      footprint_q <= pass_i.footprint;
    end

    if (valid_q) begin
      automatic logic error = mid_probe_q && error_o;
      for (int t = 0; t < 16; t++) if (taps_q[t]) words_o[t] <= at_port[t%4][parity_q[t]];
      for (int b = 0; b < Banks; b++) error |= banks_q[b] && lines[b].error;
      error_o <= error;
      footprint_o <= footprint_q;
    end
  end

endmodule
