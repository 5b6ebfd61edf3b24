// A contiguous tensor as lines along one axis.
#pragma once
#include "../common/tiles.h"
#include "element.h"

/** The input is `[outer, length, inner]`. */
typedef struct {
  const Element *input;
  Index outer, length, inner;
} Lines;

static inline Outcome read_lines(const Call *call, Lines *lines, const Tensor *given, double axis) {
  REQUIRE(given->dtype == DTYPE && is_between(axis, 0, given->rank - 1));
  Tensor input;
  TRY(make_contiguous(call, &input, given));
  Index length = input.shape[(int)axis], inner = count_from(&input, (int)axis + 1);
  *lines = (Lines){input.data, input.count / length / inner, length, inner};
  return DONE;
}
