/* The datapath computes on `vec`, the processor's own vector of 32-bit integers. C's operators act
 * on each element by itself, so a stage can be read as if every `vec` were one integer.
 *
 * The elements come in groups of four, and each group belongs to one quad. It holds the quad's four
 * lanes, or the four slots of one of its probes, or one value four times over. The datapath thus
 * works on as many quads at once as a vector has groups.
 *
 * A comparison gives a mask, in which an element is -1 (all ones) for true and 0 for false. So
 * `x & mask` is x or 0, and `x - mask` adds 1 where the mask is true.
 *
 * The instruction set shows only in this file. A source file that defines VEC_ONE_GROUP before it
 * includes this one gets vectors of four elements on any processor. */
#ifndef MODEL_DATAPATH_VECTOR_H
#define MODEL_DATAPATH_VECTOR_H

#include "model/inline.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* VEC_X86(add) is the intrinsic of that name at the vector's width. */
#if defined(__AVX512F__) && !defined(VEC_ONE_GROUP)
#define VEC_AVX512
#define VEC_X86(name) _mm512_##name
#define VEC_EACH_GROUP(f, ...)                                                                     \
    f(0, __VA_ARGS__), f(4, __VA_ARGS__), f(8, __VA_ARGS__), f(12, __VA_ARGS__)
enum { VEC_GROUPS = 4 };
#elif defined(__AVX2__) && !defined(VEC_ONE_GROUP)
#define VEC_AVX2
#define VEC_X86(name) _mm256_##name
#define VEC_EACH_GROUP(f, ...) f(0, __VA_ARGS__), f(4, __VA_ARGS__)
enum { VEC_GROUPS = 2 };
#else
#define VEC_EACH_GROUP(f, ...) f(0, __VA_ARGS__)
enum { VEC_GROUPS = 1 };
#endif

#ifdef VEC_X86
#include <immintrin.h>
#endif

enum { VEC_LANES = 4 * VEC_GROUPS };

typedef int32_t vec __attribute__((vector_size(4 * VEC_LANES)));
typedef uint32_t uvec __attribute__((vector_size(4 * VEC_LANES)));
typedef float fvec __attribute__((vector_size(4 * VEC_LANES)));
typedef long long vec_raw __attribute__((vector_size(4 * VEC_LANES)));  /* as intrinsics take it */
typedef uint64_t vec_pairs __attribute__((vector_size(4 * VEC_LANES))); /* of elements */
typedef uint16_t vec_half __attribute__((may_alias));                   /* of an element */
typedef int32_t vec_group __attribute__((vector_size(16), may_alias));

/* Each group of the result has elements a, b, c and d of that group, where 0 to 3 are those of x
 * and 4 to 7 those of y. These are macros because the numbers must be constants. The stages use
 * them through the names in shuffle.h. */
#define VEC_PICK(first, slot) ((first) + (slot) % 4 + (slot) / 4 * VEC_LANES)
#define VEC_PICK_4(first, a, b, c, d)                                                              \
    VEC_PICK(first, a), VEC_PICK(first, b), VEC_PICK(first, c), VEC_PICK(first, d)
#define vec_slots2(x, y, a, b, c, d)                                                               \
    __builtin_shufflevector(x, y, VEC_EACH_GROUP(VEC_PICK_4, a, b, c, d))
#define vec_slots(x, a, b, c, d) vec_slots2(x, x, a, b, c, d)
#define vec_slot(x, a) vec_slots(x, a, a, a, a)

#define VEC_SAME(first, ...) __VA_ARGS__

TEX_INLINE vec vec_all(int32_t value) {
    return (vec){0} + value;
}

TEX_INLINE vec vec_by_slot(int32_t a, int32_t b, int32_t c, int32_t d) {
    return (vec){VEC_EACH_GROUP(VEC_SAME, a, b, c, d)};
}

TEX_INLINE vec vec_repeat_group(const int32_t four[4]) {
    return vec_by_slot(four[0], four[1], four[2], four[3]);
}

