// One axis of a probe: from each slot's position to its two texel indices and the second's weight.
// Latency 4; enable_i[n] loads stage n + 1.
module tex_wrap
  import tex_pkg::*;
  import tex_stage_pkg::*;
(
    input  logic                  clk_i,
    input  logic [3:0]            enable_i,
    input  axis_t                 axis_i,
    input  logic [3:0]            level_i,
    input  logic                  linear_i,
    input  position_t [3:0]       position_i,
    output size_t                 size_o,
    output logic [3:0][1:0][15:0] texel_o,    // [slot][index], border texels counted
    output logic [1:0][3:0]       outside_o,  // [index][slot]
    output logic [3:0][7:0]       fraction_o
);

  typedef logic signed [17:0] index_t;

  // verilator lint_off UNUSEDSIGNAL
  axis_t axis1_q, axis2_q, axis3_q;  // with the level's size; each stage needs less of it
  // verilator lint_on UNUSEDSIGNAL
  logic [2:1] blends_q;
  size_t scale_q;
  index_t period2_q, period3_q;  // 0 where the axis does not repeat
  logic signed [3:0] offset_q;
  logic signed [33:0] position_q[4];  // Q5.28
  logic signed [31:0] texels_q[4];  // Q17.14
  index_t index_q[4];
  logic [7:0] fraction_q[4];

  // An axis that does not repeat is held to where every mode has settled: two widths away, or
  // sixteen where an offset could cross a tiny level.
  function automatic logic signed [33:0] hold(position_t position, logic tiny);
    logic signed [25:0] high = position[39:14];
    logic signed [25:0] limit = tiny ? 26'sd262144 : 26'sd32768;
    if (is_periodic(axis_i.wrap))
      return {5'b0, position[28] && axis_i.wrap == WrapMirroredRepeat, position[27:0]};
    return {20'(high > limit ? limit : high < -limit ? -limit : high), position[13:0]};
  endfunction

  // The offset less whole periods, so that one step brings any index back.
  function automatic logic [3:0] shorten(logic [3:0] offset, index_t period);
    logic [3:0] magnitude = offset[3] ? -offset : offset;
    if (period inside {[1 : 8]}) magnitude = magnitude % period[3:0];
    return offset[3] ? -magnitude : magnitude;
  endfunction

  // Returns {outside, texel}.
  function automatic logic [16:0] wrap(index_t given);
    index_t size = index_t'(axis3_q.size), index = given, held;
    logic bordered = axis3_q.wrap inside {WrapClampToBorder, WrapClamp};
    index_t reach = index_t'(bordered && axis3_q.border);
    if (index < 0) index = axis3_q.wrap == WrapMirrorClampToEdge ? ~index : index + period3_q;
    else if (index >= period3_q) index -= period3_q;
    if (axis3_q.wrap == WrapMirroredRepeat && index >= size) index = period3_q + ~index;
    held = index < -reach ? -reach : index >= size + reach ? size + reach - 18'sd1 : index;
    return {
      held != index && bordered && (!axis3_q.border || axis3_q.whole),
      16'(held) + 16'(axis3_q.border)
    };
  endfunction

  always_ff @(posedge clk_i) begin
    if (enable_i[0]) begin
      automatic size_t size = axis_i.filtered ? level_size(axis_i.size, level_i) : axis_i.size;
      automatic size_t scale = axis_i.whole ? size_t'(16384) : size;
      for (int slot = 0; slot < 4; slot++) position_q[slot] <= hold(position_i[slot], scale < 16);
      axis1_q <= axis_i;
      axis1_q.size <= size;
      scale_q <= scale;
      blends_q[1] <= axis_i.filtered && linear_i;
    end

    if (enable_i[1]) begin
      automatic index_t period = index_t'(axis1_q.size) << (axis1_q.wrap == WrapMirroredRepeat);
      if (!is_periodic(axis1_q.wrap)) period = '0;
      for (int slot = 0; slot < 4; slot++)
        texels_q[slot] <= 32'((46'(position_q[slot]) * $signed(46'(scale_q))) >>> 14);
      offset_q <= shorten(axis1_q.offset, period);
      period2_q <= period;
      axis2_q <= axis1_q;
      blends_q[2] <= blends_q[1];
    end

    if (enable_i[2]) begin
      automatic logic signed [31:0] limit = 32'({axis2_q.size, 14'b0});
      for (int slot = 0; slot < 4; slot++) begin
        automatic logic signed [31:0] texels = texels_q[slot] + (32'(offset_q) <<< 14);
        if (axis2_q.wrap == WrapClamp) texels = texels < 0 ? 0 : texels >= limit ? limit - 1 : texels;
        // Less half a texel and rounded to 8 fraction bits, or to the nearest layer.
        texels += blends_q[2] ? -8192 + 32 : axis2_q.rounds ? 8192 : 0;
        index_q[slot] <= texels[31:14];
        fraction_q[slot] <= blends_q[2] ? texels[13:6] : '0;
      end
      period3_q <= period2_q;
      axis3_q <= axis2_q;
    end

    if (enable_i[3]) begin
      for (int slot = 0; slot < 4; slot++) begin
        automatic logic [16:0] first = wrap(index_q[slot]), second = wrap(index_q[slot] + 18'sd1);
        texel_o[slot] <= {second[15:0], first[15:0]};
        outside_o[0][slot] <= first[16];
        outside_o[1][slot] <= second[16];
        // Two taps on one texel are one tap.
        fraction_o[slot] <= first == second ? '0 : fraction_q[slot];
      end
      size_o <= axis3_q.size;
    end
  end

endmodule
