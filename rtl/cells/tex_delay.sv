// Carries data past a few stages that do not need it. enable_i[n] loads stage n + 1.
module tex_delay #(
    parameter type T = logic,
    parameter int unsigned Latency = 1
) (
    input  logic               clk_i,
    input  logic [Latency-1:0] enable_i,
    input  T                   data_i,
    output T                   data_o
);

  for (genvar n = 0; n < Latency; n++) begin : g_stage
    T data_q;
    if (n == 0) begin : g_first
      always_ff @(posedge clk_i) if (enable_i[n]) data_q <= data_i;
    end else begin : g_later
      always_ff @(posedge clk_i) if (enable_i[n]) data_q <= g_stage[n-1].data_q;
    end
  end

  assign data_o = g_stage[Latency-1].data_q;

endmodule
