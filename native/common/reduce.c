// The input is seen in the order in which it lies, as groups of axes that are reduced or kept. Each pass
// folds segments of the innermost reduced group, so a long sum is a tree whose shape does not depend on the
// threads.
#include "reduce.h"
#include "loans.h"
#include "loops.h"
#include "tiles.h"
#include "workers.h"

enum {
  /** How many elements one pass folds into one: of neighbours, and of elements in different rows. */
  RUN_SEGMENT = 8192,
  ROW_SEGMENT = 128,
  STRIP_COLUMNS = 2048,
};
/** Rough nanoseconds for an element, and for each line of them. */
static const double FOLD_COST = 0.05, LINE_COST = 8;

/** Folds `[outer, length, inner]` into `[outer, segments, inner]`. */
typedef struct {
  void (*fold)(void *out, const void *input, Index rows, Index row_step, Index columns);
  char *out;
  const char *input;
  Index out_bytes, input_bytes;
  Index length, inner, segment, segments, strips;
} Pass;

static void fold_segments(const void *job, Index first, Index end, Scratch *scratch) {
  const Pass *pass = job;
  Index line = first / pass->strips, strip = first % pass->strips;
  Index outer = line / pass->segments, segment = line % pass->segments;
  for (Index unit = first; unit < end; unit++) {
    Index column = strip * STRIP_COLUMNS, row = segment * pass->segment;
    pass->fold(pass->out + (line * pass->inner + column) * pass->out_bytes,
               pass->input + ((outer * pass->length + row) * pass->inner + column) * pass->input_bytes,
               least(pass->segment, pass->length - row), pass->inner,
               least(STRIP_COLUMNS, pass->inner - column));
    if (++strip < pass->strips) continue;
    strip = 0;
    line++;
    if (++segment < pass->segments) continue;
    segment = 0;
    outer++;
  }
}

typedef struct {
  Index size;
  bool is_reduced;
} Group;

/** The innermost group from `first` on that is still to be folded, or `count`. */
static int next_to_fold(const Group *groups, int first, int count) {
  while (first < count && !(groups[first].is_reduced && groups[first].size > 1)) first++;
  return first;
}

/** Folds a contiguous `input`, whose groups are innermost first, into a contiguous `out`. */
static Outcome fold_groups(const Call *call, Fold fold, const Tensor *out, const Tensor *input, Group *groups,
                           int count) {
  Pass pass = {.out = input->data, .out_bytes = bytes_of(out->dtype)};
  DType dtype = input->dtype;
  Index elements = input->count;
  do {
    int index = next_to_fold(groups, 0, count);
    pass.inner = 1;
    for (int inside = 0; inside < index; inside++) pass.inner *= groups[inside].size;
    pass.length = index < count ? groups[index].size : 1;
    pass.segment = pass.inner == 1 ? RUN_SEGMENT : ROW_SEGMENT;
    pass.segments = ceil_divide(pass.length, pass.segment);
    pass.strips = ceil_divide(pass.inner, STRIP_COLUMNS);
    if (index < count) groups[index].size = pass.segments;
    Index lines = elements / pass.length / pass.inner * pass.segments;
    double cost = (double)elements * FOLD_COST + (double)lines * LINE_COST;
    elements = lines * pass.inner;

    pass.fold = call->families[dtype]->fold[fold];
    pass.input = pass.out;
    pass.input_bytes = bytes_of(dtype);
    pass.out = elements == out->count ? out->data : borrow(call, elements, pass.out_bytes);
    if (!pass.out) return DECLINED;
    TRY(share(call, (Work){fold_segments, &pass, lines * pass.strips, cost}));
    dtype = out->dtype;
  } while (elements != out->count);
  return DONE;
}

/** One operand of a plan as a tensor. With `drops_repeats`, the levels along which it does not move get
 * size 1. */
static Tensor in_planned_order(const Loops *loops, int operand, const Tensor *tensor, bool drops_repeats) {
  Tensor ordered = {.data = tensor->data, .dtype = tensor->dtype, .rank = loops->depth, .count = 1};
  ordered.is_contiguous = true;
  for (int level = 0, axis = loops->depth - 1; axis >= 0; level++, axis--) {
    Index step = ordered.strides[axis] = loops->levels[level].steps[operand];
    Index size = ordered.shape[axis] = drops_repeats && step == 0 ? 1 : loops->levels[level].size;
    if (size > 1 && step != ordered.count) ordered.is_contiguous = false;
    ordered.count *= size;
  }
  return ordered;
}

static Outcome reduce(const Call *call, Fold fold) {
  const Tensor *given_out = &call->tensors[0], *given_input = &call->tensors[1];
  REQUIRE(given_input->dtype == call->dtype);
  Tensor kept = *given_input;
  for (int axis = 0; axis < kept.rank; axis++) {
    if (call->numbers[axis] != 0) kept.shape[axis] = 1;
  }
  make_row_major(&kept);
  bool widens = fold == SUM && call->dtype != FLOAT32 && call->dtype != FLOAT64;
  REQUIRE(is_run(given_out, widens ? INT64 : call->dtype, kept.count));

  Loops loops;
  REQUIRE(plan_loops(&loops, given_input, 0, (const Tensor *[]){given_input, &kept}, 2));
  Group groups[MOST_AXES];
  int count = 0;
  for (int level = 0; level < loops.depth; level++) {
    Group group = {loops.levels[level].size, loops.levels[level].steps[1] == 0};
    if (count > 0 && groups[count - 1].is_reduced == group.is_reduced) groups[count - 1].size *= group.size;
    else groups[count++] = group;
  }
  Tensor ordered = in_planned_order(&loops, 0, given_input, false), input;
  Tensor out = in_planned_order(&loops, 1, given_out, true);
  TRY(make_contiguous(call, &input, &ordered));
  if (out.is_contiguous) return fold_groups(call, fold, &out, &input, groups, count);

  Tensor stand_in = out;
  make_row_major(&stand_in);
  if (!(stand_in.data = borrow(call, out.count, bytes_of(out.dtype)))) return DECLINED;
  TRY(fold_groups(call, fold, &stand_in, &input, groups, count));
  return copy_tensor(call, &out, &stand_in);
}

Outcome run_sum(const Call *call) { return reduce(call, SUM); }
Outcome run_largest(const Call *call) { return reduce(call, LARGEST); }
Outcome run_smallest(const Call *call) { return reduce(call, SMALLEST); }
