// The fill stage: gathers a tile's beats, or takes it from a raw beat, and decodes it into a line.
// It holds the bus off until the victim's last reader has left. From a tile's last beat, the
// latency is 1 + DecodeLatency, and it never stalls.
module tex_fill
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_format_pkg::*;
#(
    parameter features_t Features = '1,
    parameter int unsigned RawBeats = 16,
    parameter int unsigned BusBytes = 32,
    parameter int unsigned BankBits = 2,
    parameter int unsigned LineBits = 6,
    parameter type fill_t = logic  // see tex_cache
) (
    input  logic                  clk_i,
    input  logic                  rst_i,
    input  logic                  fill_valid_i,
    input  fill_t                 fill_i,
    output logic                  fill_pop_o,
    input  pass_number_t          passes_read_i,
    input  logic                  r_valid_i,
    output logic                  r_ready_o,
    input  logic [8*BusBytes-1:0] r_data_i,
    input  logic                  r_error_i,
    input  logic                  r_last_i,
    output logic                  raw_hit_o,
    output logic                  write_o,
    output logic [BankBits-1:0]   bank_o,
    output logic [LineBits-1:0]   line_o,
    output logic [511:0]          words_o,
    output logic                  error_o,
    output fill_number_t          fills_done_o
);

  localparam int unsigned Latency = 1 + DecodeLatency;
  localparam int unsigned BeatBits = 8 * BusBytes;
  localparam int unsigned PartBits = BeatBits < 512 ? BeatBits : 512;
  localparam int unsigned Parts = 512 / PartBits;
  localparam logic HasRaw = has_formats(Features) || BusBytes > 64;

  typedef struct packed {
    logic [BankBits-1:0] bank;
    logic [LineBits-1:0] line;
    logic error;
  } target_t;

  logic released, beat, raw, raw_hit;
  logic [Latency:1] valid_q;

  assign raw = HasRaw && fill_i.raw;
  assign raw_hit = HasRaw && fill_i.raw_hit;
  assign released = fill_valid_i && $signed(passes_read_i - fill_i.release_at) >= 0;
  assign r_ready_o = released && !raw_hit;
  assign raw_hit_o = released && raw_hit;
  assign beat = r_valid_i && r_ready_o;
  assign fill_pop_o = raw_hit_o || (beat && r_last_i);
  assign write_o = valid_q[Latency];

  tex_valids #(.Latency(Latency)) valids (.clk_i, .rst_i, .valid_i(fill_pop_o), .valid_o(valid_q));

  (* ram_style = "distributed" *)
  logic [BeatBits:0] raw_q[2**index_bits(RawBeats)];  // with the error above the bytes
  logic [3:0] part_q;
  logic [511:0] bytes_q;
  target_t target_q;
  format_e format_q;
  logic half_q;

  always_ff @(posedge clk_i) begin
    if (beat || raw_hit_o) begin
      automatic logic [BeatBits:0] source =
          raw_hit ? raw_q[fill_i.raw_entry] : {r_error_i, r_data_i};
      automatic logic [3:0] offset = raw ? fill_i.offset & 4'((BusBytes - 1) / 8) : '0;
      automatic logic [PartBits-1:0] part = PartBits'(source[BeatBits-1:0] >> {offset, 6'b0});
      for (int p = 0; p < Parts; p++) if (part_q == 4'(p)) bytes_q[PartBits*p+:PartBits] <= part;
      target_q <= {fill_i.bank, fill_i.line, source[BeatBits] || (part_q != '0 && target_q.error)};
      format_q <= fill_i.format;
      half_q <= fill_i.half;
    end
    if (beat && raw) raw_q[fill_i.raw_entry] <= {r_error_i, r_data_i};

    if (rst_i) begin
      part_q <= '0;
      fills_done_o <= '0;
    end else begin
      if (beat) part_q <= r_last_i ? '0 : part_q + 1'b1;
      if (write_o) fills_done_o <= fills_done_o + 1'b1;
    end
  end

  tex_decode #(.Features(Features)) decode (
      .clk_i,
      .valid_i(valid_q[1]),
      .format_i(format_q),
      .half_i(half_q),
      .bytes_i(bytes_q),
      .line_o(words_o)
  );

  tex_bypass #(.T(target_t), .Depth(Latency)) target_bypass (
      .clk_i, .rst_i, .put_i(valid_q[1]), .data_i(target_q),
      .take_i(write_o), .data_o({bank_o, line_o, error_o})
  );

endmodule
