// One channel of one lane, where every code has 8 bits: adds up a quad's terms, and gives the sum
// as a byte. That is the byte that tex_to_byte makes of tex_accumulate's float, and the timing is
// that module's too.
module tex_accumulate_byte
  import tex_math_pkg::*;
#(
    parameter int unsigned Beats = 1
) (
    input  logic        clk_i,
    input  logic [5:0]  enable_i,
    input  logic        first_i,  // stage 1: its term begins a quad
    input  logic [30:0] term_i,   // a code, with 16 fraction bits and 7 guard bits
    output logic [7:0]  byte_o
);

  // The guard bits round half up, and then the fraction half down, as a float of a code and a half
  // falls just short. A sum that starts from this does both.
  localparam logic [30:0] Rounding = {8'b0, 16'h7fff, 7'h40};

  logic [30:0] term1_q, total2_q, totals[Beats];  // the oldest is that of the beat at hand

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) term1_q <= term_i;
    if (enable_i[1]) total2_q <= 31'(add(32'(term1_q), {1'b0, first_i ? Rounding : totals[0]}));
  end

  tex_gather #(.T(logic [30:0]), .Beats(Beats)) earlier_totals (
      .clk_i, .valid_i(enable_i[1]), .data_i(total2_q), .data_o(totals)
  );
  tex_delay #(.T(logic [7:0]), .Latency(4)) delay (
      .clk_i, .enable_i(enable_i[5:2]), .data_i(total2_q[30:23]), .data_o(byte_o)
  );

endmodule
