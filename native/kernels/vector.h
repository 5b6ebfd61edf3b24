// Vectors of elements, in the compiler's portable notation. This is the only file that names an instruction.
#pragma once
#include "element.h"
#include <string.h>

#if defined __AVX512F__
#include <immintrin.h>
#define VECTOR_BYTES 64
#define VECTOR_REGISTERS 32
#define X86(name) BY_WIDTH(_mm512_##name##_ps, _mm512_##name##_pd)
#elif defined __AVX2__
#include <immintrin.h>
#define VECTOR_BYTES 32
#define VECTOR_REGISTERS 16
#define X86(name) BY_WIDTH(_mm256_##name##_ps, _mm256_##name##_pd)
#else
#include <arm_neon.h>
#define VECTOR_BYTES 16
#define VECTOR_REGISTERS 32
#define NEON(name) BY_WIDTH(name##_f32, name##_f64)
#endif

#define LANES (VECTOR_BYTES / ELEMENT_BYTES)
#define LINE_ELEMENTS (CACHE_LINE / ELEMENT_BYTES)

#define INLINE static inline __attribute__((always_inline))
/** Before a loop of at most 16 turns, whose count the compiler can tell. Its arrays then live in registers.
 */
#ifdef __clang__
#define UNROLLED _Pragma("clang loop unroll(full)")
#define INDEPENDENT _Pragma("clang loop vectorize(assume_safety)")
#else
#define UNROLLED _Pragma("GCC unroll 16")
/** Before a loop in which no turn reads what another writes, so that the compiler may use vectors. */
#define INDEPENDENT _Pragma("GCC ivdep")
#endif

typedef Element Vector __attribute__((vector_size(VECTOR_BYTES)));
/** What a comparison gives: all bits set in the lanes where it holds. */
typedef Bits Mask __attribute__((vector_size(VECTOR_BYTES)));

INLINE Vector splat(Element value) { return value - (Vector){0}; }

INLINE Vector load(const Element *from) {
  Vector lanes;
  memcpy(&lanes, from, sizeof lanes);
  return lanes;
}

INLINE void store(Element *to, Vector lanes) { memcpy(to, &lanes, sizeof lanes); }

/** 0, 1, 2 and so on. */
INLINE Mask lane_numbers(void) {
  Mask numbers = {0};
  UNROLLED
  for (int lane = 0; lane < LANES; lane++) numbers[lane] = (Bits)lane;
  return numbers;
}

INLINE Vector choose(Mask mask, Vector when_set, Vector when_clear) {
  return (Vector)((mask & (Mask)when_set) | (~mask & (Mask)when_clear));
}

// These touch only the first `count` elements, from 1 to LANES. Nothing ever reads past an operand.
#if defined __AVX512F__
INLINE __mmask64 first_bytes(Index count) { return ~0ull >> (64 - count * ELEMENT_BYTES); }
INLINE Vector load_first(const Element *from, Index count) {
  return (Vector)_mm512_maskz_loadu_epi8(first_bytes(count), from);
}
INLINE void store_first(Element *to, Vector lanes, Index count) {
  _mm512_mask_storeu_epi8(to, first_bytes(count), (__m512i)lanes);
}
#elif defined __AVX2__ && ELEMENT_BYTES >= 4
INLINE Vector load_first(const Element *from, Index count) {
  return (Vector)_mm256_maskload_epi32((const int *)from, (__m256i)(lane_numbers() < (Bits)count));
}
INLINE void store_first(Element *to, Vector lanes, Index count) {
  _mm256_maskstore_epi32((int *)to, (__m256i)(lane_numbers() < (Bits)count), (__m256i)lanes);
}
#else
INLINE Vector load_first(const Element *from, Index count) {
  Element lanes[LANES] = {0};
  for (int lane = 0; lane < LANES && lane < count; lane++) lanes[lane] = from[lane];
  return load(lanes);
}
INLINE void store_first(Element *to, Vector lanes, Index count) {
  for (int lane = 0; lane < LANES && lane < count; lane++) to[lane] = lanes[lane];
}
#endif

/** A whole vector, or the `left` elements that remain and then zeros. */
INLINE Vector load_some(const Element *from, Index left) {
  return left >= LANES ? load(from) : load_first(from, left);
}

INLINE void store_some(Element *to, Vector lanes, Index left) {
  if (left >= LANES) store(to, lanes);
  else store_first(to, lanes, left);
}

