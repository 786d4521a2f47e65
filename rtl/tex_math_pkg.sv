// Arithmetic on bits and floats. Where the plain form would map to more LUTs or a slower clock,
// the comment gives it first, and then what is done in its place.
package tex_math_pkg;
  import tex_pkg::*;
  import tex_stage_pkg::*;

  // An index into `count` things, at least one bit wide.
  function automatic int unsigned index_bits(int unsigned count);
    return count > 1 ? $clog2(count) : 1;
  endfunction

  // A word's place in its line is {y, x}. Its parity is their low bits, and its quarter the high.
  // verilator lint_off UNUSEDSIGNAL
  function automatic logic [1:0] parity_of(logic [3:0] word);
    return {word[2], word[0]};
  endfunction

  function automatic logic [1:0] quarter_of(logic [3:0] word);
    return {word[3], word[1]};
  endfunction
  // verilator lint_on UNUSEDSIGNAL

  function automatic logic [3:0] word_of(logic [1:0] quarter, logic [1:0] parity);
    return {quarter[1], parity[1], quarter[0], parity[0]};
  endfunction

  typedef logic [29:0] blocks_t;

  function automatic blocks_t interleave(logic [12:0] x, logic [12:0] y);
    blocks_t morton = '0;
    for (int i = 0; i < 13; i++) morton[2*i+:2] = {y[i], x[i]};
    return morton;
  endfunction

  // A block's place. Rows of blocks and a row of Morton squares are counted by the same shift.
  function automatic blocks_t index_in_slice(layout_e layout, logic [3:0] row_bits, logic [12:0] x,
                                             logic [12:0] y);
    logic rows = layout == LayoutRowMajor;
    logic [12:0] in_square = ~(13'h1fff << row_bits);
    logic [12:0] outer = rows ? y : (x | y) & ~in_square;
    blocks_t inner = interleave(x & in_square, y & in_square);
    return blocks_t'(outer) << row_bits | (rows ? blocks_t'(x) : inner);
  endfunction

  // How many of a word's three leading bytes are zero.
  function automatic logic [1:0] zero_bytes(logic [31:8] x);
    return x[31:16] != '0 ? {1'b0, x[31:24] == '0} : {1'b1, x[15:8] == '0};
  endfunction

  // The rest of `normalize`, where the leading byte is not zero.
  function automatic logic [34:0] normalize_byte(logic [31:0] x);
    logic [1:0] pairs = x[31:28] != '0 ? {1'b0, x[31:30] == '0} : {1'b1, x[27:26] == '0};
    x <<= {pairs, 1'b0};
    return {pairs, !x[31], x << !x[31]};
  endfunction

  // Shifts x left until its top bit is set, and says how far: {zeros, shifted}. Each step chooses
  // one of four, which is one LUT a bit.
  function automatic logic [36:0] normalize(logic [31:0] x);
    logic [1:0] bytes = zero_bytes(x[31:8]);
    return {bytes, normalize_byte(x << {bytes, 3'b0})};
  endfunction

  function automatic logic [31:0] normalized(logic [31:0] x);
    return 32'(normalize(x));
  endfunction

  // 31 for zero.
  function automatic logic [4:0] leading_zeros(logic [31:0] x);
    return 5'(normalize(x) >> 32);
  endfunction

  // Bit i is |x[i-1:0]: the bits above the lowest one that is set. Doubling the reach makes it a
  // tree, not a chain.
  function automatic logic [31:0] above_lowest(logic [31:0] x);
    logic [31:0] above = x << 1;
    for (int reach = 1; reach < 32; reach *= 2) above |= above << reach;
    return above;
  endfunction

  // x & -x, without a carry chain.
  function automatic logic [31:0] only_lowest(logic [31:0] x);
    return x & ~above_lowest(x);
  endfunction

  // Work that is done in turns enters a turn a clock. From the stages that hold a first turn, this
  // gives those that hold any.
  function automatic logic [31:0] any_turn(logic [31:0] first, int unsigned turns);
    logic [31:0] any = first;
    for (int turn = 1; turn < turns; turn++) any |= first >> turn;
    return any;
  endfunction

  // The place of the one bit that is set.
  function automatic logic [4:0] place_of(logic [31:0] one_hot);
    logic [4:0] place = '0;
    for (int i = 0; i < 32; i++) place |= one_hot[i] ? 5'(i) : '0;
    return place;
  endfunction

  function automatic logic [4:0] lowest_bit(logic [31:0] x);
    return place_of(only_lowest(x));
  endfunction

  // a != b, for values of `bits` bits. Synthesis makes `!=` a tree of pairs, which fills LUTs
  // badly. Here each LUT compares a bit from each third, and a carry chain joins the LUTs.
  function automatic logic unequal(logic [63:0] a, logic [63:0] b, int unsigned bits);
    int unsigned third = (bits + 2) / 3;
    logic [63:0] ones = (64'd1 << third) - 1;
    logic [63:0] differs = ((a ^ b) | (a ^ b) >> third | (a ^ b) >> 2 * third) & ones;
    return 1'((differs + ones) >> third);
  endfunction

  // subtract ? a - b : a + b. It is one carry chain, which `a` enters directly, so that whatever
  // chooses `b` shares its LUTs.
  function automatic logic [31:0] add_or_subtract(logic [31:0] a, logic [31:0] b, logic subtract);
    return 32'(({a, 1'b0} - ({b, 1'b0} ^ {33{!subtract}})) >> 1);
  endfunction

  // a + b, likewise.
  function automatic logic [31:0] add(logic [31:0] a, logic [31:0] b);
    return add_or_subtract(a, b, 1'b0);
  endfunction

  // How a term meets a total: the one with the smaller exponent moves down to the other's.
  typedef struct packed {
    scale_t scale;  // of their sum
    logic larger;  // the term has the larger exponent, by one more than the gap
    logic [4:0] gap;
  } meeting_t;

  function automatic meeting_t meeting_of(scale_t total, scale_t term);
    logic [8:0] ahead = 9'(total.exponent) - 9'(term.exponent);
    logic [7:0] gap = ahead[7:0] ^ {8{ahead[8]}};
    return {
      total.special | term.special,
      ahead[8] ? term.exponent : total.exponent,
      ahead[8],
      gap[7:5] != '0 ? 5'h1f : gap[4:0]
    };
  endfunction

  function automatic logic [31:0] aligned_sum(logic signed [31:0] total, logic signed [31:0] term,
                                              logic larger, logic [4:0] gap);
    logic signed [31:0] smaller = larger ? total >>> 1 : term;
    return add(larger ? term : total, smaller >>> gap);
  endfunction

  // negative ? -x : x, in one carry chain.
  function automatic logic [31:0] negate_if(logic negative, logic [31:0] x);
    return (x ^ {32{negative}}) + 32'(negative);
  endfunction

  // +-(x + half), in one carry chain.
  function automatic value_t round_with_sign(logic negative, value_t x, logic half);
    return (x ^ {25{negative}}) + {24'b0, half ^ negative};
  endfunction

  // Rounded half up. No difference is wider than a value.
  function automatic value_t lerp(value_t from, value_t difference, logic [8:0] weight);
    return value_t'((33'(difference) * $signed(33'(weight)) + $signed({from, 8'd128})) >>> 8);
  endfunction

  // One step of a long division by 3 in hexadecimal, by {remainder, digit}.
  typedef struct packed {
    logic [1:0] remainder;
    logic [3:0] quotient;
  } third_t;

  typedef logic [5:0] thirds_t[64];

  function automatic thirds_t make_thirds();
    for (int i = 0; i < 64; i++) make_thirds[i] = {2'(i % 3), 4'(i / 3)};
  endfunction

  localparam thirds_t Thirds = make_thirds();

  function automatic logic is_nan(logic [30:0] magnitude);
    return magnitude[30:23] == '1 && magnitude[22:0] != '0;
  endfunction

  // NaN and denormals become +0.
  function automatic float_t flush(float_t f);
    return is_nan(f[30:0]) || f[30:23] == '0 ? '0 : f;
  endfunction

  // Infinity becomes the largest float. In a stage after `flush`, each is only a register's reset.
  function automatic float_t finite(float_t f);
    return f[30:23] == '1 ? {f[31:24], 24'h7fffff} : f;
  endfunction

  // Of a float that is normal or zero.
  function automatic logic [23:0] mantissa_of(logic [30:0] magnitude);
    return {magnitude[30:23] != '0, magnitude[22:0]};
  endfunction

  function automatic value_t with_sign(logic negative, logic [23:0] magnitude);
    return value_t'(negate_if(negative, 32'(magnitude)));
  endfunction

endpackage
