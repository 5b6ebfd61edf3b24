// The one inner loop of products, convolution and attention. It keeps a tile of the output in registers. At
// each step of the depth it loads a few vectors of the right factor, and multiplies them by one element of
// each row of the left. So the left factor is read where it lies, with any strides, and only the right needs
// contiguous rows.
#pragma once
#include "../move.h"

#define TILE_VECTORS (VECTOR_REGISTERS / 8)
enum {
  TILE_ROWS = 6,
  /** Any even number of rows from 4 up is tiles of 6 and of 4. */
  SHORT_TILE_ROWS = 4,
  /** The columns of a tile. */
  PANEL = TILE_VECTORS * LANES,
};

/** Rough nanoseconds for a multiplication. */
static const double MULTIPLICATION_COST = 0.22 / LANES;

/** Where the factors are at each step of the depth: evenly spaced, or for one of them, at `depth_offsets`. */
typedef enum { EVEN, RIGHT_LISTED, LEFT_LISTED } Stepping;

typedef struct {
  Index rows, columns, depth;
  Stepping stepping;
  const int32_t *depth_offsets;

  Matrix left;
  /** If given, where each row of the left starts. */
  const int32_t *row_offsets;

  /** Its rows are read in whole vectors, so they must go on to a multiple of LANES. */
  const Element *right;
  /** Between steps of the depth, and between panels. */
  Index right_step, panel_step;

  Element *out;
  Index out_step;
  /** Whether the product is added to the output. If not, it may be added to one of the biases. */
  bool accumulates;
  /** Whether it is negated first, which only `float64` can do. */
  bool negates;
  const Element *row_bias, *column_bias;
} Block;

typedef struct {
  const Block *block;
  Index row, height, column;
  const Element *left[TILE_ROWS];
  /** How far on the rows of the next tile down lie, if they should be fetched meanwhile. */
  Index ahead;
} Tile;

INLINE void store_tile(const Tile *tile, Vector sums[TILE_ROWS][TILE_VECTORS], int rows, int vectors) {
  const Block *block = tile->block;
  const Index width = block->columns - tile->column, height = tile->height, step = block->out_step;
  Element *out = block->out + tile->row * step + tile->column;
#define EACH_SUM(statement) \
  UNROLLED \
  for (int row = 0; row < rows; row++) { \
    UNROLLED \
    for (int vector = 0; vector < vectors; vector++) { \
      const Index at = vector * LANES, \
                  left __attribute__((unused)) = vector < vectors - 1 ? LANES : width - at; \
      if (row < height) statement; \
    } \
  }
  if (DTYPE == FLOAT64 && block->negates) {
    EACH_SUM(sums[row][vector] = -sums[row][vector])
  }
  if (block->accumulates) {
    EACH_SUM(sums[row][vector] += load_some(out + row * step + at, left))
  } else if (block->row_bias) {
    EACH_SUM(sums[row][vector] += block->row_bias[tile->row + row])
  } else if (block->column_bias) {
    EACH_SUM(sums[row][vector] += load_some(block->column_bias + tile->column + at, left))
  }
  EACH_SUM(store_some(out + row * step + at, sums[row][vector], left))
#undef EACH_SUM
}

INLINE void multiply_tile(const Tile *tile, Stepping stepping, int rows, int vectors) {
  const Block *block = tile->block;
  const Index depth = block->depth, left_step = block->left.column_step, right_step = block->right_step;
  const int32_t *offsets = block->depth_offsets;
  const Element *right = block->right + tile->column / PANEL * block->panel_step, *left[TILE_ROWS];
  Vector sums[TILE_ROWS][TILE_VECTORS];
  UNROLLED
  for (int row = 0; row < rows; row++) {
    left[row] = tile->left[row];
    UNROLLED
    for (int vector = 0; vector < vectors; vector++) sums[row][vector] = splat(0);
  }
  // Asked for now, the output's lines have arrived by the time that the sums are ready.
  const Element *out = block->out + tile->row * block->out_step + tile->column;
  UNROLLED
  for (int row = 0; row < rows; row++) {
    UNROLLED
    for (int at = 0; at < vectors * LANES; at += LINE_ELEMENTS)
      __builtin_prefetch(out + row * block->out_step + at, 1);
  }
  const Index stretch = tile->ahead ? LINE_ELEMENTS : depth;
  for (Index step = 0, left_at = 0; step < depth;) {
    if (tile->ahead) {
      UNROLLED
      for (int row = 0; row < rows; row++) __builtin_prefetch(left[row] + left_at + tile->ahead, 0, 2);
    }
    for (const Index end = least(step + stretch, depth); step < end; step++) {
      const Element *line = stepping == RIGHT_LISTED ? right + offsets[step] : right;
      if (stepping == LEFT_LISTED) left_at = offsets[step];
      Vector factors[TILE_VECTORS];
      UNROLLED
      for (int vector = 0; vector < vectors; vector++) factors[vector] = load(line + vector * LANES);
      UNROLLED
      for (int row = 0; row < rows; row++) {
        Vector factor = splat(left[row][left_at]);
        UNROLLED
        for (int vector = 0; vector < vectors; vector++) {
          sums[row][vector] = fused(factor, factors[vector], sums[row][vector]);
        }
      }
      if (stepping != RIGHT_LISTED) right += right_step;
      if (stepping != LEFT_LISTED) left_at += left_step;
    }
  }
  store_tile(tile, sums, rows, vectors);
}

