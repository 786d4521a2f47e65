// What the parts of the fill decoder hand to its last stage. Texels are in row order.
package tex_decode_pkg;

  localparam int BlockTexels = 16;

  // What a single-channel block (BC4 or EAC) holds. Each fills 16 bits.
  typedef enum logic [1:0] {
    ChannelUnorm,
    ChannelSnorm,
    ChannelAlpha   // 8 bits in the high byte; the low byte means nothing
  } channel_kind_e;

  // How the texels that a tile stores directly become words.
  typedef enum logic [1:0] {
    SpreadWords,
    SpreadHalves,
    SpreadBytes,
    SpreadAlphaNibbles  // BC2: only the high byte of each word means anything
  } spread_e;

  // What a format is made of. A 16-byte tile other than BC6H or BC7 is two 8-byte blocks: alpha and
  // then colour, or red and then green.
  typedef struct packed {
    logic stored, bc, etc, bc6h, bc7;  // the family; none on a clock without a tile
    logic color;  // otherwise red, in a format of the bc or etc family
    logic green, coded_alpha, stored_alpha;
    logic punchthrough, is_signed;
    spread_e spread;
  } plan_t;

  typedef logic [2:0][7:0] rgb_t;  // red lowest
  typedef logic [3:0][7:0] rgba_t;
  typedef logic [BlockTexels-1:0][2:0] indices_t;

  typedef struct packed {
    indices_t    indices;
    rgba_t [7:0] entries;
  } color_palette_t;

  typedef struct packed {
    indices_t         indices;
    logic [7:0][15:0] entries;
  } channel_palette_t;

  typedef logic [11:0] quarters_t;  // two's complement, in [-508, 1532]

  // One channel of ETC2's planar mode.
  typedef struct packed {
    quarters_t [3:0] rows;  // at x = 0, with the half that rounds
    quarters_t       step, three_steps;
  } plane_t;

  // Widens the low 4 to 8 bits of `field` to 8, by repeating the high ones. `bits` is a constant.
  function automatic logic [7:0] widen_to_byte(logic [7:0] field, int bits);
    logic [7:0] aligned = field << (8 - bits);
    return aligned | aligned >> bits;
  endfunction

  function automatic logic [7:0] clamp_to_byte(logic signed [9:0] value);
    return value[9] ? 8'h00 : value[8] ? 8'hff : value[7:0];
  endfunction

  // ETC and EAC blocks are big-endian words that list their texels column by column.
  function automatic logic [63:0] big_endian(logic [63:0] block);
    logic [63:0] word;
    for (int i = 0; i < 8; i++) word[8*i+:8] = block[56-8*i+:8];
    return word;
  endfunction

  function automatic int column_order(int texel);
    return texel % 4 * 4 + texel / 4;
  endfunction

endpackage
