// Turns a shape and the strides of its operands into as few nested loops as will visit every element.
#pragma once
#include "call.h"

enum { MOST_OPERANDS = 8 };

typedef struct {
  Index size;
  /** For each operand, in elements. */
  Index steps[MOST_OPERANDS];
} Level;

/** Innermost first. Past `depth`, the next two levels have size 1. */
typedef struct {
  int depth, operands;
  Level levels[MOST_AXES + 2];
} Loops;

/**
 * Plans loops over the shape of `like`, but for its last `skipped` axes, which the operands also leave out.
 * The smallest stride of the first operand goes innermost. Gives false if an operand does not broadcast to
 * that shape.
 */
bool plan_loops(Loops *loops, const Tensor *like, int skipped, const Tensor *const *operands, int count);

/** How many steps the levels from `first` on take together. */
static inline Index steps_from(const Loops *loops, int first) {
  Index steps = 1;
  for (int level = first; level < loops->depth; level++) steps *= loops->levels[level].size;
  return steps;
}

/** Sets how far each operand has moved after `step` steps of the levels from `first` on. */
static inline void find_offsets(const Loops *loops, int first, Index step, Index *offsets) {
  for (int operand = 0; operand < loops->operands; operand++) offsets[operand] = 0;
  for (const Level *level = &loops->levels[first]; step > 0; step /= level->size, level++) {
    Index place = step % level->size;
    for (int operand = 0; operand < loops->operands; operand++)
      offsets[operand] += place * level->steps[operand];
  }
}
