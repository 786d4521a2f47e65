// From the stream of quads to the unit's requests: it gathers a quad's beats, and looks the
// descriptors up. Latency 1 from a quad's last beat. No beat is taken while the unit refuses a
// request, or in a cycle that writes the table.
module tex_core_quads
  import tex_pkg::*;
  import tex_core_pkg::*;
#(
    parameter features_t Features = AllFeatures,
    parameter logic Compact = 1'b0,
    parameter int unsigned Lanes = 4,
    parameter int unsigned Entries = 2
) (
    input logic clk_i,
    input logic rst_i,

    input  logic                                           valid_i,
    output logic                                           ready_o,
    // verilator lint_off UNUSEDSIGNAL
    input  logic [quad_bits(Compact, Lanes, Features)-1:0] data_i,  // may end in padding
    // verilator lint_on UNUSEDSIGNAL
    input  quad_user_t                                     user_i,
    input  logic                                           last_i,

    input logic         table_write_valid_i,
    input table_write_t table_write_i,

    output logic     request_valid_o,
    input  logic     request_ready_i,
    output request_t request_o
);

  localparam int unsigned Beats = 4 / Lanes;
  localparam int unsigned Columns = (EntryWords + Beats - 1) / Beats;

  typedef logic [Columns-1:0][31:0] words_t;

  logic advance, take, ends_quad;
  logic [1:0] beat;

  assign advance = !request_valid_o || request_ready_i;
  assign ready_o = advance && !table_write_valid_i;
  assign take = valid_i && ready_o;

  tex_beats #(.Beats(Beats)) counter (
      .clk_i, .rst_i, .valid_i(take), .beat_o(beat), .last_o(ends_quad)
  );

  always_ff @(posedge clk_i)
    if (rst_i) request_valid_o <= 1'b0;
    else if (advance) request_valid_o <= take && ends_quad;

  words_t words1;
  quad_user_t user_q;
  logic last_q;

  always_ff @(posedge clk_i) if (take) {last_q, user_q} <= {last_i, user_i};

  tex_core_table #(.Entries(Entries), .Beats(Beats)) descriptors (
      .clk_i,
      .rst_i,
      .write_valid_i(table_write_valid_i),
      .write_i(table_write_i),
      .read_i(take),
      .entry_i(user_i.entry),
      .beat_i(beat),
      .words_o(words1)
  );

  quad_t quad;
  // verilator lint_off UNUSEDSIGNAL
  logic [Columns-1:0][Beats-1:0][31:0] entry;  // ends in padding
  // verilator lint_on UNUSEDSIGNAL

  if (Compact) begin : g_compact
    typedef struct packed {
      words_t words;
      fixed_t [Lanes-1:0][1:0] coords;
    } beat_t;

    beat_t beats[Beats];
    fixed_t [Lanes-1:0][1:0] coords1_q;

    always_ff @(posedge clk_i) if (take) coords1_q <= data_i;

    tex_gather #(.T(beat_t), .Beats(Beats)) gather (
        .clk_i, .valid_i(take), .data_i({words1, coords1_q}), .data_o(beats)
    );

    always_comb begin
      quad = '0;
      quad.mask = ~user_q.helpers;
      for (int lane = 0; lane < 4; lane++)
        for (int axis = 0; axis < 2; axis++)
          quad.coords[axis][lane] = {8'b0, beats[lane/Lanes].coords[lane%Lanes][axis]};
      for (int column = 0; column < Columns; column++)
        for (int n = 0; n < Beats; n++) entry[column][n] = beats[n].words[column];
    end
  end else begin : g_full
    localparam quad_t Carried = carried(Features);

    function automatic quad_t spread(logic [$bits(data_i)-1:0] data);
      quad_t whole = '0;
      int next = 0;
      for (int i = 0; i < $bits(quad_t); i++)
        if (Carried[i]) begin
          whole[i] = data[next];
          next++;
        end
      return whole;
    endfunction

    assign entry = words1;
    always_ff @(posedge clk_i) if (take) quad <= spread(data_i);
  end

  // The unit's tag carries TLAST too.
  assign request_o = {16'({last_q, user_q.tag}), $bits(descriptors_t)'(entry), quad};

  tex_rule #("TUSER changed within a quad") one_user (
      .clk_i, .rst_i, .holds_i(!take || beat == '0 || user_i == user_q)
  );

endmodule
