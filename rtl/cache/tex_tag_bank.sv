// One bank's tags. A lookup finds its line or claims one, in one cycle; a claimed line is valid at
// once, long before its texels arrive. Latency 1.
module tex_tag_bank
  import tex_pkg::*;
  import tex_stage_pkg::*;
#(
    parameter type tag_t = logic,
    parameter int unsigned Sets = 16,
    parameter int unsigned Ways = 4,
    parameter policy_e Policy = PolicyLru,
    parameter int unsigned FifoDepth = 128,
    localparam int unsigned SetBits = index_bits(Sets),
    localparam int unsigned LineBits = index_bits(Sets * Ways)
) (
    input  logic                clk_i,
    input  logic                look_up_i,
    input  logic                sweep_i,        // clears set_i; never together with a lookup
    input  logic                first_sweep_i,  // after reset: clears the readers too
    input  logic [SetBits-1:0]  set_i,
    input  tag_t                tag_i,
    input  logic [3:0]          priority_i,
    input  pass_number_t        pass_i,
    input  logic [7:0]          random_i,
    output logic                miss_o,
    output logic [LineBits-1:0] line_o,
    output pass_number_t        release_o  // the line may be written once so many passes were read
);

  localparam int unsigned WayBits = index_bits(Ways);

  typedef logic [WayBits-1:0] way_t;

  typedef struct packed {
    logic valid;
    logic [3:0] cache_priority;
    way_t rank;  // 0 is the newest
  } standing_t;

  // Small memories that are read in the same cycle, one of each for each way.
  tag_t tag[Ways];
  standing_t standing[Ways];
  pass_number_t reader[Ways];  // the last pass to read the line

  logic hit;
  way_t way;

  // The way worth least leaves: one that is not valid, or else the lowest and oldest.
  always_comb begin
    automatic logic [WayBits+4:0] lowest = '1;
    way = '0;
    for (int w = Ways - 1; w >= 0; w--) begin
      automatic logic [3:0] weight = Policy == PolicyPriority ? standing[w].cache_priority : '0;
      automatic logic [WayBits+4:0] worth = standing[w].valid ? {1'b1, weight, ~standing[w].rank} : '0;
      if (worth <= lowest) begin
        lowest = worth;
        way = way_t'(w);
      end
    end
    if (Policy == PolicyRandom && lowest != '0) way = way_t'((32'(random_i) * Ways) >> 8);

    hit = 1'b0;
    for (int w = 0; w < Ways; w++)
      if (standing[w].valid && tag[w] == tag_i) begin
        hit = 1'b1;
        way = way_t'(w);
      end
  end

  for (genvar w = 0; w < Ways; w++) begin : g_way
    logic [$bits(tag_t)-1:0] tags_q[2**SetBits];
    logic [$bits(standing_t)-1:0] standings_q[2**SetBits];
    pass_number_t readers_q[2**SetBits];
    logic taken;

    assign tag[w] = tags_q[set_i];
    assign standing[w] = standings_q[set_i];
    assign reader[w] = readers_q[set_i];
    assign taken = look_up_i && way == way_t'(w);

    always_ff @(posedge clk_i) begin
      if (taken) tags_q[set_i] <= tag_i;
      if (taken || (sweep_i && first_sweep_i)) readers_q[set_i] <= sweep_i ? '1 : pass_i;
      if (look_up_i || sweep_i) begin
        automatic standing_t next = standing[w];
        if (!hit || Policy != PolicyFifo) begin
          if (taken) next.rank = '0;
          else if (next.rank < standing[way].rank) next.rank++;
        end
        if (taken) {next.valid, next.cache_priority} = {1'b1, priority_i};
        standings_q[set_i] <= sweep_i ? {5'b0, way_t'(w)} : next;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    miss_o <= look_up_i && !hit;
    if (look_up_i) begin
      // A reader further back than the FIFO is deep has left.
      automatic pass_number_t between = pass_i - reader[way] - 1'b1;
      line_o <= LineBits'(32'(set_i) * Ways + 32'(way));
      release_o <= pass_i - (32'(between) < FifoDepth ? between : pass_number_t'(FifoDepth));
    end
  end

endmodule
