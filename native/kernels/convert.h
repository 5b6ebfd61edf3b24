// Copies from this dtype to any.
#pragma once
#include "../common/tiles.h"
#include "vector.h"
#include <math.h>

#if IS_FLOAT
/** Truncates, and wraps around at 64 bits. NaN and the infinities give 0. */
static int64_t wrapped(Element x) {
  if (fabs(x) < 0x1p63) return (int64_t)x;
  if (!isfinite(x)) return 0;
  uint64_t low_bits = (uint64_t)fmod(fabs(x), 0x1p64);
  return (int64_t)(x < 0 ? -low_bits : low_bits);
}

static bool all_fit_int32(const Element *xs, Index count) {
  Mask misfits = {0};
  FOR_VECTORS(count, misfits |= ~(Mask)(absolute(load_some(xs + at, left)) < (Element)0x1p31));
  return !any_lane(misfits);
}
#endif

#define CONVERSION(name, Target, expression) \
  static void name(void *out, const void *const *inputs, Index count) { \
    const Element *xs = inputs[0]; \
    INDEPENDENT \
    for (Index at = 0; at < count; at++) { \
      Element x = xs[at]; \
      ((Target *)out)[at] = (Target)(expression); \
    } \
  }

#if IS_FLOAT
/** Processors convert whole vectors only to 32 bits, and only where the value fits. */
#define TO_INTEGER(name, Target) \
  CONVERSION(name##_quickly, Target, (int32_t)x) \
  static void name(void *out, const void *const *inputs, Index count) { \
    const Element *xs = inputs[0]; \
    if (all_fit_int32(xs, count)) return name##_quickly(out, inputs, count); \
    for (Index at = 0; at < count; at++) ((Target *)out)[at] = (Target)wrapped(xs[at]); \
  }
#else
#define TO_INTEGER(name, Target) CONVERSION(name, Target, x)
#endif

CONVERSION(to_bool, uint8_t, x != 0)
TO_INTEGER(to_byte, uint8_t)
TO_INTEGER(to_int16, int16_t)
TO_INTEGER(to_int32, int32_t)
TO_INTEGER(to_int64, int64_t)
CONVERSION(to_float32, float, x)
CONVERSION(to_float64, double, x)

static Outcome run_copy(const Call *call) {
  static Loop *const conversions[] = {
      [BOOL] = to_bool,   [UINT8] = to_byte,  [INT8] = to_byte,       [INT16] = to_int16,
      [INT32] = to_int32, [INT64] = to_int64, [FLOAT32] = to_float32, [FLOAT64] = to_float64,
  };
  const Tensor *out = &call->tensors[0], *source = &call->tensors[1];
  REQUIRE(out->dtype != ABSENT && source->dtype == DTYPE);
  if (out->dtype == DTYPE) return copy_tensor(call, out, source);
  return map_tensors(call, conversions[out->dtype], SIMPLE_COST, (const Tensor *[]){out, source}, 2);
}

#define CONVERT_KERNELS {"copy", run_copy},
