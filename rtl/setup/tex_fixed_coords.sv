// The coords stage of a compact unit, whose quads are 1D or 2D and have fixed-point coordinates.
// It gives what tex_coords gives for the same values. There the difference of two is exact too, so
// here it is taken first, and only then made a float.
// Latency CoordsLatency, and 3 for the positions. Never stalls.
module tex_fixed_coords
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_math_pkg::*;
#(
    parameter features_t Features = AllFeatures,
    parameter int unsigned FractionBits = 18,
    parameter int unsigned Spacing = 1  // the fewest clocks between two quads
) (
    input  logic         clk_i,
    input  logic         rst_i,
    input  logic         valid_i,
    // verilator lint_off UNUSEDSIGNAL
    input  quad_t        quad_i,  // only s and t
    input  axis_t [2:0]  axes_i,  // two cycles later; only how they are read
    // verilator lint_on UNUSEDSIGNAL
    input  target_e      target_i,
    output logic         coords_valid_o,
    output coords_t      coords_o,
    output logic         valid_o,
    output derivatives_t derivatives_o
);

  localparam int unsigned Subtractors = 4 / Spacing;  // the four changes take turns in them
  localparam int unsigned Changed = 2, Converted = Changed + 3, Gathered = Converted + Spacing - 1;

  logic [CoordsLatency:1] valid_q;
  // verilator lint_off UNUSEDSIGNAL
  logic [CoordsLatency:1] busy;  // bit n: stage n holds any turn
  // verilator lint_on UNUSEDSIGNAL

  tex_valids #(.Latency(CoordsLatency)) valids (.clk_i, .rst_i, .valid_i, .valid_o(valid_q));

  assign busy = CoordsLatency'(any_turn(32'(valid_q), Spacing));
  assign coords_valid_o = valid_q[3];
  assign valid_o = valid_q[CoordsLatency];

  // Stages 1 to 3: the positions.

  // Where it does not repeat, a position is halved until it is within 1024 widths.
  function automatic position_t position_of(fixed_t fixed, logic whole, logic periodic);
    longint value = longint'(fixed);
    int unsigned halvings = 0;
    if (Features.unnormalized && whole) return position_t'(value <<< 14 >>> FractionBits);
    for (int n = 0; 10 + FractionBits + n < $bits(fixed_t); n++) begin
      longint limit = 64'sd1024 << FractionBits + n;
      if (!periodic && (value >= limit || value <= -limit)) halvings = n + 1;
    end
    return position_t'(value <<< 28 - FractionBits >>> halvings);
  endfunction

  fixed_t [1:0][3:0] fixed1_q, fixed2_q;  // [axis][lane]

  always_ff @(posedge clk_i) begin
    if (valid_i)
      for (int lane = 0; lane < 4; lane++) begin
        fixed1_q[0][lane] <= fixed_t'(quad_i.coords[0][lane]);
        fixed1_q[1][lane] <= target_i == Target1d ? '0 : fixed_t'(quad_i.coords[1][lane]);
      end
    if (valid_q[1]) fixed2_q <= fixed1_q;
    if (valid_q[2]) begin
      coords_o <= '0;
      for (int axis = 0; axis < 2; axis++)
        for (int lane = 0; lane < 4; lane++)
          coords_o.position[axis][lane] <=
              position_of(fixed2_q[axis][lane], axes_i[axis].whole, is_periodic(axes_i[axis].wrap));
    end
  end

  // Changed to Gathered: changes from lane 0. Change 2 x axis + step is made by that subtractor,
  // modulo their number.

  derivative_t [1:0][1:0] early_derivatives;
  logic [1:0] turn1;

  assign turn1 = 2'(place_of(32'(valid_q[1+:Spacing])));

  for (genvar n = 0; n < Subtractors; n++) begin : g_subtractor
    logic signed [24:0] change_q;
    // verilator lint_off UNUSEDSIGNAL
    float_t change;  // a derivative drops its last bits
    // verilator lint_on UNUSEDSIGNAL
    derivative_t by_turn[Spacing];

    always_ff @(posedge clk_i)
      if (busy[1]) begin
        automatic logic axis, step;
        automatic fixed_t [2:0] lanes;
        automatic fixed_t first, later;
        {axis, step} = 2'(Subtractors * 32'(turn1) + n);
        lanes = axis ? fixed1_q[1][2:0] : fixed1_q[0][2:0];
        {first, later} = {lanes[0], step ? lanes[2] : lanes[1]};
        change_q <= 25'(later) - 25'(first);
      end

    tex_from_fixed #(.FractionBits(FractionBits)) convert (
        .clk_i, .enable_i(busy[Converted-1:Changed]), .fixed_i(change_q), .float_o(change)
    );
    tex_gather #(.T(derivative_t), .Beats(Spacing)) earlier (
        .clk_i, .valid_i(busy[Converted]), .data_i(change[31:8]), .data_o(by_turn)
    );

    for (genvar i = n; i < 4; i += Subtractors) begin : g_change
      assign early_derivatives[i/2][i%2] = by_turn[i/Subtractors];
    end
  end

  // They wait for as long as those of tex_coords, so that the model's timing serves both.
  // tex_gram may read them for two clocks, so they leave from a register.

  derivative_t [1:0][1:0] late_derivatives;

  tex_carry #(
      .T(derivative_t [1:0][1:0]), .Latency(CoordsLatency - 1 - Gathered), .Spacing(Spacing)
  ) change_carry (
      .clk_i,
      .rst_i,
      .put_i(valid_q[Gathered]),
      .data_i(early_derivatives),
      .take_i(valid_q[CoordsLatency-1]),
      .data_o(late_derivatives)
  );

  always_ff @(posedge clk_i)
    if (valid_q[CoordsLatency-1]) derivatives_o <= {{2{derivative_t'(0)}}, late_derivatives};

endmodule
