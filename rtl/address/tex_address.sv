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
    // verilator lint_off UNUSEDSIGNAL
    input  position_t [2:0][3:0] position_i,  // there may be no r axis
    input  addressing_t          addressing_i,
    // verilator lint_on UNUSEDSIGNAL
    output logic                 valid_o,
    output addressed_probe_t     addressed_o
);

  localparam int unsigned WrapLatency = AddressLatency - 1;

  // Bit n: stage n holds a probe, and one that has an r axis.
  logic [AddressLatency:1] valid_q;
  logic [WrapLatency:1] sliced_q;
  logic sliced;

  assign sliced = has_slices(Features) && valid_i && addressing_i.axes[2].used;
  assign valid_o = valid_q[AddressLatency];

  tex_valids #(.Latency(AddressLatency)) valids (.clk_i, .rst_i, .valid_i, .valid_o(valid_q));
  tex_valids #(.Latency(WrapLatency)) slices (
      .clk_i, .rst_i, .valid_i(sliced), .valid_o(sliced_q)
  );

  // verilator lint_off UNUSEDSIGNAL
  size_t size[3];  // a cube's faces are square
  logic [3:0][1:0][15:0] texel[3];  // slices are fewer than texels
  // verilator lint_on UNUSEDSIGNAL
  logic [1:0][3:0] outside[3];
  logic [3:0][7:0] fraction[3];

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    if (axis < 2 || has_slices(Features)) begin : g_present
      tex_wrap #(.Features(Features)) wrap (
          .clk_i,
          .enable_i(axis == 2 ? {sliced_q[4:1], sliced} : {valid_q[4:1], valid_i}),
          .axis_i(addressing_i.axes[axis]),
          .level_i(probe_i.level),
          .linear_i(probe_i.linear),
          .position_i(position_i[axis]),
          .size_o(size[axis]),
          .texel_o(texel[axis]),
          .outside_o(outside[axis]),
          .fraction_o(fraction[axis])
      );
    end else begin : g_absent
      assign {size[axis], texel[axis], outside[axis], fraction[axis]} = '0;
    end
  end

  typedef struct packed {
    logic cube, gather;
    surface_t surface;
    probe_t probe;
  } rest_t;

  // verilator lint_off UNUSEDSIGNAL
  rest_t rest;  // `linear` has done its work
  // verilator lint_on UNUSEDSIGNAL
  addressed_probe_t addressed_q;

  tex_delay #(.T(rest_t), .Latency(WrapLatency)) rest_delay (
      .clk_i,
      .enable_i({valid_q[WrapLatency-1:1], valid_i}),
      .data_i({addressing_i.cube, addressing_i.gather, addressing_i.surface, probe_i}),
      .data_o(rest)
  );

  // A volume's second slice has its share rounded down, and the first the rest.
  function automatic weight_t slice_weight(weight_t weight, logic [7:0] depth);
    logic [8:0] share = rest.probe.slice ? 9'(depth) : 9'd256 - 9'(depth);
    return weight_t'((25'(weight) * 25'(share) + 25'({8{!rest.probe.slice}})) >> 8);
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_q[WrapLatency]) begin
      automatic logic cube = Features.cube && rest.cube;
      automatic logic has_r = has_slices(Features) && sliced_q[WrapLatency];
      automatic logic second = Features.volume && rest.probe.slice;
      automatic size_t last = size[0] - 1'b1;
      automatic taps_t texel_taps, border_taps, corner_taps;

      for (int slot = 0; slot < 4; slot++) begin
        automatic logic [11:0] layer = has_r ? 12'(texel[2][slot][second]) : '0;
        automatic logic beyond_slices = has_r && outside[2][second][slot];
        automatic weight_t weight = rest.probe.weight[slot];
        if (Features.volume) weight = slice_weight(weight, has_r ? fraction[2][slot] : '0);
        if (cube) layer = (layer << 2) + (layer << 1);
        addressed_q.footprint.weight[slot] <= weight;
        addressed_q.first_slice[slot] <= layer;

        for (int tap = 0; tap < 4; tap++) begin
          automatic logic right = 1'(tap), lower = 1'(tap >> 1);
          automatic size_t x = size_t'(texel[0][slot][right]);
          automatic size_t y = size_t'(texel[1][slot][lower]);
          automatic logic beyond_x = outside[0][right][slot], beyond_y = outside[1][lower][slot];
          automatic logic [2:0] face = cube ? rest.probe.face[slot] : '0;
          automatic logic weighted =
              (!right || fraction[0][slot] != '0) && (!lower || fraction[1][slot] != '0);
          automatic logic used = weighted || (Features.gather && rest.gather);
          automatic logic border = !cube && (beyond_x || beyond_y || beyond_slices);
          automatic logic corner = cube && beyond_x && beyond_y;

          // A tap beyond one edge of a cube face reads the face next to it.
          if (cube && beyond_x != beyond_y) begin
            automatic seam_t seam = Seams[{face, beyond_y, beyond_y ? lower : right}];
            automatic size_t along = beyond_x ? y : x;
            automatic size_t across = seam.far_side ? last : '0;
            if (seam.reversed) along = last - along;
            x = seam.along_x ? along : across;
            y = seam.along_x ? across : along;
            face = seam.face;
          end
          addressed_q.tile[4*tap+slot] <= {6'(face), y[14:2], x[14:2]};
          addressed_q.word[4*tap+slot] <= {y[1:0], x[1:0]};
          texel_taps[4*tap+slot] = used && !border && !corner;
          border_taps[4*tap+slot] = used && border;
          corner_taps[4*tap+slot] = used && corner;
        end
      end

      addressed_q.footprint.texel_taps <= texel_taps;
      addressed_q.footprint.border_taps <= border_taps;
      addressed_q.footprint.corner_taps <= corner_taps;
      addressed_q.footprint.across <= fraction[0];
      addressed_q.footprint.down <= fraction[1];
      addressed_q.footprint.routing <= rest.probe.routing;
      addressed_q.level <= rest.probe.level;
      addressed_q.surface <= rest.surface;
    end
  end

  // A slot with no weight has no taps.
  always_comb begin
    automatic logic [3:0] weighted;
    for (int slot = 0; slot < 4; slot++) weighted[slot] = addressed_q.footprint.weight[slot] != '0;
    addressed_o = addressed_q;
    addressed_o.footprint.texel_taps &= {4{weighted}};
    addressed_o.footprint.border_taps &= {4{weighted}};
    addressed_o.footprint.corner_taps &= {4{weighted}};
  end

endmodule
