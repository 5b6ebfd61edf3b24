// Gathering and scattering. A unit of work is every position along the axis for a strip of the other axes, or
// for gathering only some of those positions. So no two threads ever write one element, and sums keep their
// order.
#pragma once
#include "../common/loops.h"
#include "../common/workers.h"
#include "move.h"
#include <stdatomic.h>

enum { LISTED_OPERAND, WHOLE_OPERAND, POSITIONS_OPERAND };
enum { GATHERED_STRIP = 1024, SCATTERED_STRIP = 128, GATHERED_ELEMENTS = 4096 };

typedef enum { GATHER, REPLACE, ADD } Direction;

/** The `listed` tensor has an element for each position, and the `whole` one is indexed by them. */
typedef struct {
  Direction direction;
  Element *listed, *whole;
  const volatile int32_t *positions;
  /** Over the other axes. */
  Loops loops;
  Level along;
  Index whole_size, strip, stretch;
  atomic_bool *has_strayed;
} Indexing;

INLINE void move_run(Direction direction, Element *listed, Index listed_step, Element *whole,
                     Index whole_step, Index count) {
  if (direction == GATHER) copy_stepping(listed, listed_step, whole, whole_step, count);
  else if (direction == REPLACE) copy_stepping(whole, whole_step, listed, listed_step, count);
  else if (DTYPE != BOOL && listed_step == 1 && whole_step == 1) {
    FOR_VECTORS(count,
                store_some(whole + at, load_some(whole + at, left) + load_some(listed + at, left), left));
  } else {
    for (Index at = 0; at < count; at++) {
      Element total = whole[at * whole_step] + listed[at * listed_step];
      whole[at * whole_step] = DTYPE == BOOL ? total != 0 : total;
    }
  }
}

INLINE void move_element(Direction direction, Element *listed, Element *whole) {
  if (direction == GATHER) *listed = *whole;
  else if (direction == REPLACE) *whole = *listed;
  else *whole = DTYPE == BOOL ? *whole || *listed : *whole + *listed;
}

/** Each position is checked as it is used, since the output could be the very memory that holds them. */
static bool move_strip(const Indexing *indexing, const Index *offsets, Index count, Index columns) {
  const Index *along = indexing->along.steps, *across = indexing->loops.levels[0].steps;
  Element *listed = indexing->listed + offsets[LISTED_OPERAND],
          *whole = indexing->whole + offsets[WHOLE_OPERAND];
  const volatile int32_t *positions = indexing->positions + offsets[POSITIONS_OPERAND];
  if (columns == 1) {
    // In locals, since the compiler must assume that each store changes `indexing`.
    const Index size = indexing->whole_size, listed_step = along[LISTED_OPERAND],
                whole_step = along[WHOLE_OPERAND], positions_step = along[POSITIONS_OPERAND];
    const Direction direction = indexing->direction;
    for (Index step = 0; step < count; step++) {
      Index position = positions[step * positions_step];
      if (position < 0 || position >= size) return false;
      move_element(direction, listed + step * listed_step, whole + position * whole_step);
    }
    return true;
  }
  bool is_slice = across[POSITIONS_OPERAND] == 0;
  for (Index step = 0; step < count;
       step++, listed += along[LISTED_OPERAND], positions += along[POSITIONS_OPERAND]) {
    for (Index column = 0; column < (is_slice ? 1 : columns); column++) {
      Index position = positions[column * across[POSITIONS_OPERAND]];
      if (position < 0 || position >= indexing->whole_size) return false;
      Element *chosen = whole + position * along[WHOLE_OPERAND] + column * across[WHOLE_OPERAND];
      if (is_slice)
        move_run(indexing->direction, listed, across[LISTED_OPERAND], chosen, across[WHOLE_OPERAND], columns);
      else move_element(indexing->direction, listed + column * across[LISTED_OPERAND], chosen);
    }
  }
  return true;
}

static void move_strips(const void *job, Index first, Index end, Scratch *scratch) {
  const Indexing *indexing = job;
  const Level *along = &indexing->along, *across = &indexing->loops.levels[0];
  Index strips = ceil_divide(across->size, indexing->strip),
        stretches = ceil_divide(along->size, indexing->stretch);
  for (Index unit = first; unit < end; unit++) {
    Index column = unit % strips * indexing->strip, start = unit / strips % stretches * indexing->stretch;
    Index offsets[MOST_OPERANDS];
    find_offsets(&indexing->loops, 1, unit / strips / stretches, offsets);
    for (int operand = 0; operand < 3; operand++) {
      offsets[operand] +=
          column * across->steps[operand] + (operand == WHOLE_OPERAND ? 0 : start * along->steps[operand]);
    }
    Index count = least(indexing->stretch, along->size - start);
    if (!move_strip(indexing, offsets, count, least(indexing->strip, across->size - column))) {
      *indexing->has_strayed = true;
    }
  }
}

static Outcome run_indexing(const Call *call, Direction direction, const Tensor *listed,
                            const Tensor *whole) {
  const Tensor *positions = &call->tensors[2];
  REQUIRE(listed->dtype == DTYPE && whole->dtype == DTYPE && positions->dtype == INT32);
  REQUIRE(whole->rank == listed->rank && positions->rank == listed->rank);
  REQUIRE(is_between(call->numbers[0], 0, listed->rank - 1));
  int axis = (int)call->numbers[0];
  Tensor others[] = {[LISTED_OPERAND] = *listed, [WHOLE_OPERAND] = *whole, [POSITIONS_OPERAND] = *positions};
  for (int other = 0; other < listed->rank; other++) {
    REQUIRE(positions->shape[other] == listed->shape[other]);
    REQUIRE(other == axis || whole->shape[other] >= listed->shape[other]);
    for (int operand = 0; operand < 3; operand++)
      others[operand].shape[other] = other == axis ? 1 : listed->shape[other];
  }
  atomic_bool has_strayed = false;
  Indexing indexing = {direction, listed->data, whole->data, positions->data, .has_strayed = &has_strayed};
  REQUIRE(plan_loops(&indexing.loops, others, 0, (const Tensor *[]){others, others + 1, others + 2}, 3));
  indexing.along =
      (Level){listed->shape[axis], {listed->strides[axis], whole->strides[axis], positions->strides[axis]}};
  indexing.whole_size = whole->shape[axis];
  const Level *across = &indexing.loops.levels[0];
  bool runs_along =
      indexing.along.size >= LANES && magnitude(listed->strides[axis]) < magnitude(across->steps[0]);
  indexing.strip =
      runs_along ? 1 : least(across->size, direction == GATHER ? GATHERED_STRIP : SCATTERED_STRIP);
  indexing.stretch = direction == GATHER ? GATHERED_ELEMENTS / indexing.strip : indexing.along.size;
  Index units = steps_from(&indexing.loops, 1) * ceil_divide(across->size, indexing.strip) *
                ceil_divide(indexing.along.size, indexing.stretch);
  double cost =
      (double)listed->count * (indexing.strip > 1 && across->steps[POSITIONS_OPERAND] == 0 ? 0.2 : 1.5);
  TRY(share(call, (Work){move_strips, &indexing, units, cost}));
  return has_strayed ? MALFORMED : DONE;
}

static Outcome run_gather(const Call *call) {
  return run_indexing(call, GATHER, &call->tensors[0], &call->tensors[1]);
}

static Outcome run_scatter(const Call *call) {
  return run_indexing(call, call->numbers[1] != 0 ? ADD : REPLACE, &call->tensors[1], &call->tensors[0]);
}

#define INDEXED_KERNELS {"gather", run_gather}, {"scatter", run_scatter},
