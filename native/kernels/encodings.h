// Reads float32 values that are held in fewer bytes. src/core/encodings.ts defines the encodings.
#pragma once
#include "vector.h"

typedef enum { PLAIN, BFLOAT16, FLOAT16, SCALED_INT8 } Encoding;

enum { SCALE_BLOCK = 32 };

/** Elements of any encoding. Those of an ordinary tensor are `PLAIN`. */
typedef struct {
  Encoding encoding;
  /** Both start where their storage does. */
  void *codes;
  float *scales;
  /** The index of the first element that is in view. */
  Index first;
} Encoded;

INLINE int code_bytes(Encoding encoding) {
  return encoding == PLAIN ? ELEMENT_BYTES : encoding == SCALED_INT8 ? 1 : 2;
}

INLINE void *code_at(Encoded held, Encoding encoding, Index index) {
  return (char *)held.codes + index * code_bytes(encoding);
}

/** The elements from `index` on, which starts a block, as if their storage began there. */
INLINE Encoded encoded_from(Encoded held, Encoding encoding, Index index) {
  float *scales = encoding == SCALED_INT8 ? held.scales + (uint64_t)index / SCALE_BLOCK : NULL;
  return (Encoded){encoding, code_at(held, encoding, index), scales};
}

#ifdef FOR_float32

/** Runs a statement that is compiled for each encoding, and knows its own as the constant `encoding`. */
#define WITH_ENCODING(given, ...) \
  switch (given) { \
    ENCODING_CASE(PLAIN, __VA_ARGS__) \
    ENCODING_CASE(BFLOAT16, __VA_ARGS__) \
    ENCODING_CASE(FLOAT16, __VA_ARGS__) \
    ENCODING_CASE(SCALED_INT8, __VA_ARGS__) \
  }
#define ENCODING_CASE(constant, ...) \
  case constant: { \
    const Encoding encoding = constant; \
    __VA_ARGS__; \
    break; \
  }

/** As `load_some`. The elements must share a scale. */
INLINE Vector load_encoded(Encoded held, Encoding encoding, Index index, Index left) {
  const void *from = code_at(held, encoding, index);
  if (encoding == PLAIN) return load_some(from, left);
  int16_t padded_codes[LANES] = {0};
  if (left < LANES) from = memcpy(padded_codes, from, (size_t)(left * code_bytes(encoding)));
  if (encoding == SCALED_INT8) return load_int8(from) * held.scales[(uint64_t)index / SCALE_BLOCK];
  return encoding == FLOAT16 ? load_float16(from) : load_bfloat16(from);
}

INLINE void widen_run(Element *to, Encoded held, Encoding encoding, Index index, Index count) {
  // From a multiple of LANES on, no vector straddles two blocks.
  Index head = encoding == SCALED_INT8 ? least(count, -index & (LANES - 1)) : 0;
  if (head > 0) store_first(to, load_encoded(held, encoding, index, head), head);
  FOR_VECTORS(count - head,
              store_some(to + head + at, load_encoded(held, encoding, index + head + at, left), left));
}

/**
 * Widens `runs` runs of `count` neighbouring elements, which start `from_step` apart, and meanwhile fetches
 * those that lie `ahead` of them.
 */
static void widen_runs(Element *to, Index to_step, Encoded held, Index from_step, Index runs, Index count,
                       Index ahead) {
  WITH_ENCODING(held.encoding, {
    for (Index run = 0, index = held.first; run < runs; run++, index += from_step) {
      const char *next = code_at(held, encoding, index + ahead);
      for (; ahead && next < (char *)code_at(held, encoding, index + ahead + count); next += CACHE_LINE)
        __builtin_prefetch(next, 0, 2);
      widen_run(to + run * to_step, held, encoding, index, count);
    }
  })
}

/** A compact operand is its codes and then any scales. The call's numbers are its encoding and its offset. */
static Outcome read_compact(const Call *call, const Tensor *codes, Encoded *held) {
  const Tensor *scales = codes + 1;
  REQUIRE(is_between(call->numbers[0], BFLOAT16, SCALED_INT8) && is_between(call->numbers[1], 0, INT32_MAX));
  *held = (Encoded){(Encoding)call->numbers[0], codes->data, scales->data, (Index)call->numbers[1]};
  REQUIRE(codes->dtype == (held->encoding == SCALED_INT8 ? INT8 : INT16));
  held->codes = code_at(*held, held->encoding, -held->first);
  if (held->encoding != SCALED_INT8) return DONE;
  Index lowest = held->first, highest = held->first;
  for (int axis = 0; axis < codes->rank; axis++)
    *(codes->strides[axis] < 0 ? &lowest : &highest) += (codes->shape[axis] - 1) * codes->strides[axis];
  REQUIRE(is_run(scales, FLOAT32, scales->count) && lowest >= 0 && highest / SCALE_BLOCK < scales->count);
  return DONE;
}

#else

#define WITH_ENCODING(given, ...) \
  { \
    const Encoding encoding = PLAIN; \
    __VA_ARGS__; \
  }

INLINE Vector load_encoded(Encoded held, Encoding encoding, Index index, Index left) {
  return load_some(code_at(held, encoding, index), left);
}

#endif
