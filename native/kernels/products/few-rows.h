// Products with few rows, such as decoding a token. They read the right factor once, where it lies and in the
// order in which it lies, so they run at the speed of memory. A compact one is widened in registers.
#pragma once
#include "../../common/workers.h"
#include "../move.h"
#include "product.h"

enum {
  MOST_FEW_ROWS = 8,
  DOTTED_ROWS = VECTOR_REGISTERS / 8,
  DOTTED_COLUMNS = 4,
  /** In bytes. */
  FETCHED_AHEAD = 1024,
  /** Beyond this depth, sums are made in parts, so that rounding errors do not pile up. */
  DOTTED_DEPTH = 8192,
  SCALED_STEPS = 8,
  SCALED_IN_A_UNIT = 4 * LANES,
  MOST_SCALED_COLUMNS = 2048,
};

/** Rough nanoseconds for an element of the right factor. */
static const double STREAMING_COST = 0.03 * ELEMENT_BYTES;

INLINE void add_to_dots(Vector sums[DOTTED_ROWS][DOTTED_COLUMNS], Encoding encoding, const Element **lefts,
                        int rows, const Encoded *rights, Index at, Index left) {
  UNROLLED
  for (int part = 0; part < DOTTED_COLUMNS; part++) {
    Vector weights = load_encoded(rights[part], encoding, at, left);
    UNROLLED
    for (int row = 0; row < rows; row++)
      sums[row][part] = fused(load_some(lefts[row] + at, left), weights, sums[row][part]);
  }
}

/**
 * For factors that are both contiguous along the depth. The columns of a tile lie far apart, one in each part
 * of the factor: a core fetches several long streams half as fast again as one.
 */
INLINE void dot_tile(const Product *product, Encoding encoding, Index first_row, int rows,
                     Index first_column) {
  const Encoded right = right_elements(product, encoding);
  const Index spacing = ceil_divide(product->columns, DOTTED_COLUMNS);
  const Element *lefts[DOTTED_ROWS];
  Encoded rights[DOTTED_COLUMNS];
  Element totals[DOTTED_ROWS][DOTTED_COLUMNS] = {{0}};
  for (Index done = 0; done < product->depth; done += DOTTED_DEPTH) {
    Vector sums[DOTTED_ROWS][DOTTED_COLUMNS];
    UNROLLED
    for (int part = 0; part < DOTTED_COLUMNS; part++) {
      Index column = least(first_column + part * spacing, product->columns - 1);
      rights[part] = encoded_from(right, encoding, right.first + done + column * product->right.column_step);
      UNROLLED
      for (int row = 0; row < rows; row++) {
        lefts[row] = matrix_from(product->left, first_row + row, done).data;
        sums[row][part] = splat(0);
      }
    }
    Index depth = least(DOTTED_DEPTH, product->depth - done);
    // A cache line at a time, so that each is asked for once, and the places of its scales are constants.
    const int line = CACHE_LINE / code_bytes(encoding);
    for (; depth >= line; depth -= line) {
      UNROLLED
      for (int at = 0; at < line; at += LANES) add_to_dots(sums, encoding, lefts, rows, rights, at, LANES);
      UNROLLED
      for (int row = 0; row < rows; row++) lefts[row] += line;
      UNROLLED
      for (int part = 0; part < DOTTED_COLUMNS; part++) {
        __builtin_prefetch((char *)rights[part].codes + FETCHED_AHEAD);
        rights[part] = encoded_from(rights[part], encoding, line);
      }
    }
    FOR_VECTORS(depth, add_to_dots(sums, encoding, lefts, rows, rights, at, left));
    UNROLLED
    for (int row = 0; row < rows; row++) {
      UNROLLED
      for (int part = 0; part < DOTTED_COLUMNS; part++) totals[row][part] += sum_of_lanes(sums[row][part]);
    }
  }
  for (Index row = first_row; row < first_row + rows; row++) {
    for (Index part = 0, column = first_column; column < product->columns; part++, column += spacing) {
      *(Element *)matrix_from(product->out, row, column).data =
          totals[row - first_row][part] + bias_at(product, row, column);
    }
  }
}

