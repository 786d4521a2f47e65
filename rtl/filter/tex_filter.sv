// The filter stage: from a probe's texels to its weighted share of each lane's colour.
// Latency FilterLatency, and more where a probe's beats wait for each other. Those must come in a
// row, and their terms leave by lanes as they came by slots. Never stalls.
module tex_filter
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_math_pkg::*;
  import tex_format_pkg::*;
#(
    parameter features_t Features = AllFeatures,
    parameter int unsigned Slots = 4,
    parameter logic Bytes = 1'b0  // every code has 8 bits, and no quad is a cube's
) (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       valid_i,
    input  texel_t     texels_i[4][16],  // [column][4 x tap + slot]
    // verilator lint_off UNUSEDSIGNAL
    input  footprint_t footprint_i,  // only its weights and taps are left to use
    // verilator lint_on UNUSEDSIGNAL
    input  columns_e   columns_i,
    // verilator lint_off UNUSEDSIGNAL
    input  reducing_t  reducing_i,  // reductions may be left out
    // verilator lint_on UNUSEDSIGNAL
    input  outcome_t   outcome_i,
    output logic       valid_o,
    output sum_t       terms_o[4][4],  // [channel][lane]
    output outcome_t   outcome_o
);

  localparam logic [3:0][1:0] GatheredTap = {2'd0, 2'd1, 2'd3, 2'd2};  // by channel

  localparam int unsigned Group = grouped_beats(Features, Slots), Lag = Group > 1 ? Group : 0;

  // Each stage is named for what it holds. The ports of the modules check their latencies.
  localparam int unsigned AlignLatency = 3 + Lag, BilinearLatency = 6;
  localparam int unsigned Aligned = AlignLatency;
  localparam int unsigned Cornered = Aligned + 2;  // tex_bilinear takes its corner here,
  localparam int unsigned Across = Aligned + 3;  // and its two weights here
  localparam int unsigned Down = Aligned + 5;
  localparam int unsigned Blended = Aligned + BilinearLatency;
  localparam int unsigned Channels = Blended + 1;
  localparam int unsigned Weighted = Channels + 1;
  localparam int unsigned Summed = Weighted + 1;
  localparam int unsigned Stages = Summed + Group - 1;

  if (FilterLatency != Summed - Lag) begin : g_wrong_latency
    $error("FilterLatency does not match this module's stages");
  end

  logic [Stages:1] valid_q;
  logic [Stages-1:0] enable;  // bit n loads stage n + 1

  tex_valids #(.Latency(Stages)) valids (.clk_i, .rst_i, .valid_i, .valid_o(valid_q));
  assign {valid_o, enable} = {valid_q, valid_i};

  // verilator lint_off UNUSEDSIGNAL
  logic [1:0] beat1, unused_beat;  // only floats need the first
  // verilator lint_on UNUSEDSIGNAL
  logic unused_last_beat, group_is_weighted;

  tex_beats #(.Beats(Group)) beats (
      .clk_i, .rst_i, .valid_i(valid_q[1]), .beat_o(beat1), .last_o(unused_last_beat)
  );
  tex_beats #(.Beats(Group)) weighted_beats (
      .clk_i, .rst_i, .valid_i(enable[Weighted]), .beat_o(unused_beat), .last_o(group_is_weighted)
  );

  // What each stage needs beside the texels.

  logic [Blended:1][3:0][3:0] corners_q;  // [stage][slot][tap]
  logic [Blended:1] gather_q, reduce_q;
  columns_e [Blended:1] columns_q;
  logic [Blended:1][1:0] part_q;
  logic [3:0][7:0] across, down;
  logic [8:0] down_q[Slots];
  // verilator lint_off UNUSEDSIGNAL
  logic [8:0] across_q[Slots];  // tex_bilinear_bytes needs neither of these
  logic [Cornered-1:1] cornered_q;
  // verilator lint_on UNUSEDSIGNAL
  weight_t [Slots-1:0] weight;
  outcome_t outcome, outcome_q;
  logic gather, reduce;
  logic [Blended-1:0] gathering;

  assign gather = Features.gather && valid_i && columns_i == ColumnsGathered;
  assign reduce = Features.reduction && valid_i && reducing_i.mode != ReduceAverage;
  assign gathering = {gather_q[Blended-1:1], gather};

  always_ff @(posedge clk_i) begin
    automatic taps_t corners = Features.cube && valid_i ? footprint_i.corner_taps : '0;
    automatic columns_e columns = ColumnsOwn;
    automatic logic [3:0][3:0] by_slot;
    for (int t = 0; t < 16; t++) by_slot[t%4][t/4] = corners[t];
    corners_q <= {corners_q[Blended-1:1], by_slot};
    cornered_q <= {cornered_q[Cornered-2:1], corners != '0};
    gather_q <= gathering;
    reduce_q <= {reduce_q[Blended-1:1], reduce};
    if (has_decoded_formats(Features) && columns_i == ColumnsUpper) columns = ColumnsUpper;
    if (has_whole_parts(Features) && columns_i == ColumnsPart) columns = ColumnsPart;
    columns_q <= {columns_q[Blended-1:1], columns};
    part_q <= {part_q[Blended-1:1], outcome_i.routing.part};
    if (enable[Channels]) outcome_q <= outcome;

    // A gather's lerps pick the mean that is a corner.
    for (int slot = 0; slot < Slots; slot++) begin
      automatic logic right = |(corners_q[Across-1][slot] & 4'b1010);
      automatic logic lower = |(corners_q[Down-1][slot] & 4'b1100);
      across_q[slot] <= gather_q[Across-1] ? {right, 8'b0} : 9'(across[slot]);
      down_q[slot] <= gather_q[Down-1] ? {lower, 8'b0} : 9'(down[slot]);
    end
  end

  tex_delay #(.T(logic [31:0]), .Latency(Across - 1)) across_delay (
      .clk_i, .enable_i(enable[Across-2:0]), .data_i(footprint_i.across), .data_o(across)
  );
  tex_delay #(.T(logic [31:0]), .Latency(Down - 1)) down_delay (
      .clk_i, .enable_i(enable[Down-2:0]), .data_i(footprint_i.down), .data_o(down)
  );
  tex_delay #(.T(weight_t [Slots-1:0]), .Latency(Channels)) weight_delay (
      .clk_i,
      .enable_i(enable[Channels-1:0]),
      .data_i(reduce ? {Slots{17'h10000}} : footprint_i.weight[Slots-1:0]),
      .data_o(weight)
  );
  tex_delay #(.T(outcome_t), .Latency(Group)) outcome_delay (
      .clk_i, .enable_i(enable[Stages-1:Weighted]), .data_i(outcome_q), .data_o(outcome_o)
  );

  if (Slots == 4) begin : g_outcome_in_ram
    tex_carry #(.T(outcome_t), .Latency(Channels)) outcome_carry (
        .clk_i,
        .rst_i,
        .put_i(valid_i),
        .data_i(outcome_i),
        .take_i(enable[Channels]),
        .data_o(outcome)
    );
  end else begin : g_outcome_in_registers
    tex_delay #(.T(outcome_t), .Latency(Channels)) delay (
        .clk_i, .enable_i(enable[Channels-1:0]), .data_i(outcome_i), .data_o(outcome)
    );
  end

  // Up to Blended: each column's colours.

  texel_t blended[4][Slots];  // [column][slot]

  for (genvar c = 0; c < 4; c++) begin : g_column
    // verilator lint_off UNUSEDSIGNAL
    value_t aligned[4][4];  // [slot][tap]; there may be fewer slots
    scale_t [3:0] scales;
    // verilator lint_on UNUSEDSIGNAL

    if (has_floats(Features) && c < 3) begin : g_floats
      scale_t [3:0] aligned_scales;

      tex_align #(.Slots(Slots), .Lag(Lag)) align (
          .clk_i,
          .enable_i(enable[Aligned-1:0]),
          .beat_i(beat1),
          .texels_i(texels_i[c]),
          .floats_i(outcome_i.finishing.number == Float),
          .fold_i(outcome_i.routing.fold),
          .values_o(aligned),
          .scales_o(aligned_scales)
      );
      tex_delay #(.T(scale_t [3:0]), .Latency(BilinearLatency)) scale_delay (
          .clk_i, .enable_i(enable[Blended-1:Aligned]), .data_i(aligned_scales), .data_o(scales)
      );
    end else begin : g_codes
      assign scales = '0;
      for (genvar t = 0; t < 16; t++) begin : g_tap
        tex_delay #(.T(value_t), .Latency(AlignLatency)) delay (
            .clk_i,
            .enable_i(enable[Aligned-1:0]),
            .data_i(texels_i[c][t].value),
            .data_o(aligned[t%4][t/4])
        );
      end
    end

    for (genvar slot = 0; slot < Slots; slot++) begin : g_slot
      value_t color;

      assign blended[c][slot] = {scales[slot], color};

      if (Bytes) begin : g_bytes
        logic [3:0] is_border, border;
        logic [7:0] early_across;

        always_comb for (int t = 0; t < 4; t++) is_border[t] = footprint_i.border_taps[4*t+slot];

        tex_delay #(.T(logic [11:0]), .Latency(Aligned)) delay (
            .clk_i,
            .enable_i(enable[Aligned-1:0]),
            .data_i({is_border, footprint_i.across[slot]}),
            .data_o({border, early_across})
        );
        tex_bilinear_bytes bilinear (
            .clk_i,
            .enable_i(enable[Blended-1:Aligned]),
            .taps_i(aligned[slot]),
            .border_i(border),
            .across_i(early_across),
            .down_i(down_q[slot]),
            .color_o(color)
        );
      end else begin : g_values
        tex_bilinear #(.HasCorners(Features.cube)) bilinear (
            .clk_i,
            .enable_i(enable[Blended-1:Aligned]),
            .taps_i(aligned[slot]),
            .cornered_i(cornered_q[Cornered-1:Aligned]),
            .corner_i(corners_q[Cornered][slot]),
            .across_i(across_q[slot]),
            .down_i(down_q[slot]),
            .color_o(color)
        );
      end
    end
  end

  // Beside them, a reduction. It has one term, which comes with the quad's last probe.

  texel_t reduced[4][4];  // [channel][lane]

  if (Features.reduction) begin : g_reduction
    tex_reduce #(.Latency(Blended), .Slots(Slots)) reducer (
        .clk_i,
        .rst_i,
        .valid_i(reduce),
        .texels_i,
        .taps_i(footprint_i.texel_taps | footprint_i.border_taps),
        .reducing_i,
        .columns_i,
        .part_i(outcome_i.routing.part),
        .last_i(outcome_i.routing.last),
        .texels_o(reduced)
    );
  end else begin : g_no_reduction
    assign reduced = '{'{0, 0, 0, 0}, '{0, 0, 0, 0}, '{0, 0, 0, 0}, '{0, 0, 0, 0}};
  end

  // Channels, Weighted and Summed: each channel's terms. A gather's taps go round the lerps.

  for (genvar c = 0; c < 4; c++) begin : g_channel
    for (genvar slot = 0; slot < Slots; slot++) begin : g_slot
      localparam int unsigned Tap = 32'(GatheredTap[c]);

      texel_t gathered, color_q;
      scale_t scale_q;
      logic [31:0] term_q;

      tex_delay #(.T(texel_t), .Latency(Blended)) gather_delay (
          .clk_i, .enable_i(gathering), .data_i(texels_i[0][4*Tap+slot]), .data_o(gathered)
      );

      always_ff @(posedge clk_i) begin
        if (enable[Blended]) begin
          if (gather_q[Blended])
            color_q <= corners_q[Blended][slot][Tap] ? blended[0][slot] : gathered;
          else if (reduce_q[Blended]) color_q <= reduced[c][slot];
          else if (!has_column(columns_q[Blended], part_q[Blended], 2'(c))) color_q <= '0;
          else color_q <= blended[column_of(columns_q[Blended], 2'(c))][slot];
        end
        if (enable[Channels]) begin
          term_q <= 32'((41'(color_q.value) * $signed(41'(weight[slot]))) >>> 9);
          scale_q <= color_q.scale;
        end
      end
    end

    // The terms of the group's slots, once its last beat is here.

    logic [31:0] term[4];
    scale_t scale[4];

    for (genvar slot = 0; slot < Slots; slot++) begin : g_beats
      sum_t by_beat[Group];

      tex_gather #(.T(sum_t), .Beats(Group)) earlier (
          .clk_i,
          .valid_i(enable[Weighted]),
          .data_i({g_slot[slot].scale_q, g_slot[slot].term_q}),
          .data_o(by_beat)
      );

      for (genvar place = slot; place < 4; place += Slots) begin : g_place
        localparam int unsigned Beat = place / Slots;
        assign {scale[place], term[place]} = Beat < Group ? by_beat[Beat%Group] : '0;
      end
    end

    // Slots 0 and 3 each take their neighbour in a pair, and then 0 takes 3 if all are one lane's.
    // The lanes of a group's later beats move down in the clocks that follow.

    always_ff @(posedge clk_i) begin
      if (enable[Weighted] && group_is_weighted) begin
        automatic logic [1:0] fold = Features.anisotropy ? outcome_q.routing.fold : '0;
        automatic logic [31:0] first = add(term[0], fold[0] ? term[1] : fold[1] ? term[2] : '0);
        automatic logic [31:0] last = add(term[3], fold[0] ? term[2] : fold[1] ? term[1] : '0);
        first = add(first, fold == 2'b11 ? last : '0);
        for (int lane = 0; lane < 4; lane++) begin
          automatic logic [31:0] value = (2'(lane) | fold) == 2'b11 ? last : term[lane];
          if ((2'(lane) & ~fold) == '0) value = first;
          terms_o[c][lane] <= outcome_q.routing.lanes[lane] ? {scale[lane], value} : '0;
        end
      end else if (Group > 1) begin
        for (int lane = Slots; lane < 4; lane++) terms_o[c][lane-Slots] <= terms_o[c][lane];
      end
    end
  end

endmodule
