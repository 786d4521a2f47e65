// Scales the derivatives to texels of the base level, as 17-bit magnitudes with one exponent, and
// gives |dx|^2, |dy|^2 and dx . dy. Latency 4; enable_i[n] loads stage n + 1.
module tex_gram
  import tex_stage_pkg::*;
#(
    parameter int unsigned Axes = 3
) (
    input  logic               clk_i,
    input  logic [3:0]         enable_i,
    input  derivatives_t       derivatives_i,
    input  logic [2:0][14:0]   size_mantissa_i,
    input  logic [2:0][3:0]    size_bits_i,
    output logic [35:0]        xx_o,
    output logic [35:0]        yy_o,
    output logic signed [36:0] xy_o,
    output logic signed [8:0]  unit_log2_o  // of the scaled derivatives, in texels
);

  logic [16:0] product_q[Axes][2];
  logic [8:0] exponent_q[Axes][2];
  logic negative_q[Axes][2];
  logic signed [17:0] texels_q[Axes][2];
  logic [8:0] top2_q, top3_q;
  logic signed [35:0] xx_q[Axes], yy_q[Axes], xy_q[Axes];

  always_ff @(posedge clk_i) begin
    if (enable_i[0])
      for (int axis = 0; axis < Axes; axis++)
        for (int step = 0; step < 2; step++) begin
          automatic derivative_t d = derivatives_i[axis][step];
          automatic logic [16:0] product = 17'((31'({1'b1, d.fraction}) * 31'(size_mantissa_i[axis])) >> 14);
          product_q[axis][step] <= d.exponent == '0 ? '0 : product;
          exponent_q[axis][step] <= d.exponent == '0 ? '0 : 9'(d.exponent) + 9'(size_bits_i[axis]);
          negative_q[axis][step] <= d.sign;
        end

    if (enable_i[1]) begin
      automatic logic [8:0] top = '0;
      for (int axis = 0; axis < Axes; axis++) begin
        automatic logic [8:0] dx = exponent_q[axis][0], dy = exponent_q[axis][1];
        automatic logic [8:0] larger = dx > dy ? dx : dy;
        if (larger > top) top = larger;
      end
      for (int axis = 0; axis < Axes; axis++)
        for (int step = 0; step < 2; step++) begin
          automatic logic [17:0] magnitude = 18'(product_q[axis][step]) >> (top - exponent_q[axis][step]);
          texels_q[axis][step] <= negative_q[axis][step] ? -magnitude : magnitude;
        end
      top2_q <= top;
    end

    if (enable_i[2]) begin
      for (int axis = 0; axis < Axes; axis++) begin
        xx_q[axis] <= 36'(texels_q[axis][0]) * 36'(texels_q[axis][0]);
        yy_q[axis] <= 36'(texels_q[axis][1]) * 36'(texels_q[axis][1]);
        xy_q[axis] <= 36'(texels_q[axis][0]) * 36'(texels_q[axis][1]);
      end
      top3_q <= top2_q;
    end

    if (enable_i[3]) begin
      automatic logic [35:0] xx = '0, yy = '0;
      automatic logic signed [36:0] xy = '0;
      for (int axis = 0; axis < Axes; axis++) begin
        xx += xx_q[axis];
        yy += yy_q[axis];
        xy += 37'(xy_q[axis]);
      end
      xx_o <= xx;
      yy_o <= yy;
      xy_o <= xy;
      unit_log2_o <= top3_q - 9'd143;
    end
  end

endmodule
