// The gradient of a convolution for its weight: the runs of a grid times the output's gradient, summed over
// boxes.
//
// A unit of work is some input channels by some filters, over one slice of all the boxes. The slices depend
// only on the shapes, and are added up afterwards.
#pragma once
#include "../folds.h"
#include "grids.h"

enum {
  /** About how many weights of each filter a unit has. */
  UNIT_WEIGHTS = 288,
  UNIT_OUTPUTS = 64,
  /** About how many places are summed at a time. */
  UNIT_DEPTH = 128,
  WANTED_UNITS = 32,
  MOST_SLICED_ELEMENTS = 1 << 20,
  FOLDED_AT_A_TIME = 1024,
};

typedef struct {
  const Windows *windows;
  Grid grid;
  const int32_t *tap_offsets;
  /** A whole gradient for each slice. */
  Element *parts, *out;
  Index weights, slices, channels, channel_blocks, output_blocks;
} Correlation;

static void correlate_filters(Block *block, Element *panels, const Images *grad, const Piece *piece,
                              Index filter) {
  Runs runs = runs_of(grad, piece);
  block->depth = runs.count * runs.length;
  for (Index run = 0; run < runs.count; run++) {
    pack_panels(panels + run * runs.length * packed_step(block->columns), block->depth,
                run_at(grad, piece, runs, run, filter), runs.length, block->columns);
  }
  use_panels(block, panels, block->depth, block->columns);
  multiply_block(block);
}

INLINE bool has_lone_filters(const Windows *windows) {
  return windows->outputs == 1 && windows->output.steps[2] == 1;
}

/** With a single filter, as in a depthwise convolution, the vectors lie along the rows of the image instead.
 */
static void correlate_one_filter(const Block *block, const Grid *grid, const Images *grad, Element *first,
                                 const Box *box) {
  enum { TOGETHER = 9 };
  for (Index weight = 0; weight < block->rows; weight += TOGETHER) {
    const Element *runs[TOGETHER];
    Vector sums[TOGETHER];
    UNROLLED
    for (int index = 0; index < TOGETHER; index++) {
      runs[index] = (Element *)block->left.data + block->row_offsets[least(weight + index, block->rows - 1)];
      sums[index] = splat(0);
    }
    for (Index layer = 0; layer < box->sizes[0]; layer++) {
      for (Index row = 0; row < box->sizes[1]; row++) {
        const Element *grads = matrix_from(layer_of(grad, first, box, layer), row, 0).data;
        Index cell = layer * grid->steps[0] + row * grid->steps[1];
        FOR_VECTORS(box->sizes[2], {
          Vector factor = load_some(grads + at, left);
          UNROLLED
          for (int index = 0; index < TOGETHER; index++) {
            sums[index] = fused(load_some(runs[index] + cell + at, left), factor, sums[index]);
          }
        });
      }
    }
    UNROLLED
    for (int index = 0; index < TOGETHER; index++) {
      if (weight + index < block->rows)
        block->out[(weight + index) * block->out_step] += sum_of_lanes(sums[index]);
    }
  }
}

