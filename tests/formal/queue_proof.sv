// The unit's one way of passing data on: a credit, a stretch that never stalls, and a FIFO.
// The inputs are free, as is every register before the first reset.
module queue_proof #(
    parameter int unsigned Depth = 2,
    parameter int unsigned Latency = 2
) (
    input logic       clk_i,
    input logic       reset_i,
    input logic       offer_i,
    input logic       ready_i,
    input logic [1:0] data_i,
    input logic       follow_i  // follow the entry that is pushed now
);

  localparam int unsigned Bits = tex_math_pkg::index_bits(Depth);

  typedef logic [Bits+1:0] count_t;

  logic started_q = 1'b0;
  logic rst, credit, take, push, valid, pop;
  logic [Latency:1] stretch;
  logic [1:0] head;

  assign rst = reset_i || !started_q;
  assign take = offer_i && credit;
  assign push = stretch[Latency];
  assign pop = valid && ready_i;

  tex_credits #(.Depth(Depth)) credits (
      .clk_i, .rst_i(rst), .take_i(take), .give_i(pop), .available_o(credit)
  );
  tex_valids #(.Latency(Latency)) valids (.clk_i, .rst_i(rst), .valid_i(take), .valid_o(stretch));
  tex_fifo #(.T(logic [1:0]), .Depth(Depth)) dut (
      .clk_i, .rst_i(rst), .push_i(push), .data_i, .pop_i(pop), .valid_o(valid), .data_o(head)
  );

  count_t stored_q, held, ahead_q;  // `ahead_q` entries leave before the one that is followed
  logic pushed_q, popped_q, waited_q, following_q;
  logic [1:0] followed_q, head_q;

  assign held = stored_q + count_t'($countones(stretch));

  always_ff @(posedge clk_i) begin
    started_q <= 1'b1;
    stored_q <= rst ? '0 : stored_q + count_t'(push) - count_t'(pop);
    pushed_q <= push && !rst;
    popped_q <= pop;
    waited_q <= valid && !pop && !rst;
    head_q <= head;
    if (following_q) begin
      following_q <= !(pop && ahead_q == '0);
      ahead_q <= ahead_q - count_t'(pop);
    end else begin
      following_q <= push && follow_i;
      ahead_q <= stored_q - count_t'(pop);
      followed_q <= data_i;
    end
    if (rst) following_q <= 1'b0;
  end

  always_comb
    if (started_q) begin
      never_overflows : assert (stored_q <= count_t'(Depth) && held <= count_t'(Depth));
      credit_exactly_while_there_is_room : assert (credit == (held < count_t'(Depth)));
      valid_exactly_two_cycles_after_a_push : assert (valid == (stored_q > count_t'(pushed_q)));
      head_holds_until_popped : assert (!waited_q || (valid && head == head_q));
      entries_leave_in_order_and_unchanged :
      assert (!(following_q && ahead_q == '0 && valid) || head == followed_q);
      ram_never_reads_what_it_writes :
      assert (!(dut.ram.write_i && dut.ram.read_i &&
          dut.ram.write_address_i == dut.ram.read_address_i));

      // These tie the counts above to the cells' registers, which makes the whole set inductive.
      lemma_credits : assert (count_t'(credits.left_q) == count_t'(Depth) - held);
      lemma_pointers : assert (count_t'((Bits + 1)'(dut.tail_q - dut.head_q)) == stored_q);
      lemma_pushed : assert (stored_q >= count_t'(pushed_q));
      lemma_followed :
      assert (!following_q ||
          (ahead_q < stored_q && dut.ram.words_q[Bits'(dut.head_q + ahead_q)] == followed_q));

      cover_fills_up : cover (stored_q == count_t'(Depth) && waited_q);
      cover_followed_entry_leaves : cover (following_q && ahead_q == '0 && pop && head == 2'd2);
      cover_takes_a_credit_just_given : cover (take && held == count_t'(Depth - 1) && popped_q);
    end

endmodule
