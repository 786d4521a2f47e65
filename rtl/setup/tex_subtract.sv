// a - b in binary32, rounded to nearest even, or else `given` as it is. The operands are normal or
// zero, and a result too small to be normal is zero. Latency 6; enable_i[n] loads stage n + 1.
module tex_subtract
  import tex_pkg::*;
  import tex_stage_pkg::*;
(
    input  logic       clk_i,
    input  logic [5:0] enable_i,
    input  float_t     a_i,
    input  float_t     b_i,
    input  logic       is_given_i,
    input  float_t     given_i,
    output float_t     difference_o
);

  typedef logic [26:0] guarded_t;  // a mantissa with guard, round and sticky bits

  // Shifts right, and keeps in the last bit whether anything was dropped.
  function automatic guarded_t shift_right(guarded_t x, logic [4:0] amount);
    return x >> amount | guarded_t'((x & ~({27{1'b1}} << amount)) != '0);
  endfunction

  logic [5:1] sign_q;
  logic [2:1] cancels_q;
  logic [7:0] exponent1_q, exponent2_q, exponent3_q, exponent4_q, exponent5_q, smaller_exponent_q;
  logic [22:0] larger1_q, smaller1_q;
  logic [23:0] larger2_q;
  logic [2:0] gap2_q;
  guarded_t smaller2_q;
  logic [27:0] sum_q, sum4_q, normal_q;  // with a carry
  logic [4:0] zeros_q;
  logic [1:0] bytes_q;

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      automatic logic swap = b_i[30:0] > a_i[30:0];
      automatic float_t larger = is_given_i ? given_i : swap ? {!b_i[31], b_i[30:0]} : a_i;
      {sign_q[1], exponent1_q, larger1_q} <= larger;
      {smaller_exponent_q, smaller1_q} <= is_given_i ? '0 : swap ? a_i[30:0] : b_i[30:0];
      cancels_q[1] <= a_i[31] == b_i[31];
    end

    if (enable_i[1]) begin
      automatic logic [7:0] gap = exponent1_q - smaller_exponent_q;
      automatic guarded_t smaller = {mantissa_of({smaller_exponent_q, smaller1_q}), 3'b0};
      // So far below, it cannot change the rounded result.
      smaller2_q <= gap[7:5] != '0 ? '0 : shift_right(smaller, {gap[4:3], 3'b0});
      gap2_q <= gap[2:0];
      larger2_q <= mantissa_of({exponent1_q, larger1_q});
      {sign_q[2], exponent2_q, cancels_q[2]} <= {sign_q[1], exponent1_q, cancels_q[1]};
    end

    if (enable_i[2]) begin
      automatic guarded_t smaller = shift_right(shift_right(smaller2_q, {2'b0, gap2_q[2:1], 1'b0}), 5'(gap2_q[0]));
      sum_q <= 28'(add_or_subtract(32'({larger2_q, 3'b0}), 32'(smaller), cancels_q[2]));
      {sign_q[3], exponent3_q} <= {sign_q[2], exponent2_q};
    end

    if (enable_i[3]) begin
      automatic logic [1:0] bytes = 2'(leading_zeros({sum_q, 4'b0}) >> 3);
      sum4_q <= sum_q << {bytes, 3'b0};
      bytes_q <= bytes;
      {sign_q[4], exponent4_q} <= {sign_q[3], exponent3_q};
    end

    if (enable_i[4]) begin
      automatic logic [2:0] bits = 3'(leading_zeros({sum4_q[27:20], 24'b0} | 32'h01000000));
      normal_q <= sum4_q << {bits[2:1], 1'b0} << bits[0];
      zeros_q <= {bytes_q, bits};
      {sign_q[5], exponent5_q} <= {sign_q[4], exponent4_q};
    end

    if (enable_i[5]) begin
      automatic logic signed [9:0] exponent = 10'(exponent5_q) - 10'(zeros_q);
      automatic logic infinite = exponent == 254;
      automatic logic up = normal_q[3] && (normal_q[4] || normal_q[2:0] != '0);
      automatic logic [30:0] rounded = {exponent[7:0] + 8'd1, normal_q[26:4]} + 31'(up);
      automatic logic zero = !normal_q[27] || exponent < 0;
      difference_o[31:23] <= zero ? '0 : {sign_q[5], infinite ? 8'hff : rounded[30:23]};
      difference_o[22:0] <= zero || infinite ? '0 : rounded[22:0];
    end
  end

endmodule
