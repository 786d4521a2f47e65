// The endpoints of two channels of a BC6H block: (R, G), or in the second half B and one that means
// nothing. A reserved mode gives zeros. Latency 1; never stalls.
module tex_decode_bc6h
  import tex_bptc_pkg::*;
(
    input  logic        clk_i,
    input  logic        valid_i,
    input  logic        half_i,
    input  logic [76:0] header_i,  // the block, up to its partition
    output bc6h_ends_t  ends_o
);

  typedef struct packed {
    logic [2:0][3:0] other_bits;  // of the other endpoints: blue, green, red
    // The bits that fill the gaps between fields. Those past `other_bits` mean nothing.
    logic [2:0][1:0] high_bits;   // bits 5 and 4 of blue 2, green 3 and green 2
    logic [5:0]      blue_3;
  } others_t;

  typedef struct packed {
    logic [3:0] spare_bits;  // 16 less the bits of endpoint 0
    others_t    others;
  } layout_t;

  typedef logic [6:0] place_t;

  function automatic logic [5:0] gather(place_t p5, p4, p3, p2, p1, p0);
    return {header_i[p5], header_i[p4], header_i[p3], header_i[p2], header_i[p1], header_i[p0]};
  endfunction

  // The widths are a digit each, and the rest are places in the block.
  function automatic layout_t layout();
    unique casez (header_i[4:0])
      5'b???00: return {16'h6_555, gather(22,  3,  4, 40,  2,  2), gather(33,  4, 76, 70, 60, 50)};
      5'b???01: return {16'h9_666, gather(22, 14,  4,  3,  2, 24), gather(33, 34, 32, 23, 13, 12)};
      5'b00010: return {16'h5_445, gather(22, 14,  4, 40,  2, 24), gather(33, 34, 76, 70, 60, 50)};
      5'b00110: return {16'h5_454, gather(22, 14,  4, 40,  2, 75), gather(33, 34, 76, 70, 60, 69)};
      5'b01010: return {16'h5_544, gather(22, 40,  4, 40,  2, 24), gather(33, 75, 76, 70, 69, 50)};
      5'b01110: return {16'h7_555, gather(22, 14,  4, 40,  2, 24), gather(33, 34, 76, 70, 60, 50)};
      5'b10010: return {16'h8_556, gather(22, 14,  4, 13,  2, 24), gather(33, 34, 33, 23, 60, 50)};
      5'b10110: return {16'h8_565, gather(22, 14, 33, 40, 23, 24), gather(33, 34, 76, 70, 60, 13)};
      5'b11010: return {16'h8_655, gather(23, 14,  4, 40,  2, 24), gather(33, 34, 76, 70, 13, 50)};
      5'b11110: return {16'ha_666, gather(22, 14, 31, 11, 21, 24), gather(33, 34, 32, 23, 13, 12)};
      5'b00011: return {16'h6_aaa, 12'd0};
      5'b00111: return {16'h5_999, 12'd0};
      5'b01011: return {16'h4_888, 12'd0};
      5'b01111: return {16'h0_444, 12'd0};
      default: return '0;
    endcase
  endfunction

  typedef struct packed {
    logic [15:0]     base;    // endpoint 0
    logic [3:1][9:0] others;  // with unrelated bits above `bits`
    logic [3:0]      bits;
  } fields_t;

  // Endpoint 0's bits past the tenth follow endpoint 1, the highest first.
  function automatic fields_t fields(others_t mode, int channel);
    logic [9:0] first = header_i[35+10*channel+:10];
    fields_t result;
    result.bits = mode.other_bits[channel];
    result.base[9:0] = header_i[5+10*channel+:10];
    for (int i = 0; i < 6; i++) result.base[10+i] = first[9-i];
    if (header_i[1:0] != 2'b11) result.base[10] = result.bits[0] ? first[5] : first[4];
    result.others[1] = first;
    unique case (channel)
      0: result.others[3:2] = {10'(header_i[76:71]), 10'(header_i[70:65])};
      1: result.others[3:2] = {
        10'({mode.high_bits[1], header_i[54:51]}), 10'({mode.high_bits[0], header_i[44:41]})
      };
      default: result.others[3:2] = {10'(mode.blue_3), 10'({mode.high_bits[2], header_i[64:61]})};
    endcase
    return result;
  endfunction

  // A field that is no difference has the endpoints' full width: its extension is shifted out.
  function automatic logic [15:0] sign_extend(logic [9:0] field, logic [3:0] bits);
    unique case (bits)
      4: return 16'(signed'(field[3:0]));
      5: return 16'(signed'(field[4:0]));
      6: return 16'(signed'(field[5:0]));
      8: return 16'(signed'(field[7:0]));
      9: return 16'(signed'(field[8:0]));
      default: return 16'(signed'(field));
    endcase
  endfunction

  function automatic bc6h_ends_t ends();
    layout_t mode = layout();
    logic relative = header_i[4:0] != 5'b00011 && header_i[4:0] != 5'b11110;
    logic reserved = header_i[4] && header_i[1:0] == 2'b11;
    bc6h_ends_t result;
    result.half_step = 16'(17'd1 << mode.spare_bits >> 1);
    for (int c = 0; c < 2; c++) begin
      fields_t channel = c == 0 && half_i ? fields(mode.others, 2) : fields(mode.others, c);
      logic [15:0] origin = relative ? channel.base : '0;
      result.ends[0][c] = channel.base << mode.spare_bits;
      for (int e = 1; e < 4; e++) begin
        logic [15:0] value = origin + sign_extend(channel.others[e], channel.bits);
        result.ends[e][c] = value << mode.spare_bits;
      end
    end
    return reserved ? '0 : result;
  endfunction

  always_ff @(posedge clk_i) if (valid_i) ends_o <= ends();

endmodule
