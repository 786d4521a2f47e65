// BC6H and BC7, up to the interpolated lanes. Latency 3; never stalls.
//
// A lane works out 64a + w(b - a) as 32(a + b) + (w - 32)(b - a), with one addition for each digit
// of the weight. Interpolation is linear, so a BC6H channel is the sum of its two bytes' lanes, of
// which only the low one rounds.
module tex_decode_bptc
  import tex_decode_pkg::*;
  import tex_bptc_pkg::*;
#(
    parameter bit Bc6h = 1'b1,
    parameter bit Bc7  = 1'b1
) (
    input  logic                              clk_i,
    input  logic                              valid_i,
    input  logic                              is_bc7_i,
    input  logic                              is_signed_i,  // BC6H
    input  logic                              half_i,       // BC6H
    input  logic [          127:0]            block_i,
    output sum_t [BlockTexels-1:0][Lanes-1:0] sums_o
);

  // Stage 1: the endpoints as they are stored.
  bc6h_ends_t bc6h_q1;
  rgba_t [2*MaxSubsets-1:0] bc7_q1;
  logic [2:1] valid_q;
  logic is_bc7, is_bc7_q1, is_signed_q1, half_q1;

  assign is_bc7 = !Bc6h || Bc7 && is_bc7_i;

  always_ff @(posedge clk_i) begin
    valid_q <= {valid_q[1], valid_i};
    if (valid_i) {is_bc7_q1, is_signed_q1, half_q1} <= {is_bc7, is_signed_i, half_i};
  end

  if (Bc6h) begin : g_bc6h
    tex_decode_bc6h u_bc6h (
        .clk_i,
        .valid_i (valid_i && !is_bc7),
        .half_i,
        .header_i(block_i[76:0]),
        .ends_o  (bc6h_q1)
    );
  end else begin : g_no_bc6h
    assign bc6h_q1 = '0;
  end

  if (Bc7) begin : g_bc7
    tex_decode_bc7 u_bc7 (
        .clk_i,
        .valid_i(valid_i && is_bc7),
        .block_i,
        .ends_o (bc7_q1)
    );
  end else begin : g_no_bc7
    assign bc7_q1 = '0;
  end

  // Stage 2: each lane's line in each subset, and each texel's place on it.
  typedef struct packed {
    logic [8:0] sum;         // a + b, plus 1 where the lane rounds
    logic [8:0] difference;  // b - a, two's complement
  } line_t;

  // The values that bc6h_finish turns into 1.0, for the alpha of the second half.
  localparam logic [15:0] UnsignedOne = 16'd31711, SignedOne = 16'd32768 + 16'd15856;

  function automatic rgba_t endpoint(int number);
    logic [1:0][15:0] result;
    if (is_bc7_q1 || number >= 4) return bc7_q1[number];
    for (int c = 0; c < 2; c++) begin
      result[c] = bc6h_unquantize(bc6h_q1.ends[number%4][c], bc6h_q1.half_step, is_signed_q1);
    end
    if (half_q1) result[1] = is_signed_q1 ? SignedOne : UnsignedOne;
    return result;
  endfunction

  function automatic line_t [Lanes-1:0] lines(rgba_t a, rgba_t b);
    line_t [Lanes-1:0] result;
    for (int lane = 0; lane < Lanes; lane++) begin
      logic rounds = is_bc7_q1 || lane % 2 == 0;
      result[lane].sum = 9'((10'({a[lane], 1'b1}) + 10'({b[lane], rounds})) >> 1);
      result[lane].difference = 9'(b[lane]) - 9'(a[lane]);
    end
    return result;
  endfunction

  line_t [Lanes-1:0] lines_q2[MaxSubsets];
  logic [BlockTexels-1:0][1:0] subsets_q2;
  weight_t [BlockTexels-1:0][Lanes-1:0] weights_q2;

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      for (int s = 0; s < MaxSubsets; s++) begin
        lines_q2[s] <= lines(endpoint(2 * s), endpoint(2 * s + 1));
      end
    end
  end

  tex_decode_weights u_weights (
      .clk_i,
      .valid_i,
      .is_bc7_i (is_bc7),
      .block_i,
      .subsets_o(subsets_q2),
      .weights_o(weights_q2)
  );

  // Stage 3: the interpolators.

  // total + digit * difference, for a digit in [-2, 2]. It is written as a subtraction whose borrow
  // completes the negation, so that each bit takes one LUT beside the carry chain.
  function automatic sum_t add_digit(sum_t total, sum_t difference, logic zero, logic two,
                                     logic positive);
    sum_t multiple = zero ? '0 : two ? difference << 1 : difference;
    return sum_t'(({total, 1'b0} - ({multiple, 1'b0} ^ {15{positive}})) >> 1);
  endfunction

  function automatic sum_t interpolate(line_t line, weight_t weight);
    sum_t difference = sum_t'(signed'(line.difference));
    sum_t total = add_digit({line.sum, 5'd0}, difference, weight[1:0] == 2, !weight[0], weight[1]);
    total[13:2] = 12'(add_digit(total >> 2, difference, weight[3:2] == 2, !weight[2], weight[3]));
    total[13:4] = 10'(add_digit(total >> 4, difference, weight[5:4] == 0, !weight[4], !weight[6]));
    return total;
  endfunction

  function automatic sum_t [Lanes-1:0] texel(logic [1:0] subset, weight_t [Lanes-1:0] weights);
    line_t [Lanes-1:0] chosen = subset[1] ? lines_q2[2] : subset[0] ? lines_q2[1] : lines_q2[0];
    sum_t [Lanes-1:0] result;
    for (int lane = 0; lane < Lanes; lane++) begin
      result[lane] = interpolate(chosen[lane], weights[lane]);
    end
    return result;
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) begin
      for (int k = 0; k < BlockTexels; k++) sums_o[k] <= texel(subsets_q2[k], weights_q2[k]);
    end
  end

endmodule
