// The general product. The right factor is packed a block of columns at a time, small enough to stay in the
// second cache while rows of the left stream past it. A unit of work is some of those rows by one block.
#pragma once
#include "../../common/loans.h"
#include "../../common/workers.h"
#include "block.h"
#include "product.h"

enum {
  /** Processors with AVX-512 have a second cache of 1 MB or more. Others may have half of that. */
  PACKED_BYTES = VECTOR_BYTES == 64 ? 768 << 10 : 256 << 10,
  /** A deeper product is the sum of several. */
  MOST_DEPTH = 4096,
  MOST_BLOCK_COLUMNS = 512,
  UNIT_ROWS = 48,
  /** The rows of a left factor that is copied are taken this deep at a time. */
  COPIED_DEPTH = 256,
  MOST_SHARED_BYTES = 8 << 20,
  PACKED_IN_A_UNIT = 64,
  /** A right factor that spans no more than this is read where it lies. */
  MOST_UNPACKED_BYTES = 32 << 10,
};

typedef enum { UNPACKED, PACKED_BY_EACH, PACKED_FIRST } Packing;

typedef struct {
  Product product;
  /** Whether the output already holds something, such as earlier parts of the depth. */
  bool accumulates;
  Index block_rows, block_columns, column_blocks, row_blocks;
  Packing packing;
  Element *shared_panels;
  /** Rows that lie side by side would use little of each cache line that a tile reads. */
  bool copies_left;
} Blocking;

INLINE Index block_width(const Blocking *blocking, Index column) {
  return least(blocking->block_columns, blocking->product.columns - column);
}

INLINE Index packed_block_size(const Blocking *blocking) {
  return packed_size(blocking->product.depth, blocking->block_columns);
}

static void pack_shared_panels(const void *job, Index first, Index end, Scratch *scratch) {
  const Blocking *blocking = job;
  Index depth = blocking->product.depth, stretches = ceil_divide(depth, PACKED_IN_A_UNIT);
  for (Index unit = first; unit < end; unit++) {
    Index index = unit / stretches, step = unit % stretches * PACKED_IN_A_UNIT;
    Index column = index % blocking->column_blocks * blocking->block_columns,
          columns = block_width(blocking, column);
    Matrix right = member_of(&blocking->product, index / blocking->column_blocks).right;
    pack_panels(blocking->shared_panels + index * packed_block_size(blocking) + step * packed_step(columns),
                depth, matrix_from(right, step, column), least(PACKED_IN_A_UNIT, depth - step), columns);
  }
}

static void multiply_with_copied_left(Block block, Element *copy) {
  const Matrix left = block.left;
  const Index depth = block.depth, stretch = even_part(depth, COPIED_DEPTH, 1);
  block.left = (Matrix){copy, 1, UNIT_ROWS};
  for (Index step = 0; step < depth; step += stretch) {
    block.depth = least(stretch, depth - step);
    copy_matrix(block.left, matrix_from(left, 0, step), block.rows, block.depth);
    multiply_block(&block);
    block.right += stretch * block.right_step;
    block.accumulates = true;
  }
}

#ifdef FOR_float32
/** For a compact left factor, whose rows or columns are contiguous. */
static void multiply_with_widened_left(Block block, Encoded held, Element *copy) {
  const Matrix left = block.left;
  const Index depth = block.depth, stretch = even_part(depth, COPIED_DEPTH, SCALE_BLOCK);
  const bool is_by_rows = left.column_step == 1;
  block.left = is_by_rows ? (Matrix){copy, COPIED_DEPTH, 1} : (Matrix){copy, 1, UNIT_ROWS};
  for (Index step = 0; step < depth; step += stretch, held.first += stretch * left.column_step) {
    block.depth = least(stretch, depth - step);
    Index ahead = step + stretch < depth ? stretch * left.column_step
                                         : block.rows * left.row_step - step * left.column_step;
    if (is_by_rows) widen_runs(copy, COPIED_DEPTH, held, left.row_step, block.rows, block.depth, ahead);
    else widen_runs(copy, UNIT_ROWS, held, left.column_step, block.depth, block.rows, ahead);
    multiply_block(&block);
    block.right += stretch * block.right_step;
    block.accumulates = true;
  }
}
#endif

