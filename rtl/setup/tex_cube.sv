// From directions to cube faces: each lane's place on its own face, and the derivatives on lane 0's.
// Its stages are numbered as those of tex_coords, and valid_i[n] says that stage n holds a cube's
// quad. Never stalls.
module tex_cube
  import tex_pkg::*;
  import tex_stage_pkg::*;
(
    input  logic                   clk_i,
    input  logic                   rst_i,
    input  logic [9:1]             valid_i,
    input  float_t [2:0][3:0]      direction_i,    // stage 1: [axis][lane]
    input  logic [3:0][2:0]        face_i,         // stage 1
    input  logic                   gradients_i,    // stage 1: the changes were given, not measured
    input  float_t [2:0][1:0]      change_i,       // stage 5: [axis][dx, dy]
    output logic [1:0][3:0][28:0]  position_o,     // stage 9: [s, t][lane], 0 to 1 in Q1.28
    output derivative_t [1:0][1:0] derivatives_o   // stage 10
);

  typedef struct packed {float_t ma, tc, sc;} turned_t;

  // ma is positive towards the face.
  function automatic turned_t turn(logic [2:0] face, float_t x, float_t y, float_t z);
    localparam float_t Minus = 32'h80000000;
    case (face)
      3'd0: return {x, y ^ Minus, z ^ Minus};
      3'd1: return {x ^ Minus, y ^ Minus, z};
      3'd2: return {y, z, x};
      3'd3: return {y ^ Minus, z ^ Minus, x};
      3'd4: return {z, y ^ Minus, x};
      default: return {z ^ Minus, y ^ Minus, x ^ Minus};
    endcase
  endfunction

  // Positions: sc / |ma| and tc / |ma|.

  logic signed [28:0] quotient_q[2][4];  // stage 7, Q1.27

  for (genvar lane = 0; lane < 4; lane++) begin : g_lane
    typedef struct packed {
      logic negative;
      logic [7:0] shift;
      logic [23:0] mantissa;
    } dividend_t;

    // verilator lint_off UNUSEDSIGNAL
    turned_t turned;  // the sign of ma is known
    // verilator lint_on UNUSEDSIGNAL
    logic [26:0] reciprocal;

    assign turned = turn(face_i[lane], direction_i[0][lane], direction_i[1][lane], direction_i[2][lane]);

    tex_reciprocal divisor (
        .clk_i,
        .enable_i(valid_i[4:1]),
        .fraction_i(turned.ma[22:0]),
        .reciprocal_o(reciprocal)
    );

    for (genvar axis = 0; axis < 2; axis++) begin : g_axis
      dividend_t dividend2_q, dividend3_q, dividend4_q, dividend5_q;
      logic [27:0] product_q;
      logic [7:0] shift_q;
      logic negative_q;
      logic [28:0] position8_q;

      always_ff @(posedge clk_i) begin
        if (valid_i[1]) begin
          automatic float_t along = axis == 0 ? turned.sc : turned.tc;
          dividend2_q <= {along[31], turned.ma[30:23] - along[30:23], mantissa_of(along[30:0])};
        end
        if (valid_i[2]) dividend3_q <= dividend2_q;
        if (valid_i[3]) dividend4_q <= dividend3_q;
        if (valid_i[4]) dividend5_q <= dividend4_q;
        if (valid_i[5]) begin
          product_q <= 28'((51'(dividend5_q.mantissa) * 51'(reciprocal)) >> 23);
          shift_q <= dividend5_q.shift;
          negative_q <= dividend5_q.negative;
        end
        if (valid_i[6]) begin
          automatic logic [28:0] magnitude = 29'(product_q) >> shift_q;
          if (magnitude[27]) magnitude = 29'(1 << 27);
          quotient_q[axis][lane] <= negative_q ? -magnitude : magnitude;
        end
        if (valid_i[7]) position8_q <= quotient_q[axis][lane] + 29'(1 << 27);
        if (valid_i[8]) position_o[axis][lane] <= position8_q;
      end
    end
  end

  // Derivatives: (dsc - q dma) / 2|ma|. With lane 0's ma that is the derivative; with the ma of the
  // lane that the step ends at, it is the exact difference, even where that lane is on another face.

  typedef struct packed {
    logic [2:0] face;
    logic [1:0][30:0] ma;
  } steps_t;

  steps_t steps1, steps5;

  always_comb begin
    steps1.face = face_i[0];
    for (int step = 0; step < 2; step++)
      steps1.ma[step] = 31'(direction_i[face_i[0][2:1]][gradients_i ? 0 : step+1]);
  end

  tex_bypass #(.T(steps_t), .Depth(5)) steps_bypass (
      .clk_i, .rst_i, .put_i(valid_i[1]), .data_i(steps1), .take_i(valid_i[5]), .data_o(steps5)
  );

  function automatic value_t align(float_t f, logic [7:0] top);
    return with_sign(f[31], mantissa_of(f[30:0]) >> (top - f[30:23]));
  endfunction

  for (genvar step = 0; step < 2; step++) begin : g_step
    turned_t change_q;
    value_t along_q[2], major_q;
    logic [7:0] top_q, ma_exponent_q;
    logic signed [9:0] exponent7_q, exponent8_q;
    // verilator lint_off UNUSEDSIGNAL
    logic [26:0] reciprocal;  // 16 bits are enough here
    // verilator lint_on UNUSEDSIGNAL

    tex_reciprocal divisor (
        .clk_i,
        .enable_i(valid_i[8:5]),
        .fraction_i(steps5.ma[step][22:0]),
        .reciprocal_o(reciprocal)
    );

    always_ff @(posedge clk_i) begin
      if (valid_i[5]) begin
        automatic logic [7:0] top = change_i[0][step][30:23];
        for (int axis = 1; axis < 3; axis++)
          if (change_i[axis][step][30:23] > top) top = change_i[axis][step][30:23];
        change_q <= turn(steps5.face, change_i[0][step], change_i[1][step], change_i[2][step]);
        top_q <= top;
        ma_exponent_q <= steps5.ma[step][30:23];
      end
      if (valid_i[6]) begin
        along_q[0] <= align(change_q.sc, top_q);
        along_q[1] <= align(change_q.tc, top_q);
        major_q <= align(change_q.ma, top_q);
        exponent7_q <= 10'(top_q) - 10'(ma_exponent_q) + 10'd101;
      end
      if (valid_i[7]) exponent8_q <= exponent7_q;
    end

    for (genvar axis = 0; axis < 2; axis++) begin : g_axis
      logic signed [25:0] numerator_q;
      logic [15:0] mantissa_q;
      logic signed [9:0] exponent_q;
      logic negative_q;

      always_ff @(posedge clk_i) begin
        if (valid_i[7]) begin
          automatic value_t quotient = value_t'(quotient_q[axis][0] >>> 4);
          numerator_q <= 26'(along_q[axis]) - 26'((50'(quotient) * 50'(major_q)) >>> 23);
        end
        if (valid_i[8]) begin
          automatic logic [24:0] magnitude = 25'(numerator_q < 0 ? -numerator_q : numerator_q);
          automatic logic [5:0] length = bit_length(32'(magnitude));
          mantissa_q <= 16'({magnitude, 16'b0} >> length);
          exponent_q <= exponent8_q + 10'(length);
          negative_q <= numerator_q < 0;
        end
        if (valid_i[9]) begin
          automatic logic [16:0] product = 17'((32'(mantissa_q) * 32'(reciprocal[26:11])) >> 15);
          automatic logic signed [9:0] exponent = exponent_q + 10'(product[16]);
          automatic logic [14:0] fraction = product[16] ? product[15:1] : product[14:0];
          if (!mantissa_q[15] || exponent <= 0) derivatives_o[axis][step] <= '0;
          else derivatives_o[axis][step] <= {negative_q, exponent > 255 ? 8'hff : exponent[7:0], fraction};
        end
      end
    end
  end

endmodule
