// The address stage: from a probe's positions to its sixteen taps and their weights.
// Tap 0 of a slot is texel (i0, j0), tap 1 (i1, j0), tap 2 (i0, j1) and tap 3 (i1, j1).
// Latency AddressLatency. Never stalls.
module tex_address
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_tables_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic                 clk_i,
    input  logic                 rst_i,
    input  logic                 valid_i,
    input  probe_t               probe_i,
    input  position_t [2:0][3:0] position_i,
    input  addressing_t          addressing_i,
    output logic                 valid_o,
    output addressed_probe_t     addressed_o
);

  localparam int unsigned WrapLatency = AddressLatency - 1;

  // Bit n: stage n holds a probe, and one that has an r axis.
  logic [AddressLatency:1] valid_q;
  logic [WrapLatency:1] sliced_q;
  logic sliced;

  assign sliced = (Features.volume || Features.array) && valid_i && addressing_i.axes[2].used;
  assign valid_o = valid_q[AddressLatency];

  tex_valids #(.Latency(AddressLatency)) valids (.clk_i, .rst_i, .valid_i, .valid_o(valid_q));
  tex_valids #(.Latency(WrapLatency)) slices (.clk_i, .rst_i, .valid_i(sliced), .valid_o(sliced_q));

  // verilator lint_off UNUSEDSIGNAL
  size_t size[3];  // a cube's faces are square
  logic [3:0][1:0][15:0] texel[3];  // slices are fewer than texels
  // verilator lint_on UNUSEDSIGNAL
  logic [1:0][3:0] outside[3];
  logic [3:0][7:0] fraction[3];

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    tex_wrap wrap (
        .clk_i,
        .enable_i(axis == 2 ? {sliced_q[3:1], sliced} : {valid_q[3:1], valid_i}),
        .axis_i(addressing_i.axes[axis]),
        .level_i(probe_i.level),
        .linear_i(probe_i.linear),
        .position_i(position_i[axis]),
        .size_o(size[axis]),
        .texel_o(texel[axis]),
        .outside_o(outside[axis]),
        .fraction_o(fraction[axis])
    );
  end

  typedef struct packed {
    logic cube, gather;
    surface_t surface;
    probe_t probe;
  } rest_t;

  // verilator lint_off UNUSEDSIGNAL
  rest_t rest;  // `linear` has done its work
  // verilator lint_on UNUSEDSIGNAL

  tex_bypass #(.T(rest_t), .Depth(AddressLatency)) rest_bypass (
      .clk_i,
      .rst_i,
      .put_i(valid_i),
      .data_i({addressing_i.cube, addressing_i.gather, addressing_i.surface, probe_i}),
      .take_i(valid_q[WrapLatency]),
      .data_o(rest)
  );

  always_ff @(posedge clk_i) begin
    if (valid_q[WrapLatency]) begin
      automatic logic cube = Features.cube && rest.cube;
      automatic logic has_slices = sliced_q[WrapLatency];
      automatic taps_t texel_taps, border_taps, corner_taps;

      for (int slot = 0; slot < 4; slot++) begin
        automatic logic [11:0] layer = has_slices ? 12'(texel[2][slot][rest.probe.slice]) : '0;
        automatic logic beyond_slices = has_slices && outside[2][rest.probe.slice][slot];
        automatic weight_t weight = rest.probe.weight[slot];
        if (Features.volume && has_slices) begin
          automatic weight_t second = weight_t'((25'(weight) * 25'(fraction[2][slot])) >> 8);
          weight = rest.probe.slice ? second : weight - second;
        end
        addressed_o.footprint.weight[slot] <= weight;

        for (int tap = 0; tap < 4; tap++) begin
          automatic logic right = 1'(tap), lower = 1'(tap >> 1);
          automatic size_t x = size_t'(texel[0][slot][right]), y = size_t'(texel[1][slot][lower]);
          automatic logic beyond_x = outside[0][right][slot], beyond_y = outside[1][lower][slot];
          automatic logic [2:0] face = rest.probe.face[slot];
          automatic logic weighted =
              (!right || fraction[0][slot] != '0) && (!lower || fraction[1][slot] != '0);
          automatic logic used = weight != '0 && (weighted || (Features.gather && rest.gather));
          automatic logic border = !cube && (beyond_x || beyond_y || beyond_slices);
          automatic logic corner = cube && beyond_x && beyond_y;

          // A tap beyond one edge of a cube face reads the face next to it.
          if (cube && beyond_x != beyond_y) begin
            automatic seam_t seam = Seams[{face, beyond_y, beyond_y ? lower : right}];
            automatic size_t last = size[0] - 1'b1, along = beyond_x ? y : x;
            automatic size_t across = seam.far_side ? last : '0;
            if (seam.reversed) along = last - along;
            x = seam.along_x ? along : across;
            y = seam.along_x ? across : along;
            face = seam.face;
          end
          addressed_o.tile[4*tap+slot] <= {cube ? layer * 12'd6 + 12'(face) : layer, y[14:2], x[14:2]};
          addressed_o.word[4*tap+slot] <= {y[1:0], x[1:0]};
          texel_taps[4*tap+slot] = used && !border && !corner;
          border_taps[4*tap+slot] = used && border;
          corner_taps[4*tap+slot] = used && corner;
        end
      end

      addressed_o.footprint.texel_taps <= texel_taps;
      addressed_o.footprint.border_taps <= border_taps;
      addressed_o.footprint.corner_taps <= corner_taps;
      addressed_o.footprint.across <= fraction[0];
      addressed_o.footprint.down <= fraction[1];
      addressed_o.footprint.routing <= rest.probe.routing;
      addressed_o.level <= rest.probe.level;
      addressed_o.surface <= rest.surface;
    end
  end

endmodule