/** Replaces the lanes from `left` on. */
INLINE Vector padded(Vector lanes, Index left, Element padding) {
  return left >= LANES ? lanes : choose(lane_numbers() < (Bits)left, lanes, splat(padding));
}

/**
 * Runs a statement for each vector of a run. `at` is where the vector starts and `left` is for `load_some`
 * and its kin. The statement is compiled twice, so that whole vectors test nothing.
 */
#define FOR_VECTORS(count, ...) \
  do { \
    const Index run_end = (count); \
    Index at = 0; \
    for (const Index left __attribute__((unused)) = LANES; at + LANES <= run_end; at += LANES) __VA_ARGS__; \
    if (at < run_end) { \
      const Index left __attribute__((unused)) = run_end - at; \
      if (left >= LANES) __builtin_unreachable(); \
      __VA_ARGS__; \
    } \
  } while (0)

INLINE bool any_lane(Mask mask) {
#if defined __AVX512F__
  return _mm512_test_epi32_mask((__m512i)mask, (__m512i)mask) != 0;
#elif defined __AVX2__
  return _mm256_movemask_epi8((__m256i)mask) != 0;
#else
  return vmaxvq_u32((uint32x4_t)mask) != 0;
#endif
}

#if ELEMENT_BYTES >= 4
#define ZIPPED_2(from) (from), (from) + LANES
#define ZIPPED_4(from) ZIPPED_2(from), ZIPPED_2((from) + 1)
#define ZIPPED_8(from) ZIPPED_4(from), ZIPPED_4((from) + 2)
#define ZIPPED_16(from) ZIPPED_8(from), ZIPPED_8((from) + 4)
#define SPACED_2(from) (from), (from) + 2
#define SPACED_4(from) SPACED_2(from), SPACED_2((from) + 4)
#define SPACED_8(from) SPACED_4(from), SPACED_4((from) + 8)
#define SPACED_16(from) SPACED_8(from), SPACED_8((from) + 16)
#if LANES == 16
#define FOR_LANES(list) list##_16
#elif LANES == 8
#define FOR_LANES(list) list##_8
#elif LANES == 4
#define FOR_LANES(list) list##_4
#else
#define FOR_LANES(list) list##_2
#endif
#ifdef __clang__
#define SHUFFLE(one, other, ...) __builtin_shufflevector(one, other, __VA_ARGS__)
#else
#define SHUFFLE(one, other, ...) __builtin_shuffle(one, other, (Mask){__VA_ARGS__})
#endif

/** The lower halves of two vectors, a lane of each in turn. */
INLINE Vector zip_low(Vector one, Vector other) { return SHUFFLE(one, other, FOR_LANES(ZIPPED)(0)); }
INLINE Vector zip_high(Vector one, Vector other) { return SHUFFLE(one, other, FOR_LANES(ZIPPED)(LANES / 2)); }
/** Every other lane of two vectors that are laid end to end. */
INLINE Vector even_lanes(Vector one, Vector other) { return SHUFFLE(one, other, FOR_LANES(SPACED)(0)); }
INLINE Vector odd_lanes(Vector one, Vector other) { return SHUFFLE(one, other, FOR_LANES(SPACED)(1)); }

/** Combines all lanes by a function of two vectors, and leaves the result in each. */
#define ACROSS_LANES(combine, lanes) \
  UNROLLED \
  for (int width = 1; width < LANES; width *= 2) \
  lanes = combine(even_lanes(lanes, lanes), odd_lanes(lanes, lanes))

INLINE Vector plus(Vector one, Vector other) { return one + other; }

INLINE Element sum_of_lanes(Vector lanes) {
  ACROSS_LANES(plus, lanes);
  return lanes[0];
}
#endif

#if !IS_FLOAT
INLINE Vector fused(Vector left, Vector right, Vector addend) { return left * right + addend; }
#elif defined X86
/** `left * right + addend`, rounded once. The compiler fuses nothing by itself, so every path rounds alike.
 */
