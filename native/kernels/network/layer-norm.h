// Normalizing rows, and the gradients of that.
#pragma once
#include "../../common/loans.h"
#include "../../common/workers.h"
#include "../folds.h"
#include "sums.h"
#include <math.h>

static const double NORM_COST = 0.3;
/** The gradient of the weight is summed over at most this many groups of rows, and then over the groups. */
enum { MOST_ROW_GROUPS = 64, FEWEST_GROUPED_ROWS = 16 };

typedef struct {
  Element *out;
  const Element *input, *weight;
  /** The bias, or the gradient of the result. */
  const Element *other;
  Index rows, length, grouped_rows;
  double eps;
} RowNorm;

typedef struct {
  Element mean, scale;
} Standardizer;

static Standardizer standardizer_of(const Element *row, Index length, double eps) {
  Moments moments = moments_of_run(row, length);
  return (Standardizer){(Element)moments.mean, (Element)(1 / sqrt(moments.variance + eps))};
}

INLINE Vector standardized(Standardizer by, const Element *from, Index left) {
  return (load_some(from, left) - by.mean) * by.scale;
}

static void normalize_rows(const void *job, Index first, Index end, Scratch *scratch) {
  const RowNorm norm = *(const RowNorm *)job;
  for (Index start = first * norm.length; start < end * norm.length; start += norm.length) {
    const Element *row = norm.input + start;
    Standardizer by = standardizer_of(row, norm.length, norm.eps);
    FOR_VECTORS(norm.length, {
      Vector weight = load_some(norm.weight + at, left), bias = load_some(norm.other + at, left);
      __builtin_prefetch(row + norm.length + at);
      store_some(norm.out + start + at, fused(standardized(by, row + at, left), weight, bias), left);
    });
  }
}

static void scale_rows(const void *job, Index first, Index end, Scratch *scratch) {
  const RowNorm norm = *(const RowNorm *)job;
  for (Index start = first * norm.length; start < end * norm.length; start += norm.length) {
    const Element *row = norm.input + start;
    double squares = SUM_OVER(norm.length, load_some(row + at, left) * load_some(row + at, left));
    Element scale = (Element)(1 / sqrt(squares / (double)norm.length + norm.eps));
    FOR_VECTORS(norm.length, {
      Vector weight = load_some(norm.weight + at, left);
      store_some(norm.out + start + at, load_some(row + at, left) * scale * weight, left);
    });
  }
}

/** Normalizing discards any shift of a row and any stretch, so those two parts of the gradient go. */
static void row_gradients(const void *job, Index first, Index end, Scratch *scratch) {
  const RowNorm norm = *(const RowNorm *)job;
  for (Index start = first * norm.length; start < end * norm.length; start += norm.length) {
    const Element *row = norm.input + start, *grads = norm.other + start;
    Standardizer by = standardizer_of(row, norm.length, norm.eps);
#define WEIGHTED (load_some(grads + at, left) * load_some(norm.weight + at, left))
    Element shift = (Element)(SUM_OVER(norm.length, WEIGHTED) / (double)norm.length);
    Element stretch =
        (Element)(SUM_OVER(norm.length, WEIGHTED * standardized(by, row + at, left)) / (double)norm.length);
    FOR_VECTORS(norm.length, {
      Vector discarded = fused(standardized(by, row + at, left), splat(stretch), splat(shift));
      __builtin_prefetch(row + norm.length + at);
      __builtin_prefetch(grads + norm.length + at);
      store_some(norm.out + start + at, (WEIGHTED - discarded) * by.scale, left);
    });
#undef WEIGHTED
  }
}

static void sum_weight_gradients(const void *job, Index first, Index end, Scratch *scratch) {
  const RowNorm norm = *(const RowNorm *)job;
  for (Index group = first; group < end; group++) {
    Element *totals = norm.out + group * norm.length;
    fill_run(totals, 0, norm.length);
    for (Index index = group * norm.grouped_rows; index < least((group + 1) * norm.grouped_rows, norm.rows);
         index++) {
      const Element *row = norm.input + index * norm.length, *grads = norm.other + index * norm.length;
      Standardizer by = standardizer_of(row, norm.length, norm.eps);
      FOR_VECTORS(norm.length, {
        Vector total = fused(standardized(by, row + at, left), load_some(grads + at, left),
                             load_some(totals + at, left));
        store_some(totals + at, total, left);
      });
    }
  }
}

/** The operands are the output, the input, the weight and the other. Each is whole, or else one row. */
static Outcome read_row_norm(const Call *call, RowNorm *norm, bool is_out_whole, bool is_other_whole) {
  const Tensor *out = &call->tensors[0], *input = &call->tensors[1], *weight = &call->tensors[2];
  const Tensor *other = &call->tensors[3];
  Index count = input->count, length = size_from_end(input, 1);
  REQUIRE(is_run(input, DTYPE, count) && is_run(out, DTYPE, is_out_whole ? count : length));
  REQUIRE(is_run(other, DTYPE, is_other_whole ? count : length) &&
          (!is_out_whole || is_run(weight, DTYPE, length)));
  *norm = (RowNorm){out->data,      input->data, weight->data,           other->data,
                    count / length, length,      .eps = call->numbers[0]};
  return DONE;
}

static Outcome run_layer_norm(const Call *call) {
  RowNorm norm;
  TRY(read_row_norm(call, &norm, true, false));
  return share(call, (Work){normalize_rows, &norm, norm.rows, (double)call->tensors[1].count * NORM_COST});
}

static Outcome run_rms_norm(const Call *call) {
  const Tensor *out = &call->tensors[0], *input = &call->tensors[1], *weight = &call->tensors[2];
  Index count = input->count, length = size_from_end(input, 1);
  REQUIRE(is_run(input, DTYPE, count) && is_run(out, DTYPE, count) && is_run(weight, DTYPE, length));
  RowNorm norm = {out->data,      input->data, weight->data,           NULL,
                  count / length, length,      .eps = call->numbers[0]};
  return share(call, (Work){scale_rows, &norm, norm.rows, (double)count * NORM_COST});
}

static Outcome run_layer_norm_gradient(const Call *call) {
  RowNorm norm;
  TRY(read_row_norm(call, &norm, true, true));
  return share(call, (Work){row_gradients, &norm, norm.rows, (double)call->tensors[1].count * 2 * NORM_COST});
}

static Outcome run_layer_norm_weight_gradient(const Call *call) {
  RowNorm norm;
  TRY(read_row_norm(call, &norm, false, true));
  norm.grouped_rows = most(FEWEST_GROUPED_ROWS, ceil_divide(norm.rows, MOST_ROW_GROUPS));
  Index groups = ceil_divide(norm.rows, norm.grouped_rows);
  if (!(norm.out = borrow(call, groups * norm.length, ELEMENT_BYTES))) return DECLINED;
  TRY(share(call, (Work){sum_weight_gradients, &norm, groups, (double)call->tensors[1].count * NORM_COST}));
  fold_sum(call->tensors[0].data, norm.out, groups, norm.length, norm.length);
  return DONE;
}

#define LAYER_NORM_KERNELS \
  {"layerNorm", run_layer_norm}, {"rmsNorm", run_rms_norm}, {"layerNormGradient", run_layer_norm_gradient}, \
      {"layerNormWeightGradient", run_layer_norm_weight_gradient},
