// The coords stage: binary32 coordinates to fixed-point positions, and their derivatives.
// Latency CoordsLatency, most of which only a cube needs. Never stalls.
module tex_coords
  import tex_pkg::*;
  import tex_stage_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic         clk_i,
    input  logic         rst_i,
    input  logic         valid_i,
    // verilator lint_off UNUSEDSIGNAL
    input  quad_t        quad_i,  // the operation is for tex_state,
    input  axis_t [2:0]  axes_i,  // which gives these two cycles later; sizes are for tex_wrap
    // verilator lint_on UNUSEDSIGNAL
    input  target_e      target_i,
    output logic         valid_o,
    output coords_t      coords_o,
    output derivatives_t derivatives_o,
    output logic         spans_faces_o
);

  localparam int unsigned Last = CoordsLatency;
  localparam int unsigned PositionAxes = has_slices(Features) ? 3 : 2;
  localparam int unsigned ChangeAxes = Features.volume || Features.cube ? 3 : 2;

  // Bit n: stage n holds a quad; one with a t axis, with an r axis, with three changes, on a cube.
  logic [Last:1] valid_q;
  logic [Last-1:1] tall_q, sliced_q, deep_q, cube_q;
  logic tall, sliced, deep, cube, volume;

  assign tall = valid_i && !(target_i inside {Target1d, Target1dArray});
  assign volume = Features.volume && valid_i && target_i == Target3d;
  assign sliced = volume || (Features.array && valid_i && target_i >= Target2dArray);
  assign cube = Features.cube && valid_i && is_cube(target_i);
  assign deep = cube || volume;
  assign valid_o = valid_q[Last];

  tex_valids #(.Latency(Last)) valids (.clk_i, .rst_i, .valid_i, .valid_o(valid_q));
  tex_valids #(.Latency(Last - 1)) talls (.clk_i, .rst_i, .valid_i(tall), .valid_o(tall_q));
  tex_valids #(.Latency(Last - 1)) slices (.clk_i, .rst_i, .valid_i(sliced), .valid_o(sliced_q));
  tex_valids #(.Latency(Last - 1)) deeps (.clk_i, .rst_i, .valid_i(deep), .valid_o(deep_q));
  tex_valids #(.Latency(Last - 1)) cubes (.clk_i, .rst_i, .valid_i(cube), .valid_o(cube_q));

  // Stage 1.

  float_t [2:0][3:0] floats_q;
  float_t [3:0] third_q;  // the layer is the last coordinate, and goes to the r axis
  // verilator lint_off UNUSEDSIGNAL
  float_t [2:0][1:0] given_q;  // without volumes and cubes there is no third gradient
  // verilator lint_on UNUSEDSIGNAL
  logic gradients_q;

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      automatic logic [1:0] last = target_i == TargetCubeArray ? 2'd3 : tall ? 2'd2 : 2'd1;
      for (int lane = 0; lane < 4; lane++) begin
        for (int axis = 0; axis < 3; axis++)
          if (axis < 2 || deep) floats_q[axis][lane] <= sanitize(quad_i.coords[axis][lane]);
        if (sliced) third_q[lane] <= sanitize(quad_i.coords[last][lane]);
      end
      gradients_q <= Features.gradients && quad_i.lod_source == LodGradients;
      if (quad_i.lod_source == LodGradients)
        for (int axis = 0; axis < 3; axis++)
          given_q[axis] <= {sanitize(quad_i.dy[axis]), sanitize(quad_i.dx[axis])};
    end
  end

  // Stages 2 to 5: positions. One that does not repeat stays within 1024 widths.

  for (genvar axis = 0; axis < PositionAxes; axis++) begin : g_position
    position_t [3:0] early, late;
    logic whole;

    assign whole = (Features.fetch || (Features.array && axis == 2)) && axes_i[axis].whole;

    for (genvar lane = 0; lane < 4; lane++) begin : g_lane
      float_t f_q;

      always_ff @(posedge clk_i)
        if (valid_q[1]) f_q <= axis == 2 ? third_q[lane] : floats_q[axis][lane];

      tex_to_position convert (
          .clk_i,
          .enable_i(axis == 2 ? sliced_q[4:2] : valid_q[4:2]),
          .mantissa_i(value_t'(mantissa_of(f_q[30:0]))),
          .negative_i(f_q[31]),
          .shift_i(hold_shift(
              10'(f_q[30:23]) - (whole ? 10'd136 : 10'd122), is_periodic(axes_i[axis].wrap), 14
          )),
          .position_o(early[lane])
      );
    end

    tex_bypass #(.T(position_t [3:0]), .Depth(Last - 5)) bypass (
        .clk_i,
        .rst_i,
        .put_i(axis == 2 ? sliced_q[5] : valid_q[5]),
        .data_i(early),
        .take_i(axis == 2 ? sliced_q[Last-1] : valid_q[Last-1]),
        .data_o(late)
    );
  end

  // Stages 2 to 5: changes from lane 0. A given gradient passes as itself less zero.

  // verilator lint_off UNUSEDSIGNAL
  float_t [2:0][1:0] change;  // only a cube needs their lowest bits
  // verilator lint_on UNUSEDSIGNAL
  derivative_t [ChangeAxes-1:0][1:0] early_derivatives, late_derivatives;

  for (genvar axis = 0; axis < 3; axis++) begin : g_change
    for (genvar step = 0; step < 2; step++) begin : g_step
      if (axis < ChangeAxes) begin : g_present
        tex_subtract subtract (
            .clk_i,
            .enable_i(axis == 2 ? deep_q[4:1] : valid_q[4:1]),
            .a_i(gradients_q ? given_q[axis][step] : floats_q[axis][step+1]),
            .b_i(gradients_q ? '0 : floats_q[axis][0]),
            .difference_o(change[axis][step])
        );
        assign early_derivatives[axis][step] = change[axis][step][31:8];
      end else begin : g_absent
        assign change[axis][step] = '0;
      end
    end
  end

  tex_bypass #(.T(derivative_t [ChangeAxes-1:0][1:0]), .Depth(Last - 5)) change_bypass (
      .clk_i,
      .rst_i,
      .put_i(valid_q[5]),
      .data_i(early_derivatives),
      .take_i(valid_q[Last-1]),
      .data_o(late_derivatives)
  );

  // The last stage: a cube's results take the place of the plain ones.

  logic [3:0][2:0] face;
  logic [1:0][3:0][28:0] face_position;
  derivative_t [1:0][1:0] face_derivatives;

  if (Features.cube) begin : g_cube
    tex_cube projection (
        .clk_i,
        .rst_i,
        .valid_i(cube_q[Last-2:1]),
        .direction_i(floats_q),
        .gradients_i(gradients_q),
        .change_i(change),
        .face_o(face),
        .position_o(face_position),
        .derivatives_o(face_derivatives)
    );
  end else begin : g_no_cube
    assign {face, face_position, face_derivatives} = '0;
  end

  always_ff @(posedge clk_i) begin
    if (valid_q[Last-1]) begin
      automatic logic on_cube = Features.cube && cube_q[Last-1];
      automatic logic has_r = PositionAxes == 3 && sliced_q[Last-1];
      automatic logic changes_r = Features.volume && deep_q[Last-1] && !on_cube;
      coords_o.position[2] <= has_r ? g_position[PositionAxes-1].late : '0;
      derivatives_o[2] <= changes_r ? late_derivatives[ChangeAxes-1] : '0;
      if (on_cube) begin
        for (int axis = 0; axis < 2; axis++)
          for (int lane = 0; lane < 4; lane++)
            coords_o.position[axis][lane] <= position_t'(face_position[axis][lane]);
        derivatives_o[1:0] <= face_derivatives;
      end else begin
        coords_o.position[0] <= g_position[0].late;
        coords_o.position[1] <= tall_q[Last-1] ? g_position[1].late : '0;
        derivatives_o[0] <= late_derivatives[0];
        derivatives_o[1] <= tall_q[Last-1] ? late_derivatives[1] : '0;
      end
      coords_o.face <= on_cube ? face : '0;
      spans_faces_o <= on_cube && face != {4{face[0]}};
    end
  end

endmodule
