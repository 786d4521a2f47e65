/* The machine's own vector of 32-bit lanes, in groups of four. A group holds one quad's lanes or
 * one probe's slots, or a value of theirs four times over, so the datapath works on as many quads
 * at once as there are groups. Only here does the instruction set show.
 * A mask, which is what a comparison gives, has all bits of a lane set or none. */
#ifndef MODEL_DATAPATH_VECTOR_H
#define MODEL_DATAPATH_VECTOR_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* VEC_X86(add) is the intrinsic of that name at the vector's width. */
#if defined(__AVX512F__)
#define VEC_X86(name) _mm512_##name
#define VEC_EACH_GROUP(f, ...)                                                                     \
    f(0, __VA_ARGS__), f(4, __VA_ARGS__), f(8, __VA_ARGS__), f(12, __VA_ARGS__)
enum { VEC_GROUPS = 4 };
#elif defined(__AVX2__)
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

#define TEX_INLINE static inline __attribute__((always_inline))
/* Kept out of the common path's way. */
#define TEX_RARE static __attribute__((noinline, unused))
#define TEX_UNROLL _Pragma("GCC unroll 16")

enum { VEC_LANES = 4 * VEC_GROUPS };

typedef int32_t vec __attribute__((vector_size(4 * VEC_LANES)));
typedef uint32_t uvec __attribute__((vector_size(4 * VEC_LANES)));
typedef float fvec __attribute__((vector_size(4 * VEC_LANES)));
typedef long long vec_raw __attribute__((vector_size(4 * VEC_LANES)));  /* as intrinsics take it */
typedef uint64_t vec_pairs __attribute__((vector_size(4 * VEC_LANES))); /* of lanes */
typedef int32_t vec_group __attribute__((vector_size(16), may_alias));

/* In each group, slots a, b, c and d of x (0 to 3) and y (4 to 7). Macros: they must be constant.
 */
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

TEX_INLINE vec vec_slot_number(void) {
    return vec_by_slot(0, 1, 2, 3);
}

TEX_INLINE vec vec_select(vec mask, vec set, vec clear) {
    return (mask & set) | (~mask & clear);
}

TEX_INLINE vec vec_negate_if(vec mask, vec x) {
    return (x ^ mask) - mask;
}

/* The binary32 of each integer, and back, cutting the fraction off. */
TEX_INLINE vec vec_float_bits(vec integers) {
    return (vec) __builtin_convertvector(integers, fvec);
}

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

/* The low 32 bits of a * b >> shift, from the whole product; shift is at most 32. */
TEX_INLINE vec vec_multiply_shift(vec a, vec b, int shift) {
    vec even = (vec)VEC_X86(srli_epi64)(VEC_X86(mul_epi32)((vec_raw)a, (vec_raw)b), shift);
    vec_raw odd =
        VEC_X86(mul_epi32)((vec_raw)vec_slots(a, 1, 1, 3, 3), (vec_raw)vec_slots(b, 1, 1, 3, 3));
    return vec_slots2(even, (vec)VEC_X86(slli_epi64)(odd, 32 - shift), 0, 5, 2, 7);
}

TEX_INLINE vec vec_permute_slots(vec x, vec slot) {
    return (vec)VEC_X86(permutevar_ps)((fvec)x, (vec_raw)slot);
}

/* One byte of each lane as its third, and the others zero. */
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

/* Bit i is lane i's sign. */
TEX_INLINE uint32_t vec_bits(vec mask) {
#if defined(__AVX512F__)
    return _mm512_movepi32_mask((vec_raw)mask);
#elif defined(__AVX2__)
    return _mm256_movemask_ps((fvec)mask);
#else
    mask = (mask < 0) & vec_by_slot(1, 2, 4, 8);
    return mask[0] | mask[1] | mask[2] | mask[3];
#endif
}