static void correlate_boxes(const void *job, Index first, Index end, Scratch *scratch) {
  const Correlation *correlation = job;
  const Windows *windows = correlation->windows;
  const Grid *grid = &correlation->grid;
  const Images *grad = &windows->output;
  Index pieces = count_pieces(grid, windows), filter_size = windows->inputs * grid->taps;
  Element *cells = scratch->memory, *sums = cells + grid->images * grid->image_step;
  Element *panels = sums + correlation->channels * grid->taps * UNIT_OUTPUTS;
  int32_t *cell_offsets = (int32_t *)(panels + most_places(grid) * UNIT_OUTPUTS);
  for (Index unit = first; unit < end; unit++) {
    Index rest = unit / correlation->output_blocks, own = unit % correlation->output_blocks * UNIT_OUTPUTS;
    Index channel = rest % correlation->channel_blocks * correlation->channels;
    Index group = (rest /= correlation->channel_blocks) % windows->groups, slice = rest / windows->groups;
    Index channels = least(correlation->channels, windows->inputs - channel),
          filter = group * windows->outputs + own;
    Block block = {.rows = channels * grid->taps,
                   .columns = least(UNIT_OUTPUTS, windows->outputs - own),
                   .stepping = LEFT_LISTED,
                   .depth_offsets = cell_offsets,
                   .left = {cells},
                   .row_offsets = correlation->tap_offsets,
                   .out = sums,
                   .accumulates = true};
    bool is_lone = has_lone_filters(windows);
    block.out_step = is_lone ? 1 : round_up(block.columns, LANES);
    fill_run(sums, 0, block.rows * block.out_step);
    for (Index index = pieces * slice / correlation->slices;
         index < pieces * (slice + 1) / correlation->slices; index++) {
      Piece piece = piece_at(grid, windows, index);
      fill_piece(cells, cell_offsets, grid, windows, &piece, group * windows->inputs + channel, channels,
                 scratch);
      if (is_lone)
        correlate_one_filter(&block, grid, grad, channel_of(grad, piece.image, filter), &piece.box);
      else correlate_filters(&block, panels, grad, &piece, filter);
    }
    Element *part =
        correlation->parts + slice * correlation->weights + filter * filter_size + channel * grid->taps;
    copy_matrix((Matrix){part, filter_size, 1}, (Matrix){sums, 1, block.out_step}, block.columns, block.rows);
  }
}

static void add_slices(const void *job, Index first, Index end, Scratch *scratch) {
  const Correlation *correlation = job;
  for (Index at = first * FOLDED_AT_A_TIME; at < end * FOLDED_AT_A_TIME; at += FOLDED_AT_A_TIME) {
    fold_sum(correlation->out + at, correlation->parts + at, correlation->slices, correlation->weights,
             least(FOLDED_AT_A_TIME, correlation->weights - at));
  }
}

static Outcome run_convolution_weight_gradient(const Call *call) {
  const Tensor *out = &call->tensors[0], *grad = &call->tensors[1], *input = &call->tensors[2];
  Windows windows;
  TRY(read_windows(call, &windows, input, out, grad));
  Correlation correlation = {&windows, .out = out->data, .parts = out->data, .weights = out->count};
  const Grid *grid = &correlation.grid;
  Index channels = correlation.channels = even_part(windows.inputs, UNIT_WEIGHTS / count_from(out, 2), 1);
  Index fewest_places = has_lone_filters(&windows) ? 1 : UNIT_DEPTH;
  Index largest_box = has_lone_filters(&windows) ? MOST_CELLS : 2 * UNIT_DEPTH;
  if (!plan_grid(&correlation.grid, &windows, channels, largest_box, fewest_places)) return DECLINED;
  if (!(correlation.tap_offsets = borrow_tap_offsets(call, grid, &windows, channels))) return DECLINED;
  correlation.channel_blocks = ceil_divide(windows.inputs, channels);
  correlation.output_blocks = ceil_divide(windows.outputs, UNIT_OUTPUTS);
  Index blocks = windows.groups * correlation.channel_blocks * correlation.output_blocks;
  Index slices = least(ceil_divide(WANTED_UNITS, blocks), ceil_divide(MOST_SLICED_ELEMENTS, out->count));
  slices = correlation.slices = least(slices, count_pieces(grid, &windows));
  if (slices > 1 && !(correlation.parts = borrow(call, slices * out->count, ELEMENT_BYTES))) return DECLINED;

  Index places = most_places(grid);
  Index elements = grid->images * grid->image_step + (channels * grid->taps + places) * UNIT_OUTPUTS;
  double multiplications = (double)grad->count * (double)(windows.inputs * grid->taps);
  double cost = multiplications * MULTIPLICATION_COST + 0.3 * (double)(grad->count + input->count);
  TRY(share(call, (Work){correlate_boxes, &correlation, blocks * slices, cost,
                         elements * ELEMENT_BYTES + places * (Index)sizeof(int32_t)}));
  if (slices == 1) return DONE;
  return share(call, (Work){add_slices, &correlation, ceil_divide(out->count, FOLDED_AT_A_TIME),
                            (double)(slices * out->count) * 0.1});
}

#define CONVOLUTION_WEIGHT_GRADIENT_KERNELS {"convolutionWeightGradient", run_convolution_weight_gradient},
