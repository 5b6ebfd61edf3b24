// Each function writes its argument as 2^n m, with m between √½ and √2, so that ln x is n ln 2 + ln m.
#pragma once
#include "exponential.h"
#include <float.h>
#include <math.h>

/** Of (2 atanh(s) / s - 2) / s², in s². */
static const Element ATANH_FIT[] = {
#ifdef FOR_float32
    0.2958098593,
    0.3998875772,
    0.666666851,
#else
    0.14617807153417325, 0.15331611722055008, 0.1818289243253687, 0.22222211089379496,
    0.28571428626253836, 0.3999999999989889,  0.666666666666667,
#endif
};

typedef struct {
  Vector exponent, mantissa_log;
} Logarithm;

INLINE Logarithm split_logarithm(Vector x) {
  Mask is_subnormal = (Mask)(x < BY_WIDTH(FLT_MIN, DBL_MIN)),
       root_half = (Mask)splat((Element)0.7071067811865476);
  // Offset like this, the exponent field steps at √2 instead of at 2.
  Mask bits = (Mask)choose(is_subnormal, x * (Element)0x1p60, x) - root_half;
  Vector exponent = (Vector)((bits >> MANTISSA_BITS) + (Mask)splat(ROUNDER)) - ROUNDER;
  Vector excess = (Vector)((bits & (((Bits)1 << MANTISSA_BITS) - 1)) + root_half) - 1;
  // ln m is 2 atanh s. Writing 2s as excess - s × excess keeps the rounding of s out of the leading term.
  Vector s = excess / (excess + 2), squared = s * s;
  return (Logarithm){choose(is_subnormal, exponent - 60, exponent),
                     fused(s, fused(POLYNOMIAL(squared, ATANH_FIT), squared, -excess), excess)};
}

/** `result` where x is positive and finite, else the logarithm's special values. */
INLINE Vector with_edges(Vector x, Vector result) {
  Vector edge = choose((Mask)(x == 0), splat(-INFINITY), choose((Mask)(x < 0), splat(NAN), x));
  return choose((Mask)(x > 0), choose((Mask)(x < INFINITY), result, x), edge);
}

/** ln x plus a small correction. */
INLINE Vector corrected_log(Vector x, Vector correction) {
  Logarithm parts = split_logarithm(x);
  Vector minor = fused(parts.exponent, splat(LN2_LOW), correction) + parts.mantissa_log;
  return with_edges(x, fused(parts.exponent, splat(LN2_HIGH), minor));
}

INLINE Vector natural_log(Vector x) { return corrected_log(x, splat(0)); }

INLINE Vector binary_log(Vector x) {
  Logarithm parts = split_logarithm(x);
  return with_edges(x, fused(parts.mantissa_log, splat(LOG2_E), parts.exponent));
}

INLINE Vector log_of_one_plus(Vector x) {
  Vector sum = x + 1, lost = x - (sum - 1);
  return choose((Mask)(sum == 1), x, corrected_log(sum, lost / sum));
}
