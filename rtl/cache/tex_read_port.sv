// One port of tex_read: of a line's four words of one parity, the one in the given quarter.
// As a module it stays one LUT a bit. Merged with the choices before and after, it takes more.
module tex_read_port (
    input  logic [3:0][31:0] words_i,
    input  logic [1:0]       quarter_i,  // {y, x}
    output logic [31:0]      word_o
);

  assign word_o = words_i[quarter_i];

endmodule
