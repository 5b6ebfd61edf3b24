// Turns an expression into a `Loop`, and lists it as a kernel under the name of its formula.
#pragma once
#include "../common/tiles.h"
#include "vector.h"

/** The expression is of a vector `x`. */
#define UNARY(name, expression) \
  static void name##_loop(void *out, const void *const *inputs, Index count) { \
    const Element *xs = inputs[0]; \
    FOR_VECTORS(count, { \
      Vector x = load_some(xs + at, left); \
      store_some((Element *)out + at, expression, left); \
    }); \
  }

/** The expression is of vectors `x` and `y`. */
#define BINARY(name, expression) \
  static void name##_loop(void *out, const void *const *inputs, Index count) { \
    const Element *xs = inputs[0], *ys = inputs[1]; \
    FOR_VECTORS(count, { \
      Vector x = load_some(xs + at, left), y = load_some(ys + at, left); \
      store_some((Element *)out + at, expression, left); \
    }); \
  }

/** The expression is of elements `x` and `y`, and the compiler uses vectors if it can. */
#define PAIRWISE(name, Result, expression) \
  static void name##_loop(void *out, const void *const *inputs, Index count) { \
    const Element *xs = inputs[0], *ys = inputs[1]; \
    INDEPENDENT \
    for (Index at = 0; at < count; at++) { \
      Element x = xs[at], y = ys[at]; \
      ((Result *)out)[at] = (Result)(expression); \
    } \
  }

/** The cost is in multiples of that of moving an element. */
#define LISTED(name, run, cost) {#name, run, name##_loop, (cost)*SIMPLE_COST},
