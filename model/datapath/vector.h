/* Sixteen 32-bit lanes, in four groups of four. The datapath is written once against this file;
 * only here does the instruction set show. A mask has all bits of a lane set, or none. */
#ifndef MODEL_DATAPATH_VECTOR_H
#define MODEL_DATAPATH_VECTOR_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__AVX2__)
#include <immintrin.h>
#endif

/* Stages are inlined whole into each engine, so that their values stay in registers. */
#define TEX_INLINE static inline __attribute__((always_inline))
#define TEX_RARE static inline __attribute__((cold))

typedef int32_t vec __attribute__((vector_size(64)));
typedef uint32_t uvec __attribute__((vector_size(64)));
typedef float fvec __attribute__((vector_size(64)));

#define VEC_GROUP(g) 4 * (g), 4 * (g) + 1, 4 * (g) + 2, 4 * (g) + 3
#define VEC_EACH_GROUP(a, b, c, d)                                                                 \
    a, b, c, d, 4 + (a), 4 + (b), 4 + (c), 4 + (d), 8 + (a), 8 + (b), 8 + (c), 8 + (d), 12 + (a),  \
        12 + (b), 12 + (c), 12 + (d)

/* Groups a, b, c and d of x (0 to 3) and y (4 to 7). Macros, as the choice must be constant. */
#define vec_groups2(x, y, a, b, c, d)                                                              \
    __builtin_shufflevector(x, y, VEC_GROUP(a), VEC_GROUP(b), VEC_GROUP(c), VEC_GROUP(d))
#define vec_groups(x, a, b, c, d) vec_groups2(x, x, a, b, c, d)
/* Lanes a, b, c and d of each group. */
#define vec_slots(x, a, b, c, d) __builtin_shufflevector(x, x, VEC_EACH_GROUP(a, b, c, d))

TEX_INLINE vec vec_all(int32_t value) {
    return (vec){0} + value;
}

TEX_INLINE vec vec_by_group(int32_t a, int32_t b, int32_t c, int32_t d) {
    return vec_groups2(vec_groups2(vec_all(a), vec_all(b), 0, 4, 0, 0),
                       vec_groups2(vec_all(c), vec_all(d), 0, 4, 0, 0), 0, 1, 4, 5);
}

TEX_INLINE vec vec_slot_number(void) {
    return (vec){0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3};
}

TEX_INLINE vec vec_group_number(void) {
    return (vec){0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3};
}

TEX_INLINE vec vec_transpose(vec x) {
    return __builtin_shufflevector(x, x, 0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15);
}

/* a - b must not overflow. gcc compares vectors wider than the machine's lane by lane. */
TEX_INLINE vec vec_less(vec a, vec b) {
    return (a - b) >> 31;
}

/* For lanes that are not negative. */
TEX_INLINE vec vec_nonzero(vec x) {
    return -x >> 31;
}

TEX_INLINE vec vec_select(vec mask, vec set, vec clear) {
    return (mask & set) | (~mask & clear);
}

TEX_INLINE vec vec_negate_if(vec mask, vec x) {
    return (x ^ mask) - mask;
}

TEX_INLINE vec vec_shift_left(vec x, vec count) {
    return (vec)((uvec)x << (uvec)count);
}

/* Lane i is set where bit `index[i]` is. */
TEX_INLINE vec vec_test_bits(uint32_t bits, vec index) {
    return vec_shift_left(vec_all((int32_t)bits), 31 - index) >> 31;
}

TEX_INLINE vec vec_float_bits(vec integers) {
    return (vec) __builtin_convertvector(integers, fvec);
}

#if defined(__AVX512F__)

TEX_INLINE vec vec_min(vec a, vec b) {
    return (vec)_mm512_min_epi32((__m512i)a, (__m512i)b);
}

TEX_INLINE vec vec_max(vec a, vec b) {
    return (vec)_mm512_max_epi32((__m512i)a, (__m512i)b);
}

