// Chooses how to compute a product.
#pragma once
#include "blocked.h"
#include "few-rows.h"

/** Products that share their right factor are one product with more rows, if those are evenly spaced. */
static void stack_rows(Product *product, Loops *batch) {
  const Level *inner = &batch->levels[0];
  Index out_step = product->rows == 1 ? inner->steps[0] : product->out.row_step;
  Index left_step = product->rows == 1 ? inner->steps[1] : product->left.row_step;
  if (batch->depth == 0 || inner->steps[2] != 0) return;
  if (inner->steps[0] != product->rows * out_step || inner->steps[1] != product->rows * left_step) return;
  product->rows *= inner->size;
  product->out.row_step = out_step;
  product->left.row_step = left_step;
  memmove(batch->levels, batch->levels + 1, (size_t)(batch->depth-- + 1) * sizeof(Level));
}

/** The output and the left factor are the call's first two operands. */
static Outcome read_product(const Call *call, const Tensor *right, const Tensor *bias, Product *product,
                            Loops *batch) {
  const Tensor *out = &call->tensors[0], *left = &call->tensors[1];
  REQUIRE(is_run(out, DTYPE, out->count) && left->dtype == DTYPE);
  *product = (Product){matrix_of(out, 0),         matrix_of(left, 0),    matrix_of(right, 0),
                       size_from_end(out, 2),     size_from_end(out, 1), size_from_end(left, 1),
                       .column_bias = bias->data, .batch = batch};
  REQUIRE(size_from_end(left, 2) == product->rows && size_from_end(right, 1) == product->columns);
  REQUIRE(size_from_end(right, 2) == product->depth && is_optional_run(bias, DTYPE, product->columns));
  REQUIRE(plan_loops(batch, out, 2, (const Tensor *[]){out, left, right}, 3));
  stack_rows(product, batch);
  return DONE;
}

/** The operands are the output, the two factors and, for a linear layer, a bias. */
static Outcome run_matmul(const Call *call) {
  Product product;
  Loops batch;
  REQUIRE(call->tensors[2].dtype == DTYPE);
  TRY(read_product(call, &call->tensors[2], &call->tensors[3], &product, &batch));

  Product other = turned_product(product);
  Product flatter = other.rows < product.rows ? other : product;
  if (suits_dots(&flatter)) return multiply_by_dots(call, flatter);
  if (suits_scaling(&flatter)) return multiply_by_scaling(call, flatter);
  return multiply_in_blocks(call, blocked_cost(&other) < blocked_cost(&product) ? other : product);
}

#ifdef FOR_float32
/** Whether each run of a compact factor starts a block, if they lie `step` apart. */
static bool starts_blocks(const Product *product, Index step) {
  Index starts = product->compact.first | step;
  for (int level = 0; level < product->batch->depth; level++)
    starts |= product->batch->levels[level].steps[2];
  return product->compact.encoding != SCALED_INT8 || starts % SCALE_BLOCK == 0;
}

/** The operands are the output, the left factor, any bias, and the compact right factor. */
static Outcome run_compact_product(const Call *call) {
  Product product;
  Loops batch;
  Encoded compact;
  TRY(read_compact(call, &call->tensors[3], &compact));
  TRY(read_product(call, &call->tensors[3], &call->tensors[2], &product, &batch));
  product.compact = compact;
  const Matrix right = product.right;
  if (suits_dots(&product) && starts_blocks(&product, right.column_step))
    return multiply_by_dots(call, product);
  if (suits_scaling(&product) && starts_blocks(&product, right.row_step))
    return multiply_by_scaling(call, product);
  if (right.row_step != 1 && right.column_step != 1) return DECLINED;
  return multiply_in_blocks(call, turned_product(product));
}
#endif

#ifdef FOR_float64
/** The operands are three matrices: the target and the two factors. Factorisations work in `float64` alone. */
static Outcome run_subtract_product(const Call *call) {
  const Tensor *target = &call->tensors[0], *left = &call->tensors[1], *right = &call->tensors[2];
  for (int index = 0; index < 3; index++)
    REQUIRE(call->tensors[index].dtype == DTYPE && call->tensors[index].rank == 2);
  const Index rows = target->shape[0], columns = target->shape[1], depth = left->shape[1];
  REQUIRE(left->shape[0] == rows && right->shape[0] == depth && right->shape[1] == columns);
  // A deeper product has several parts, and one that declined would leave the target half changed.
  if (depth > MOST_DEPTH || least(rows, columns) < SHORT_TILE_ROWS) return DECLINED;
  Loops batch;
  REQUIRE(plan_loops(&batch, target, 2, (const Tensor *[]){target, left, right}, 3));
  Product product = {matrix_of(target, 0), matrix_of(left, 0), matrix_of(right, 0), rows, columns, depth,
                     .batch = &batch,      .subtracts = true};
  Product other = turned_product(product);
  return multiply_in_blocks(call, blocked_cost(&other) < blocked_cost(&product) ? other : product);
}
#define MATMUL_KERNELS {"matmul", run_matmul}, {"subtractProduct", run_subtract_product},
#else
#define MATMUL_KERNELS {"matmul", run_matmul},
#endif
