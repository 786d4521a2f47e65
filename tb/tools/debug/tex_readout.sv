// Bound into tex_unit while a mismatch is replayed: hands each stage's outputs to the bench, field
// by field. expected/ has the model's under the same names, less those that have no meaning in a
// transaction. The resolve stage and the counters show at the ports.
//
// `SHOW_type(name, value, place) shows every field of a struct. The build makes those macros from
// the RTL's typedefs, with tb/bench/tables/rtl_types.awk, and puts them before this text.
`define SHOW(NAME, VALUE, PLACE) show(`"NAME`", 64'(VALUE), $bits(VALUE), PLACE);

module tex_readout
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_format_pkg::*;
#(
    parameter int unsigned Banks = 4,
    localparam int unsigned Twins = 1  // the stages are compared only in a unit of four slots
) (
    input logic clk_i,
    input logic rst_i
);

  import "DPI-C" function void tex_show_stage(input string name);
  import "DPI-C" function void tex_show_field(
    input string name, input longint value, input int bits, place
  );

  function automatic void show(string name, longint value, int bits, int place);
    // verilator no_inline_task
    tex_show_field(name, value, bits, place);
  endfunction

  // A place lists a field's indices, as in rtl_pins.h. It is 0 for none.
  function automatic int item(int place, int index);
    return place << 8 | index + 1;
  endfunction

  // The waveform's layout shows these. The fetch stage's output is the head of a FIFO.

  logic [63:0] cycle;
  logic fill_seen_q;
  logic state_valid, coords_valid, lod_valid, sequencer_valid, address_valid, split_valid;
  logic tags_valid, fetch_valid, fill_valid, read_valid, expand_valid, filter_valid;

  always_ff @(posedge clk_i) begin
    cycle <= rst_i ? '0 : cycle + 1;
    fill_seen_q <= cache.fetcher.fill_valid_o && !cache.fetcher.fill_pop_i && !rst_i;
  end

  // The state stage's shading comes two cycles after the rest.

  addressing_t [4:3] addressing_q;
  lod_scale_t [4:3] scale_q;
  lod_control_t [4:3] control_q;

  always_ff @(posedge clk_i) begin
    addressing_q <= {addressing_q[3], state.addressing_o};
    scale_q <= {scale_q[3], state.scale_o};
    control_q <= {control_q[3], state.control_o};
  end

  // The coords stage's positions come before its derivatives.

  coords_t positions;

  tex_bypass #(.T(coords_t), .Depth(CoordsLatency)) positions_bypass (
      .clk_i,
      .rst_i,
      .put_i(g_floats.coords.coords_valid_o),
      .data_i(g_floats.coords.coords_o),
      .take_i(coords_valid),
      .data_o(positions)
  );

  assign state_valid = state.shading_valid_o;
  assign coords_valid = g_floats.coords.first_q[CoordsLatency];
  assign lod_valid = planner.valid_o;
  assign sequencer_valid = sequencer.valid_o;
  assign address_valid = address.valid_o;
  assign split_valid = cache.split.valid_o;
  assign tags_valid = cache.tags.valid_o;
  assign fetch_valid = cache.fetcher.fill_valid_o && !fill_seen_q && cache.filler.ends_line;
  assign fill_valid = cache.filler.write_o;
  assign read_valid = cache.reader.valid_o;
  assign expand_valid = shade.expand.valid_o;
  assign filter_valid = shade.filter.valid_o;

  always_ff @(posedge clk_i) begin
    if (state_valid && !rst_i) begin
      tex_show_stage("state");
      `SHOW_addressing_t(addressing, addressing_q[4], 0)
      `SHOW_lod_scale_t(scale, scale_q[4], 0)
      `SHOW_lod_control_t(control, control_q[4], 0)
      `SHOW_shading_t(shading, state.shading_o, 0)
      for (int c = 0; c < 4; c++)
        `SHOW(code_bits, code_bits(state.shading_o.finishing.code[c]), item(0, c))
    end

    if (coords_valid && !rst_i) begin
      tex_show_stage("coords");
      `SHOW_coords_t(coords, positions, 0)
      `SHOW(spans_faces, g_floats.coords.spans_faces_o, 0)
      for (int a = 0; a < 3; a++)
        for (int d = 0; d < 2; d++)
          `SHOW_derivative_t(derivatives, planner.derivatives_i[a][d], item(item(0, a), d))
    end

    if (lod_valid && !rst_i) begin
      tex_show_stage("lod");
      `SHOW_plan_t(plan, planner.plan_o, 0)
    end

    if (sequencer_valid && !rst_i) begin
      tex_show_stage("sequencer");
      `SHOW_probe_t(probe, sequencer.probe_o, 0)
      for (int a = 0; a < 3; a++)
        for (int s = 0; s < 4; s++) `SHOW(position, sequencer.position_o[a][s], item(item(0, a), s))
    end

    if (address_valid && !rst_i) begin
      tex_show_stage("address");
      `SHOW_footprint_t(footprint, address.addressed_o.footprint, 0)
      `SHOW(level, address.addressed_o.level, 0)
      for (int t = 0; t < 16; t++) begin
        automatic tap_line_t its = address.addressed_o.line[t];
        automatic line_t line = '{slice: address.addressed_o.first_slice[t%4], y: its.y, x: its.x};
        line.slice += $bits(line.slice)'(its.face);
        `SHOW_line_t(line, line, item(0, t))
        `SHOW(word, address.addressed_o.word[t], item(0, t))
      end
    end

    if (split_valid && !rst_i) begin
      tex_show_stage("split");
      `SHOW_pass_t(pass, cache.split.pass_o, 0)
      `SHOW(banks, cache.split.banks_o, 0)
      for (int b = 0; b < Banks; b++) `SHOW_line_t(line, cache.split.line_o[b], item(0, b))
    end

    if (tags_valid && !rst_i) begin
      tex_show_stage("tags");
      `SHOW_entries_t(entries, cache.tags.entries_o, 0)
      `SHOW_misses_t(misses, cache.tags.misses_o, 0)
    end

    if (fetch_valid && !rst_i) begin
      tex_show_stage("fetch");
      `SHOW_fill_t(fill, cache.fetcher.fill_o, 0)
    end

    if (fill_valid && !rst_i) begin
      tex_show_stage("fill");
      `SHOW(bank, cache.filler.bank_o, 0)
      `SHOW(entry, cache.filler.entry_o, 0)
      `SHOW(error, cache.filler.error_o, 0)
      for (int w = 0; w < 16; w++) `SHOW(words, cache.filler.words_o[32*w+:32], item(0, w))
    end

    if (read_valid && !rst_i) begin
      tex_show_stage("read");
      `SHOW_footprint_t(footprint, cache.reader.footprint_o, 0)
      for (int t = 0; t < 16; t++) `SHOW(words, cache.reader.words_o[t], item(0, t))
    end

    if (expand_valid && !rst_i) begin
      tex_show_stage("expand");
      `SHOW_footprint_t(footprint, shade.expand.footprint_o, 0)
      for (int c = 0; c < 4; c++)
        for (int t = 0; t < 16; t++)
          `SHOW_texel_t(texels, shade.texels[c][t], item(item(item(0, c), t % 4), t / 4))
    end

    if (filter_valid && !rst_i) begin
      tex_show_stage("filter");
      `SHOW_routing_t(routing, shade.filter.outcome_o.routing, 0)
      for (int c = 0; c < 4; c++)
        for (int lane = 0; lane < 4; lane++)
          `SHOW_sum_t(terms, shade.filter.terms_o[c][lane], item(item(0, c), lane))
    end
  end

endmodule

bind tex_unit tex_readout #(.Banks(Banks)) readout (.clk_i, .rst_i);