TEX_INLINE vec vec_slot_number(void) {
    return vec_by_slot(0, 1, 2, 3);
}

TEX_INLINE vec vec_select(vec mask, vec set, vec clear) {
    return (mask & set) | (~mask & clear);
}

TEX_INLINE vec vec_negate_if(vec mask, vec x) {
    return (x ^ mask) - mask;
}

TEX_INLINE vec vec_abs(vec x) {
    return vec_negate_if(x < 0, x);
}

/* These four read the elements as unsigned, so a result may overflow or reach the sign bit. */
TEX_INLINE vec vec_wrapping_product(vec a, vec b) {
    return (vec)((uvec)a * (uvec)b);
}

TEX_INLINE vec vec_shift_left_unsigned(vec x, int count) {
    return (vec)((uvec)x << count);
}

TEX_INLINE vec vec_shift_right_unsigned(vec x, int count) {
    return (vec)((uvec)x >> count);
}

TEX_INLINE vec vec_within(vec x, int32_t low, int32_t high) {
    return (uvec)x - (uint32_t)low <= (uint32_t)(high - low);
}

/* Returns the bits of the binary32 that is nearest to each integer. */
TEX_INLINE vec vec_float_bits(vec integers) {
    return (vec) __builtin_convertvector(integers, fvec);
}

/* Returns a * b, which must be below 2^24 in magnitude. A float holds that exactly, and baseline
 * x86 has no instruction that multiplies 32-bit integers in vectors. */
TEX_INLINE vec vec_short_product(vec a, vec b) {
    return __builtin_convertvector((fvec)vec_float_bits(a) * (fvec)vec_float_bits(b), vec);
}

/* Returns a - b, rounded to nearest, where all three are the bits of binary32 numbers. */
TEX_INLINE vec vec_subtract_floats(vec a, vec b) {
    return (vec)((fvec)a - (fvec)b);
}

/* Returns floor(dividend / divisor) for positive numbers below 2^22. Processors divide only floats
 * in vectors, and at that size the rounding of a float cannot reach the next integer. */
TEX_INLINE vec vec_divide(int32_t dividend, vec divisor) {
    return __builtin_convertvector((float)dividend / (fvec)vec_float_bits(divisor), vec);
}

#ifdef VEC_X86

TEX_INLINE vec vec_min(vec a, vec b) {
    return (vec)VEC_X86(min_epi32)((vec_raw)a, (vec_raw)b);
}

TEX_INLINE vec vec_max(vec a, vec b) {
    return (vec)VEC_X86(max_epi32)((vec_raw)a, (vec_raw)b);
}

TEX_INLINE vec vec_min_unsigned(vec a, vec b) {
    return (vec)VEC_X86(min_epu32)((vec_raw)a, (vec_raw)b);
}

/* In both shifts a count outside 0 to 31 shifts everything out. */
TEX_INLINE vec vec_shift_left(vec x, vec count) {
    return (vec)VEC_X86(sllv_epi32)((vec_raw)x, (vec_raw)count);
}

TEX_INLINE vec vec_shift_right(vec x, vec count) {
    return (vec)VEC_X86(srav_epi32)((vec_raw)x, (vec_raw)count);
}

/* Returns the low 32 bits of a * b >> shift, from the whole product. The shift is at most 32. */
TEX_INLINE vec vec_multiply_shift(vec a, vec b, int shift) {
    vec even = (vec)VEC_X86(srli_epi64)(VEC_X86(mul_epi32)((vec_raw)a, (vec_raw)b), shift);
    vec_raw odd =
        VEC_X86(mul_epi32)((vec_raw)vec_slots(a, 1, 1, 3, 3), (vec_raw)vec_slots(b, 1, 1, 3, 3));
    return vec_slots2(even, (vec)VEC_X86(slli_epi64)(odd, 32 - shift), 0, 5, 2, 7);
}

TEX_INLINE vec vec_permute_slots(vec x, vec slot) {
    return (vec)VEC_X86(permutevar_ps)((fvec)x, (vec_raw)slot);
}

