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
  localparam int unsigned Axes = Features.volume || Features.array || Features.cube ? 3 : 2;

  // Bit n: stage n holds a quad, one on a cube, one with three derivatives.
  logic [Last:1] valid_q, cube_q;
  logic [5:1] deep_q;
  logic cube, deep;

  assign cube = Features.cube && valid_i && is_cube(target_i);
  assign deep = cube || (Features.volume && valid_i && target_i == Target3d);
  assign valid_o = valid_q[Last];

  tex_valids #(.Latency(Last)) valids (.clk_i, .rst_i, .valid_i, .valid_o(valid_q));
  tex_valids #(.Latency(Last)) cubes (.clk_i, .rst_i, .valid_i(cube), .valid_o(cube_q));
  tex_valids #(.Latency(5)) deeps (.clk_i, .rst_i, .valid_i(deep), .valid_o(deep_q));

  // Stage 1.

  // Ties go to Z, then Y.
  function automatic logic [2:0] face_of(float_t x, float_t y, float_t z);
    if (z[30:0] >= x[30:0] && z[30:0] >= y[30:0]) return {2'd2, z[31]};
    return y[30:0] >= x[30:0] ? {2'd1, y[31]} : {2'd0, x[31]};
  endfunction

  float_t [2:0][3:0] floats_q;
  float_t [3:0] third_q;  // the layer is the last coordinate, and goes to the r axis
  float_t [2:0][1:0] given_q;
  logic [3:0][2:0] face_q;
  logic gradients_q, flat_q;

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      for (int lane = 0; lane < 4; lane++) begin
        automatic float_t x = sanitize(quad_i.coords[0][lane]);
        automatic float_t y = sanitize(quad_i.coords[1][lane]);
        automatic float_t z = sanitize(quad_i.coords[2][lane]);
        floats_q[0][lane] <= x;
        floats_q[1][lane] <= y;
        floats_q[2][lane] <= z;
        if (target_i == TargetCubeArray) third_q[lane] <= sanitize(quad_i.coords[3][lane]);
        else third_q[lane] <= target_i == Target1dArray ? y : z;
        face_q[lane] <= cube ? face_of(x, y, z) : '0;
      end
      gradients_q <= Features.gradients && quad_i.lod_source == LodGradients;
      flat_q <= target_i inside {Target1d, Target1dArray};
      if (quad_i.lod_source == LodGradients)
        for (int axis = 0; axis < 3; axis++)
          given_q[axis] <= {sanitize(quad_i.dy[axis]), sanitize(quad_i.dx[axis])};
    end
  end

  // Stages 2 and 3: positions. One that does not repeat stays within 1024 widths.

  float_t [2:0][3:0] routed_q;
  logic [3:0][2:0] face2_q;
  coords_t plain3_q, plain9;

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      routed_q <= {third_q, floats_q[1:0]};
      face2_q <= face_q;
    end
    if (valid_q[2]) begin
      plain3_q.face <= face2_q;
      for (int axis = 0; axis < 3; axis++)
        for (int lane = 0; lane < 4; lane++) begin
          automatic float_t f = routed_q[axis][lane];
          if (axis >= Axes || !axes_i[axis].used) plain3_q.position[axis][lane] <= '0;
          else
            plain3_q.position[axis][lane] <= to_position(
                with_sign(f[31], mantissa_of(f[30:0])),
                10'(f[30:23]) - (axes_i[axis].whole ? 10'd136 : 10'd122),
                is_periodic(axes_i[axis].wrap), 10'sd14);
        end
    end
  end

  tex_bypass #(.T(coords_t), .Depth(Last - 3)) position_bypass (
      .clk_i, .rst_i, .put_i(valid_q[3]), .data_i(plain3_q), .take_i(valid_q[Last-1]), .data_o(plain9)
  );

  // Stages 2 to 5: changes from lane 0. A given gradient passes as itself less zero, and so does
  // the zero of a 1D texture's t.

  float_t [2:0][1:0] change;
  derivatives_t plain5, plain10;

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    for (genvar step = 0; step < 2; step++) begin : g_step
      logic absent;
      assign absent = axis == 1 && flat_q;
      tex_subtract subtract (
          .clk_i,
          .enable_i(axis == 2 ? deep_q[4:1] : valid_q[4:1]),
          .a_i(absent ? '0 : gradients_q ? given_q[axis][step] : floats_q[axis][step+1]),
          .b_i(absent || gradients_q ? '0 : floats_q[axis][0]),
          .difference_o(change[axis][step])
      );
      assign plain5[axis][step] = axis == 2 && !deep_q[5] ? '0 : change[axis][step][31:8];
    end
  end

  tex_bypass #(.T(derivatives_t), .Depth(Last - 4)) change_bypass (
      .clk_i, .rst_i, .put_i(valid_q[5]), .data_i(plain5), .take_i(valid_q[Last]), .data_o(plain10)
  );

  // Stage 10: a cube's results take the place of the plain ones.

  logic [1:0][3:0][28:0] face_position;
  derivative_t [1:0][1:0] face_derivatives;

  tex_cube projection (
      .clk_i,
      .rst_i,
      .valid_i(Features.cube ? cube_q[Last-1:1] : '0),
      .direction_i(floats_q),
      .face_i(face_q),
      .gradients_i(gradients_q),
      .change_i(change),
      .position_o(face_position),
      .derivatives_o(face_derivatives)
  );

  always_ff @(posedge clk_i) begin
    if (valid_q[Last-1]) begin
      coords_o <= plain9;
      spans_faces_o <= plain9.face != {4{plain9.face[0]}};
      if (Features.cube && cube_q[Last-1])
        for (int axis = 0; axis < 2; axis++)
          for (int lane = 0; lane < 4; lane++)
            coords_o.position[axis][lane] <= position_t'(face_position[axis][lane]);
    end
  end

  assign derivatives_o = Features.cube && cube_q[Last] ? derivatives_t'(face_derivatives) : plain10;

endmodule
