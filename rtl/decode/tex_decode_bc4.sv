// The palette of a BC4 block, which is also BC3's alpha and each channel of BC5.
// Latency 3; never stalls.
module tex_decode_bc4
  import tex_decode_pkg::*;
(
    input  logic             clk_i,
    input  logic             valid_i,
    input  channel_kind_e    kind_i,
    input  logic      [63:0] block_i,
    output channel_palette_t palette_o
);

  // A value is a whole number of fifths or sevenths of an endpoint's step. One such part is worth
  // `unit` steps of the result, in this many fraction bits.
  localparam int FractionBits = 14;
  typedef logic signed [FractionBits+6:0] unit_t;
  typedef logic [FractionBits+15:0] value_t;  // modulo 2^16 steps

  function automatic unit_t unit(int result_one, int endpoint_one, int parts);
    return unit_t'(((result_one << (FractionBits + 1)) / (endpoint_one * parts) + 1) / 2);
  endfunction

  // [sevenths][kind]
  localparam unit_t [1:0][2:0] Units = {
    {unit('hff00, 255, 7), unit('h7fff, 127, 7), unit('hffff, 255, 7)},
    {unit('hff00, 255, 5), unit('h7fff, 127, 5), unit('hffff, 255, 5)}
  };

  logic [2:1] valid_q;
  always_ff @(posedge clk_i) valid_q <= {valid_q[1], valid_i};

  // Stage 1: the first endpoint in parts, and the way to the second.
  typedef struct packed {
    logic               sevenths;
    logic signed [11:0] origin;
    logic signed [8:0]  difference;
  } span_t;

  function automatic span_t span(logic [1:0][7:0] fields, logic is_signed);
    logic signed [8:0] first = {is_signed && fields[0][7], fields[0]};
    logic signed [8:0] second = {is_signed && fields[1][7], fields[1]};
    span_t result;
    result.sevenths = first > second;
    // -128 is another way to write -127.
    first[0] |= is_signed && fields[0] == 8'h80;
    second[0] |= is_signed && fields[1] == 8'h80;
    result.origin = result.sevenths ? (12'(first) << 3) - 12'(first)
                                    : (12'(first) << 2) + 12'(first);
    result.difference = second - first;
    return result;
  endfunction

  span_t span_q1;
  channel_kind_e kind_q1;
  indices_t indices_q1;

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      span_q1    <= span(block_i[15:0], kind_i == ChannelSnorm);
      kind_q1    <= kind_i;
      indices_q1 <= block_i[63:16];
    end
  end

  // Stage 2: both in steps of the result.
  function automatic value_t scale(logic signed [11:0] parts);
    return value_t'(parts * unit_t'(Units[span_q1.sevenths][kind_q1]));
  endfunction

  value_t origin_q2, step_q2;
  logic sevenths_q2, signed_q2;
  indices_t indices_q2;

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      origin_q2 <= scale(span_q1.origin) +
          (value_t'(kind_q1 == ChannelAlpha ? 256 : 1) << (FractionBits - 1));
      step_q2 <= scale(12'(span_q1.difference));
      sevenths_q2 <= span_q1.sevenths;
      signed_q2 <= kind_q1 == ChannelSnorm;
      indices_q2 <= indices_q1;
    end
  end

  // Stage 3: the points along the way, in the order of their indices.
  function automatic logic [7:0][15:0] entries();
    value_t point[8];
    logic [7:0][15:0] result;
    point[0] = origin_q2;
    point[1] = point[0] + step_q2;
    point[2] = point[0] + (step_q2 << 1);
    point[3] = point[1] + (step_q2 << 1);
    for (int i = 4; i < 7; i++) point[i] = point[i-4] + (step_q2 << 2);
    point[7] = point[0] + (step_q2 << 3) - step_q2;
    result[0] = point[0][FractionBits+:16];
    result[1] = point[7][FractionBits+:16];
    for (int i = 2; i < 8; i++) result[i] = point[i-1][FractionBits+:16];
    if (!sevenths_q2) begin
      result[1] = point[5][FractionBits+:16];
      result[6] = signed_q2 ? 16'h8001 : 16'h0000;
      result[7] = signed_q2 ? 16'h7fff : 16'hffff;
    end
    return result;
  endfunction

  always_ff @(posedge clk_i) if (valid_q[2]) palette_o <= {indices_q2, entries()};

endmodule
