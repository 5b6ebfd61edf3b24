// The loops under common/reduce.c, and the search for where an extreme lies.
#pragma once
#include "../common/reduce.h"
#include "../common/workers.h"
#include "lines.h"
#include "move.h"

typedef Vector Combine(Vector one, Vector other);

/** Several running results hide the time that each step takes. */
enum { STRANDS = 8 };

/** `neutral` changes no result. */
INLINE Element fold_run(Combine *combine, Element neutral, const Element *run, Index count) {
  Vector strands[STRANDS];
  UNROLLED
  for (int strand = 0; strand < STRANDS; strand++) strands[strand] = splat(neutral);
  for (; count >= STRANDS * LANES; count -= STRANDS * LANES, run += STRANDS * LANES) {
    UNROLLED
    for (int strand = 0; strand < STRANDS; strand++) {
      strands[strand] = combine(strands[strand], load(run + strand * LANES));
    }
  }
  FOR_VECTORS(count, strands[0] = combine(strands[0], padded(load_some(run + at, left), left, neutral)));
  UNROLLED
  for (int half = STRANDS / 2; half > 0; half /= 2) {
    UNROLLED
    for (int strand = 0; strand < half; strand++)
      strands[strand] = combine(strands[strand], strands[strand + half]);
  }
  Vector lanes = strands[0];
#if ELEMENT_BYTES >= 4
  ACROSS_LANES(combine, lanes);
#else
  for (int lane = 1; lane < LANES; lane++) lanes = combine(lanes, splat(strands[0][lane]));
#endif
  return lanes[0];
}

INLINE void fold_rows(Combine *combine, Element *out, const Element *input, Index rows, Index step,
                      Index columns) {
  copy_run(out, input, columns);
  Index row = 1;
  for (; row + 4 <= rows; row += 4) {
    const Element *from = input + row * step;
    FOR_VECTORS(columns, {
      Vector upper = combine(load_some(from + at, left), load_some(from + step + at, left));
      Vector lower = combine(load_some(from + 2 * step + at, left), load_some(from + 3 * step + at, left));
      store_some(out + at, combine(load_some(out + at, left), combine(upper, lower)), left);
    });
  }
  for (; row < rows; row++) {
    const Element *from = input + row * step;
    FOR_VECTORS(columns,
                store_some(out + at, combine(load_some(out + at, left), load_some(from + at, left)), left));
  }
}

#define FOLD(name, combine, neutral) \
  static void name(void *out, const void *input, Index rows, Index row_step, Index columns) { \
    if (row_step == 1) *(Element *)out = fold_run(combine, neutral, input, rows); \
    else fold_rows(combine, out, input, rows, row_step, columns); \
  }

FOLD(fold_largest, larger, *(const Element *)input)
FOLD(fold_smallest, smaller, *(const Element *)input)

#if IS_FLOAT
FOLD(fold_sum, plus, 0)
#else
static void fold_sum(void *out, const void *input, Index rows, Index row_step, Index columns) {
  int64_t *totals = out;
  const Element *elements = input;
  if (row_step == 1) {
    int64_t total = 0;
    for (Index at = 0; at < rows; at++) total += elements[at];
    *totals = total;
    return;
  }
  memset(totals, 0, (size_t)columns * sizeof *totals);
  for (Index row = 0; row < rows; row++, elements += row_step) {
    INDEPENDENT
    for (Index at = 0; at < columns; at++) totals[at] += elements[at];
  }
}
#endif

enum { SEARCHED_COLUMNS = 256 };

typedef struct {
  Lines lines;
  int64_t *out;
  Fold fold;
} Search;

/** NaN is the extreme of any line that has one. */
static Index first_place(const Element *run, Index count, Element extreme) {
  Index at = 0;
  for (; at + LANES < count; at += LANES) {
    Vector x = load(run + at);
    if (any_lane((Mask)(x == extreme) | (Mask)(x != x))) break;
  }
  while (at < count - 1 && run[at] != extreme && run[at] == run[at]) at++;
  return at;
}

static void find_extremes(const void *job, Index first, Index end, Scratch *scratch) {
  const Search *search = job;
  Index length = search->lines.length, inner = search->lines.inner,
        strips = ceil_divide(inner, SEARCHED_COLUMNS);
  for (Index unit = first; unit < end; unit++) {
    Index column = unit % strips * SEARCHED_COLUMNS, columns = least(SEARCHED_COLUMNS, inner - column);
    const Element *input = search->lines.input + unit / strips * length * inner + column;
    int64_t *places = search->out + unit / strips * inner + column;
    Element extremes[SEARCHED_COLUMNS];
    (search->fold == LARGEST ? fold_largest : fold_smallest)(extremes, input, length, inner, columns);
    if (inner == 1) {
      *places = first_place(input, length, extremes[0]);
      continue;
    }
    memset(places, 0, (size_t)columns * sizeof *places);
    for (Index row = length - 1; row >= 0; row--) {
      INDEPENDENT
      for (Index at = 0; at < columns; at++) {
        Element x = input[row * inner + at];
        places[at] = ((x == extremes[at]) | (x != x)) ? row : places[at];
      }
    }
  }
}

static Outcome run_search(const Call *call, Fold fold) {
  Search search = {.out = call->tensors[0].data, .fold = fold};
  TRY(read_lines(call, &search.lines, &call->tensors[1], call->numbers[0]));
  REQUIRE(is_run(&call->tensors[0], INT64, search.lines.outer * search.lines.inner));
  Index units = search.lines.outer * ceil_divide(search.lines.inner, SEARCHED_COLUMNS);
  return share(call, (Work){find_extremes, &search, units, (double)call->tensors[1].count * 0.15});
}

static Outcome run_argmax(const Call *call) { return run_search(call, LARGEST); }
static Outcome run_argmin(const Call *call) { return run_search(call, SMALLEST); }

#define FOLD_KERNELS \
  {"sum", run_sum}, {"max", run_largest}, {"min", run_smallest}, {"argmax", run_argmax}, \
      {"argmin", run_argmin},
