// The sequencer: sends the probes of the quad at the head, one for each send_i, and says when it
// sends the last. model/datapath/sequencer.h explains how points are grouped into probes.
// Latency SequencerLatency. Once a probe is sent it never stalls.
module tex_sequencer
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_tables_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic                 clk_i,
    input  logic                 rst_i,
    input  logic                 send_i,
    input  plan_t                plan_i,
    input  coords_t              coords_i,
    input  addressing_t          addressing_i,
    output logic                 last_o,
    output logic                 valid_o,
    output probe_t               probe_o,
    output position_t [2:0][3:0] position_o,  // [axis][slot]
    output addressing_t          addressing_o
);

  logic [SequencerLatency:1] valid_q;
  tex_valids #(.Latency(SequencerLatency)) valids (.clk_i, .rst_i, .valid_i(send_i), .valid_o(valid_q));
  assign valid_o = valid_q[SequencerLatency];

  // Loops, from the outside in: level, step, part. Each register marks what has been sent.

  logic [StepLastPoint:0] sent_steps_q, steps;
  logic [3:0] sent_parts_q, parts;
  logic next_level_q, last_step, last_part;

  assign steps = Features.anisotropy ? plan_i.steps & ~sent_steps_q : 19'(1 << StepLastPoint);
  assign parts = plan_i.parts & ~sent_parts_q;
  assign last_step = (steps & (steps - 1'b1)) == '0;
  assign last_part = (parts & (parts - 1'b1)) == '0;
  assign last_o = last_part && last_step && (next_level_q || plan_i.level_fraction == '0);

  always_ff @(posedge clk_i) begin
    if (rst_i) begin
      sent_steps_q <= '0;
      sent_parts_q <= '0;
      next_level_q <= 1'b0;
    end else if (send_i) begin
      sent_parts_q <= last_part ? '0 : sent_parts_q | (parts & -parts);
      if (last_part) sent_steps_q <= last_step ? '0 : sent_steps_q | (steps & -steps);
      if (last_part && last_step) next_level_q <= !last_o;
    end
  end

  // Stage 1: each slot's lane and point.

  probe_t probe_q;
  addressing_t addressing_q;
  position_t centre_q[3][4], half_step_q[3];
  logic signed [4:0] half_steps_q[4];
  logic [3:0] active_q, last_point_q, other_points_q;
  logic [8:0] level_weight_q;
  weight_t share_q;

  always_ff @(posedge clk_i) begin
    if (send_i) begin
      automatic logic [4:0] step = lowest_bit(32'(steps));
      automatic logic [1:0] part = 2'(lowest_bit(32'(parts)));
      automatic logic [4:0] points = Features.anisotropy ? plan_i.points : 5'd1;
      automatic logic [3:0] last_point = 4'(points - 1'b1);
      automatic logic [8:0] fraction = 9'(plan_i.level_fraction);
      automatic logic [8:0] level_weight = next_level_q ? fraction : 9'd256 - fraction;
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
        for (int axis = 0; axis < 3; axis++) centre_q[axis][s] <= coords_i.position[axis][lane];
        half_steps_q[s] <= {point, 1'b0} - 5'(last_point);
        active_q[s] <= plan_i.lanes[lane];
        last_point_q[s] <= point == last_point;
      end
      for (int axis = 0; axis < 3; axis++) half_step_q[axis] <= plan_i.half_step[axis];
      other_points_q <= last_point;
      level_weight_q <= level_weight;
      share_q <= weight_t'((29'(level_weight) * 29'(Shares[points]) + 29'd2048) >> 12);

      probe_q <= '{
          routing: '{
              lod: plan_i.lod,
              half: part[0],
              fold: fold,
              lanes: lanes,
              counted: !(part[0] && plan_i.parts[0]),
              last: last_o
          },
          weight: '0,
          face: coords_i.face,  // the lanes agree wherever slots are not lanes
          level: plan_i.level + 4'(next_level_q),
          slice: part[1],
          linear: plan_i.linear
      };
      addressing_q <= addressing_i;
    end
  end

  // Stage 2: positions and weights. The last point takes what rounding left over.

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      automatic weight_t last_share = {level_weight_q, 8'b0} - share_q * weight_t'(other_points_q);
      probe_o <= probe_q;
      addressing_o <= addressing_q;
      for (int slot = 0; slot < 4; slot++) begin
        probe_o.weight[slot] <= !active_q[slot] ? '0 : last_point_q[slot] ? last_share : share_q;
        for (int axis = 0; axis < 3; axis++)
          position_o[axis][slot] <=
              centre_q[axis][slot] + position_t'(half_steps_q[slot]) * half_step_q[axis];
      end
    end
  end

endmodule
