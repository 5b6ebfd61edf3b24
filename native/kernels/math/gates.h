// GELU and SiLU are each x times a gate that rises from 0 to 1.
#pragma once
#include "erf.h"

#define NORMAL_PEAK ((Element)0.3989422804014327)
// (1 + tanh u) / 2 is the sigmoid of 2u, which keeps its precision where tanh nears -1.
#define GELU_LINEAR_TERM ((Element)(4 * 0.3989422804014327))
#define GELU_CUBIC_TERM ((Element)(0.044715 * 4 * 0.3989422804014327))

/** A sigmoid that gives 0 in place of a subnormal number, which would slow every later product. */
INLINE Vector logistic(Vector x) { return sigmoid_from(x, exp_of_negative(-absolute(x))); }

/** The slope of x times the sigmoid of `inner`, where `stretch` is x times the slope of `inner`. */
INLINE Vector logistic_slope(Vector inner, Vector stretch) {
  Vector level = logistic(inner);
  return fused(level * (1 - level), stretch, level);
}

#ifdef FOR_float32
/** Of the binary logarithm of the normal distribution's tail, weighted by that tail. It falls without end. */
static const Element LOG_TAIL_FIT[] = {-2.3349437e-06,  3.37377496e-05, -0.000161293516,
                                       -0.000191704341, 0.00712686637,  -0.0525336154,
                                       -0.459198296,    -1.151106,      -1};
/** Of 2^r, for |r| up to 1/2. */
static const Element EXP2_FIT[] = {0.00132647352, 0.00967151754, 0.0555073377, 0.24022242, 0.693146978, 1};

/** This takes half the steps of `error_function`, which must also be exact near 0. */
INLINE Vector normal_level(Vector x) {
  Vector exponent = at_least(POLYNOMIAL(absolute(x), LOG_TAIL_FIT), splat(-127)),
         rounded = exponent + EXPONENT_ROUNDER;
  Vector tail = POLYNOMIAL(exponent - (rounded - EXPONENT_ROUNDER), EXP2_FIT) * power_of_two(rounded);
  return choose((Mask)(x < 0), tail, 1 - tail);
}
#else
INLINE Vector normal_level(Vector x) {
  return fused(error_function(x * 0.7071067811865476), splat(0.5), splat(0.5));
}
#endif

INLINE Vector gelu_cubic(Vector x, Element coefficient) {
  return x * fused(x * x, splat(coefficient), splat(GELU_LINEAR_TERM));
}

INLINE Vector gelu_slope(Vector x) {
  return fused(x * NORMAL_PEAK, exp_of_negative(x * x * (Element)-0.5), normal_level(x));
}

INLINE Vector gelu_tanh_slope(Vector x) {
  return logistic_slope(gelu_cubic(x, GELU_CUBIC_TERM), gelu_cubic(x, 3 * GELU_CUBIC_TERM));
}