TEX_INLINE uint32_t vec_bits(vec mask) {
    return _mm512_movepi32_mask((__m512i)mask);
}

TEX_INLINE vec vec_permute_slots(vec x, vec slot) {
    return (vec)_mm512_permutevar_ps((__m512)x, (__m512i)slot);
}

#elif defined(__AVX2__)

typedef union vec_halves {
    vec whole;
    __m256i half[2];
    __m256 floats[2];
} vec_halves;

TEX_INLINE vec vec_min(vec a, vec b) {
    vec_halves x = {a}, y = {b};
    return (vec_halves){
        .half = {_mm256_min_epi32(x.half[0], y.half[0]), _mm256_min_epi32(x.half[1], y.half[1])}}
        .whole;
}

TEX_INLINE vec vec_max(vec a, vec b) {
    vec_halves x = {a}, y = {b};
    return (vec_halves){
        .half = {_mm256_max_epi32(x.half[0], y.half[0]), _mm256_max_epi32(x.half[1], y.half[1])}}
        .whole;
}

TEX_INLINE uint32_t vec_bits(vec mask) {
    vec_halves x = {mask};
    return _mm256_movemask_ps(x.floats[0]) | _mm256_movemask_ps(x.floats[1]) << 8;
}

TEX_INLINE vec vec_permute_slots(vec x, vec slot) {
    vec_halves v = {x}, s = {slot};
    return (vec_halves){.floats = {_mm256_permutevar_ps(v.floats[0], s.half[0]),
                                   _mm256_permutevar_ps(v.floats[1], s.half[1])}}
        .whole;
}

#else

TEX_INLINE vec vec_min(vec a, vec b) {
    return vec_select(vec_less(a, b), a, b);
}

TEX_INLINE vec vec_max(vec a, vec b) {
    return vec_select(vec_less(a, b), b, a);
}

TEX_INLINE uint32_t vec_bits(vec mask) {
    uint32_t bits = 0;
    for (int i = 0; i < 16; i++)
        bits |= mask[i] & 1U << i;
    return bits;
}

TEX_INLINE vec vec_permute_slots(vec x, vec slot) {
    vec result;
    for (int i = 0; i < 16; i++)
        result[i] = x[(i & 12) | slot[i]];
    return result;
}

#endif

TEX_INLINE vec vec_clamp(vec x, vec low, vec high) {
    return vec_min(vec_max(x, low), high);
}

/* For lanes that are not negative. */
TEX_INLINE uint32_t vec_equal_bits(vec a, vec b) {
#if defined(__AVX512F__)
    return _mm512_cmpeq_epi32_mask((__m512i)a, (__m512i)b);
#else
    return vec_bits(~vec_nonzero(a ^ b));
#endif
}

TEX_INLINE vec vec_from_bits(uint32_t bits) {
    return vec_test_bits(bits, vec_group_number() * 4 + vec_slot_number());
}

/* Arithmetic; a count may be more than 31. */
TEX_INLINE vec vec_shift_right(vec x, vec count) {
    return x >> vec_min(count, vec_all(31));
}

TEX_INLINE vec vec_gather(const uint32_t *words, vec index) {
    uvec i = (uvec)index;
    return (vec)(uvec){words[i[0]],  words[i[1]],  words[i[2]],  words[i[3]],
                       words[i[4]],  words[i[5]],  words[i[6]],  words[i[7]],
                       words[i[8]],  words[i[9]],  words[i[10]], words[i[11]],
                       words[i[12]], words[i[13]], words[i[14]], words[i[15]]};
}

/* Group `group[i]` of x, in the slot of lane i. */
TEX_INLINE vec vec_pick_groups(vec x, vec group) {
    vec odd = -(group & 1);
    return vec_select(-(group >> 1 & 1),
                      vec_select(odd, vec_groups(x, 3, 3, 3, 3), vec_groups(x, 2, 2, 2, 2)),
                      vec_select(odd, vec_groups(x, 1, 1, 1, 1), vec_groups(x, 0, 0, 0, 0)));
}

#endif
