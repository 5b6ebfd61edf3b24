#include "loops.h"

static bool continues(const Level *outer, const Level *inner, int operands) {
  for (int operand = 0; operand < operands; operand++) {
    if (outer->steps[operand] != inner->steps[operand] * inner->size) return false;
  }
  return true;
}

static void insert_in_order(Loops *loops, const Level *level) {
  int slot = loops->depth++;
  for (; slot > 0 && magnitude(level->steps[0]) < magnitude(loops->levels[slot - 1].steps[0]); slot--) {
    loops->levels[slot] = loops->levels[slot - 1];
  }
  loops->levels[slot] = *level;
}

static void merge_neighbours(Loops *loops) {
  int kept = 0;
  for (int index = 0; index < loops->depth; index++) {
    const Level *level = &loops->levels[index];
    if (kept > 0 && continues(level, &loops->levels[kept - 1], loops->operands)) {
      loops->levels[kept - 1].size *= level->size;
    } else loops->levels[kept++] = *level;
  }
  loops->depth = kept;
}

bool plan_loops(Loops *loops, const Tensor *like, int skipped, const Tensor *const *operands, int count) {
  loops->depth = 0;
  loops->operands = count;
  for (int place = skipped + 1; place <= like->rank; place++) {
    Level level = {.size = size_from_end(like, place)};
    for (int operand = 0; operand < count; operand++) {
      Index size = size_from_end(operands[operand], place);
      if (size != 1 && size != level.size) return false;
      level.steps[operand] = step_from_end(operands[operand], place);
    }
    if (level.size > 1) insert_in_order(loops, &level);
  }
  merge_neighbours(loops);
  loops->levels[loops->depth] = loops->levels[loops->depth + 1] = (Level){.size = 1};
  return true;
}
