// The gradient of a convolution for its weight: the runs of a grid times the output's gradient, summed over
// boxes.
//
// A unit of work is some input channels by some filters, over one slice of all the boxes. The slices depend
// only on the shapes, and are added up afterwards.
#pragma once
#include "../folds.h"
#include "windows.h"

enum {
  /** About how many weights of each filter a unit has. */
  UNIT_WEIGHTS = 288,
  UNIT_OUTPUTS = 64,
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

static void list_cells(int32_t *offsets, const Grid *grid, const Box *box) {
  for (Index layer = 0; layer < box->sizes[0]; layer++) {
    for (Index row = 0; row < box->sizes[1]; row++) {
      Index start = layer * grid->steps[0] + row * grid->steps[1];
      for (Index column = 0; column < box->sizes[2]; column++) *offsets++ = (int32_t)(start + column);
    }
  }
}

/** Packs the gradient of some outputs over a box as a right factor, with a row for each place. */
static void pack_gradient(Element *panels, const Images *grad, Element *first, Index outputs,
                          const Box *box) {
  Index depth = volume_of(box->sizes);
  bool joins_rows = grad->steps[1] == box->sizes[2] * grad->steps[2];
  Index rows = joins_rows ? 1 : box->sizes[1], length = box->sizes[1] * box->sizes[2] / rows;
  for (Index layer = 0; layer < box->sizes[0]; layer++) {
    for (Index row = 0; row < rows; row++, panels += length * packed_step(outputs)) {
      Matrix run = {matrix_from(layer_of(grad, first, box, layer), row, 0).data, grad->steps[2],
                    grad->channel_step};
      pack_panels(panels, depth, run, length, outputs);
    }
  }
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
  Index pieces = windows->batch * grid->box_count, filter_size = windows->inputs * grid->taps;
  Element *cells = scratch->memory, *sums = cells + correlation->channels * grid->channel_step;
  Element *panels = sums + correlation->channels * grid->taps * UNIT_OUTPUTS;
  int32_t *cell_offsets = (int32_t *)(panels + volume_of(grid->box) * UNIT_OUTPUTS);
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
    bool is_lone = block.columns == 1 && grad->steps[2] == 1;
    block.out_step = is_lone ? 1 : round_up(block.columns, LANES);
    fill_run(sums, 0, block.rows * block.out_step);
    // The images go fastest, so that the box seldom changes.
    for (Index piece = pieces * slice / correlation->slices;
         piece < pieces * (slice + 1) / correlation->slices; piece++) {
      Index place = piece / windows->batch, image = piece % windows->batch;
      Box box = box_at(grid, windows, place);
      if (scratch->holding != place) {
        fill_run(cells, 0, correlation->channels * grid->channel_step);
        list_cells(cell_offsets, grid, &box);
        scratch->holding = place;
      }
      fill_grids(cells, grid, windows, &box,
                 channel_of(&windows->input, image, group * windows->inputs + channel), channels);
      if (is_lone) correlate_one_filter(&block, grid, grad, channel_of(grad, image, filter), &box);
      else {
        block.depth = volume_of(box.sizes);
        pack_gradient(panels, grad, channel_of(grad, image, filter), block.columns, &box);
        use_panels(&block, panels, block.depth, block.columns);
        multiply_block(&block);
      }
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
  if (!plan_grid(&correlation.grid, &windows, most(channels, least(windows.outputs, UNIT_OUTPUTS))))
    return DECLINED;
  if (!(correlation.tap_offsets = borrow_tap_offsets(call, grid, &windows, channels))) return DECLINED;
  correlation.channel_blocks = ceil_divide(windows.inputs, channels);
  correlation.output_blocks = ceil_divide(windows.outputs, UNIT_OUTPUTS);
  Index blocks = windows.groups * correlation.channel_blocks * correlation.output_blocks;
  Index slices = least(ceil_divide(WANTED_UNITS, blocks), ceil_divide(MOST_SLICED_ELEMENTS, out->count));
  slices = correlation.slices = least(slices, windows.batch * grid->box_count);
  if (slices > 1 && !(correlation.parts = borrow(call, slices * out->count, ELEMENT_BYTES))) return DECLINED;

  Index places = volume_of(grid->box);
  Index elements = channels * (grid->channel_step + grid->taps * UNIT_OUTPUTS) + places * UNIT_OUTPUTS;
  TRY(share(call, (Work){correlate_boxes, &correlation, blocks * slices, convolution_cost(&windows, grid),
                         elements * ELEMENT_BYTES + places * (Index)sizeof(int32_t)}));
  if (slices == 1) return DONE;
  return share(call, (Work){add_slices, &correlation, ceil_divide(out->count, FOLDED_AT_A_TIME),
                            (double)(slices * out->count) * 0.1});
}

#define CONVOLUTION_WEIGHT_GRADIENT_KERNELS {"convolutionWeightGradient", run_convolution_weight_gradient},
