// A convolution is the product of its filters and the runs of a grid. A unit of work is some filters on one
// box.
#pragma once
#include "../../common/workers.h"
#include "windows.h"

enum { UNIT_FILTERS = 24 };

typedef struct {
  const Windows *windows;
  Grid grid;
  const Element *filters, *bias;
  const int32_t *tap_offsets;
  Index filter_blocks, sums_step;
} Convolution;

static void convolve_boxes(const void *job, Index first, Index end, Scratch *scratch) {
  const Convolution *convolution = job;
  const Windows *windows = convolution->windows;
  const Grid *grid = &convolution->grid;
  Element *cells = scratch->memory, *sums = cells + windows->inputs * grid->channel_step;
  Index depth = windows->inputs * grid->taps;
  for (Index unit = first; unit < end; unit++) {
    Index piece = unit / convolution->filter_blocks, place = piece % grid->box_count;
    Index group = piece / grid->box_count % windows->groups,
          image = piece / grid->box_count / windows->groups;
    Box box = box_at(grid, windows, place);
    if (scratch->holding != piece) {
      if (scratch->holding < 0 || scratch->holding % grid->box_count != place)
        fill_run(cells, 0, sums - cells);
      fill_grids(cells, grid, windows, &box, channel_of(&windows->input, image, group * windows->inputs),
                 windows->inputs);
      scratch->holding = piece;
    }
    Index own = unit % convolution->filter_blocks * UNIT_FILTERS, filter = group * windows->outputs + own;
    Block block = {.rows = least(UNIT_FILTERS, windows->outputs - own),
                   .columns = round_up(cells_in(grid, box.sizes), LANES),
                   .depth = depth,
                   .stepping = RIGHT_LISTED,
                   .depth_offsets = convolution->tap_offsets,
                   .left = {(Element *)convolution->filters + filter * depth, depth, 1},
                   .right = cells,
                   .panel_step = PANEL,
                   .out = sums,
                   .out_step = convolution->sums_step,
                   .row_bias = convolution->bias ? convolution->bias + filter : NULL};
    multiply_block(&block);
    for (Index row = 0; row < block.rows; row++) {
      for (Index layer = 0; layer < box.sizes[0]; layer++) {
        copy_matrix(
            layer_of(&windows->output, channel_of(&windows->output, image, filter + row), &box, layer),
            (Matrix){sums + row * block.out_step + layer * grid->steps[0], grid->steps[1], 1}, box.sizes[1],
            box.sizes[2]);
      }
    }
  }
}

static Outcome convolve(const Call *call, const Windows *windows, const Element *filters,
                        const Element *bias) {
  Convolution convolution = {windows, .filters = filters, .bias = bias};
  const Grid *grid = &convolution.grid;
  if (!plan_grid(&convolution.grid, windows, windows->inputs) || wastes_cells(grid)) return DECLINED;
  if (!(convolution.tap_offsets = borrow_tap_offsets(call, grid, windows, windows->inputs))) return DECLINED;
  convolution.filter_blocks = ceil_divide(windows->outputs, UNIT_FILTERS);
  convolution.sums_step = round_up(cells_in(grid, grid->box), LANES);
  Index units = windows->batch * windows->groups * grid->box_count * convolution.filter_blocks;
  Index scratch = windows->inputs * grid->channel_step + UNIT_FILTERS * convolution.sums_step;
  return share(call, (Work){convolve_boxes, &convolution, units, convolution_cost(windows, grid),
                            scratch * ELEMENT_BYTES});
}

static Outcome run_convolution(const Call *call) {
  const Tensor *out = &call->tensors[0], *input = &call->tensors[1], *weight = &call->tensors[2],
               *bias = &call->tensors[3];
  Windows windows;
  TRY(read_windows(call, &windows, input, weight, out));
  REQUIRE(is_optional_run(bias, DTYPE, weight->shape[0]));
  return convolve(call, &windows, weight->data, bias->data);
}

#define CONVOLUTION_KERNELS {"convolution", run_convolution},
