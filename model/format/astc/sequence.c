#include "model/format/astc/sequence.h"

#include "model/format/astc/astc.h"
#include "model/inline.h"

enum { BITS_ONLY = 1, TRITS = 3, QUINTS = 5 };

typedef struct range_form {
    uint8_t base, bits;
} range_form;

static const range_form forms[TEX_ASTC_RANGE_256 + 1] = {
    {BITS_ONLY, 1}, {TRITS, 0}, {BITS_ONLY, 2}, {QUINTS, 0}, {TRITS, 1}, {BITS_ONLY, 3},
    {QUINTS, 1},    {TRITS, 2}, {BITS_ONLY, 4}, {QUINTS, 2}, {TRITS, 3}, {BITS_ONLY, 5},
    {QUINTS, 3},    {TRITS, 4}, {BITS_ONLY, 6}, {QUINTS, 4}, {TRITS, 5}, {BITS_ONLY, 7},
    {QUINTS, 5},    {TRITS, 6}, {BITS_ONLY, 8},
};

/* A trit takes 8/5 bits and a quint 7/3, so this counts in fifteenths. */
static inline unsigned fifteenths_a_value(unsigned range) {
    static const uint8_t of_digit[] = {[TRITS] = 24, [QUINTS] = 35};
    return 15 * forms[range].bits + of_digit[forms[range].base];
}

static inline unsigned bits_of(unsigned range, unsigned count) {
    return (fifteenths_a_value(range) * count + 14) / 15;
}

unsigned tex_astc_sequence_bits(unsigned range, unsigned count) {
    return bits_of(range, count);
}

/* Three ranges share each whole number of bits a value, from two. The first is plain bits. */
unsigned tex_astc_largest_range(unsigned room, unsigned count) {
    unsigned whole_bits = room / count;
    if (whole_bits >= 8)
        return TEX_ASTC_RANGE_256;
    unsigned plain = 3 * whole_bits - 4;
    return plain + (bits_of(plain + 1, count) <= room) + (bits_of(plain + 2, count) <= room);
}

static inline unsigned bit(unsigned word, unsigned place) {
    return word >> place & 1;
}

/* A field of two bits holds a trit, and its spare code, 3, says that certain trits are 2. */
static inline void unpack_trits(unsigned packed, uint16_t *digits) {
    bool last_two_are_2 = tex_bit_field(packed, 2, 3) == 7;
    unsigned fourth = last_two_are_2 ? 2 : tex_bit_field(packed, 5, 2);
    digits[3] = fourth == 3 ? bit(packed, 7) : fourth;
    digits[4] = last_two_are_2 || fourth == 3 ? 2 : bit(packed, 7);

    unsigned rest = last_two_are_2 ? packed >> 5 << 2 | (packed & 3) : packed & 31;
    unsigned low = rest & 3, middle = rest >> 2 & 3, high = rest >> 4;
    digits[0] = low != 3 ? low : middle == 3 ? 2 : middle;
    digits[1] = low == 3 ? high : middle == 3 ? 2 : middle;
    digits[2] = low == 3 || middle == 3 ? 2 : high;
}

/* The low three bits hold a quint, and their spare codes, 5 to 7, say that certain quints are 4. */
static inline void unpack_quints(unsigned packed, uint16_t *digits) {
    unsigned middle = tex_bit_field(packed, 3, 2), high = packed >> 5;
    bool escapes = tex_bit_field(packed, 1, 2) == 3, first_two_are_4 = escapes && !high;
    unsigned low = escapes ? (high ^ 3) << 1 | bit(packed, 0) : packed & 7;
    digits[0] = first_two_are_4 ? 4 : low == 5 ? middle : low;
    digits[1] = first_two_are_4 || low == 5 ? 4 : middle;
    digits[2] = !escapes ? high : first_two_are_4 && !bit(packed, 0) ? middle : 4;
}

typedef struct sequence {
    uint16_t lows[TEX_ASTC_MOST_WEIGHTS + TEX_ASTC_SEQUENCE_SLACK];
    uint16_t digits[TEX_ASTC_MOST_WEIGHTS + TEX_ASTC_SEQUENCE_SLACK];
} sequence;

/* Takes 1 to 63 bits off the low end. */
static inline uint64_t take_bits(tex_astc_bits *from, unsigned count) {
    uint64_t taken = from->low;
    *from = (tex_astc_bits){from->low >> count | from->high << (64 - count), from->high >> count};
    return taken & ((UINT64_C(1) << count) - 1);
}

/* The count is below 128. */
static inline tex_astc_bits keep_low_bits(tex_astc_bits bits, unsigned count) {
    uint64_t partial = (UINT64_C(1) << count % 64) - 1, fills_low = -(uint64_t)(count >= 64);
    return (tex_astc_bits){bits.low & (partial | fills_low), bits.high & partial & fills_low};
}

