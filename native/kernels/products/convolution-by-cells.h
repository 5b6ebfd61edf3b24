// A convolution whose vectors run along the cells of a grid, while the filters are read where they lie. It
// suits large images, few channels, and weights that are used too little to be worth packing. A unit of work
// is some filters on one box.
#pragma once
#include "../../common/workers.h"
#include "grids.h"

enum { UNIT_FILTERS = 24 };

/** The length of a row of sums. */
INLINE Index lanes_of(const Grid *grid, const Index sizes[SPATIAL]) {
  return round_up((sizes[0] - 1) * grid->steps[0] + (sizes[1] - 1) * grid->steps[1] + sizes[2], LANES);
}

static void convolve_boxes(const void *job, Index first, Index end, Scratch *scratch) {
  const Convolution *convolution = job;
  const Windows *windows = convolution->windows;
  const Grid *grid = &convolution->grid;
  Element *cells = scratch->memory, *sums = cells + grid->image_step;
  Index depth = windows->inputs * grid->taps, filter_blocks = ceil_divide(windows->outputs, UNIT_FILTERS);
  for (Index unit = first; unit < end; unit++) {
    Index filled = unit / filter_blocks, group = filled % windows->groups,
          place = filled / windows->groups % grid->box_count;
    Piece piece = {box_at(grid, windows, place), place, filled / windows->groups / grid->box_count, 1};
    if (scratch->holding[PACKED] != filled) {
      fill_piece(cells, NULL, grid, windows, &piece, group * windows->inputs, windows->inputs, scratch);
      scratch->holding[PACKED] = filled;
    }
    Index own = unit % filter_blocks * UNIT_FILTERS, filter = group * windows->outputs + own;
    const Box *box = &piece.box;
    Block block = {.rows = least(UNIT_FILTERS, windows->outputs - own),
                   .columns = lanes_of(grid, box->sizes),
                   .depth = depth,
                   .stepping = RIGHT_LISTED,
                   .depth_offsets = convolution->tap_offsets,
                   .left = {(Element *)convolution->filters + filter * depth, depth, 1},
                   .right = cells,
                   .panel_step = PANEL,
                   .out = sums,
                   .out_step = lanes_of(grid, box->sizes),
                   .row_bias = convolution->bias ? convolution->bias + filter : NULL};
    multiply_block(&block);
    for (Index row = 0; row < block.rows; row++) {
      Element *channel = channel_of(&windows->output, piece.image, filter + row);
      for (Index layer = 0; layer < box->sizes[0]; layer++) {
        Matrix computed = {sums + row * block.out_step + layer * grid->steps[0], grid->steps[1], 1};
        copy_matrix(layer_of(&windows->output, channel, box, layer), computed, box->sizes[1], box->sizes[2]);
      }
    }
  }
}

/** Rough nanoseconds. */
static double cost_by_cells(const Windows *windows, const Grid *grid) {
  double lanes = (double)(windows->batch * grid->box_count) * (double)busy_lanes(lanes_of(grid, grid->box));
  double each = (double)(windows->inputs * grid->taps + 8) * MULTIPLICATION_COST + 0.2;
  return (double)windows->groups * (lanes * (double)windows->outputs * each + filling_cost(windows, grid));
}

static Outcome convolve_by_cells(const Call *call, Convolution convolution, double cost) {
  const Windows *windows = convolution.windows;
  const Grid *grid = &convolution.grid;
  Index units =
      windows->batch * windows->groups * grid->box_count * ceil_divide(windows->outputs, UNIT_FILTERS);
  Index elements = grid->image_step + UNIT_FILTERS * lanes_of(grid, grid->box);
  return share(call, (Work){convolve_boxes, &convolution, units, cost, elements * ELEMENT_BYTES});
}
