// Copies between any two layouts of a matrix.
#pragma once
#include "vector.h"

INLINE void copy_run(Element *to, const Element *from, Index count) {
  FOR_VECTORS(count, store_some(to + at, load_some(from + at, left), left));
}

INLINE void fill_run(Element *to, Element value, Index count) {
  FOR_VECTORS(count, store_some(to + at, splat(value), left));
}

INLINE void copy_stepping(Element *to, Index to_step, const Element *from, Index from_step, Index count) {
  if (to_step == 1 && from_step == 1) return copy_run(to, from, count);
  if (to_step == 1 && from_step == 0) return fill_run(to, *from, count);
#if ELEMENT_BYTES >= 4
  if (to_step == 1 && from_step == 2) {
    FOR_VECTORS(count, {
      const Index span = 2 * left - 1;
      Vector upper = span > LANES ? load_first(from + 2 * at + LANES, span - LANES) : splat(0);
      store_some(to + at, even_lanes(load_some(from + 2 * at, span), upper), left);
    });
    return;
  }
#endif
  for (Index at = 0; at < count; at++) to[at * to_step] = from[at * from_step];
}

#if ELEMENT_BYTES >= 4
/** Writes `rows` runs of `columns`, each at most LANES, from `columns` runs of `rows`. */
INLINE void transpose_square(Element *to, Index to_step, const Element *from, Index from_step, Index rows,
                             Index columns) {
  Vector square[LANES], zipped[LANES];
  UNROLLED
  for (int lane = 0; lane < LANES; lane++) {
    square[lane] = lane < columns ? load_some(from + lane * from_step, rows) : splat(0);
  }
  UNROLLED
  for (int width = 1; width < LANES; width *= 2) {
    UNROLLED
    for (int pair = 0; pair < LANES / 2; pair++) {
      zipped[2 * pair] = zip_low(square[pair], square[pair + LANES / 2]);
      zipped[2 * pair + 1] = zip_high(square[pair], square[pair + LANES / 2]);
    }
    UNROLLED
    for (int lane = 0; lane < LANES; lane++) square[lane] = zipped[lane];
  }
  UNROLLED
  for (int lane = 0; lane < LANES; lane++) {
    if (lane < rows) store_some(to + lane * to_step, square[lane], columns);
  }
}

static void transpose(Element *to, Index to_step, const Element *from, Index from_step, Index rows,
                      Index columns) {
  for (Index row = 0; row < rows; row += LANES) {
    for (Index column = 0; column < columns; column += LANES) {
      Element *target = to + row * to_step + column;
      const Element *source = from + column * from_step + row;
      if (row + LANES <= rows && column + LANES <= columns) {
        // The processor does not foresee the next square, whose lines lie far apart.
        for (int lane = 0; lane < LANES && column + 2 * LANES <= columns; lane++) {
          __builtin_prefetch(source + (LANES + lane) * from_step + LANES - 1, 0, 2);
          __builtin_prefetch(target + lane * to_step + LANES, 1, 2);
        }
        transpose_square(target, to_step, source, from_step, LANES, LANES);
      } else transpose_square(target, to_step, source, from_step, rows - row, columns - column);
    }
  }
}
#endif

static void copy_matrix(Matrix to, Matrix from, Index rows, Index columns) {
  if (columns == 1 || (rows > 1 && to.column_step != 1 && to.row_step == 1)) {
    Index length = rows;
    to = turned(to), from = turned(from), rows = columns, columns = length;
  }
  Element *target = to.data;
  const Element *source = from.data;
#if ELEMENT_BYTES >= 4
  if (to.column_step == 1 && from.row_step == 1 && magnitude(from.column_step) > 1 && rows > LANES / 8) {
    return transpose(target, to.row_step, source, from.column_step, rows, columns);
  }
#endif
  for (Index row = 0; row < rows; row++, target += to.row_step, source += from.row_step) {
    copy_stepping(target, to.column_step, source, from.column_step, columns);
  }
}
