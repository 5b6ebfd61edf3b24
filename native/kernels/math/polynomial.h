#pragma once
#include "../vector.h"

INLINE Vector horner(Vector x, const Element *coefficients, int count) {
  Vector total = splat(coefficients[0]);
  UNROLLED
  for (int index = 1; index < count; index++) total = fused(total, x, splat(coefficients[index]));
  return total;
}

/** For an array of coefficients, the highest power first. */
#define POLYNOMIAL(x, coefficients) horner(x, coefficients, sizeof coefficients / sizeof *coefficients)

#define MANTISSA_BITS BY_WIDTH(23, 52)
/** Adding this rounds to a whole number, which it leaves in the lowest bits. */
#define ROUNDER ((Element)BY_WIDTH(0x1.8p23, 0x1.8p52))
