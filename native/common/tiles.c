// The work is cut into tiles. An operand whose part of a tile is not contiguous goes through scratch space,
// so broadcasting, strides and transposes are dealt with here, once, for every elementwise function.
#include "tiles.h"
#include "loans.h"
#include "loops.h"
#include "workers.h"

enum {
  MOST_MAPPED = 4,
  TILE_ELEMENTS = 2048,
  /** The padding keeps the operands' scratch spaces out of each other's cache sets. */
  STAGE_BYTES = TILE_ELEMENTS * 8 + 5 * CACHE_LINE,
  /** A row this long is worth a call to itself, which spares it the trip through scratch space. */
  LONG_ROW = 96,
  TRANSPOSED_COLUMNS = 32,
  /** A transposing copy needs no scratch space, so its tiles can be large squares. */
  COPIED_SIDE = 128,
  /** A copy with more elements than this, and than its source has in memory, is not worth its size. */
  LARGEST_SWOLLEN = 1 << 24,
};
static const double TRANSPOSED_COST = 0.2;

typedef struct {
  const Call *call;
  Loop *loop;
  const Tensor *const *operands;
  /** A tile spans part of the first two levels. */
  Loops loops;
  Index tile_rows, tile_columns;
  bool goes_by_rows;
  bool is_staged[MOST_MAPPED];
} Mapping;

static void copy_operand(const Mapping *mapping, int operand, Matrix to, Matrix from, Index rows,
                         Index columns) {
  mapping->call->families[mapping->operands[operand]->dtype]->copy_matrix(to, from, rows, columns);
}

static void map_tile(const Mapping *mapping, const Matrix *tiles, Index rows, Index columns,
                     Scratch *scratch) {
  int count = mapping->loops.operands;
  Matrix sources[MOST_MAPPED];
  for (int operand = 0; operand < count; operand++) {
    Matrix tile = sources[operand] = tiles[operand];
    if (!mapping->is_staged[operand]) continue;
    sources[operand] = (Matrix){(char *)scratch->memory + operand * STAGE_BYTES, columns, 1};
    if (operand == 0) continue;
    if (mapping->operands[operand]->count > 1)
      copy_operand(mapping, operand, sources[operand], tile, rows, columns);
    // A lone number is spread over a whole tile, once for each thread.
    else if (scratch->holding[0] < 0) {
      copy_operand(mapping, operand, sources[operand], tile, 1, mapping->tile_rows * mapping->tile_columns);
    }
  }
  scratch->holding[0] = 0;
  for (Index row = 0; row < (mapping->goes_by_rows ? rows : 1); row++) {
    void *runs[MOST_MAPPED];
    for (int operand = 0; operand < count; operand++) {
      Index row_bytes = sources[operand].row_step * bytes_of(mapping->operands[operand]->dtype);
      runs[operand] = (char *)sources[operand].data + row * row_bytes;
    }
    mapping->loop(runs[0], (const void *const *)runs + 1, mapping->goes_by_rows ? columns : rows * columns);
  }
  if (mapping->is_staged[0]) copy_operand(mapping, 0, tiles[0], sources[0], rows, columns);
}

static void map_tiles(const void *job, Index first, Index end, Scratch *scratch) {
  const Mapping *mapping = job;
  const Level *across = &mapping->loops.levels[0], *down = &mapping->loops.levels[1];
  Index tiles_across = ceil_divide(across->size, mapping->tile_columns);
  Index tiles_down = ceil_divide(down->size, mapping->tile_rows);
  for (Index unit = first; unit < end; unit++) {
    Index column = unit % tiles_across * mapping->tile_columns;
    Index row = unit / tiles_across % tiles_down * mapping->tile_rows;
    Index offsets[MOST_OPERANDS];
    find_offsets(&mapping->loops, 2, unit / tiles_across / tiles_down, offsets);
    Matrix tiles[MOST_MAPPED];
    for (int operand = 0; operand < mapping->loops.operands; operand++) {
      const Tensor *tensor = mapping->operands[operand];
      Index offset = offsets[operand] + row * down->steps[operand] + column * across->steps[operand];
      tiles[operand] = (Matrix){(char *)tensor->data + offset * bytes_of(tensor->dtype), down->steps[operand],
                                across->steps[operand]};
    }
    Index rows = least(mapping->tile_rows, down->size - row);
    Index columns = least(mapping->tile_columns, across->size - column);
    if (mapping->loop) map_tile(mapping, tiles, rows, columns, scratch);
    else copy_operand(mapping, 0, tiles[0], tiles[1], rows, columns);
  }
}

