// A register after a FIFO's head, for a reader that has no time to wait for the RAM. To that reader
// it is the same FIFO, with one more cycle of latency.
module tex_buffer #(
    parameter type T = logic
) (
    input  logic clk_i,
    input  logic rst_i,
    input  logic valid_i,
    input  T     data_i,
    output logic pop_o,
    output logic valid_o,
    output T     data_o,
    input  logic pop_i
);

  assign pop_o = valid_i && (pop_i || !valid_o);

  always_ff @(posedge clk_i) begin
    if (pop_o) data_o <= data_i;
    valid_o <= !rst_i && (valid_i || (valid_o && !pop_i));
  end

endmodule