static void multiply_blocks(const void *job, Index first, Index end, Scratch *scratch) {
  const Blocking *blocking = job;
  Element *staged_out = scratch->memory, *left_copy = staged_out + UNIT_ROWS * blocking->block_columns;
  Element *own_panels = left_copy + UNIT_ROWS * COPIED_DEPTH;
  for (Index unit = first; unit < end; unit++) {
    Index index = unit / blocking->row_blocks, row = unit % blocking->row_blocks * blocking->block_rows;
    Index column = index % blocking->column_blocks * blocking->block_columns;
    const Product product = member_of(&blocking->product, index / blocking->column_blocks);
    const Matrix right = matrix_from(product.right, 0, column), out = matrix_from(product.out, row, column);
    Block block = {.rows = least(blocking->block_rows, product.rows - row),
                   .columns = block_width(blocking, column),
                   .depth = product.depth,
                   .left = matrix_from(product.left, row, 0),
                   .right = right.data,
                   .right_step = right.row_step,
                   .panel_step = PANEL,
                   .out = out.data,
                   .out_step = out.row_step,
                   .accumulates = blocking->accumulates,
                   .negates = product.subtracts,
                   .row_bias = product.row_bias ? product.row_bias + row : NULL,
                   .column_bias = product.column_bias ? product.column_bias + column : NULL};
    if (blocking->packing == PACKED_FIRST) {
      use_panels(&block, blocking->shared_panels + index * packed_block_size(blocking), block.depth,
                 block.columns);
    } else if (blocking->packing == PACKED_BY_EACH) {
      if (scratch->holding[0] != index)
        pack_panels(own_panels, block.depth, right, block.depth, block.columns);
      scratch->holding[0] = index;
      use_panels(&block, own_panels, block.depth, block.columns);
    }
    const Matrix staged = {staged_out, blocking->block_columns, 1};
    bool is_staged = out.column_step != 1 && block.columns > 1;
    if (is_staged) block.out = staged_out, block.out_step = staged.row_step;
    if (is_staged && block.accumulates) copy_matrix(staged, out, block.rows, block.columns);
    if (product.compact.encoding != PLAIN) {
#ifdef FOR_float32
      Encoded held = product.compact;
      held.first += row * product.left.row_step;
      multiply_with_widened_left(block, held, left_copy);
#endif
    } else if (blocking->copies_left) multiply_with_copied_left(block, left_copy);
    else multiply_block(&block);
    if (is_staged) copy_matrix(out, staged, block.rows, block.columns);
  }
}

static bool is_read_unpacked(const Product *product) {
  return product->right.column_step == 1 && product->columns % LANES == 0 &&
         magnitude(product->right.row_step) * product->depth * ELEMENT_BYTES <= MOST_UNPACKED_BYTES;
}

static bool needs_left_copied(const Product *product) {
  return magnitude(product->left.column_step) > UNIT_ROWS && product->rows > 1 &&
         magnitude(product->left.column_step) * product->depth * ELEMENT_BYTES > MOST_UNPACKED_BYTES;
}

static Index block_columns_for(const Product *product) {
  Index fitting = PACKED_BYTES / ELEMENT_BYTES / even_part(product->depth, MOST_DEPTH, 1) / PANEL * PANEL;
  return even_part(product->columns, least(fitting, MOST_BLOCK_COLUMNS), PANEL);
}

/** Rough nanoseconds to copy an element into contiguous rows. */
static double copying_cost(Matrix matrix) {
  return ELEMENT_BYTES * (magnitude(matrix.column_step) <= 1 ? 0.04 : matrix.row_step == 1 ? 0.07 : 0.2);
}

