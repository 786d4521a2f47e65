// The sequencer: sends the probes of the quad at the head, one for each send_i, and says when it
// sends the last. model/datapath/sequencer.h explains how points are grouped into probes.
// Latency SequencerLatency. Once a probe is sent it never stalls.
module tex_sequencer
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_format_pkg::*;
  import tex_tables_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic                 clk_i,
    input  logic                 rst_i,
    input  logic                 send_i,
    // verilator lint_off UNUSEDSIGNAL
    input  plan_t                plan_i,    // parts of these are for optional features
    input  coords_t              coords_i,
    // verilator lint_on UNUSEDSIGNAL
    input  addressing_t          addressing_i,
    output logic                 last_o,
    output logic                 valid_o,
    output probe_t               probe_o,
    output position_t [2:0][3:0] position_o,  // [axis][slot]
    output addressing_t          addressing_o
);

  localparam int unsigned Axes = has_slices(Features) ? 3 : 2;
  localparam logic [1:0] Halves = has_decoded_formats(Features) ? 2'b11 : 2'b01;
  localparam logic [3:0] Parts = {Features.volume ? Halves : 2'b00, Halves};

  logic [SequencerLatency:1] valid_q;

  tex_valids #(.Latency(SequencerLatency)) valids (
      .clk_i, .rst_i, .valid_i(send_i), .valid_o(valid_q)
  );
  assign valid_o = valid_q[SequencerLatency];

  // Loops, from the outside in: level, step, part. Each register marks what has been sent.

  logic [StepLastPoint:0] sent_steps_q, steps, later_steps;
  logic [3:0] sent_parts_q, parts, later_parts;
  logic next_level_q, last_step, last_part;

  assign steps = Features.anisotropy ? plan_i.steps & ~sent_steps_q : 19'(1 << StepLastPoint);
  assign parts = plan_i.parts & Parts & ~sent_parts_q;
  assign later_steps = 19'(above_lowest(32'(steps)));
  assign later_parts = 4'(above_lowest(32'(parts)));
  assign last_step = (steps & later_steps) == '0;
  assign last_part = (parts & later_parts) == '0;
  assign last_o = last_part && last_step && (next_level_q || plan_i.level_fraction == '0);

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      sent_steps_q <= '0;
      sent_parts_q <= '0;
      next_level_q <= 1'b0;
    end else if (send_i) begin
      sent_parts_q <= last_part ? '0 : ~later_parts;
      if (last_part) sent_steps_q <= last_step ? '0 : ~later_steps;
      if (last_part && last_step) next_level_q <= !last_o;
    end
  end

  // Stage 1: each slot's lane and point.

  probe_t probe1_q, probe2_q;
  position_t centre_q[Axes][4], half_step_q[Axes];
  logic signed [4:0] half_steps_q[4];
  logic [3:0] active1_q, last_point1_q, other_points1_q;
  logic [8:0] level_weight1_q;
  logic [20:0] point_weight_q;

  always_ff @(posedge clk_i) begin
    if (send_i) begin
      automatic logic [4:0] step = lowest_bit(32'(steps));
      automatic logic [1:0] part = 2'(lowest_bit(32'(parts)));
      automatic logic [4:0] points = Features.anisotropy ? plan_i.points : 5'd1;
      automatic logic [3:0] last_point = 4'(points - 1'b1);
      automatic logic [8:0] fraction = 9'(plan_i.level_fraction);
      automatic logic [1:0] fold = '0, lane_bits = '0;
      automatic logic [3:0] lanes = '1;
      if (step < 5'(StepPairs)) begin
        fold = 2'b11;
        lane_bits = step[1:0];
        lanes = 4'b0001 << lane_bits;
      end else if (step < 5'(StepLastPoint)) begin
        fold = plan_i.dx_shorter ? 2'b10 : 2'b01;
        lane_bits = step[0] ? fold : '0;
        lanes = (plan_i.dx_shorter ? 4'b0011 : 4'b0101) << lane_bits;
      end

      for (int s = 0; s < 4; s++) begin
        automatic logic [1:0] slot = 2'(s);
        automatic logic [1:0] lane = (slot & ~fold) | lane_bits;
        automatic logic [3:0] point = last_point;
        if (fold == 2'b11) point = {step[3:2], slot};
        else if (fold != '0) point = {points[3:2], 1'b0, |(slot & fold)};
        for (int axis = 0; axis < Axes; axis++) centre_q[axis][s] <= coords_i.position[axis][lane];
        half_steps_q[s] <= {point, 1'b0} - 5'(last_point);
        active1_q[s] <= plan_i.lanes[lane];
        last_point1_q[s] <= point == last_point;
      end
      for (int axis = 0; axis < Axes; axis++)
        half_step_q[axis] <= axis < 2 || Features.volume ? plan_i.half_step[axis] : '0;
      other_points1_q <= last_point;
      level_weight1_q <= next_level_q ? fraction : 9'd256 - fraction;
      point_weight_q <= Shares[points];

      probe1_q <= '{
          routing: '{
              lod: plan_i.lod,
              half: part[0],
              fold: fold,
              lanes: lanes,
              counted: !(part[0] && plan_i.parts[0]),
              last: last_o
          },
          weight: '0,
          face: Features.cube ? coords_i.face : '0,  // lanes agree wherever slots are not lanes
          level: plan_i.level + 4'(next_level_q),
          slice: part[1],
          linear: plan_i.linear
      };
    end
  end

  tex_delay #(.T(addressing_t), .Latency(SequencerLatency)) addressing_delay (
      .clk_i, .enable_i({valid_q[2:1], send_i}), .data_i(addressing_i), .data_o(addressing_o)
  );

  // Stages 2 and 3: positions and weights. The last point takes what rounding left over.

  for (genvar axis = 0; axis < 3; axis++) begin : g_axis
    for (genvar slot = 0; slot < 4; slot++) begin : g_slot
      if (axis < Axes) begin : g_present
        tex_multiply #(.WideBits(40), .NarrowBits(5), .Bits(40)) spread (
            .clk_i,
            .enable_i(valid_q[2:1]),
            .wide_i(half_step_q[axis]),
            .narrow_i(half_steps_q[slot]),
            .addend_i(centre_q[axis][slot]),
            .result_o(position_o[axis][slot])
        );
      end else begin : g_absent
        assign position_o[axis][slot] = '0;
      end
    end
  end

  logic [3:0] active2_q, last_point2_q;
  logic signed [4:0] less_points_q;
  logic [8:0] level_weight2_q;
  weight_t share_q;

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      share_q <= weight_t'((29'(level_weight1_q) * 29'(point_weight_q) + 29'd2048) >> 12);
      less_points_q <= -5'(other_points1_q);
      {active2_q, last_point2_q, level_weight2_q} <= {active1_q, last_point1_q, level_weight1_q};
      probe2_q <= probe1_q;
    end
    if (valid_q[2]) begin
      automatic weight_t last_share =
          $signed(share_q) * 17'(less_points_q) + $signed({level_weight2_q, 8'b0});
      probe_o <= probe2_q;
      for (int slot = 0; slot < 4; slot++)
        probe_o.weight[slot] <= !active2_q[slot] ? '0 : last_point2_q[slot] ? last_share : share_q;
    end
  end

endmodule
