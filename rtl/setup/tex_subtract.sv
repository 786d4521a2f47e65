// a - b in binary32, rounded to nearest even. The operands are normal or zero, and a result too
// small to be normal is zero. Latency 4; enable_i[n] loads stage n + 1.
module tex_subtract
  import tex_pkg::*;
  import tex_stage_pkg::*;
(
    input  logic       clk_i,
    input  logic [3:0] enable_i,
    input  float_t     a_i,
    input  float_t     b_i,
    output float_t     difference_o
);

  logic [3:1] sign_q;
  logic [7:0] exponent1_q, exponent2_q, gap_q;
  logic [23:0] larger_q, smaller_q;
  logic cancels_q;
  logic [27:0] sum_q;  // with a carry, and guard, round and sticky bits
  logic [27:0] normal_q;
  logic signed [9:0] exponent3_q;

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      automatic logic swap = b_i[30:0] > a_i[30:0];
      automatic logic [30:0] larger = swap ? b_i[30:0] : a_i[30:0];
      automatic logic [30:0] smaller = swap ? a_i[30:0] : b_i[30:0];
      sign_q[1] <= swap ? !b_i[31] : a_i[31];
      cancels_q <= a_i[31] == b_i[31];
      exponent1_q <= larger[30:23];
      gap_q <= larger[30:23] - smaller[30:23];
      larger_q <= mantissa_of(larger);
      smaller_q <= mantissa_of(smaller);
    end

    if (enable_i[1]) begin
      automatic logic [52:0] shifted = {smaller_q, 29'b0} >> (gap_q > 27 ? 5'd27 : gap_q[4:0]);
      automatic logic [27:0] aligned = {1'b0, shifted[52:27], |shifted[26:0]};
      sum_q <= {1'b0, larger_q, 3'b0} + (cancels_q ? -aligned : aligned);
      exponent2_q <= exponent1_q;
      sign_q[2] <= sign_q[1];
    end

    if (enable_i[2]) begin
      automatic logic [5:0] length = bit_length(32'(sum_q));
      normal_q <= sum_q << (6'd28 - length);
      exponent3_q <= 10'(exponent2_q) + 10'(length) - 10'd27;
      sign_q[3] <= sign_q[2];
    end

    if (enable_i[3]) begin
      automatic logic up = normal_q[3] && (normal_q[4] || normal_q[2:0] != '0);
      automatic logic [30:0] rounded = {exponent3_q[7:0], normal_q[26:4]} + 31'(up);
      if (!normal_q[27] || exponent3_q <= 0) difference_o <= '0;
      else if (exponent3_q >= 255) difference_o <= {sign_q[3], 31'h7f800000};
      else difference_o <= {sign_q[3], rounded};
    end
  end

endmodule