/** Rough nanoseconds, by which the caller also chooses between a product and its transpose. */
static double blocked_cost(const Product *product) {
  double rows = (double)product->rows, columns = (double)product->columns, depth = (double)product->depth;
  double lanes = (double)busy_lanes(product->columns);
  double cost = 100 + (double)round_up(product->rows, product->rows < SHORT_TILE_ROWS ? SHORT_TILE_ROWS : 2) *
                          lanes * (depth + 8) * MULTIPLICATION_COST;
  if (!is_read_unpacked(product)) cost += depth * columns * copying_cost(product->right);
  if (product->out.column_step != 1) cost += rows * columns * copying_cost(product->out);
  if (needs_left_copied(product)) {
    cost += rows * depth * copying_cost(turned(product->left)) *
            (double)ceil_divide(product->columns, block_columns_for(product));
  }
  return cost * (double)steps_from(product->batch, 0);
}

static Outcome multiply_one_depth(const Call *call, Blocking *blocking, double cost) {
  const Product *product = &blocking->product;
  Index blocks = steps_from(product->batch, 0) * blocking->column_blocks,
        packed = packed_block_size(blocking);
  Index scratch = UNIT_ROWS * (blocking->block_columns + COPIED_DEPTH);
  if (blocking->packing == PACKED_BY_EACH) scratch += packed;
  if (blocking->packing == PACKED_FIRST) {
    double packing_cost = (double)(blocks * packed) * copying_cost(product->right);
    TRY(share(call, (Work){pack_shared_panels, blocking,
                           blocks * ceil_divide(product->depth, PACKED_IN_A_UNIT), packing_cost}));
  }
  return share(
      call, (Work){multiply_blocks, blocking, blocks * blocking->row_blocks, cost, scratch * ELEMENT_BYTES});
}

static Outcome multiply_in_blocks(const Call *call, Product product) {
  const Index depth = product.depth, stretch = even_part(depth, MOST_DEPTH, 1);
  double cost = blocked_cost(&product) * (double)stretch / (double)depth;
  Blocking blocking = {product, .block_columns = block_columns_for(&product),
                       .copies_left = needs_left_copied(&product)};
  blocking.product.depth = stretch;
  blocking.column_blocks = ceil_divide(product.columns, blocking.block_columns);
  Index blocks = steps_from(product.batch, 0) * blocking.column_blocks, threads = threads_for(call, cost);
  // With few units, their sizes must be even.
  Index row_blocks = ceil_divide(product.rows, UNIT_ROWS);
  blocking.block_rows = UNIT_ROWS;
  if (blocks * row_blocks < 8 * threads) {
    blocking.block_rows =
        round_up(ceil_divide(product.rows, round_up(row_blocks, ceil_divide(threads, blocks))), 2);
  }
  blocking.row_blocks = ceil_divide(product.rows, blocking.block_rows);
  // Threads that would each pack the same blocks share that work instead.
  bool shares_packing =
      threads > 2 * blocks && blocks * packed_block_size(&blocking) * ELEMENT_BYTES <= MOST_SHARED_BYTES;
  blocking.packing = is_read_unpacked(&product) ? UNPACKED : shares_packing ? PACKED_FIRST : PACKED_BY_EACH;
  if (blocking.packing == PACKED_FIRST) {
    if (!(blocking.shared_panels = borrow(call, blocks * packed_block_size(&blocking), ELEMENT_BYTES)))
      return DECLINED;
  }
  for (Index step = 0; step < depth; step += stretch) {
    blocking.product.left = matrix_from(product.left, 0, step);
    blocking.product.compact.first = product.compact.first + step * product.left.column_step;
    blocking.product.right = matrix_from(product.right, step, 0);
    blocking.product.depth = least(stretch, depth - step);
    blocking.accumulates = step > 0 || product.subtracts;
    TRY(multiply_one_depth(call, &blocking, cost));
  }
  return DONE;
}
