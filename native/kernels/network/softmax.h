// Softmax along any axis, the masked form that attention with dropout uses, and the gradient.
#pragma once
#include "../../common/workers.h"
#include "../folds.h"
#include "../lines.h"
#include "../math/logarithm.h"
#include "sums.h"

/** Rough nanoseconds for an element, and for each line of them. */
static const double SOFTMAX_COST = 0.35, SOFTMAX_LINE_COST = 30;

typedef struct {
  Lines lines;
  Element *out;
  bool is_logarithm;
  /** For attention: the rows of a matrix, and how many scores its first row sees. */
  Index rows, visible;
} Softmax;

/** It may miss a NaN, which the sum of exponentials will not. */
static Element largest_of(const Element *row, Index count) {
  return fold_run(at_least, -INFINITY, row, count);
}

INLINE Vector stored(Element *to, Vector lanes, Index left) {
  store_some(to, lanes, left);
  return lanes;
}

/** `next` is fetched meanwhile, since the first pass over it would otherwise only wait for memory. */
static void write_shares(Element *out, const Element *row, Index count, Element largest,
                         const Element *next) {
  double total = SUM_OVER(
      count, ({
        __builtin_prefetch(next + at);
        stored(out + at, exp_of_negative(padded(load_some(row + at, left) - largest, left, 0)), left);
      }));
  Element factor = (Element)(1 / total);
  FOR_VECTORS(count, store_some(out + at, load_some(out + at, left) * factor, left));
}

static void write_log_shares(Element *out, const Element *row, Index count, Element largest,
                             const Element *next) {
  double total = SUM_OVER(count, ({
                            __builtin_prefetch(next + at);
                            __builtin_prefetch(out + at, 1);
                            exp_of_negative(padded(load_some(row + at, left) - largest, left, 0));
                          }));
  Vector log_total = natural_log(splat((Element)total));
  FOR_VECTORS(count, store_some(out + at, load_some(row + at, left) - largest - log_total, left));
}

static void softmax_rows(const void *job, Index first, Index end, Scratch *scratch) {
  const Softmax *softmax = job;
  Index length = softmax->lines.length;
  for (Index index = first; index < end; index++) {
    const Element *row = softmax->lines.input + index * length;
    (softmax->is_logarithm ? write_log_shares : write_shares)(softmax->out + index * length, row, length,
                                                              largest_of(row, length), row + length);
  }
}

/** A unit is as many neighbouring lines as a vector has lanes. */
static void softmax_columns(const void *job, Index first, Index end, Scratch *scratch) {
  const Softmax *softmax = job;
  Index step = softmax->lines.inner, span = softmax->lines.length * step, strips = ceil_divide(step, LANES);
  for (Index unit = first; unit < end; unit++) {
    Index column = unit % strips * LANES, left = step - column, start = unit / strips * span + column;
    const Element *input = softmax->lines.input + start;
    Element *out = softmax->out + start;
    Vector largest = splat(-INFINITY), total = splat(0), lost = splat(0);
    for (Index at = 0; at < span; at += step) largest = at_least(largest, load_some(input + at, left));
    for (Index at = 0; at < span; at += step) {
      // Kahan's compensation, since each lane adds up a whole line.
      Vector term = stored(out + at, exp_of_negative(load_some(input + at, left) - largest), left) - lost;
      Vector sum = total + term;
      lost = sum - total - term, total = sum;
    }
    Vector log_total = natural_log(total), factor = 1 / total;
    for (Index at = 0; at < span; at += step) {
      if (softmax->is_logarithm)
        store_some(out + at, load_some(input + at, left) - largest - log_total, left);
      else store_some(out + at, load_some(out + at, left) * factor, left);
    }
  }
}

static double softmax_cost(const Lines *lines) {
  return (double)lines->outer * ((double)(lines->length * lines->inner) * SOFTMAX_COST + SOFTMAX_LINE_COST);
}

static Outcome run_softmax(const Call *call) {
  const Tensor *out = &call->tensors[0], *input = &call->tensors[1];
  REQUIRE(is_run(out, DTYPE, input->count));
  Softmax softmax = {.out = out->data, .is_logarithm = call->numbers[1] != 0};
  const Lines *lines = &softmax.lines;
  TRY(read_lines(call, &softmax.lines, input, call->numbers[0]));
  return share(call, (Work){lines->inner == 1 ? softmax_rows : softmax_columns, &softmax,
                            lines->outer * ceil_divide(lines->inner, LANES), softmax_cost(lines)});
}

static void weigh_rows(const void *job, Index first, Index end, Scratch *scratch) {
  const Softmax *softmax = job;
  Index length = softmax->lines.length;
  for (Index index = first; index < end; index++) {
    const Element *row = softmax->lines.input + index * length;
    Element *out = softmax->out + index * length;
    Index seen = least(softmax->visible + index % softmax->rows, length);
    Element largest = largest_of(row, seen);
    if (largest == -INFINITY && fold_run(larger, -INFINITY, row, seen) == -INFINITY) seen = 0;
    else write_shares(out, row, seen, largest, row + length);
    fill_run(out + seen, 0, length - seen);
  }
}

static Outcome run_attention_weights(const Call *call) {
  const Tensor *out = &call->tensors[0], *scores = &call->tensors[1];
  REQUIRE(is_run(out, DTYPE, scores->count) && is_between(call->numbers[0], 0, INT32_MAX));
  Softmax softmax = {.out = out->data, .rows = size_from_end(scores, 2), .visible = (Index)call->numbers[0]};
  TRY(read_lines(call, &softmax.lines, scores, scores->rank - 1));
  return share(call, (Work){weigh_rows, &softmax, softmax.lines.outer, softmax_cost(&softmax.lines)});
}

static void softmax_gradient_rows(const void *job, Index first, Index end, Scratch *scratch) {
  const Tensor *tensors = job;
  Index length = size_from_end(&tensors[0], 1);
  for (Index start = first * length; start < end * length; start += length) {
    Element *out = (Element *)tensors[0].data + start;
    const Element *shares = (Element *)tensors[1].data + start, *grads = (Element *)tensors[2].data + start;
    Element expected = (Element)SUM_OVER(length, load_some(shares + at, left) * load_some(grads + at, left));
    FOR_VECTORS(length, {
      store_some(out + at, load_some(shares + at, left) * (load_some(grads + at, left) - expected), left);
    });
  }
}

static Outcome run_softmax_gradient(const Call *call) {
  const Tensor *tensors = call->tensors;
  Index count = tensors[0].count;
  for (int operand = 0; operand < 3; operand++) REQUIRE(is_run(&tensors[operand], DTYPE, count));
  return share(
      call, (Work){softmax_gradient_rows, tensors, count / size_from_end(tensors, 1), (double)count * 0.2});
}

#define SOFTMAX_KERNELS \
  {"softmax", run_softmax}, {"attentionWeights", run_attention_weights}, \
      {"softmaxGradient", run_softmax_gradient},
