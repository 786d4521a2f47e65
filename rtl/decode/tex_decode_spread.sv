// Texels that a tile stores directly, each in a word of its own. Latency 3; never stalls.
module tex_decode_spread
  import tex_decode_pkg::*;
(
    input  logic                    clk_i,
    input  logic                    valid_i,
    input  spread_e                 spread_i,
    input  logic  [          511:0] bytes_i,
    output rgba_t [BlockTexels-1:0] words_o
);

  logic [2:1] valid_q;
  rgba_t [BlockTexels-1:0] words_q1, words_q2;

  always_ff @(posedge clk_i) begin
    valid_q <= {valid_q[1], valid_i};
    if (valid_i) begin
      words_q1 <= bytes_i;
      unique case (spread_i)
        SpreadWords: ;
        SpreadHalves: for (int k = 0; k < BlockTexels; k++) words_q1[k] <= 32'(bytes_i[16*k+:16]);
        SpreadBytes: for (int k = 0; k < BlockTexels; k++) words_q1[k] <= 32'(bytes_i[8*k+:8]);
        SpreadAlphaNibbles:
        for (int k = 0; k < BlockTexels; k++) words_q1[k][3] <= {2{bytes_i[4*k+:4]}};
      endcase
    end
    if (valid_q[1]) words_q2 <= words_q1;
    if (valid_q[2]) words_o <= words_q2;
  end

endmodule
