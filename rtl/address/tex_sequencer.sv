// The sequencer: sends the probes of the quad at the head, a beat for each send_i, and says when
// it sends the last. model/datapath/sequencer.h explains how points are grouped into probes.
// Latency SequencerLatency. Once a probe is sent it never stalls.
module tex_sequencer
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_math_pkg::*;
  import tex_tables_pkg::*;
#(
    parameter features_t Features = AllFeatures,
    parameter int unsigned Slots = 4,  // in a beat
    parameter logic HasTwins = 1'b0
) (
    input  logic                 clk_i,
    input  logic                 rst_i,
    input  logic                 is_twin_i,  // a constant: it sends the second twin
    input  logic                 send_i,
    // verilator lint_off UNUSEDSIGNAL
    input  plan_t                plan_i,        // parts of these two are for optional features
    input  coords_t              coords_i,      // in stage 1
    // verilator lint_on UNUSEDSIGNAL
    input  addressing_t          addressing_i,  // in stage 3
    output logic                 last_o,
    output logic                 coords_done_o,
    output logic                 addressing_done_o,
    output logic                 valid_o,
    output probe_t               probe_o,
    output position_t [2:0][3:0] position_o,  // [axis][slot]
    output addressing_t          addressing_o
);

  localparam int unsigned Axes = has_slices(Features) ? 3 : 2;
  localparam int unsigned Stages = 4, Lanes = own_lanes(Features);
  localparam int unsigned Weights = Lanes < Slots ? Lanes : Slots;  // of a level, that may differ

  if (SequencerLatency != Stages) begin : g_wrong_latency
    $error("SequencerLatency does not match this module's stages");
  end

  logic [Stages:1] valid_q;

  tex_valids #(.Latency(Stages)) valids (.clk_i, .rst_i, .valid_i(send_i), .valid_o(valid_q));
  assign valid_o = valid_q[Stages];

  // Stage 1: the visit, the part, and each slot's lane.

  // verilator lint_off UNUSEDSIGNAL
  lane_plan_t leader1_q;  // the visit's first lane, whose level and points are those of all
  // verilator lint_on UNUSEDSIGNAL
  lod_t lod1_q;
  logic [3:0] lanes1_q, odd_level1_q, linear1_q;  // by lane
  logic [3:0][7:0] fraction1_q;
  logic [2:0] visit;
  logic [1:0] group, fold, part, beat, beat1_q;
  logic [3:0][1:0] lane_of;
  logic slice, second1_q, all_parts1_q, exists, exists1_q, last_beat, last_probe, last1_q;
  logic [3:1] ends_quad_q;

  assign last_o = last_probe && last_beat;

  tex_beats #(.Beats(beats_of(Slots))) beats (
      .clk_i, .rst_i, .valid_i(send_i), .beat_o(beat), .last_o(last_beat)
  );
  tex_cursor #(.Features(Features), .HasTwins(HasTwins)) cursor (
      .clk_i,
      .rst_i,
      .is_twin_i,
      .send_i,
      .last_beat_i(last_beat),
      .plan_i,
      .last_o(last_probe),
      .exists_o(exists),
      .visit_o(visit),
      .slice_o(slice),
      .part_o(part),
      .group_o(group),
      .fold_o(fold),
      .lane_o(lane_of)
  );

  always_ff @(posedge clk_i) begin
    if (send_i) begin
      leader1_q <= plan_i.lane[0];
      for (int lane = 1; lane < Lanes; lane++)
        if (visit[2:1] == 2'(lane)) leader1_q <= plan_i.lane[lane];
      lanes1_q <= plan_i.lanes[Lanes > 1 ? visit : 3'd0];
      for (int lane = 0; lane < 4; lane++) begin
        odd_level1_q[lane] <= plan_i.lane[lane%Lanes].level[0];
        fraction1_q[lane] <= plan_i.lane[lane%Lanes].level_fraction;
        linear1_q[lane] <= plan_i.lane[lane%Lanes].linear;
      end
      {lod1_q, second1_q, all_parts1_q} <= {plan_i.lod, visit[0], plan_i.slice_parts[0]};
      {beat1_q, exists1_q, last1_q} <= {beat, exists, last_probe};
    end
    ends_quad_q <= {ends_quad_q[2:1], last_o};
  end

  assign coords_done_o = valid_q[1] && ends_quad_q[1];

  // Stage 2: each slot's centre and point.

  // As tex_backward_lanes in the model.
  function automatic logic [3:0] backward_lanes();
    logic within_pairs = leader1_q.octant[1] != leader1_q.octant[0] && leader1_q.points > 3;
    if (leader1_q.dx_shorter != within_pairs) return 4'b1100;
    return leader1_q.octant[2] ? 4'b0101 : 4'b1010;
  endfunction

  probe_t probe2_q, probe3_q;
  position_t centre2_q[Axes][Slots];
  // verilator lint_off UNUSEDSIGNAL
  position_t half_step2_q[Axes];  // anisotropy may be left out
  logic signed [4:0] half_steps2_q[Slots];
  // verilator lint_on UNUSEDSIGNAL
  logic [Slots-1:0] active2_q, last_point2_q;
  logic [3:0] other_points2_q;
  logic [Slots-1:0][1:0] owner2_q, owner3_q;  // by slot: the lane whose operands it takes
  logic [8:0] level_weight2_q[Weights];  // by slot
  logic [20:0] point_weight2_q;

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      automatic logic [4:0] points = Features.anisotropy ? leader1_q.points : 5'd1;
      automatic logic [3:0] backwards = backward_lanes();
      automatic logic [3:0] last_point = 4'(points - 1'b1);
      automatic logic [3:0] level = leader1_q.level + 4'(second1_q), linear = '0;
      automatic logic [3:0][2:0] face = '0;
      automatic logic [3:0] lanes = '0;
      automatic position_t centre[Axes][4];  // unpacked, so that a lane is a mux and no shifter

      for (int axis = 0; axis < Axes; axis++)
        for (int lane = 0; lane < 4; lane++) centre[axis][lane] = coords_i.position[axis][lane];
      for (int s = 0; s < 4; s++) lanes |= 4'b0001 << (Features.anisotropy ? lane_of[s] : 2'(s));
      for (int s = 0; s < Slots; s++) begin
        automatic logic [1:0] slot = 2'(Slots * 32'(beat1_q) + s);  // in the whole probe
        automatic logic [1:0] lane = Features.anisotropy ? lane_of[slot] : slot;
        automatic logic [1:0] owner = Lanes > 1 ? lane : '0;
        automatic logic [3:0] point = last_point;
        automatic logic [8:0] fraction = 9'(fraction1_q[owner]);
        automatic logic second = Lanes > 1 ? odd_level1_q[owner] != level[0] : second1_q;
        if (Features.anisotropy && fold != '0)
          point = fold == 2'b11 ? {group, slot} : {points[3:2], 1'b0, |(slot & fold)};
        for (int axis = 0; axis < Axes; axis++) centre2_q[axis][s] <= centre[axis][lane];
        half_steps2_q[s] <= 5'(negate_if(backwards[lane], 32'({point, 1'b0}) - 32'(last_point)));
        active2_q[s] <= lanes1_q[lane] && (!HasTwins || exists1_q);
        owner2_q[s] <= owner;
        linear[s] = linear1_q[owner];
        // Without gradients of their own, lanes agree on their face wherever slots are not lanes.
        face[s] = coords_i.face[Lanes > 1 ? lane : slot];
        if (s < Weights) level_weight2_q[s%Weights] <= second ? fraction : 9'd256 - fraction;
        last_point2_q[s] <= point == last_point;
      end
      for (int axis = 0; axis < Axes; axis++)
        half_step2_q[axis] <= axis < 2 || Features.volume ? leader1_q.half_step[axis] : '0;
      other_points2_q <= last_point;
      point_weight2_q <= Shares[points];

      probe2_q <= '{
          routing: '{
              lod: lod1_q,
              part: part,
              fold: fold,
              lanes: lanes,
              counted: (part == '0 || !all_parts1_q) && (!HasTwins || exists1_q),
              last: last1_q
          },
          weight: '0,
          face: Features.cube ? face : '0,
          level: level,
          slice: slice,
          linear: linear
      };
    end
  end

  // Stages 3 and 4: positions and weights. The last point takes what rounding left over.

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    for (genvar slot = 0; slot < 4; slot++) begin : g_slot
      if (axis >= Axes || slot >= Slots) begin : g_absent
        assign position_o[axis][slot] = '0;
      end else if (Features.anisotropy) begin : g_spread
        tex_multiply #(.WideBits(40), .NarrowBits(5), .Bits(40)) spread (
            .clk_i,
            .enable_i(valid_q[3:2]),
            .wide_i(half_step2_q[axis]),
            .narrow_i(half_steps2_q[slot]),
            .addend_i(centre2_q[axis][slot]),
            .result_o(position_o[axis][slot])
        );
      end else begin : g_centred
        tex_delay #(.T(position_t), .Latency(2)) delay (
            .clk_i,
            .enable_i(valid_q[3:2]),
            .data_i(centre2_q[axis][slot]),
            .data_o(position_o[axis][slot])
        );
      end
    end
  end

  logic [Slots-1:0] active3_q, last_point3_q;
  logic signed [4:0] less_points3_q;
  logic [8:0] level_weight3_q[Weights];
  weight_t share3_q[Weights];

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) begin
      for (int s = 0; s < Weights; s++) begin
        share3_q[s] <= weight_t'((29'(level_weight2_q[s]) * 29'(point_weight2_q) + 29'd2048) >> 12);
        level_weight3_q[s] <= level_weight2_q[s];
      end
      less_points3_q <= -5'(other_points2_q);
      {active3_q, last_point3_q, owner3_q} <= {active2_q, last_point2_q, owner2_q};
      probe3_q <= probe2_q;
    end
    if (valid_q[3]) begin
      addressing_o <= addressing_i;
      probe_o <= probe3_q;
      for (int slot = 0; slot < Slots; slot++) begin
        automatic weight_t share = share3_q[slot%Weights];
        automatic weight_t last_share =
            $signed(share) * 17'(less_points3_q) + $signed({level_weight3_q[slot%Weights], 8'b0});
        probe_o.weight[slot] <= !active3_q[slot] ? '0 : last_point3_q[slot] ? last_share : share;
        for (int axis = 0; axis < 3; axis++) begin
          automatic logic [3:0][5:0] offsets = addressing_i.axes[axis].offset;
          automatic logic [5:0] offset = offsets[0];
          for (int lane = 1; lane < Lanes; lane++)
            if (owner3_q[slot] == 2'(lane)) offset = offsets[lane];
          addressing_o.axes[axis].offset[slot] <= offset;
        end
        // A fetch has one point, so only beats move a lane to another slot.
        if (Slots < 4) addressing_o.sample[slot] <= addressing_i.sample[owner3_q[slot]];
      end
    end
  end

  assign addressing_done_o = valid_q[3] && ends_quad_q[3];

endmodule