/* Returns the binary32 of the binary16 at bit `shift`, 0 or 16. It may change the bits of a NaN. */
TEX_INLINE vec vec_widen_half(vec x, int shift) {
#ifdef VEC_AVX512
    return (vec)_mm512_cvtph_ps(_mm512_cvtepi32_epi16((vec_raw)(x >> shift)));
#else
    vec halves = x >> shift & UINT16_MAX;
    return (vec)_mm256_cvtph_ps(_mm_packus_epi32(_mm256_castsi256_si128((vec_raw)halves),
                                                 _mm256_extracti128_si256((vec_raw)halves, 1)));
#endif
}

/* Returns floor(a * b) for floats, whose product must be exact and fit in an element. */
TEX_INLINE vec vec_floor_product(vec a, vec b) {
#ifdef VEC_AVX512
    return (vec)_mm512_cvt_roundps_epi32((fvec)a * (fvec)b,
                                         _MM_FROUND_TO_NEG_INF | _MM_FROUND_NO_EXC);
#else
    return __builtin_convertvector((fvec)_mm256_floor_ps((fvec)a * (fvec)b), vec);
#endif
}

/* Moves one byte of each element to bits 16 to 23, and clears the other bits. */
TEX_INLINE vec vec_to_third_byte(vec x, int32_t byte) {
    vec from = (vec_slot_number() * 4 + byte) << 16 | INT32_MIN | 0x8080;
    return (vec)VEC_X86(shuffle_epi8)((vec_raw)x, (vec_raw)from);
}

/* Bit i of x, which is below 2^16, goes to bit 2i + `odd`. A table does that for each nibble. */
TEX_INLINE vec vec_spread_bits(vec x, int odd) {
    vec spaced = vec_by_slot(0x05040100, 0x15141110, 0x45444140, 0x55545150);
    vec bytes = (vec)VEC_X86(shuffle_epi8)(
        (vec_raw)x, (vec_raw)(vec_slot_number() * 0x00040004 + (int32_t)0x80018000));
    return (vec)VEC_X86(shuffle_epi8)((vec_raw)((uvec)spaced << odd),
                                      (vec_raw)((bytes | bytes << 4) & 0x0f0f0f0f));
}

#else

TEX_INLINE vec vec_min(vec a, vec b) {
    return vec_select(a < b, a, b);
}

TEX_INLINE vec vec_max(vec a, vec b) {
    return vec_select(a < b, b, a);
}

TEX_INLINE vec vec_min_unsigned(vec a, vec b) {
    return vec_select((uvec)a < (uvec)b, a, b);
}

TEX_INLINE vec vec_shift_left(vec x, vec count) {
    return (vec)((uvec)x << (uvec)(count & 31)) & ((count & ~31) == 0);
}

TEX_INLINE vec vec_shift_right(vec x, vec count) {
    return x >> ((count | ((count & ~31) != 0)) & 31);
}

TEX_INLINE vec vec_multiply_shift(vec a, vec b, int shift) {
    for (int i = 0; i < VEC_LANES; i++)
        a[i] = (int32_t)((int64_t)a[i] * b[i] >> shift);
    return a;
}

TEX_INLINE vec vec_permute_slots(vec x, vec slot) {
    return (vec){x[slot[0]], x[slot[1]], x[slot[2]], x[slot[3]]};
}

TEX_INLINE vec vec_to_third_byte(vec x, int32_t byte) {
    return (x >> 8 * byte & 255) << 16;
}

TEX_INLINE vec vec_spread_bits(vec x, int odd) {
    x = (x | x << 8) & 0x00ff00ff;
    x = (x | x << 4) & 0x0f0f0f0f;
    x = (x | x << 2) & 0x33333333;
    return ((x | x << 1) & 0x55555555) << odd;
}

#endif

TEX_INLINE vec vec_clamp(vec x, vec low, vec high) {
    return vec_min(vec_max(x, low), high);
}

