// One bank's tags. A lookup finds its line or claims one, in one cycle; a claimed line is valid at
// once, long before its texels arrive. Latency 1.
module tex_tag_bank
  import tex_pkg::*;
  import tex_stage_pkg::*;
#(
    parameter int unsigned TagBits = 1,
    parameter int unsigned Sets = 16,
    parameter int unsigned Ways = 4,
    parameter policy_e Policy = PolicyLru,
    localparam int unsigned SetBits = index_bits(Sets),
    localparam int unsigned LineBits = index_bits(Sets * Ways)
) (
    input  logic                clk_i,
    input  logic                look_up_i,
    input  logic                sweep_i,        // clears set_i; never together with a lookup
    input  logic                first_sweep_i,  // after reset: clears the readers too
    input  logic [SetBits-1:0]  set_i,
    input  logic [TagBits-1:0]  tag_i,
    input  logic [3:0]          priority_i,
    input  pass_number_t        passes_i,       // so far, with this one; 0 in a sweep
    input  logic [7:0]          random_i,
    output logic                miss_o,
    output logic [LineBits-1:0] line_o,
    output pass_number_t        read_by_o       // passes_i at the line's last lookup
);

  localparam int unsigned WayBits = index_bits(Ways);

  typedef logic [WayBits-1:0] way_t;

  typedef struct packed {
    logic valid;
    logic [3:0] cache_priority;
    way_t rank;  // 0 is the newest
  } standing_t;

  // Small memories that are read in the same cycle, one of each for each way.
  standing_t standing[Ways];
  pass_number_t read_by[Ways];

  logic [Ways-1:0] hits;
  way_t victim, way, rank;

  // The way worth least leaves: one that is not valid, or else the lowest and oldest.
  always_comb begin
    automatic logic [WayBits+4:0] worth[Ways];
    automatic logic full = 1'b1;
    for (int w = 0; w < Ways; w++) begin
      automatic logic [3:0] weight = Policy == PolicyPriority ? standing[w].cache_priority : '0;
      worth[w] = standing[w].valid ? {1'b1, weight, ~standing[w].rank} : '0;
      full &= standing[w].valid;
    end
    victim = '0;
    for (int w = 0; w < Ways; w++) begin
      automatic logic least = 1'b1;
      for (int other = 0; other < Ways; other++)
        least &= other < w ? worth[w] < worth[other] : worth[w] <= worth[other];
      if (least) victim |= way_t'(w);
    end
    if (Policy == PolicyRandom && full) victim = way_t'((32'(random_i) * Ways) >> 8);
  end

  // At most one way hits.
  always_comb begin
    {way, rank} = hits == '0 ? {victim, standing[victim].rank} : '0;
    for (int w = 0; w < Ways; w++) if (hits[w]) {way, rank} |= {way_t'(w), standing[w].rank};
  end

  for (genvar w = 0; w < Ways; w++) begin : g_way
    (* ram_style = "distributed" *) logic [TagBits-1:0] tags_q[2**SetBits];
    (* ram_style = "distributed" *) logic [$bits(standing_t)-1:0] standings_q[2**SetBits];
    (* ram_style = "distributed" *) pass_number_t readers_q[2**SetBits];
    logic claimed, taken;

    assign standing[w] = standings_q[set_i];
    assign read_by[w] = readers_q[set_i];
    assign hits[w] = standing[w].valid && tags_q[set_i] == tag_i;
    assign claimed = look_up_i && hits == '0 && victim == way_t'(w);
    assign taken = claimed || (look_up_i && hits[w]);

    always_ff @(posedge clk_i) begin
      if (claimed) tags_q[set_i] <= tag_i;
      if (taken || (sweep_i && first_sweep_i)) readers_q[set_i] <= passes_i;
      if (look_up_i || sweep_i) begin
        automatic standing_t next = standing[w];
        if (hits == '0 || Policy != PolicyFifo) begin
          if (taken) next.rank = '0;
          else if (next.rank < rank) next.rank++;
        end
        if (taken) {next.valid, next.cache_priority} = {1'b1, priority_i};
        if (Policy != PolicyPriority) next.cache_priority = '0;
        standings_q[set_i] <= sweep_i ? {5'b0, way_t'(w)} : next;
      end
    end
  end

  always_ff @(posedge clk_i) begin
    miss_o <= look_up_i && hits == '0;
    if (look_up_i) begin
      line_o <= LineBits'(32'(set_i) * Ways + 32'(way));
      read_by_o <= read_by[victim];
    end
  end

endmodule