/* Zeros follow the values, as they are read on in whole vectors. */
TEX_INLINE void split_groups(tex_astc_bits stream, unsigned count, unsigned base, unsigned bits,
                             sequence *to) {
    static const uint8_t pieces[][5] = {[TRITS] = {2, 2, 1, 2, 1}, [QUINTS] = {3, 2, 2}};
    static const uint8_t all_pieces[] = {[TRITS] = 8, [QUINTS] = 7};
    unsigned size = base == QUINTS ? 3 : 5;
    for (unsigned first = 0; first < count; first += size) {
        uint64_t group = take_bits(&stream, size * bits + all_pieces[base]);
        unsigned packed = 0, packed_bits = 0;
        TEX_UNROLL
        for (unsigned i = 0; i < size; i++) {
            to->lows[first + i] = tex_bit_field(group, 0, bits);
            group >>= bits;
            packed |= tex_bit_field(group, 0, pieces[base][i]) << packed_bits;
            packed_bits += pieces[base][i];
            group >>= pieces[base][i];
        }
        if (base == TRITS)
            unpack_trits(packed, &to->digits[first]);
        if (base == QUINTS)
            unpack_quints(packed, &to->digits[first]);
    }
    memset(&to->lows[count], 0, sizeof(tex_astc_eight));
    memset(&to->digits[count], 0, sizeof(tex_astc_eight));
}

/* Where the sequence ends inside a group, the group's further bits are taken as zeros. */
static void split(tex_astc_bits from, unsigned range, unsigned count, sequence *to) {
    tex_astc_bits stream = keep_low_bits(from, bits_of(range, count));
    if (forms[range].base == TRITS)
        split_groups(stream, count, TRITS, forms[range].bits, to);
    else if (forms[range].base == QUINTS)
        split_groups(stream, count, QUINTS, forms[range].bits, to);
    else
        split_groups(stream, count, BITS_ONLY, forms[range].bits, to);
}

/* Unquantizing scales a range to `width` bits with no division. Plain bits are repeated until they
 * fill the width. A value with a digit is worked out with two bits to spare, as
 *
 *     digit * step + copies of the low bits above the lowest
 *
 * and the lowest bit mirrors that into the upper half. A multiplication by `copies`, which has four
 * bits of fraction, puts a copy at each of its ones. */
typedef struct scaling {
    uint16_t step, copies;
} scaling;

enum { COPIES_FRACTION = 4 };

static inline tex_astc_eight repeat_bits(tex_astc_eight values, unsigned bits, unsigned width) {
    values <<= width - bits;
    for (unsigned filled = bits; filled < width; filled *= 2)
        values |= values >> filled;
    return values;
}

static inline tex_astc_eight unquantize(const sequence *from, unsigned first, range_form form,
                                        scaling by, unsigned width) {
    tex_astc_eight lows = tex_astc_load_eight(&from->lows[first]);
    if (form.base == BITS_ONLY)
        return repeat_bits(lows, form.bits, width);
    tex_astc_eight sum = tex_astc_load_eight(&from->digits[first]) * by.step +
                         ((lows >> 1) * by.copies >> COPIES_FRACTION);
    return sum >> 2 ^ (lows & 1) * (uint16_t)((1U << width) - 1);
}

void tex_astc_read_colors(tex_astc_bits block, unsigned start, unsigned range, unsigned count,
                          uint16_t *values) {
    static const scaling scalings[TEX_ASTC_RANGE_256 + 1] = {
        [4] = {204, 0},     [6] = {113, 0},     [7] = {93, 0x1160}, [9] = {54, 0x10c0},
        [10] = {44, 0x850}, [12] = {26, 0x828}, [13] = {22, 0x410}, [15] = {13, 0x408},
        [16] = {11, 0x204}, [18] = {6, 0x202},  [19] = {5, 0x101},
    };
    sequence stored;
    take_bits(&block, start);
    split(block, range, count, &stored);
    for (unsigned first = 0; first < count; first += 8) {
        tex_astc_eight scaled = unquantize(&stored, first, forms[range], scalings[range], 8);
        memcpy(&values[first], &scaled, sizeof scaled);
    }
}

static inline uint64_t reverse_bits(uint64_t word) {
    word = __builtin_bswap64(word);
    word = (word & 0x0f0f0f0f0f0f0f0fU) << 4 | (word >> 4 & 0x0f0f0f0f0f0f0f0fU);
    word = (word & 0x3333333333333333U) << 2 | (word >> 2 & 0x3333333333333333U);
    return (word & 0x5555555555555555U) << 1 | (word >> 1 & 0x5555555555555555U);
}

/* A range that is only a digit is spread evenly over 0..64. The others are unquantized to 0..63,
 * and their upper half moves up by one. */
void tex_astc_read_weights(tex_astc_bits block, unsigned range, unsigned count, uint16_t *weights) {
    static const scaling scalings[TEX_ASTC_RANGE_256 + 1] = {
        [1] = {128, 0},    [3] = {64, 0},     [4] = {50, 0},      [6] = {28, 0},
        [7] = {23, 0x450}, [9] = {13, 0x420}, [10] = {11, 0x210},
    };
    sequence stored;
    split((tex_astc_bits){reverse_bits(block.high), reverse_bits(block.low)}, range, count,
          &stored);
    for (unsigned first = 0; first < count; first += 8) {
        tex_astc_eight scaled = unquantize(&stored, first, forms[range], scalings[range], 6);
        if (forms[range].bits)
            scaled -= (tex_astc_eight)(scaled > 32); /* true is -1 */
        memcpy(&weights[first], &scaled, sizeof scaled);
    }
}