/* Bit i of the result is the sign of element i. */
TEX_INLINE uint32_t vec_bits(vec mask) {
#if defined(VEC_AVX512)
    return _mm512_movepi32_mask((vec_raw)mask);
#elif defined(VEC_AVX2)
    return _mm256_movemask_ps((fvec)mask);
#else
    mask = (mask < 0) & vec_by_slot(1, 2, 4, 8);
    return mask[0] | mask[1] | mask[2] | mask[3];
#endif
}

TEX_INLINE bool vec_any(vec x) {
#if defined(VEC_AVX512)
    return _mm512_test_epi32_mask((vec_raw)x, (vec_raw)x);
#elif defined(VEC_AVX2)
    return !_mm256_testz_si256((vec_raw)x, (vec_raw)x);
#else
    return ((vec_pairs)x)[0] | ((vec_pairs)x)[1];
#endif
}

/* Says whether 64 bytes are the same in both places. */
TEX_INLINE bool vec_same_64_bytes(const void *first, const void *second) {
    vec differences = {0};
    TEX_UNROLL
    for (size_t offset = 0; offset < 64; offset += sizeof(vec)) {
        vec a, b;
        memcpy(&a, (const char *)first + offset, sizeof a);
        memcpy(&b, (const char *)second + offset, sizeof b);
        differences |= a ^ b;
    }
    return !vec_any(differences);
}

/* Returns the mask of the elements in which `bits` has bit `index` set. */
TEX_INLINE vec vec_test_bits(vec bits, vec index) {
    return vec_shift_left(bits, 31 - index) >> 31;
}

TEX_INLINE vec vec_join(const vec_group groups[VEC_GROUPS]) {
#if defined(VEC_AVX512)
    vec_raw x = _mm512_castsi128_si512((__m128i)groups[0]);
    x = _mm512_inserti32x4(x, (__m128i)groups[1], 1);
    x = _mm512_inserti32x4(x, (__m128i)groups[2], 2);
    return (vec)_mm512_inserti32x4(x, (__m128i)groups[3], 3);
#elif defined(VEC_AVX2)
    return (vec)_mm256_set_m128i((__m128i)groups[1], (__m128i)groups[0]);
#else
    return groups[0];
#endif
}

/* Group g is the 16 bytes at `offset` from `sources[g]`. */
TEX_INLINE vec vec_load_groups(const void *const sources[VEC_GROUPS], size_t offset) {
    vec_group groups[VEC_GROUPS];
    TEX_UNROLL
    for (int g = 0; g < VEC_GROUPS; g++)
        memcpy(&groups[g], (const char *)sources[g] + offset, sizeof groups[g]);
    return vec_join(groups);
}

/* Loads four vectors from memory that is [group][row][slot]. */
TEX_INLINE void vec_rows_of_groups(vec rows[4], const vec from[4]) {
    TEX_UNROLL
    for (int row = 0; row < 4; row++) {
        vec_group groups[VEC_GROUPS];
        TEX_UNROLL
        for (int g = 0; g < VEC_GROUPS; g++)
            groups[g] = ((const vec_group *)from)[4 * g + row];
        rows[row] = vec_join(groups);
    }
}

/* Stores four vectors one group after another, so that `to` is [group][row][slot]. */
TEX_INLINE void vec_store_by_group(void *to, size_t group_stride, const vec rows[4]) {
    TEX_UNROLL
    for (int row = 0; row < 4; row++) {
        TEX_UNROLL
        for (int g = 0; g < VEC_GROUPS; g++)
            memcpy((char *)to + g * group_stride + row * sizeof(vec_group),
                   (const char *)&rows[row] + g * sizeof(vec_group), sizeof(vec_group));
    }
}

/* Some rows of one group: `to` has a vector for each, and `index` has `stride` words from row to
 * row. Plain loads beat a gather instruction; volatile keeps them plain. */
