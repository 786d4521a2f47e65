// The lod stage: from derivatives to a plan of the probes that a quad takes. A quad's state comes
// from tex_state well before its derivatives do. Latency LodLatency. Never stalls.
module tex_lod
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_tables_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic         clk_i,
    input  logic         rst_i,
    input  logic         state_valid_i,
    input  lod_scale_t   scale_i,
    input  lod_control_t control_i,
    input  logic         valid_i,
    input  derivatives_t derivatives_i,
    input  logic         spans_faces_i,
    output logic         valid_o,
    output plan_t        plan_o
);

  localparam int unsigned Last = LodLatency;

  typedef logic signed [19:0] log_t;  // Q8.11

  // Bit n: stage n holds a quad, and an anisotropic one.
  logic [Last:1] valid_q, ellipse_q;
  lod_scale_t scale;
  lod_control_t control14;
  logic anisotropic;

  assign anisotropic = Features.anisotropy && valid_i && scale.anisotropic && !spans_faces_i;
  assign valid_o = valid_q[Last];

  tex_valids #(.Latency(Last)) valids (.clk_i, .rst_i, .valid_i, .valid_o(valid_q));
  tex_valids #(.Latency(Last)) ellipses (.clk_i, .rst_i, .valid_i(anisotropic), .valid_o(ellipse_q));

  tex_bypass #(.T(lod_scale_t), .Depth(CoordsLatency)) scale_bypass (
      .clk_i, .rst_i, .put_i(state_valid_i), .data_i(scale_i), .take_i(valid_i), .data_o(scale)
  );
  tex_bypass #(.T(lod_control_t), .Depth(CoordsLatency + 14)) control_bypass (
      .clk_i, .rst_i, .put_i(state_valid_i), .data_i(control_i), .take_i(valid_q[14]), .data_o(control14)
  );

  // Stages 1 to 13: the footprint's squared axes.

  typedef struct packed {
    logic dx_shorter;
    logic signed [8:0] unit_log2;
    logic [35:0] longer_squared;
  } isotropic_t;

  logic [35:0] xx, yy;
  logic signed [36:0] xy;
  logic signed [8:0] unit_log2;
  isotropic_t isotropic5_q, isotropic13;
  logic [36:0] major_squared, minor_squared;
  logic [16:0] angle;

  tex_gram #(.Axes(Features.volume ? 3 : 2)) gram (
      .clk_i,
      .enable_i({valid_q[3:1], valid_i}),
      .derivatives_i,
      .size_mantissa_i(scale.size_mantissa),
      .size_bits_i(scale.size_bits),
      .xx_o(xx),
      .yy_o(yy),
      .xy_o(xy),
      .unit_log2_o(unit_log2)
  );

  always_ff @(posedge clk_i) if (valid_q[4]) isotropic5_q <= {xx <= yy, unit_log2, xx <= yy ? yy : xx};

  tex_bypass #(.T(isotropic_t), .Depth(9)) isotropic_bypass (
      .clk_i, .rst_i, .put_i(valid_q[5]), .data_i(isotropic5_q), .take_i(valid_q[13]), .data_o(isotropic13)
  );

  tex_ellipse ellipse (
      .clk_i,
      .enable_i(ellipse_q[12:4]),
      .xx_i(xx),
      .yy_i(yy),
      .xy_i(xy),
      .angle_o(angle),
      .major_squared_o(major_squared),
      .minor_squared_o(minor_squared)
  );

  // Stages 14 to 17: the LOD and the points.

  // log2(sqrt(x)).
  function automatic log_t log2_root(logic [36:0] given);
    logic [36:0] squared = given | 37'd1;
    logic [5:0] length = squared[36:32] != '0 ? bit_length(32'(squared[36:32])) + 6'd32
                                               : bit_length(squared[31:0]);
    logic [8:0] below_top = 9'({squared, 10'b0} >> length);
    logic [8:0] entry = 9'(below_top[8:1]) + 9'(below_top[0]);
    return log_t'({6'(length - 1'b1), 10'b0}) + log_t'(Log2Table[entry]);
  endfunction

  log_t major_q, minor_q, size_log2_q;
  logic [13:0] ratio_log2_q;
  logic [18:14] dx_shorter_q;
  // verilator lint_off UNUSEDSIGNAL
  lod_control_t control15_q, control16_q, control17_q;  // each stage needs less of it
  // verilator lint_on UNUSEDSIGNAL
  logic [4:0] points16_q, points17_q;
  lod_t biased_q, lod_q;

  always_ff @(posedge clk_i) begin
    dx_shorter_q <= {dx_shorter_q[17:14], isotropic13.dx_shorter};

    if (valid_q[13]) begin
      automatic log_t unit = {isotropic13.unit_log2, 11'b0};
      major_q <= log2_root(ellipse_q[13] ? major_squared : 37'(isotropic13.longer_squared)) + unit;
      if (ellipse_q[13]) minor_q <= log2_root(minor_squared) + unit;
    end

    if (valid_q[14]) begin
      automatic log_t ratio = minor_q < 0 ? major_q : major_q - minor_q;
      automatic log_t most = log_t'(control14.max_anisotropy_log2);
      if (!ellipse_q[14] || ratio < 0) ratio = '0;
      else if (ratio > most) ratio = most;
      ratio_log2_q <= 14'(ratio);
      size_log2_q <= major_q - ratio;
      control15_q <= control14;
    end

    if (valid_q[15]) begin
      automatic logic [4:0] points = 5'd1;
      automatic log_t lod = (size_log2_q + log_t'(4)) >>> 3;
      automatic logic signed [17:0] biased;
      if (ellipse_q[15])
        for (int n = 0; n < 15; n++) if (ratio_log2_q > RatioThresholds[n]) points = 5'(n + 2);
      if (control15_q.is_explicit) lod = log_t'(control15_q.given);
      if (lod > 8192) lod = 8192;
      else if (lod < -8192) lod = -8192;
      biased = 18'(lod) + (control15_q.is_explicit ? 18'sd0 : 18'(control15_q.given)) +
          18'(control15_q.bias);
      biased_q <= biased > 32767 ? 16'sh7fff : biased < -32768 ? 16'sh8000 : lod_t'(biased);
      points16_q <= points;
      control16_q <= control15_q;
    end

    if (valid_q[16]) begin
      automatic lod_t raised = biased_q < control16_q.min_lod ? control16_q.min_lod : biased_q;
      case (control16_q.op)
        OpFetch: lod_q <= {control16_q.given[15:8], 8'b0};
        OpGather: lod_q <= '0;
        default: lod_q <= raised > control16_q.max_lod ? control16_q.max_lod : raised;
      endcase
      points17_q <= points16_q;
      control17_q <= control16_q;
    end
  end

  // Stages 18 and 19: levels, steps and parts.

  lod_t lod18_q;
  logic [11:0] level_q;  // Q4.8
  logic [4:0] points18_q;
  logic [3:0] lanes_q;
  logic [2:0] periodic_q;
  logic [1:0] halves_q;
  logic linear_q, volume_q;
  logic [$bits(plan_t)-$bits(plan_o.half_step)-1:0] probes_q;
  derivatives_t derivatives16;
  position_t [2:0] half_step;

  always_ff @(posedge clk_i) begin
    if (valid_q[17]) begin
      automatic logic fetch = control17_q.op == OpFetch;
      automatic logic [15:0] most = {4'b0, control17_q.levels, 8'b0};
      automatic logic [15:0] lod = lod_q < 0 || (!fetch && control17_q.mip == MipNone) ? '0 : lod_q;
      automatic logic no_level = fetch && (lod_q < 0 || lod > most);
      // With nothing to read, one empty probe still carries the quad to its response.
      automatic logic empty = no_level || control17_q.lanes == '0;
      automatic logic linear = lod_q > 0 ? control17_q.min_linear : control17_q.mag_linear;
      if (control17_q.mip == MipNearest) lod = (lod + 16'd127) & 16'hff00;
      if (no_level) lod = '0;
      else if (lod > most) lod = most;
      level_q <= {control17_q.base_level + lod[11:8], empty ? 8'b0 : lod[7:0]};
      points18_q <= empty ? 5'd1 : points17_q;
      lanes_q <= empty ? '0 : control17_q.lanes;
      linear_q <= !empty && !fetch && (control17_q.op == OpGather || linear);
      lod18_q <= lod_q;
      periodic_q <= control17_q.periodic;
      halves_q <= control17_q.halves;
      volume_q <= control17_q.volume;
    end

    if (valid_q[18]) begin
      automatic logic [3:0] first_pair = dx_shorter_q[18] ? 4'b0011 : 4'b0101;
      automatic logic [StepLastPoint:0] steps;
      automatic logic [3:0] parts = {volume_q && linear_q ? halves_q : 2'b0, halves_q};
      for (int group = 0; group < 4; group++)
        steps[4*group+:4] = 3'(group) < points18_q[4:2] ? lanes_q : '0;
      steps[StepPairs+:2] = points18_q[1] ? {|(lanes_q & ~first_pair), |(lanes_q & first_pair)} : '0;
      steps[StepLastPoint] = points18_q[0];
      probes_q <= {steps, parts, lod18_q, level_q, points18_q, lanes_q, linear_q, dx_shorter_q[18]};
    end
  end

  tex_bypass #(.T(derivatives_t), .Depth(17)) derivatives_bypass (
      .clk_i, .rst_i, .put_i(anisotropic), .data_i(derivatives_i), .take_i(ellipse_q[16]), .data_o(derivatives16)
  );

  tex_half_step step (
      .clk_i,
      .enable_i(ellipse_q[18:12]),
      .angle_i(angle),
      .points_i(points16_q),
      .derivatives_i(derivatives16),
      .periodic_i(periodic_q),
      .half_step_o(half_step)
  );

  assign plan_o = {probes_q, ellipse_q[Last] ? half_step : '0};

endmodule
