// The valid bits of a stretch that never stalls: bit n says that stage n's registers are loaded.
module tex_valids #(
    parameter int unsigned Latency = 1
) (
    input  logic             clk_i,
    input  logic             rst_i,
    input  logic             valid_i,
    output logic [Latency:1] valid_o
);

  always_ff @(posedge clk_i) valid_o <= rst_i ? '0 : Latency'({valid_o, valid_i});

endmodule