/** The level along which some input runs while the innermost one cuts across it, or 0. */
static int transposed_level(const Loops *loops) {
  for (int operand = 1; operand < loops->operands; operand++) {
    if (magnitude(loops->levels[0].steps[operand]) <= 1) continue;
    for (int level = 1; level < loops->depth; level++) {
      if (loops->levels[level].steps[operand] == 1) return level;
    }
  }
  return 0;
}

/** The second level, or the longest if the first two would make a tiny tile. */
static int roomy_level(const Loops *loops) {
  int best = 1;
  if (loops->levels[0].size * loops->levels[1].size >= 64) return best;
  for (int level = 2; level < loops->depth; level++) {
    if (loops->levels[level].size > loops->levels[best].size) best = level;
  }
  return best;
}

Outcome map_tensors(const Call *call, Loop *loop, double cost, const Tensor *const *operands, int count) {
  Mapping mapping;
  mapping.call = call;
  mapping.loop = loop;
  mapping.operands = operands;
  Loops *loops = &mapping.loops;
  REQUIRE(plan_loops(loops, operands[0], 0, operands, count));
  int transposed = transposed_level(loops), second = transposed ? transposed : roomy_level(loops);
  const Level across = loops->levels[0], down = loops->levels[second];
  loops->levels[second] = loops->levels[1];
  loops->levels[1] = down;

  bool is_square = transposed && !loop;
  Index elements = is_square ? COPIED_SIDE * COPIED_SIDE : TILE_ELEMENTS;
  Index narrowest = is_square ? COPIED_SIDE : TRANSPOSED_COLUMNS;
  Index widest = transposed ? most(narrowest, elements / down.size & ~15) : elements;
  mapping.tile_columns = least(across.size, widest);
  mapping.tile_rows = least(down.size, elements / mapping.tile_columns);
  if (transposed && mapping.tile_rows < down.size) mapping.tile_rows &= ~15;
  mapping.goes_by_rows = mapping.tile_columns >= LONG_ROW || mapping.tile_rows == 1 || transposed;
  for (int operand = 0; operand < count; operand++) {
    bool has_gaps = !mapping.goes_by_rows && down.steps[operand] != across.size;
    mapping.is_staged[operand] = across.steps[operand] != 1 || has_gaps;
  }
  Index tiles = ceil_divide(across.size, mapping.tile_columns) * ceil_divide(down.size, mapping.tile_rows);
  double total_cost = (double)operands[0]->count * (cost + (transposed ? TRANSPOSED_COST : 0));
  return share(call,
               (Work){map_tiles, &mapping, tiles * steps_from(loops, 2), total_cost, count * STAGE_BYTES});
}

Outcome copy_tensor(const Call *call, const Tensor *out, const Tensor *source) {
  return map_tensors(call, NULL, SIMPLE_COST, (const Tensor *[]){out, source}, 2);
}

void make_row_major(Tensor *tensor) {
  tensor->count = 1;
  tensor->is_contiguous = true;
  for (int axis = tensor->rank - 1; axis >= 0; axis--) {
    tensor->strides[axis] = tensor->count;
    tensor->count *= tensor->shape[axis];
  }
}

Outcome make_contiguous(const Call *call, Tensor *packed, const Tensor *tensor) {
  *packed = *tensor;
  if (tensor->is_contiguous) return DONE;
  Index span = 1;
  for (int axis = 0; axis < tensor->rank; axis++)
    span += (tensor->shape[axis] - 1) * magnitude(tensor->strides[axis]);
  if (tensor->count > most(span, LARGEST_SWOLLEN)) return DECLINED;
  make_row_major(packed);
  packed->data = borrow(call, tensor->count, bytes_of(tensor->dtype));
  return packed->data ? copy_tensor(call, packed, tensor) : DECLINED;
}

static Outcome run_loop(const Call *call, const DType *dtypes, int count) {
  const Tensor *operands[MOST_MAPPED];
  for (int operand = 0; operand < count; operand++) {
    operands[operand] = &call->tensors[operand];
    REQUIRE(operands[operand]->dtype == dtypes[operand]);
  }
  return map_tensors(call, call->kernel->loop, call->kernel->cost, operands, count);
}

Outcome run_unary(const Call *call) { return run_loop(call, (DType[]){call->dtype, call->dtype}, 2); }

Outcome run_binary(const Call *call) {
  return run_loop(call, (DType[]){call->dtype, call->dtype, call->dtype}, 3);
}

Outcome run_comparison(const Call *call) {
  return run_loop(call, (DType[]){BOOL, call->dtype, call->dtype}, 3);
}

Outcome run_where(const Call *call) {
  return run_loop(call, (DType[]){call->dtype, BOOL, call->dtype, call->dtype}, 4);
}
