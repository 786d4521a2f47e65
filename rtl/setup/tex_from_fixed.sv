// A fixed-point number as binary32, exactly. Latency 3; enable_i[n] loads stage n + 1.
module tex_from_fixed
  import tex_pkg::*;
  import tex_math_pkg::*;
#(
    parameter int unsigned FractionBits = 18
) (
    input  logic               clk_i,
    input  logic [2:0]         enable_i,
    input  logic signed [24:0] fixed_i,  // the difference of two fixed_t, so above -2^24
    output float_t             float_o
);

  localparam logic [7:0] TopExponent = 8'(127 + 23 - FractionBits);  // with no leading zero

  logic [23:0] magnitude1_q, magnitude2_q;
  logic [1:0] bytes2_q;  // leading bytes that were zero; all three for a zero
  logic negative1_q, negative2_q;

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      magnitude1_q <= 24'(negate_if(fixed_i[24], 32'(fixed_i)));
      negative1_q <= fixed_i[24];
    end

    if (enable_i[1]) begin
      automatic logic [1:0] bytes = zero_bytes(magnitude1_q);
      magnitude2_q <= magnitude1_q << {bytes, 3'b0};
      bytes2_q <= bytes;
      negative2_q <= negative1_q;
    end

    if (enable_i[2]) begin
      // verilator lint_off UNUSEDSIGNAL
      automatic logic [34:0] normal = normalize_byte({magnitude2_q, 8'b0});  // {zeros, shifted}
      // verilator lint_on UNUSEDSIGNAL
      automatic logic [7:0] exponent = TopExponent - 8'({bytes2_q, normal[34:32]});
      float_o <= {negative2_q, bytes2_q == 3 ? 8'b0 : exponent, normal[30:8]};
    end
  end

endmodule
