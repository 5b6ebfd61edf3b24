// The argument is written as n π/2 + r, and n says which of ±sin r and ±cos r is the answer.
#pragma once
#include "polynomial.h"
#include <math.h>

/** π/2 as a sum of three. Up to the limit, that leaves r accurate even where it is tiny. */
static const Element QUARTER_TURN[] = {
#ifdef FOR_float32
    0x1.921fb6p0,
    -0x1.777a5cp-25,
    -0x1.ee59dap-50,
#else
    0x1.921fb54442d18p0,
    0x1.1a62633145c07p-54,
    -0x1.f1976b7ed8fbcp-110,
#endif
};
#define LARGEST_REDUCED ((Element)BY_WIDTH(1e6, 1e9))

// Taylor's series for (sin r - r) / r³ and (cos r - 1) / r², in r².
static const Element SINE_SERIES[] = {
#ifdef FOR_float64
    1.0 / 355687428096000, -1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800,
#endif
    1.0 / 362880,          -1.0 / 5040,          1.0 / 120,        -1.0 / 6,
};
static const Element COSINE_SERIES[] = {
#ifdef FOR_float64
    1.0 / 20922789888000, -1.0 / 87178291200, 1.0 / 479001600,
#endif
    -1.0 / 3628800,       1.0 / 40320,        -1.0 / 720,      1.0 / 24, -1.0 / 2,
};

/** The C library reduces any argument exactly. */
static Vector mend_huge_angles(Vector x, Vector results, bool is_cosine) {
  for (int lane = 0; lane < LANES; lane++) {
    if (fabs(x[lane]) > LARGEST_REDUCED) results[lane] = (Element)(is_cosine ? cos(x[lane]) : sin(x[lane]));
  }
  return results;
}

INLINE Vector sinusoid(Vector x, bool is_cosine) {
  Vector angle = absolute(x), rounded = fused(angle, splat((Element)0.6366197723675814), splat(ROUNDER));
  Vector r = angle, turns = ROUNDER - rounded;
  UNROLLED
  for (int part = 0; part < 3; part++) r = fused(turns, splat(QUARTER_TURN[part]), r);
  Vector squared = r * r;
  Vector sine = fused(POLYNOMIAL(squared, SINE_SERIES), squared * r, r);
  Vector cosine = fused(POLYNOMIAL(squared, COSINE_SERIES), squared, splat(1));
  Mask quadrant = (Mask)rounded + (Bits)is_cosine;
  Mask signs =
      sign_bits((Vector)(quadrant << (8 * ELEMENT_BYTES - 2))) ^ (is_cosine ? (Mask){0} : sign_bits(x));
  Vector results = (Vector)((Mask)choose((Mask)((quadrant & 1) == 0), sine, cosine) ^ signs);
  return any_lane((Mask)(angle > LARGEST_REDUCED)) ? mend_huge_angles(x, results, is_cosine) : results;
}
