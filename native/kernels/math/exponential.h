// Each function writes its argument as n ln 2 + r, with n whole and r small, so that e^x is 2^n e^r.
#pragma once
#include "polynomial.h"

#define LOG2_E ((Element)1.4426950408889634)
/** ln 2 in two parts, the first so short that its product with any exponent is exact. */
#define LN2_HIGH ((Element)BY_WIDTH(0.693359375, 0.6931471803691238))
#define LN2_LOW ((Element)BY_WIDTH(-2.1219444005469057e-4, 1.9082149292705877e-10))
/** With this, the lowest bits are the biased exponent. */
#define EXPONENT_ROUNDER (ROUNDER + BY_WIDTH(127, 1023))

/** Of (e^r - 1 - r) / r², for |r| up to (ln 2) / 2. */
static const Element EXPM1_FIT[] = {
#ifdef FOR_float32
    0.001392625083, 0.008363232884, 0.04166655421, 0.1666657667, 0.5,
#else
    2.09147553258932e-9,
    2.5105312729622103e-8,
    2.755727347871858e-7,
    2.755725517000089e-6,
    2.480158732567746e-5,
    1.984126987500228e-4,
    0.0013888888888883711,
    0.008333333333326084,
    0.04166666666666667,
    0.1666666666666667,
    0.5,
#endif
};

/** n, plus the rounder. */
INLINE Vector rounded_exponent(Vector x) { return fused(x, splat(LOG2_E), splat(EXPONENT_ROUNDER)); }

INLINE Vector power_of_two(Vector rounded) { return (Vector)((Mask)rounded << MANTISSA_BITS); }

INLINE Vector remainder_of(Vector x, Vector rounded) {
  Vector exponent = rounded - EXPONENT_ROUNDER;
  return fused(exponent, splat(-LN2_LOW), fused(exponent, splat(-LN2_HIGH), x));
}

INLINE Vector small_expm1(Vector r) { return fused(POLYNOMIAL(r, EXPM1_FIT), r * r, r); }

INLINE Vector small_exp(Vector r) { return fused(fused(POLYNOMIAL(r, EXPM1_FIT), r, splat(1)), r, splat(1)); }

INLINE Vector clamped(Vector x, Element lowest, Element highest) {
  return at_most(at_least(x, splat(lowest)), splat(highest));
}

INLINE Vector exponential(Vector given) {
  Vector x = clamped(given, BY_WIDTH(-150, -800), BY_WIDTH(90, 710)), rounded = rounded_exponent(x);
  // 2^n comes in two factors, since n may lie just beyond the exponents of normal numbers.
  Vector half = fused(rounded - EXPONENT_ROUNDER, splat(0.5), splat(EXPONENT_ROUNDER));
  Vector rest = rounded - half + EXPONENT_ROUNDER;
  return small_exp(remainder_of(x, rounded)) * power_of_two(half) * power_of_two(rest);
}

/** A quicker e^x for x up to 0, which gives 0 in place of most subnormal numbers. */
INLINE Vector exp_of_negative(Vector given) {
  // At this floor the biased exponent is 0, which makes the power 0.
  Vector x = at_least(given, splat(BY_WIDTH(-88, -709))), rounded = rounded_exponent(x);
  return small_exp(remainder_of(x, rounded)) * power_of_two(rounded);
}

/** e^x - 1, for an x whose 2^n is a normal number. */
INLINE Vector moderate_expm1(Vector x) {
  Vector rounded = rounded_exponent(x), power = power_of_two(rounded);
  return fused(small_expm1(remainder_of(x, rounded)), power, power - 1);
}

INLINE Vector exponential_less_one(Vector x) {
  Vector moderate = with_sign_of(moderate_expm1(clamped(x, -50, 50)), x);
  Mask is_large = (Mask)(x > 50);
  return any_lane(is_large) ? choose(is_large, exponential(x), moderate) : moderate;
}

INLINE Vector hyperbolic_tangent(Vector x) {
  Vector grown = moderate_expm1(2 * at_most(absolute(x), splat(20)));
  return with_sign_of(grown / (grown + 2), x);
}

/** The sigmoid of x, given e^-|x|. */
INLINE Vector sigmoid_from(Vector x, Vector decayed) {
  return choose((Mask)(x < 0), decayed, splat(1)) / (1 + decayed);
}
