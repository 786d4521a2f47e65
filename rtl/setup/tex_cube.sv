// From directions to cube faces: each lane's place on its own face, and the derivatives on lane
// 0's. Its stages are numbered as those of tex_coords, and valid_i[n] says that stage n holds a
// cube's quad. The results are stage 14. Never stalls.
module tex_cube
  import tex_pkg::*;
  import tex_stage_pkg::*;
(
    input  logic                   clk_i,
    input  logic                   rst_i,
    input  logic [13:1]            valid_i,
    input  float_t [2:0][3:0]      direction_i,  // stage 1: [axis][lane]
    input  logic                   gradients_i,  // stage 1: the changes were given, not measured
    input  float_t [2:0][1:0]      change_i,     // stage 5: [axis][dx, dy]
    output logic [3:0][2:0]        face_o,
    output logic [1:0][3:0][28:0]  position_o,   // [s, t][lane], 0 to 1 in Q1.28
    output derivative_t [1:0][1:0] derivatives_o
);

  typedef struct packed {float_t ma, tc, sc;} turned_t;

  // Ties go to Z, then Y.
  function automatic logic [2:0] face_of(float_t x, float_t y, float_t z);
    if (z[30:0] >= x[30:0] && z[30:0] >= y[30:0]) return {2'd2, z[31]};
    return y[30:0] >= x[30:0] ? {2'd1, y[31]} : {2'd0, x[31]};
  endfunction

  // ma is positive towards the face.
  function automatic turned_t turn(logic [2:0] face, float_t x, float_t y, float_t z);
    localparam float_t Minus = 32'h80000000;
    float_t back = {face[0], 31'b0};
    if (face[2]) return {z ^ back, y ^ Minus, x ^ back};
    return face[1] ? {y ^ back, z ^ back, x} : {x ^ back, y ^ Minus, z ^ back ^ Minus};
  endfunction

  // Positions: sc / |ma| and tc / |ma|.

  logic [3:0][2:0] face, face2_q;

  always_ff @(posedge clk_i) if (valid_i[1]) face2_q <= face;

  tex_delay #(.T(logic [3:0][2:0]), .Latency(12)) face_delay (
      .clk_i, .enable_i(valid_i[13:2]), .data_i(face2_q), .data_o(face_o)
  );

  for (genvar lane = 0; lane < 4; lane++) begin : g_lane
    typedef struct packed {
      logic negative;
      logic [7:0] shift;
    } scale_t;

    // verilator lint_off UNUSEDSIGNAL
    turned_t turned_q;  // the sign of ma is known
    // verilator lint_on UNUSEDSIGNAL
    logic [26:0] reciprocal;

    assign face[lane] = face_of(direction_i[0][lane], direction_i[1][lane], direction_i[2][lane]);

    always_ff @(posedge clk_i)
      if (valid_i[1])
        turned_q <=
            turn(face[lane], direction_i[0][lane], direction_i[1][lane], direction_i[2][lane]);

    tex_reciprocal divisor (
        .clk_i, .enable_i(valid_i[5:2]), .fraction_i(turned_q.ma[22:0]), .reciprocal_o(reciprocal)
    );

    for (genvar axis = 0; axis < 2; axis++) begin : g_axis
      float_t along;
      logic [23:0] mantissa6;
      scale_t scale8;
      // verilator lint_off UNUSEDSIGNAL
      logic signed [50:0] product;  // rounded down to Q1.27
      // verilator lint_on UNUSEDSIGNAL
      logic signed [28:0] quotient_q;  // stage 9, Q1.27

      assign along = axis == 0 ? turned_q.sc : turned_q.tc;

      tex_delay #(.T(logic [23:0]), .Latency(4)) mantissa_delay (
          .clk_i, .enable_i(valid_i[5:2]), .data_i(mantissa_of(along[30:0])), .data_o(mantissa6)
      );
      tex_delay #(.T(scale_t), .Latency(6)) scale_delay (
          .clk_i,
          .enable_i(valid_i[7:2]),
          .data_i({along[31], turned_q.ma[30:23] - along[30:23]}),
          .data_o(scale8)
      );
      tex_multiply #(.WideBits(28), .NarrowBits(25), .Bits(51)) divide (
          .clk_i,
          .enable_i(valid_i[7:6]),
          .wide_i(28'(reciprocal)),
          .narrow_i(25'(mantissa6)),
          .addend_i('0),
          .result_o(product)
      );

      always_ff @(posedge clk_i)
        if (valid_i[8]) begin
          // With no shift the product can be a little over one.
          automatic logic [28:0] magnitude = 29'(product[50:23]) >> scale8.shift;
          if (product[50] && scale8.shift == '0) magnitude = 29'(1 << 27);
          quotient_q <= 29'(negate_if(scale8.negative, 32'(magnitude)));
        end

      tex_delay #(.T(logic [28:0]), .Latency(5)) position_delay (
          .clk_i,
          .enable_i(valid_i[13:9]),
          .data_i(quotient_q + 29'(1 << 27)),
          .data_o(position_o[axis][lane])
      );
    end
  end

  // Derivatives: (dsc - q dma) / 2|ma|. With lane 0's ma that is the derivative; with the ma of the
  // lane that the step ends at, it is the exact difference, even if that lane is on another face.

  logic [1:0][30:0] ma2_q, ma7;
  logic [2:0] face5;

  always_ff @(posedge clk_i)
    if (valid_i[1])
      for (int step = 0; step < 2; step++) begin
        automatic logic [2:0][30:0] at_end;
        for (int axis = 0; axis < 3; axis++)
          at_end[axis] = 31'(gradients_i ? direction_i[axis][0] : direction_i[axis][step+1]);
        ma2_q[step] <= face[0][2] ? at_end[2] : face[0][1] ? at_end[1] : at_end[0];
      end

  tex_bypass #(.T(logic [1:0][30:0]), .Depth(6)) ma_bypass (
      .clk_i, .rst_i, .put_i(valid_i[2]), .data_i(ma2_q), .take_i(valid_i[7]), .data_o(ma7)
  );
  tex_delay #(.T(logic [2:0]), .Latency(3)) first_face_delay (
      .clk_i, .enable_i(valid_i[4:2]), .data_i(face2_q[0]), .data_o(face5)
  );

  function automatic value_t align(float_t f, logic [7:0] top);
    return with_sign(f[31], mantissa_of(f[30:0]) >> (top - f[30:23]));
  endfunction

  for (genvar step = 0; step < 2; step++) begin : g_step
    turned_t change6_q, change7_q;
    logic [7:0] top_q;
    value_t along_q[2], major8_q, major9_q;
    logic [22:0] fraction_q;
    logic signed [9:0] exponent12;
    // verilator lint_off UNUSEDSIGNAL
    logic [26:0] reciprocal;  // stage 12; 16 bits are enough here
    // verilator lint_on UNUSEDSIGNAL
    logic [15:0] reciprocal13_q;

    always_ff @(posedge clk_i) begin
      if (valid_i[5])
        change6_q <= turn(face5, change_i[0][step], change_i[1][step], change_i[2][step]);
      if (valid_i[6]) begin
        automatic logic [7:0] sc = change6_q.sc[30:23], tc = change6_q.tc[30:23];
        automatic logic [7:0] top = sc > tc ? sc : tc;
        top_q <= top > change6_q.ma[30:23] ? top : change6_q.ma[30:23];
        change7_q <= change6_q;
      end
      if (valid_i[7]) begin
        along_q[0] <= align(change7_q.sc, top_q);
        along_q[1] <= align(change7_q.tc, top_q);
        major8_q <= align(change7_q.ma, top_q);
        fraction_q <= ma7[step][22:0];
      end
      if (valid_i[8]) major9_q <= major8_q;
      if (valid_i[12]) reciprocal13_q <= reciprocal[26:11];
    end

    tex_reciprocal divisor (
        .clk_i, .enable_i(valid_i[11:8]), .fraction_i(fraction_q), .reciprocal_o(reciprocal)
    );
    tex_delay #(.T(logic signed [9:0]), .Latency(5)) exponent_delay (
        .clk_i,
        .enable_i(valid_i[11:7]),
        .data_i(10'(top_q) - 10'(ma7[step][30:23]) + 10'd126),
        .data_o(exponent12)
    );

    for (genvar axis = 0; axis < 2; axis++) begin : g_axis
      value_t along11;
      // verilator lint_off UNUSEDSIGNAL
      logic signed [48:0] product;  // rounded down to the scale of the change
      // verilator lint_on UNUSEDSIGNAL
      logic [24:0] magnitude_q;
      logic [15:0] mantissa_q;
      logic [4:0] zeros_q;
      logic signed [9:0] exponent13_q, exponent14_q;
      logic [16:0] scaled_q;
      logic [14:12] negative_q;
      logic zero_q;

      tex_delay #(.T(value_t), .Latency(3)) along_delay (
          .clk_i, .enable_i(valid_i[10:8]), .data_i(along_q[axis]), .data_o(along11)
      );
      tex_multiply #(.WideBits(25), .NarrowBits(25), .Bits(49)) carried (
          .clk_i,
          .enable_i(valid_i[10:9]),
          .wide_i(g_lane[0].g_axis[axis].quotient_q[28:4]),
          .narrow_i(major9_q),
          .addend_i('0),
          .result_o(product)
      );

      always_ff @(posedge clk_i) begin
        if (valid_i[11]) begin
          automatic logic signed [25:0] numerator = 26'(along11) - product[48:23];
          magnitude_q <= 25'(negate_if(numerator < 0, 32'(numerator)));
          negative_q[12] <= numerator < 0;
        end
        if (valid_i[12]) begin
          mantissa_q <= 16'(normalized({magnitude_q, 7'b0}) >> 16);
          zeros_q <= leading_zeros({magnitude_q, 7'b0});
          exponent13_q <= exponent12;
          negative_q[13] <= negative_q[12];
        end
        if (valid_i[13]) begin
          scaled_q <= 17'((32'(mantissa_q) * 32'(reciprocal13_q)) >> 15);
          exponent14_q <= exponent13_q - 10'(zeros_q);
          zero_q <= !mantissa_q[15];
          negative_q[14] <= negative_q[13];
        end
      end

      always_comb begin
        automatic logic signed [9:0] exponent = exponent14_q + 10'(scaled_q[16]);
        derivatives_o[axis][step] = '{
            sign: negative_q[14],
            exponent: exponent > 255 ? 8'hff : exponent[7:0],
            fraction: scaled_q[16] ? scaled_q[15:1] : scaled_q[14:0]
        };
        if (zero_q || exponent <= 0) derivatives_o[axis][step] = '0;
      end
    end
  end

endmodule
