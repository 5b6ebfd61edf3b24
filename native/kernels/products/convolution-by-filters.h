// A convolution whose vectors run across the filters, which are packed, while pixels are read from the grids
// one by one. No cell is wasted, so it suits small images with many channels. A unit of work is a panel of
// filters on a piece.
#pragma once
#include "../../common/workers.h"
#include "grids.h"

enum { UNIT_PLACES = 96, CONVOLVED_DEPTH = 1024 };

typedef struct {
  Convolution convolution;
  Index panels, pieces;
} FilterPanels;

static void convolve_panels(const void *job, Index first, Index end, Scratch *scratch) {
  const FilterPanels *plan = job;
  const Convolution *convolution = &plan->convolution;
  const Windows *windows = convolution->windows;
  const Grid *grid = &convolution->grid;
  const Index depth = windows->inputs * grid->taps, stretch = even_part(depth, CONVOLVED_DEPTH, 1);
  Element *filters = scratch->memory, *sums = filters + depth * PANEL,
          *cells = sums + most_places(grid) * PANEL;
  int32_t *cell_offsets = (int32_t *)(cells + grid->images * grid->image_step);
  for (Index unit = first; unit < end; unit++) {
    Index panel = unit / plan->pieces, group = panel / plan->panels, own = panel % plan->panels * PANEL;
    Index filter = group * windows->outputs + own;
    Piece piece = piece_at(grid, windows, unit % plan->pieces);
    Block block = {.rows = piece.images * volume_of(piece.box.sizes),
                   .columns = least(PANEL, windows->outputs - own),
                   .stepping = LEFT_LISTED,
                   .left = {cells},
                   .row_offsets = cell_offsets,
                   .out = sums,
                   .out_step = PANEL,
                   .column_bias = convolution->bias ? convolution->bias + filter : NULL};
    if (scratch->holding[PACKED] != panel) {
      pack_panels(filters, depth, (Matrix){(Element *)convolution->filters + filter * depth, 1, depth}, depth,
                  block.columns);
      scratch->holding[PACKED] = panel;
    }
    fill_piece(cells, cell_offsets, grid, windows, &piece, group * windows->inputs, windows->inputs, scratch);
    for (Index step = 0; step < depth; step += stretch) {
      block.depth = least(stretch, depth - step);
      block.depth_offsets = convolution->tap_offsets + step;
      block.accumulates = step > 0;
      use_panels(&block, filters + step * packed_step(block.columns), depth, block.columns);
      multiply_block(&block);
    }
    Runs runs = runs_of(&windows->output, &piece);
    for (Index run = 0; run < runs.count; run++) {
      copy_matrix(run_at(&windows->output, &piece, runs, run, filter),
                  (Matrix){sums + run * runs.length * PANEL, PANEL, 1}, runs.length, block.columns);
    }
  }
}

/** Rough nanoseconds. */
static double cost_by_filters(const Windows *windows, const Grid *grid) {
  double places = (double)(windows->batch * volume_of(windows->output.sizes));
  double depth = (double)(windows->inputs * grid->taps), lanes = (double)busy_lanes(windows->outputs);
  double filling = filling_cost(windows, grid) * (double)ceil_divide(windows->outputs, PANEL);
  return (double)windows->groups *
         (lanes * (places * ((depth + 8) * MULTIPLICATION_COST + 0.3) + depth * 0.6) + filling);
}

static Outcome convolve_by_filters(const Call *call, Convolution convolution, double cost) {
  const Windows *windows = convolution.windows;
  FilterPanels plan = {convolution, ceil_divide(windows->outputs, PANEL),
                       count_pieces(&convolution.grid, windows)};
  const Grid *grid = &convolution.grid;
  Index elements =
      (windows->inputs * grid->taps + most_places(grid)) * PANEL + grid->images * grid->image_step;
  return share(call, (Work){convolve_panels, &plan, windows->groups * plan.panels * plan.pieces, cost,
                            elements * ELEMENT_BYTES + most_places(grid) * (Index)sizeof(int32_t)});
}