TEX_INLINE void vec_gather_group(vec *to, int rows, int group, const uint32_t *words,
                                 const volatile uint32_t *index, size_t stride) {
    TEX_UNROLL
    for (int row = 0; row < rows; row++, index += stride) {
        vec_group gathered = {(int32_t)words[index[0]]};
        TEX_UNROLL
        for (int slot = 1; slot < 4; slot++)
            gathered[slot] = (int32_t)words[index[slot]];
        ((vec_group *)&to[row])[group] = gathered;
    }
}

#ifdef VEC_AVX512
/* Looks up both 16-bit halves of each element. One permutation covers a quarter of the table. */
TEX_INLINE vec vec_look_up_halves(const uint16_t table[256], vec index) {
    vec_raw quarters[4];
    TEX_UNROLL
    for (int i = 0; i < 4; i++)
        quarters[i] = _mm512_permutex2var_epi16(_mm512_loadu_si512(table + 64 * i), (vec_raw)index,
                                                _mm512_loadu_si512(table + 64 * i + 32));
    __mmask32 odd = _mm512_test_epi16_mask((vec_raw)index, _mm512_set1_epi16(64));
    __mmask32 upper = _mm512_test_epi16_mask((vec_raw)index, _mm512_set1_epi16(128));
    return (vec)_mm512_mask_blend_epi16(upper,
                                        _mm512_mask_blend_epi16(odd, quarters[0], quarters[1]),
                                        _mm512_mask_blend_epi16(odd, quarters[2], quarters[3]));
}
#endif

/* Returns table[index]. A group's indices repeat with a `period` of 1, 2 or 4, which saves loads.
 */
TEX_INLINE vec vec_look_up(const uint16_t table[256], vec index, int period) {
#ifdef VEC_AVX512
    (void)period;
    return vec_look_up_halves(table, index) & UINT16_MAX;
#else
    vec_group groups[VEC_GROUPS];
    TEX_UNROLL
    for (int g = 0; g < VEC_GROUPS; g++) {
        /* Given all four at once, gcc packs them in memory and then stalls on loading them. */
        vec_group found = {table[index[4 * g]]};
        TEX_UNROLL
        for (int slot = 1; slot < 4; slot++)
            found[slot] = table[index[4 * g + slot % period]];
        groups[g] = found;
    }
    return vec_join(groups);
#endif
}

/* Replaces each index in four vectors by table[index]. */
TEX_INLINE void vec_look_up_rows(const uint16_t table[256], vec rows[4]) {
#ifdef VEC_AVX512
    TEX_UNROLL
    for (int row = 0; row < 4; row += 2) {
        vec both = vec_look_up_halves(table, rows[row] | rows[row + 1] << 16);
        rows[row] = both & UINT16_MAX;
        rows[row + 1] = vec_shift_right_unsigned(both, 16);
    }
#elif defined(VEC_AVX2)
    /* Loads take the indices apart faster than shuffles do, and volatile keeps them loads. */
    typedef uint16_t halves __attribute__((vector_size(16)));
    TEX_UNROLL
    for (int row = 0; row < 4; row += 2) {
        vec both = rows[row] | rows[row + 1] << 16;
        const volatile vec_half *index = (const vec_half *)&both;
        halves found[VEC_GROUPS] = {{0}};
        TEX_UNROLL
        for (int i = 0; i < 2 * VEC_LANES; i++)
            found[i / 8][i % 8] = table[index[i]];
        both = vec_join((const vec_group *)found);
        rows[row] = both & UINT16_MAX;
        rows[row + 1] = vec_shift_right_unsigned(both, 16);
    }
#else
    TEX_UNROLL
    for (int row = 0; row < 4; row++)
        rows[row] = vec_look_up(table, rows[row], 4);
#endif
}

/* Returns table[index], for an index that is the same throughout each group. */
TEX_INLINE vec vec_look_up_groups(const int32_t *table, vec index) {
    vec_group groups[VEC_GROUPS];
    TEX_UNROLL
    for (int g = 0; g < VEC_GROUPS; g++)
        groups[g] = (vec_group){0} + table[index[4 * g]];
    return vec_join(groups);
}

#endif
