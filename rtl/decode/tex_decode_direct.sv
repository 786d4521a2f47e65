// Texels that need no look-up: those that a tile stores as they are, each in a word of its own, and
// those of ETC2's planar mode, which join for the last stage. Latency 3; never stalls.
module tex_decode_direct
  import tex_pkg::features_t;
  import tex_decode_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic                     clk_i,
    input  logic                     valid_i,
    input  spread_e                  spread_i,
    input  logic   [          511:0] bytes_i,
    input  logic                     planes_valid_i,  // two clocks later in the pipeline
    input  plane_t [            2:0] planes_i,
    output rgba_t  [BlockTexels-1:0] words_o          // a plane's alpha means nothing
);

  localparam logic HasSpreads = Features.packed_formats || Features.floats || Features.bc;

  function automatic logic [7:0] point(quarters_t row, quarters_t across);
    return clamp_to_byte(10'((row + across) >> 2));
  endfunction

  logic [2:1] valid_q;
  rgba_t [BlockTexels-1:0] words_q1, words_q2;

  always_ff @(posedge clk_i) valid_q <= {valid_q[1], valid_i};

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      words_q1 <= bytes_i;
      unique case (HasSpreads ? spread_i : SpreadWords)
        SpreadWords: ;
        SpreadHalves: for (int k = 0; k < BlockTexels; k++) words_q1[k] <= 32'(bytes_i[16*k+:16]);
        SpreadBytes: for (int k = 0; k < BlockTexels; k++) words_q1[k] <= 32'(bytes_i[8*k+:8]);
        SpreadAlphaNibbles:
        for (int k = 0; k < BlockTexels; k++) words_q1[k][3] <= {2{bytes_i[4*k+:4]}};
      endcase
    end
  end

  always_ff @(posedge clk_i) if (valid_q[1]) words_q2 <= words_q1;

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) words_o <= words_q2;
    if (Features.etc && planes_valid_i) begin
      for (int y = 0; y < 4; y++) begin
        for (int c = 0; c < 3; c++) begin
          words_o[4*y][c]   <= point(planes_i[c].rows[y], '0);
          words_o[4*y+1][c] <= point(planes_i[c].rows[y], planes_i[c].step);
          words_o[4*y+2][c] <= point(planes_i[c].rows[y], planes_i[c].step << 1);
          words_o[4*y+3][c] <= point(planes_i[c].rows[y], planes_i[c].three_steps);
        end
      end
    end
  end

endmodule