INLINE Vector fused(Vector left, Vector right, Vector addend) { return X86(fmadd)(left, right, addend); }
INLINE Vector root(Vector x) { return X86(sqrt)(x); }
/** These two keep an `x` that is NaN. What they do with a `limit` that is NaN differs between processors. */
INLINE Vector at_most(Vector x, Vector limit) { return X86(min)(limit, x); }
INLINE Vector at_least(Vector x, Vector limit) { return X86(max)(limit, x); }
#ifdef __AVX512F__
#define ROUNDED(x, way) X86(roundscale)(x, _MM_FROUND_##way | _MM_FROUND_NO_EXC)
#else
#define ROUNDED(x, way) X86(round)(x, _MM_FROUND_##way | _MM_FROUND_NO_EXC)
#endif
INLINE Vector round_down(Vector x) { return ROUNDED(x, TO_NEG_INF); }
INLINE Vector round_upward(Vector x) { return ROUNDED(x, TO_POS_INF); }
INLINE Vector round_to_even(Vector x) { return ROUNDED(x, TO_NEAREST_INT); }
INLINE Vector round_to_zero(Vector x) { return ROUNDED(x, TO_ZERO); }
#else
INLINE Vector fused(Vector left, Vector right, Vector addend) { return NEON(vfmaq)(addend, left, right); }
INLINE Vector root(Vector x) { return NEON(vsqrtq)(x); }
INLINE Vector at_most(Vector x, Vector limit) { return NEON(vminq)(x, limit); }
INLINE Vector at_least(Vector x, Vector limit) { return NEON(vmaxq)(x, limit); }
INLINE Vector round_down(Vector x) { return NEON(vrndmq)(x); }
INLINE Vector round_upward(Vector x) { return NEON(vrndpq)(x); }
INLINE Vector round_to_even(Vector x) { return NEON(vrndnq)(x); }
INLINE Vector round_to_zero(Vector x) { return NEON(vrndq)(x); }
#endif

#if IS_FLOAT
INLINE Mask sign_bits(Vector x) { return (Mask)x & (Mask)splat((Element)-0.0); }
INLINE Vector absolute(Vector x) { return (Vector)((Mask)x ^ sign_bits(x)); }
INLINE Vector with_sign_of(Vector positive, Vector x) { return (Vector)((Mask)positive | sign_bits(x)); }

// As JavaScript's Math.max and Math.min: NaN wins, and 0 is larger than -0.
#ifdef X86
INLINE Vector smaller(Vector x, Vector y) { return (Vector)((Mask)at_most(x, y) | (Mask)at_most(y, x)); }
INLINE Vector larger(Vector x, Vector y) { return -smaller(-x, -y); }
#else
INLINE Vector smaller(Vector x, Vector y) { return at_most(x, y); }
INLINE Vector larger(Vector x, Vector y) { return at_least(x, y); }
#endif
#else
INLINE Vector absolute(Vector x) { return choose((Mask)(x < 0), -x, x); }
INLINE Vector smaller(Vector x, Vector y) { return choose((Mask)(x < y), x, y); }
INLINE Vector larger(Vector x, Vector y) { return choose((Mask)(x > y), x, y); }
#endif

#ifdef FOR_float32
// Each reads LANES narrower numbers, and widens them exactly.
#if defined __AVX512F__
INLINE Vector load_bfloat16(const void *from) {
  return (Vector)((Mask)_mm512_cvtepu16_epi32(_mm256_loadu_si256(from)) << 16);
}
INLINE Vector load_float16(const void *from) { return _mm512_cvtph_ps(_mm256_loadu_si256(from)); }
INLINE Vector load_int8(const void *from) {
  return _mm512_cvtepi32_ps(_mm512_cvtepi8_epi32(_mm_loadu_si128(from)));
}
#elif defined __AVX2__
INLINE Vector load_bfloat16(const void *from) {
  return (Vector)((Mask)_mm256_cvtepu16_epi32(_mm_loadu_si128(from)) << 16);
}
INLINE Vector load_float16(const void *from) { return _mm256_cvtph_ps(_mm_loadu_si128(from)); }
INLINE Vector load_int8(const void *from) {
  return _mm256_cvtepi32_ps(_mm256_cvtepi8_epi32(_mm_loadl_epi64(from)));
}
#else
INLINE Vector load_bfloat16(const void *from) { return (Vector)vshll_n_u16(vld1_u16(from), 16); }
INLINE Vector load_float16(const void *from) { return vcvt_f32_f16(vreinterpret_f16_u16(vld1_u16(from))); }
INLINE Vector load_int8(const void *from) {
  uint32_t four;
  memcpy(&four, from, sizeof four);
  return vcvtq_f32_s32(vmovl_s16(vget_low_s16(vmovl_s8(vcreate_s8(four)))));
}
#endif
#endif
