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

  // Shifts right, keeping guard, round and sticky bits. Each step adds what it drops to the last.
  function automatic logic [26:0] align(logic [23:0] mantissa, logic [4:0] gap);
    logic [26:0] x = {mantissa, 3'b0};
    logic sticky = 1'b0;
    for (int step = 0; step < 3; step++) begin
      logic [4:0] amount = gap & (step == 0 ? 5'b11000 : step == 1 ? 5'b00110 : 5'b00001);
      sticky |= (x & ~({27{1'b1}} << amount)) != '0;
      x >>= amount;
    end
    return x | 27'(sticky);
  endfunction

  logic [3:1] sign_q;
  logic [7:0] exponent1_q, exponent2_q;
  logic [8:0] exponent3_q;  // of the carry
  logic [4:0] gap_q, zeros_q;
  logic [23:0] larger_q, smaller_q;
  logic cancels_q;
  logic [27:0] sum_q, normal_q;  // with a carry, and guard, round and sticky bits

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      automatic logic swap = b_i[30:0] > a_i[30:0];
      automatic logic [30:0] larger = swap ? b_i[30:0] : a_i[30:0];
      automatic logic [30:0] smaller = swap ? a_i[30:0] : b_i[30:0];
      automatic logic [7:0] gap = larger[30:23] - smaller[30:23];
      sign_q[1] <= swap ? !b_i[31] : a_i[31];
      cancels_q <= a_i[31] == b_i[31];
      exponent1_q <= larger[30:23];
      gap_q <= gap[7:5] != '0 ? '1 : gap[4:0];
      larger_q <= mantissa_of(larger);
      smaller_q <= mantissa_of(smaller);
    end

    if (enable_i[1]) begin
      sum_q <= 28'(add_or_subtract(32'({larger_q, 3'b0}), 32'(align(smaller_q, gap_q)), cancels_q));
      exponent2_q <= exponent1_q;
      sign_q[2] <= sign_q[1];
    end

    if (enable_i[2]) begin
      {zeros_q, normal_q} <= 33'(normalize({sum_q, 4'b0}) >> 4);
      exponent3_q <= 9'(exponent2_q) + 1'b1;
      sign_q[3] <= sign_q[2];
    end

    if (enable_i[3]) begin
      automatic logic signed [9:0] exponent = 10'(exponent3_q) - 10'(zeros_q);
      automatic logic infinite = exponent >= 255;
      automatic logic up = normal_q[3] && (normal_q[4] || normal_q[2:0] != '0);
      automatic logic [30:0] rounded = {exponent[7:0], normal_q[26:4]} + 31'(up);
      automatic logic zero = !normal_q[27] || exponent <= 0;
      difference_o[31:23] <= zero ? '0 : {sign_q[3], infinite ? 8'hff : rounded[30:23]};
      difference_o[22:0] <= zero || infinite ? '0 : rounded[22:0];
    end
  end

endmodule
