// The endpoints of a BC7 block, with its rotation undone. The reserved mode gives zeros.
// Latency 1; never stalls.
module tex_decode_bc7
  import tex_decode_pkg::*;
  import tex_bptc_pkg::*;
(
    input  logic                     clk_i,
    input  logic                     valid_i,
    input  logic  [           127:0] block_i,
    output rgba_t [2*MaxSubsets-1:0] ends_o
);

  // Where one channel of one endpoint lies. `bits` is 0 for an alpha that is not stored.
  typedef struct packed {
    logic       used;
    logic       has_p;
    logic [6:0] p_place;
    logic [6:0] place;
    logic [3:0] bits;
  } field_t;

  typedef field_t [7:0][2*MaxSubsets-1:0][3:0] fields_t;  // [mode][endpoint][channel]

  function automatic fields_t lay_out();
    fields_t result = '0;
    for (int m = 0; m < 8; m++) begin
      int count = 2 * int'(Bc7Modes[m].subset_count);
      int p_bits = int'(Bc7Modes[m].p_bits);
      logic [3:0] color_bits = Bc7Modes[m].color_bits, alpha_bits = Bc7Modes[m].alpha_bits;
      logic [3:0] header_bits =
          Bc7Modes[m].partition_bits + Bc7Modes[m].rotation_bits + Bc7Modes[m].selector_bits;
      int place = m + 1 + int'(header_bits);
      int p_place = place + count * (3 * int'(color_bits) + int'(alpha_bits));
      for (int c = 0; c < 4; c++) begin
        logic [3:0] bits = c == 3 ? alpha_bits : color_bits;
        for (int e = 0; e < count; e++) begin
          result[m][e][c] = {1'b1, p_bits != 0, 7'(p_place + e * p_bits / count), 7'(place), bits};
          place += int'(bits);
        end
      end
    end
    return result;
  endfunction

  localparam fields_t Fields = lay_out();

  function automatic logic [7:0] read(field_t field);
    if (!field.used) return 8'h00;
    if (field.bits == 0) return 8'hff;
    if (!field.has_p) return widen_to_byte(block_i[field.place+:8], int'(field.bits));
    return widen_to_byte({block_i[field.place+:7], block_i[field.p_place]}, int'(field.bits) + 1);
  endfunction

  function automatic rgba_t rotate(rgba_t stored, logic [1:0] alpha_lane);
    rgba_t result;
    for (int c = 0; c < 3; c++) result[c] = alpha_lane == 2'(c) ? stored[3] : stored[c];
    result[3] = stored[alpha_lane];
    return result;
  endfunction

  function automatic rgba_t [2*MaxSubsets-1:0] ends();
    logic [7:0] mode = bc7_mode(block_i[7:0]);
    rgba_t [2*MaxSubsets-1:0] result = '0;
    for (int m = 0; m < 8; m++) begin
      if (mode[m]) begin
        for (int e = 0; e < 2 * MaxSubsets; e++) begin
          for (int c = 0; c < 4; c++) result[e][c] = read(Fields[m][e][c]);
        end
      end
    end
    for (int e = 0; e < 2; e++) result[e] = rotate(result[e], bc7_alpha_lane(block_i[7:0]));
    return result;
  endfunction

  always_ff @(posedge clk_i) if (valid_i) ends_o <= ends();

endmodule
