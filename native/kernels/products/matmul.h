// Chooses how to compute a product. The operands are the output, the two factors and, for a linear layer, a
// bias.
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

static Outcome run_matmul(const Call *call) {
  const Tensor *out = &call->tensors[0], *left = &call->tensors[1], *right = &call->tensors[2],
               *bias = &call->tensors[3];
  REQUIRE(is_run(out, DTYPE, out->count) && left->dtype == DTYPE && right->dtype == DTYPE);
  Loops batch;
  Product product = {matrix_of(out, 0),         matrix_of(left, 0),    matrix_of(right, 0),
                     size_from_end(out, 2),     size_from_end(out, 1), size_from_end(left, 1),
                     .column_bias = bias->data, .batch = &batch};
  REQUIRE(size_from_end(left, 2) == product.rows && size_from_end(right, 1) == product.columns);
  REQUIRE(size_from_end(right, 2) == product.depth && is_optional_run(bias, DTYPE, product.columns));
  REQUIRE(plan_loops(&batch, out, 2, (const Tensor *[]){out, left, right}, 3));
  stack_rows(&product, &batch);

  Product other = turned_product(product);
  Product flatter = other.rows < product.rows ? other : product;
  if (suits_dots(&flatter)) return multiply_by_dots(call, flatter);
  if (suits_scaling(&flatter)) return multiply_by_scaling(call, flatter);
  return multiply_in_blocks(call, blocked_cost(&other) < blocked_cost(&product) ? other : product);
}

#define MATMUL_KERNELS {"matmul", run_matmul},