typedef void TileFunction(const Tile *tile);

#define DEFINE_TILE(stepping, rows, vectors) \
  static void tile_##stepping##_##rows##_##vectors(const Tile *tile) { \
    multiply_tile(tile, stepping, rows, vectors); \
  }
#define LIST_TILE(stepping, rows, vectors) [stepping][rows][vectors] = tile_##stepping##_##rows##_##vectors,

#if TILE_VECTORS == 4
#define OF_EACH_WIDTH(EACH, ...) \
  EACH(__VA_ARGS__, 1) EACH(__VA_ARGS__, 2) EACH(__VA_ARGS__, 3) EACH(__VA_ARGS__, 4)
#else
#define OF_EACH_WIDTH(EACH, ...) EACH(__VA_ARGS__, 1) EACH(__VA_ARGS__, 2)
#endif

// Only floats are convolved. Tiles of one row are for depthwise convolution.
// clang-format off
#if IS_FLOAT
#define OF_EACH_TILE(EACH) \
  OF_EACH_WIDTH(EACH, EVEN, TILE_ROWS) \
  OF_EACH_WIDTH(EACH, EVEN, SHORT_TILE_ROWS) \
  OF_EACH_WIDTH(EACH, RIGHT_LISTED, TILE_ROWS) \
  OF_EACH_WIDTH(EACH, RIGHT_LISTED, SHORT_TILE_ROWS) \
  OF_EACH_WIDTH(EACH, RIGHT_LISTED, 1) \
  OF_EACH_WIDTH(EACH, LEFT_LISTED, TILE_ROWS) \
  OF_EACH_WIDTH(EACH, LEFT_LISTED, SHORT_TILE_ROWS)
#else
#define OF_EACH_TILE(EACH) OF_EACH_WIDTH(EACH, EVEN, TILE_ROWS)
#endif
// clang-format on

OF_EACH_TILE(DEFINE_TILE)

/** By stepping, rows and vectors. A tile that has fewer rows than its function repeats the last. */
static TileFunction *const TILE_FUNCTIONS[LEFT_LISTED + 1][TILE_ROWS + 1][TILE_VECTORS + 1] = {
    OF_EACH_TILE(LIST_TILE)};

static void multiply_block(const Block *block) {
  TileFunction *const(*by_rows)[TILE_VECTORS + 1] = TILE_FUNCTIONS[block->stepping];
  Tile tile = {.block = block};
  for (; tile.row < block->rows; tile.row += tile.height) {
    Index remaining = block->rows - tile.row;
    bool is_split_evenly = remaining > TILE_ROWS && remaining <= 2 * SHORT_TILE_ROWS;
    Index rows = tile.height = is_split_evenly ? SHORT_TILE_ROWS : least(remaining, TILE_ROWS);
    while (!by_rows[rows][1]) rows++;
    for (Index index = 0; index < rows; index++) {
      Index row = tile.row + least(index, tile.height - 1);
      tile.left[index] = (Element *)block->left.data +
                         (block->row_offsets ? block->row_offsets[row] : row * block->left.row_step);
    }
    bool streams_left =
        block->stepping != LEFT_LISTED && block->left.column_step == 1 && block->depth >= 8 * LINE_ELEMENTS;
    for (tile.column = 0; tile.column < block->columns; tile.column += PANEL) {
      tile.ahead = streams_left && tile.column == 0 ? tile.height * block->left.row_step : 0;
      by_rows[rows][least(TILE_VECTORS, ceil_divide(block->columns - tile.column, LANES))](&tile);
    }
  }
}

/** How many columns would take as long in wide tiles. A narrow one has too few sums under way to keep a core
 * busy. */
INLINE Index busy_lanes(Index columns) { return most(round_up(columns, LANES), 3 * LANES / 2); }

/** The length of a row of a packed panel. */
INLINE Index packed_step(Index columns) { return least(PANEL, round_up(columns, LANES)); }

INLINE Index packed_size(Index depth, Index columns) {
  return depth * packed_step(columns) * ceil_divide(columns, PANEL);
}

/**
 * Copies `steps` rows of a right factor into panels that are `depth` rows each. This is the one place where
 * the right factor's memory is read, so it is where an encoded one would be widened.
 */
static void pack_panels(Element *panels, Index depth, Matrix right, Index steps, Index columns) {
  Index step = packed_step(columns), ragged = columns % LANES;
  // Lanes that are computed and not stored must not hold subnormal numbers, which are slow.
  for (Index row = 0; ragged && row < steps; row++) {
    store(panels + (columns / PANEL * depth + row) * step + columns % PANEL - ragged, splat(0));
  }
  // Rows of the source are read whole while they are in cache.
  Index stretch = right.column_step == 1 ? 8 : steps;
  for (Index row = 0; row < steps; row += stretch) {
    for (Index column = 0; column < columns; column += PANEL) {
      copy_matrix((Matrix){panels + (column / PANEL * depth + row) * step, step, 1},
                  matrix_from(right, row, column), least(stretch, steps - row),
                  least(PANEL, columns - column));
    }
  }
}

/** Makes panels that were packed for `columns` and `depth` the right factor of a block. */
INLINE void use_panels(Block *block, const Element *panels, Index depth, Index columns) {
  block->right = panels;
  block->right_step = packed_step(columns);
  block->panel_step = depth * block->right_step;
}