static void dot_products(const void *job, Index first, Index end, Scratch *scratch) {
  const Product *whole = job;
  const Index tiles = ceil_divide(whole->columns, DOTTED_COLUMNS);
  for (Index unit = first; unit < end;) {
    const Product product = member_of(whole, unit / tiles);
    WITH_ENCODING(product.compact.encoding, {
      for (Index column = unit % tiles; column < tiles && unit < end; column++, unit++) {
        Index row = 0;
        for (; row + DOTTED_ROWS <= product.rows; row += DOTTED_ROWS)
          dot_tile(&product, encoding, row, DOTTED_ROWS, column);
        for (; DOTTED_ROWS > 2 && row + 2 <= product.rows; row += 2)
          dot_tile(&product, encoding, row, 2, column);
        if (row < product.rows) dot_tile(&product, encoding, row, 1, column);
      }
    })
  }
}

/** Adds `steps` rows of the right factor, each scaled by an element of the left, to each row of `sums`. */
INLINE void add_scaled_rows(const Product *product, Encoding encoding, Element *sums, Index first_step,
                            int steps, Index column, Index columns) {
  const Encoded right = right_elements(product, encoding);
  const Index right_step = product->right.row_step, start = right.first + first_step * right_step + column;
  for (Index row = 0; row < product->rows; row++, sums += MOST_SCALED_COLUMNS) {
    Vector factors[SCALED_STEPS];
    UNROLLED
    for (int step = 0; step < steps; step++) {
      factors[step] = splat(*(Element *)matrix_from(product->left, row, first_step + step).data);
    }
    FOR_VECTORS(columns, {
      Vector sum = splat(0);
      UNROLLED
      for (int step = 0; step < steps; step++)
        sum = fused(factors[step], load_encoded(right, encoding, start + step * right_step + at, left), sum);
      store(sums + at, load(sums + at) + sum);
    });
  }
}

typedef struct {
  Product product;
  Index strip;
} Scaling;

/** For a right factor whose rows are contiguous. */
static void scaled_rows(const void *job, Index first, Index end, Scratch *scratch) {
  const Scaling *scaling = job;
  Index strips = ceil_divide(scaling->product.columns, scaling->strip);
  Element *sums = scratch->memory;
  for (Index unit = first; unit < end; unit++) {
    Product product = member_of(&scaling->product, unit / strips);
    Index column = unit % strips * scaling->strip, columns = least(scaling->strip, product.columns - column),
          step = 0;
    for (Index row = 0; row < product.rows; row++) {
      FOR_VECTORS(columns, {
        Vector bias = product.column_bias ? load_some(product.column_bias + column + at, left)
                                          : splat(bias_at(&product, row, 0));
        store(sums + row * MOST_SCALED_COLUMNS + at, bias);
      });
    }
    WITH_ENCODING(product.compact.encoding, {
      for (; step + SCALED_STEPS <= product.depth; step += SCALED_STEPS)
        add_scaled_rows(&product, encoding, sums, step, SCALED_STEPS, column, columns);
      for (; step < product.depth; step++)
        add_scaled_rows(&product, encoding, sums, step, 1, column, columns);
    })
    copy_matrix(matrix_from(product.out, 0, column), (Matrix){sums, MOST_SCALED_COLUMNS, 1}, product.rows,
                columns);
  }
}

static double few_rows_cost(const Product *product) {
  return multiplications_in(product) / (double)product->rows * STREAMING_COST *
             (1 + 0.2 * (double)product->rows) +
         50 * (double)steps_from(product->batch, 0);
}

static bool suits_dots(const Product *product) {
  return product->rows <= MOST_FEW_ROWS && product->left.column_step == 1 && product->right.row_step == 1 &&
         product->depth >= 2 * LANES * product->rows;
}

static Outcome multiply_by_dots(const Call *call, Product product) {
  Index units = steps_from(product.batch, 0) * ceil_divide(product.columns, DOTTED_COLUMNS);
  return share(call, (Work){dot_products, &product, units, few_rows_cost(&product)});
}

static bool suits_scaling(const Product *product) {
  return product->rows <= MOST_FEW_ROWS / 2 && product->right.column_step == 1 &&
         product->columns >= 4 * LANES;
}

static Outcome multiply_by_scaling(const Call *call, Product product) {
  double cost = few_rows_cost(&product);
  // Narrow strips would break up the long rows that are streamed through, so each thread gets as few as it
  // can.
  Index members = steps_from(product.batch, 0), each = ceil_divide(threads_for(call, cost), members);
  Index strips = round_up(ceil_divide(product.columns, MOST_SCALED_COLUMNS), each);
  Scaling scaling = {product, round_up(ceil_divide(product.columns, strips), SCALED_IN_A_UNIT)};
  return share(call, (Work){scaled_rows, &scaling, members * ceil_divide(product.columns, scaling.strip),
                            cost, product.rows * MOST_SCALED_COLUMNS * ELEMENT_BYTES});
}
