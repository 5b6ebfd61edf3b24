// The elementwise kernels that integers have too.
#pragma once
#include "elementwise.h"

#ifdef FOR_bool
BINARY(add, x | y)
#define SIGNED_KERNELS
#else
BINARY(add, x + y)
BINARY(sub, x - y)
UNARY(neg, -x)
UNARY(abs, absolute(x))
UNARY(square, (x * x))
UNARY(relu, choose((Mask)(x < 0), splat(0), x))
UNARY(sign, choose((Mask)(x > 0), splat(1), choose((Mask)(x < 0), splat((Element)-1), splat(0))))
#define SIGNED_KERNELS \
  LISTED(sub, run_binary, 1) \
  LISTED(neg, run_unary, 1) \
  LISTED(abs, run_unary, 1) \
  LISTED(square, run_unary, 1) \
  LISTED(relu, run_unary, 1) \
  LISTED(sign, run_unary, 1)
#endif

BINARY(mul, (x * y))
BINARY(maximum, larger(x, y))
BINARY(minimum, smaller(x, y))

PAIRWISE(eq, uint8_t, x == y)
PAIRWISE(ne, uint8_t, x != y)
PAIRWISE(lt, uint8_t, x < y)
PAIRWISE(le, uint8_t, x <= y)
PAIRWISE(gt, uint8_t, x > y)
PAIRWISE(ge, uint8_t, x >= y)

static void where_loop(void *out, const void *const *inputs, Index count) {
  const uint8_t *mask = inputs[0];
  const Bits *when_true = inputs[1], *when_false = inputs[2];
  INDEPENDENT
  for (Index at = 0; at < count; at++) {
    Bits chosen = (Bits) - (mask[at] != 0);
    ((Bits *)out)[at] = (when_true[at] & chosen) | (when_false[at] & ~chosen);
  }
}

#define ARITHMETIC_KERNELS \
  SIGNED_KERNELS \
  LISTED(add, run_binary, 1) \
  LISTED(mul, run_binary, 1) \
  LISTED(maximum, run_binary, 1) \
  LISTED(minimum, run_binary, 1) \
  LISTED(eq, run_comparison, 1) \
  LISTED(ne, run_comparison, 1) \
  LISTED(lt, run_comparison, 1) \
  LISTED(le, run_comparison, 1) \
  LISTED(gt, run_comparison, 1) \
  LISTED(ge, run_comparison, 1) \
  LISTED(where, run_where, 1)