TEX_INLINE bool vec_any(vec x) {
#if defined(__AVX512F__)
    return _mm512_test_epi32_mask((vec_raw)x, (vec_raw)x);
#elif defined(__AVX2__)
    return !_mm256_testz_si256((vec_raw)x, (vec_raw)x);
#else
    return ((vec_pairs)x)[0] | ((vec_pairs)x)[1];
#endif
}

/* Bit i says whether `four[i]` is `value`. */
TEX_INLINE uint32_t vec_find_among_four(const uint64_t four[4], uint64_t value) {
#if defined(__AVX2__)
    __m256i equal = _mm256_cmpeq_epi64(_mm256_loadu_si256((const __m256i *)four),
                                       _mm256_set1_epi64x((long long)value));
    return _mm256_movemask_pd((__m256d)equal);
#else
    return (four[0] == value) | (four[1] == value) << 1 | (four[2] == value) << 2 |
           (four[3] == value) << 3;
#endif
}

/* Whether 64 bytes are the same in both places. */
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

/* Mask of the lanes whose `bits` has bit `index` set. */
TEX_INLINE vec vec_test_bits(vec bits, vec index) {
    return vec_shift_left(bits, 31 - index) >> 31;
}

/* Each in every slot, over the slots of its group. */
TEX_INLINE vec vec_group_sum(vec x) {
    x += vec_slots(x, 1, 0, 3, 2);
    return x + vec_slots(x, 2, 3, 0, 1);
}

TEX_INLINE vec vec_group_max(vec x) {
    x = vec_max(x, vec_slots(x, 1, 0, 3, 2));
    return vec_max(x, vec_slots(x, 2, 3, 0, 1));
}

/* In each group, slot s of rows[r] becomes slot r of rows[s]. */
TEX_INLINE void vec_transpose(vec rows[4]) {
    vec low01 = vec_slots2(rows[0], rows[1], 0, 4, 1, 5),
        high01 = vec_slots2(rows[0], rows[1], 2, 6, 3, 7);
    vec low23 = vec_slots2(rows[2], rows[3], 0, 4, 1, 5),
        high23 = vec_slots2(rows[2], rows[3], 2, 6, 3, 7);
    rows[0] = vec_slots2(low01, low23, 0, 1, 4, 5);
    rows[1] = vec_slots2(low01, low23, 2, 3, 6, 7);
    rows[2] = vec_slots2(high01, high23, 0, 1, 4, 5);
    rows[3] = vec_slots2(high01, high23, 2, 3, 6, 7);
}

