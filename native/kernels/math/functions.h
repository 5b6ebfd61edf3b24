// The elementwise kernels of floats.
#pragma once
#include "../elementwise.h"
#include "gates.h"
#include "logarithm.h"
#include "trigonometry.h"

// Each has its name, its cost and its expression.
// clang-format off
#define OF_ONE_FLOAT(EACH) \
  EACH(floor, 1, round_down(x)) \
  EACH(ceil, 1, round_upward(x)) \
  EACH(round, 1, round_to_even(x)) \
  EACH(trunc, 1, round_to_zero(x)) \
  EACH(sqrt, 4, root(x)) \
  EACH(rsqrt, 6, 1 / root(x)) \
  EACH(reciprocal, 3, 1 / x) \
  EACH(exp, 3, exponential(x)) \
  EACH(expm1, 3, exponential_less_one(x)) \
  EACH(log, 4, natural_log(x)) \
  EACH(log1p, 6, log_of_one_plus(x)) \
  EACH(log2, 4, binary_log(x)) \
  EACH(sin, 4, sinusoid(x, false)) \
  EACH(cos, 4, sinusoid(x, true)) \
  EACH(tanh, 4, hyperbolic_tangent(x)) \
  EACH(sigmoid, 4, sigmoid_from(x, exponential(-absolute(x)))) \
  EACH(erf, 6, error_function(x)) \
  EACH(gelu, 6, x * normal_level(x)) \
  EACH(geluTanh, 4, x * logistic(gelu_cubic(x, GELU_CUBIC_TERM))) \
  EACH(silu, 4, x * logistic(x)) \
  EACH(geluSlope, 8, gelu_slope(x)) \
  EACH(geluTanhSlope, 5, gelu_tanh_slope(x)) \
  EACH(siluSlope, 4, logistic_slope(x, x))

// In the gradient of an activation, x is its input and y is the gradient of its result.
#define OF_TWO_FLOATS(EACH) \
  EACH(div, 3, x / y) \
  EACH(reluGradient, 1, choose((Mask)(x <= 0), splat(0), y)) \
  EACH(geluGradient, 8, gelu_slope(x) * y) \
  EACH(geluTanhGradient, 5, gelu_tanh_slope(x) * y) \
  EACH(siluGradient, 4, logistic_slope(x, x) * y)
// clang-format on

#define DEFINE_UNARY(name, cost, expression) UNARY(name, expression)
#define DEFINE_BINARY(name, cost, expression) BINARY(name, expression)
#define LIST_UNARY(name, cost, expression) LISTED(name, run_unary, cost)
#define LIST_BINARY(name, cost, expression) LISTED(name, run_binary, cost)

OF_ONE_FLOAT(DEFINE_UNARY)
OF_TWO_FLOATS(DEFINE_BINARY)
PAIRWISE(pow, Element, BY_WIDTH(powf, pow)(x, y))

#define FUNCTION_KERNELS OF_ONE_FLOAT(LIST_UNARY) OF_TWO_FLOATS(LIST_BINARY) LISTED(pow, run_binary, 80)
