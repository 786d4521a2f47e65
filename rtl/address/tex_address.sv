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
  rest_t rest4, rest_q;  // `linear` has done its work
  // verilator lint_on UNUSEDSIGNAL

  tex_delay #(.T(rest_t), .Latency(4)) rest_delay (
      .clk_i,
      .enable_i({valid_q[3:1], valid_i}),
      .data_i({addressing_i.cube, addressing_i.gather, addressing_i.surface, probe_i}),
      .data_o(rest4)
  );

  // Stage 5: where each tap's texel comes from. A tap beyond one edge of a cube face reads the face
  // next to it: one coordinate is then its index along the edge, and the other that face's side.

  typedef enum logic [1:0] {Own, AlongRow, AlongColumn, Side} source_e;

  typedef struct packed {
    source_e x, y;
    logic far_side;
    logic [2:0] face;
  } route_t;

  // Only one row of a slot's taps is beyond an edge, and one column.
  typedef struct packed {
    logic reversed;
    size_t origin;
  } edge_t;

  route_t [15:0] route_q;
  edge_t [3:0] row_q, column_q;
  size_t last_q;
  taps_t border_q, corner_q;

  always_ff @(posedge clk_i) begin
    if (valid_q[4]) begin
      automatic taps_t beyond_x = {2{outside[0]}};
      automatic taps_t beyond_y = {{2{outside[1][1]}}, {2{outside[1][0]}}};
      automatic logic second = Features.volume && rest4.probe.slice;
      rest_q <= rest4;
      if (Features.cube && rest4.cube) begin
        automatic size_t last = size[0] - 1'b1;
        for (int slot = 0; slot < 4; slot++) begin
          automatic logic [2:0] face = rest4.probe.face[slot];
          automatic seam_t column = Seams[{face, 1'b0, !outside[0][0][slot]}];
          automatic seam_t row = Seams[{face, 1'b1, !outside[1][0][slot]}];
          row_q[slot] <= {row.reversed, row.reversed ? last : size_t'(0)};
          column_q[slot] <= {column.reversed, column.reversed ? last : size_t'(0)};
          for (int tap = slot; tap < 16; tap += 4) begin
            // verilator lint_off UNUSEDSIGNAL
            automatic seam_t seam = beyond_x[tap] ? column : row;  // its direction is dealt with
            // verilator lint_on UNUSEDSIGNAL
            automatic source_e along = beyond_x[tap] ? AlongColumn : AlongRow;
            if (!beyond_x[tap] && !beyond_y[tap]) route_q[tap] <= {Own, Own, seam.far_side, face};
            else if (seam.along_x) route_q[tap] <= {along, Side, seam.far_side, seam.face};
            else route_q[tap] <= {Side, along, seam.far_side, seam.face};
          end
        end
        last_q <= last;
        border_q <= '0;
        corner_q <= beyond_x & beyond_y;
      end else begin
        route_q <= '0;
        border_q <= beyond_x | beyond_y | (sliced_q[4] ? {4{outside[2][second]}} : '0);
        corner_q <= '0;
      end
    end
  end

  // Stage 6.

  function automatic size_t along(edge_t its, size_t index);
    return size_t'(add_or_subtract(32'(its.origin), 32'(index), its.reversed));
  endfunction

  function automatic size_t follow(source_e source, int tap, size_t x, size_t y);
    if (source == AlongRow) return along(row_q[tap%4], x);
    if (source == AlongColumn) return along(column_q[tap%4], y);
    return last_q;
  endfunction

  // A volume's second slice has its share rounded down, and the first the rest.
  function automatic weight_t slice_weight(weight_t weight, logic [7:0] depth);
    logic [8:0] share = rest_q.probe.slice ? 9'(depth) : 9'd256 - 9'(depth);
    return weight_t'((25'(weight) * 25'(share) + 25'({8{!rest_q.probe.slice}})) >> 8);
  endfunction

  addressed_probe_t addressed_q;  // with all its taps, whatever their weight
  logic [3:0] blends_x_q, blends_y_q;

  always_ff @(posedge clk_i) begin
    if (valid_q[5]) begin
      automatic logic has_r = has_slices(Features) && sliced_q[5];
      automatic logic second = Features.volume && rest_q.probe.slice;
      automatic logic gather = Features.gather && rest_q.gather;

      for (int slot = 0; slot < 4; slot++) begin
        automatic logic [11:0] layer = has_r ? 12'(texel[2][slot][second]) : '0;
        automatic weight_t weight = rest_q.probe.weight[slot];
        if (Features.volume) weight = slice_weight(weight, has_r ? fraction[2][slot] : '0);
        if (Features.cube && rest_q.cube) layer = (layer << 2) + (layer << 1);
        addressed_q.footprint.weight[slot] <= weight;
        addressed_q.first_slice[slot] <= layer;
        blends_x_q[slot] <= gather || fraction[0][slot] != '0;
        blends_y_q[slot] <= gather || fraction[1][slot] != '0;

        for (int tap = slot; tap < 16; tap += 4) begin
          automatic size_t own_x = size_t'(texel[0][slot][tap/4%2]);
          automatic size_t own_y = size_t'(texel[1][slot][tap/8]);
          automatic route_t route = route_q[tap];
          automatic size_t x = own_x, y = own_y;
          if (route.x != Own) x = follow(route.x, tap, own_x, own_y);
          if (route.y != Own) y = follow(route.y, tap, own_x, own_y);
          if (route.x == Side && !route.far_side) x = '0;
          if (route.y == Side && !route.far_side) y = '0;
          addressed_q.tile[tap] <= {6'(route.face), y[14:2], x[14:2]};
          addressed_q.word[tap] <= {y[1:0], x[1:0]};
        end
      end

      addressed_q.footprint.texel_taps <= '1;
      addressed_q.footprint.border_taps <= border_q;
      addressed_q.footprint.corner_taps <= corner_q;
      addressed_q.footprint.across <= fraction[0];
      addressed_q.footprint.down <= fraction[1];
      addressed_q.footprint.routing <= rest_q.probe.routing;
      addressed_q.level <= rest_q.probe.level;
      addressed_q.surface <= rest_q.surface;
    end
  end

  // A tap with no weight is left out.
  always_comb begin
    automatic logic [3:0] weighted;
    automatic taps_t used = {blends_x_q & blends_y_q, blends_y_q, blends_x_q, 4'hf};
    for (int slot = 0; slot < 4; slot++) weighted[slot] = addressed_q.footprint.weight[slot] != '0;
    used &= {4{weighted}};
    addressed_o = addressed_q;
    addressed_o.footprint.border_taps &= used;
    addressed_o.footprint.corner_taps &= used;
    addressed_o.footprint.texel_taps &=
        used & ~addressed_q.footprint.border_taps & ~addressed_q.footprint.corner_taps;
  end

endmodule