TEX_INLINE vec vec_join(const vec_group groups[VEC_GROUPS]) {
#if defined(__AVX512F__)
    vec_raw x = _mm512_castsi128_si512((__m128i)groups[0]);
    x = _mm512_inserti32x4(x, (__m128i)groups[1], 1);
    x = _mm512_inserti32x4(x, (__m128i)groups[2], 2);
    return (vec)_mm512_inserti32x4(x, (__m128i)groups[3], 3);
#elif defined(__AVX2__)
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

/* Four vectors, from memory that is [group][row][slot]. */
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

/* Four vectors' groups, one group after another: `to` is [group][row][slot]. */
TEX_INLINE void vec_store_by_group(void *to, size_t group_stride, const vec rows[4]) {
    TEX_UNROLL
    for (int row = 0; row < 4; row++) {
        TEX_UNROLL
        for (int g = 0; g < VEC_GROUPS; g++)
            memcpy((char *)to + g * group_stride + row * sizeof(vec_group),
                   (const char *)&rows[row] + g * sizeof(vec_group), sizeof(vec_group));
    }
}

/* Four rows of one group: `to` is four vectors, and `index` has `stride` words from row to row.
 * Plain loads beat a gather instruction; volatile keeps them plain. */
TEX_INLINE void vec_gather_group(vec to[4], int group, const uint32_t *words,
                                 const volatile uint32_t *index, size_t stride) {
    TEX_UNROLL
    for (int row = 0; row < 4; row++, index += stride) {
        vec_group gathered = {(int32_t)words[index[0]]};
        TEX_UNROLL
        for (int slot = 1; slot < 4; slot++)
            gathered[slot] = (int32_t)words[index[slot]];
        ((vec_group *)&to[row])[group] = gathered;
    }
}

/* A crossbar from lines of sixteen words in a table. Where `wanted` has bit 4 x row + slot, that
 * word of `to` becomes the one that `selects[4 x slot + row]` names: 16 x i + word, for a word of
 * `lines[i]`. `used` has a bit for each such i. */
TEX_INLINE void vec_read_lines(vec *to, uint32_t wanted, const uint32_t *table,
                               const uint32_t *lines, uint32_t used, const uint8_t selects[16]) {
#if defined(__AVX512F__)
    vec bytes = (vec)_mm512_broadcast_i32x4(_mm_loadu_si128((const __m128i *)selects));
    vec index = bytes >> (vec){0, 0, 0, 0, 8, 8, 8, 8, 16, 16, 16, 16, 24, 24, 24, 24};
    vec_raw words = (vec_raw)*to;
#pragma GCC unroll 4
    for (; used; used &= used - 1) {
        int32_t i = __builtin_ctz(used);
        __mmask16 from_line =
            _mm512_mask_cmpeq_epi32_mask(wanted, (vec_raw)(index & 0xf0), (vec_raw)vec_all(16 * i));
        words = _mm512_mask_permutexvar_epi32(words, from_line, (vec_raw)index,
                                              _mm512_loadu_si512(table + 16 * (size_t)lines[i]));
    }
    *to = (vec)words;
#else
    (void)used;
    TEX_UNROLL
    for (int row = 0; row < 4; row++) {
        vec_group words, *group = (vec_group *)to + row;
        TEX_UNROLL
        for (int slot = 0; slot < 4; slot++) {
            size_t select = selects[4 * slot + row];
            words[slot] = (int32_t)table[16 * (size_t)lines[select / 16] + select % 16];
        }
        vec_group kept = ((vec_group){1, 2, 4, 8} << 4 * row & (int32_t)wanted) == 0;
        *group = (*group & kept) | (words & ~kept);
    }
#endif
}

/* From a table of 256 entries, for an index whose slots repeat with a `period` of 1, 2 or 4. */
TEX_INLINE vec vec_look_up_repeating(const uint16_t table[256], vec index, int period) {
#if defined(__AVX512F__)
    (void)period;
    vec quarters[4];
    TEX_UNROLL
    for (int i = 0; i < 4; i++)
        quarters[i] =
            (vec)_mm512_permutex2var_epi16(_mm512_loadu_si512(table + 64 * i), (vec_raw)index,
                                           _mm512_loadu_si512(table + 64 * i + 32));
    vec odd = (index & 64) != 0;
    return vec_select((index & 128) != 0, vec_select(odd, quarters[3], quarters[2]),
                      vec_select(odd, quarters[1], quarters[0])) &
           0xffff;
#else
    vec_group groups[VEC_GROUPS];
    TEX_UNROLL
    for (int g = 0; g < VEC_GROUPS; g++)
        groups[g] = (vec_group){table[index[4 * g]], table[index[4 * g + 1 % period]],
                                table[index[4 * g + 2 % period]], table[index[4 * g + 3 % period]]};
    return vec_join(groups);
#endif
}

TEX_INLINE vec vec_look_up(const uint16_t table[256], vec index) {
    return vec_look_up_repeating(table, index, 4);
}

/* For an index that is the same in all slots of a group. */
TEX_INLINE vec vec_look_up_groups(const int32_t *table, vec index) {
    vec_group groups[VEC_GROUPS];
    TEX_UNROLL
    for (int g = 0; g < VEC_GROUPS; g++)
        groups[g] = (vec_group){0} + table[index[4 * g]];
    return vec_join(groups);
}

#endif
