// The palette of an EAC block. An 8-bit alpha is the high byte of the unsigned 11-bit value, except
// that a multiplier of 0 then means 0 and not 1/8. Signed values carry an offset of 1024 until the
// last stage, so that one clamp serves both kinds. Latency 3; never stalls.
module tex_decode_eac
  import tex_decode_pkg::*;
(
    input  logic             clk_i,
    input  logic             valid_i,
    input  channel_kind_e    kind_i,
    input  logic      [63:0] block_i,
    output channel_palette_t palette_o
);

  // Entries 7 down to 4 of each modifier table, a digit each, from table 0 on. Entry i below 4 is
  // -1 - entry (i + 4).
  localparam logic [15:0] Modifiers[16] = '{
      16'he852, 16'hc962, 16'hc741, 16'hc531, 16'hb752, 16'ha862, 16'ha763, 16'ha742,
      16'h9751, 16'h9741, 16'h9731, 16'h9641, 16'h9632, 16'h9210, 16'h8753, 16'h8642
  };

  logic [2:1] valid_q;
  always_ff @(posedge clk_i) valid_q <= {valid_q[1], valid_i};

  // Stage 1: the base, and the modifiers times the multiplier.
  typedef struct packed {
    logic [10:0]      base;
    logic [10:0]      multiplier;
    logic [3:0][10:0] products;
  } terms_t;

  function automatic terms_t terms(logic [7:0] base, logic [3:0] multiplier,
                                   logic [15:0] modifiers);
    logic eighth = multiplier == 0 && kind_i != ChannelAlpha;
    terms_t result;
    // -128 is another way to write -127.
    result.base = kind_i == ChannelSnorm ? {!base[7], base[6:1], base[0] || base == 8'h80, 3'd0}
                                         : {base, 3'd4};
    result.multiplier = 11'({multiplier, 2'd0, eighth});
    for (int i = 0; i < 4; i++) begin
      logic [7:0] product = modifiers[4*i+:4] * multiplier;
      result.products[i] = eighth ? 11'(modifiers[4*i+:4]) : {product, 3'd0};
    end
    return result;
  endfunction

  function automatic indices_t indices();
    logic [47:0] fields = 48'(big_endian(block_i));
    indices_t result;
    for (int k = 0; k < BlockTexels; k++) result[k] = fields[45-3*column_order(k)+:3];
    return result;
  endfunction

  terms_t terms_q1;
  indices_t indices_q1;
  logic signed_q1;

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      terms_q1   <= terms(block_i[7:0], block_i[15:12], Modifiers[block_i[11:8]]);
      indices_q1 <= indices();
      signed_q1  <= kind_i == ChannelSnorm;
    end
  end

  // Stage 2: the 11-bit values.
  function automatic logic [10:0] clamp(logic [12:0] value);
    return value[12] ? '0 : value[11] ? '1 : value[10:0];
  endfunction

  logic [7:0][10:0] values_q2;
  indices_t indices_q2;
  logic signed_q2;

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      for (int i = 0; i < 4; i++) begin
        values_q2[i] <= clamp(
            13'(terms_q1.base) - 13'(terms_q1.multiplier) - 13'(terms_q1.products[i])
        );
        values_q2[i+4] <= clamp(13'(terms_q1.base) + 13'(terms_q1.products[i]));
      end
      indices_q2 <= indices_q1;
      signed_q2  <= signed_q1;
    end
  end

  // Stage 3: 16 bits, by repeating the high bits of the magnitude. For a signed value that is
  // 32 * value + value / 32, with the division rounding toward zero.
  function automatic logic [15:0] widen(logic [10:0] offset_value);
    logic negative = !offset_value[10];
    logic [10:0] value = {negative, offset_value[9:1], offset_value[0] || offset_value == 0};
    if (!signed_q2) return {offset_value, offset_value[10:6]};
    return {value, 5'd0} + {{11{negative}}, value[9:5]} + 16'(negative && value[4:0] != 0);
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) begin
      for (int i = 0; i < 8; i++) palette_o.entries[i] <= widen(values_q2[i]);
      palette_o.indices <= indices_q2;
    end
  end

endmodule
