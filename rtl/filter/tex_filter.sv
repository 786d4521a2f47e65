// The filter stage: from a probe's texels to its weighted share of each lane's colour.
// Latency FilterLatency: three stages align, six blend, and one each turns columns into channels,
// applies the slots' weights, and adds slots into lanes. Never stalls.
module tex_filter
  import tex_pkg::*;
  import tex_stage_pkg::*;
  import tex_math_pkg::*;
  import tex_format_pkg::*;
#(
    parameter features_t Features = '1
) (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       valid_i,
    input  texel_t     texels_i[4][16],  // [column][4 x tap + slot]
    // verilator lint_off UNUSEDSIGNAL
    input  footprint_t footprint_i,  // only its weights and corners are left to use
    // verilator lint_on UNUSEDSIGNAL
    input  columns_e   columns_i,
    input  outcome_t   outcome_i,
    output logic       valid_o,
    output sum_t       terms_o[4][4],  // [channel][lane]
    output outcome_t   outcome_o
);

  localparam logic [3:0][1:0] GatheredTap = {2'd0, 2'd1, 2'd3, 2'd2};  // by channel

  logic [FilterLatency:1] valid_q;
  tex_valids #(.Latency(FilterLatency)) valids (.clk_i, .rst_i, .valid_i, .valid_o(valid_q));
  assign valid_o = valid_q[FilterLatency];

  // Element n is stage n's.
  logic [9:1][3:0][3:0] corners_q;  // [slot][tap]
  logic [4:1] cornered_q;
  logic [9:1] gather_q, upper_q;
  logic [3:0][7:0] across5, down7;
  logic [8:0] across_q[4], down_q[4];
  weight_t [3:0] weight10;
  outcome_t outcome10, outcome11_q;
  logic gather;
  logic [8:0] gathering;

  assign gather = Features.gather && valid_i && columns_i == ColumnsGathered;
  assign gathering = {gather_q[8:1], gather};

  always_ff @(posedge clk_i) begin
    automatic logic cornered = Features.cube && valid_i && footprint_i.corner_taps != '0;
    automatic taps_t corners = '0;
    if (cornered) for (int t = 0; t < 16; t++) corners[t%4*4+t/4] = footprint_i.corner_taps[t];
    corners_q <= {corners_q[8:1], corners};
    cornered_q <= {cornered_q[3:1], cornered};
    gather_q <= gathering;
    upper_q <= {upper_q[8:1], has_decoded_formats(Features) && columns_i == ColumnsUpper};
    if (valid_q[10]) outcome11_q <= outcome10;
    if (valid_q[11]) outcome_o <= outcome11_q;

    // A gather's lerps pick the mean that is a corner.
    for (int slot = 0; slot < 4; slot++) begin
      across_q[slot] <= gather_q[5] ? {|(corners_q[5][slot] & 4'b1010), 8'b0} : 9'(across5[slot]);
      down_q[slot] <= gather_q[7] ? {|(corners_q[7][slot] & 4'b1100), 8'b0} : 9'(down7[slot]);
    end
  end

  tex_delay #(.T(logic [31:0]), .Latency(5)) across_delay (
      .clk_i, .enable_i({valid_q[4:1], valid_i}), .data_i(footprint_i.across), .data_o(across5)
  );
  tex_delay #(.T(logic [31:0]), .Latency(7)) down_delay (
      .clk_i, .enable_i({valid_q[6:1], valid_i}), .data_i(footprint_i.down), .data_o(down7)
  );
  tex_delay #(.T(weight_t [3:0]), .Latency(10)) weight_delay (
      .clk_i, .enable_i({valid_q[9:1], valid_i}), .data_i(footprint_i.weight), .data_o(weight10)
  );
  tex_bypass #(.T(outcome_t), .Depth(11)) outcome_bypass (
      .clk_i, .rst_i, .put_i(valid_i), .data_i(outcome_i), .take_i(valid_q[10]), .data_o(outcome10)
  );

  // Stages 1 to 9: each column's colours.

  texel_t blended[4][4];  // [column][slot]

  for (genvar c = 0; c < 4; c++) begin : g_column
    value_t aligned[4][4];  // [slot][tap]
    scale_t [3:0] scales9;

    if (has_floats(Features) && c < 3) begin : g_floats
      scale_t [3:0] scales3;

      tex_align align (
          .clk_i,
          .enable_i({valid_q[2:1], valid_i}),
          .texels_i(texels_i[c]),
          .floats_i(outcome_i.finishing.number == Float),
          .fold_i(outcome_i.routing.fold),
          .values_o(aligned),
          .scales_o(scales3)
      );
      tex_delay #(.T(scale_t [3:0]), .Latency(6)) scale_delay (
          .clk_i, .enable_i(valid_q[8:3]), .data_i(scales3), .data_o(scales9)
      );
    end else begin : g_codes
      assign scales9 = '0;
      for (genvar t = 0; t < 16; t++) begin : g_tap
        tex_delay #(.T(value_t), .Latency(3)) delay (
            .clk_i,
            .enable_i({valid_q[2:1], valid_i}),
            .data_i(texels_i[c][t].value),
            .data_o(aligned[t%4][t/4])
        );
      end
    end

    for (genvar slot = 0; slot < 4; slot++) begin : g_slot
      value_t color;

      assign blended[c][slot] = {scales9[slot], color};

      tex_bilinear #(.HasCorners(Features.cube)) bilinear (
          .clk_i,
          .enable_i(valid_q[8:3]),
          .taps_i(aligned[slot]),
          .cornered_i(cornered_q[4:3]),
          .corner_i(corners_q[5][slot]),
          .across_i(across_q[slot]),
          .down_i(down_q[slot]),
          .color_o(color)
      );
    end
  end

  // Stages 10 to 12: each channel's terms. A gather's taps have gone round the stages before.

  for (genvar c = 0; c < 4; c++) begin : g_channel
    for (genvar slot = 0; slot < 4; slot++) begin : g_slot
      localparam int unsigned Tap = 32'(GatheredTap[c]);

      texel_t gathered, color_q;
      scale_t scale_q;
      logic [31:0] term_q;

      tex_delay #(.T(texel_t), .Latency(9)) gather_delay (
          .clk_i, .enable_i(gathering), .data_i(texels_i[0][4*Tap+slot]), .data_o(gathered)
      );

      always_ff @(posedge clk_i) begin
        if (valid_q[9]) begin
          if (gather_q[9]) color_q <= corners_q[9][slot][Tap] ? blended[0][slot] : gathered;
          else if (upper_q[9]) color_q <= c < 2 ? '0 : blended[c%2][slot];
          else color_q <= blended[c][slot];
        end
        if (valid_q[10]) begin
          term_q <= 32'((41'(color_q.value) * $signed(41'(weight10[slot]))) >>> 9);
          scale_q <= color_q.scale;
        end
      end
    end

    // Slots 0 and 3 each take their neighbour in a pair, and then 0 takes 3 if all are one lane's.

    logic [31:0] term[4];
    scale_t scale[4];

    assign term = '{g_slot[0].term_q, g_slot[1].term_q, g_slot[2].term_q, g_slot[3].term_q};
    assign scale = '{g_slot[0].scale_q, g_slot[1].scale_q, g_slot[2].scale_q, g_slot[3].scale_q};

    always_ff @(posedge clk_i) begin
      if (valid_q[11]) begin
        automatic logic [1:0] fold = Features.anisotropy ? outcome11_q.routing.fold : '0;
        automatic logic [31:0] first = add(term[0], fold[0] ? term[1] : fold[1] ? term[2] : '0);
        automatic logic [31:0] last = add(term[3], fold[0] ? term[2] : fold[1] ? term[1] : '0);
        first = add(first, fold == 2'b11 ? last : '0);
        for (int lane = 0; lane < 4; lane++) begin
          automatic logic [31:0] value = (2'(lane) | fold) == 2'b11 ? last : term[lane];
          if ((2'(lane) & ~fold) == '0) value = first;
          terms_o[c][lane] <= outcome11_q.routing.lanes[lane] ? {scale[lane], value} : '0;
        end
      end
    end
  end

endmodule
