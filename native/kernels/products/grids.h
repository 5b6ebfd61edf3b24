// The windows of a convolution, without copying each out.
//
// A box of the output needs a box of the input. That is copied once into a grid, with its padding, and with
// the elements that a stride would skip set apart in grids of their own, the phases. If the outputs are then
// numbered as the cells of the grid are, each tap of the kernel reads one contiguous run of it. The cells in
// the margin at the end of each row belong to no output.
#pragma once
#include "../../common/loans.h"
#include "../../common/workers.h"
#include "block.h"
#include "windows.h"

enum { GRID_BYTES = 256 << 10, FEWEST_CELLS = 256, MOST_CELLS = 1024, MOST_GRID_ELEMENTS = 1 << 26 };

/** What a thread notes in its `Scratch`. */
enum { PACKED, CLEARED_BOX };

typedef struct {
  Index box[SPATIAL], boxes[SPATIAL], phases[SPATIAL], extents[SPATIAL], steps[SPATIAL];
  Index taps, box_count, phase_step, channel_step, image_step;
  /** How many are taken at a time. */
  Index images;
} Grid;

typedef struct {
  Index starts[SPATIAL], sizes[SPATIAL];
} Box;

/** One box of some images. */
typedef struct {
  Box box;
  Index box_number, image, images;
} Piece;

typedef struct {
  const Windows *windows;
  const Element *filters, *bias;
  Grid grid;
  const int32_t *tap_offsets;
} Convolution;

/** Tap `t` reads phase `t % phases`, this many cells on. */
INLINE Index shift_of(const Slide *slide, Index tap) { return tap * slide->dilation / slide->stride; }

/**
 * Chooses boxes of up to about `largest_box` places, so that the grids of `channels` channels stay in cache.
 * Small images are taken together, up to about `fewest_places`. Gives false if the grids would be too large.
 */
static bool plan_grid(Grid *grid, const Windows *windows, Index channels, Index largest_box,
                      Index fewest_places) {
  double phases = 1, cells;
  grid->taps = 1;
  for (int axis = 0; axis < SPATIAL; axis++) {
    const Slide *slide = &windows->slides[axis];
    grid->phases[axis] = least(slide->kernel, slide->stride / common_divisor(slide->stride, slide->dilation));
    grid->boxes[axis] = 1;
    grid->taps *= slide->kernel;
    phases *= (double)grid->phases[axis];
  }
  Index wanted =
      least(largest_box, most(FEWEST_CELLS, GRID_BYTES / ELEMENT_BYTES / channels / (Index)phases));
  for (int axis = SPATIAL - 1; axis >= 0; axis--) {
    Index size = windows->output.sizes[axis];
    grid->box[axis] =
        axis == SPATIAL - 1 && size > wanted ? even_part(size, wanted, PANEL) : even_part(size, wanted, 1);
    grid->boxes[axis] = ceil_divide(size, grid->box[axis]);
    grid->extents[axis] =
        grid->box[axis] + shift_of(&windows->slides[axis], windows->slides[axis].kernel - 1);
    wanted /= grid->box[axis];
  }
  cells = (double)grid->extents[0] * (double)grid->extents[1] * (double)grid->extents[2];
  grid->images = even_part(windows->batch, fewest_places / volume_of(grid->box), 1);
  if ((cells * phases + 4 * LINE_ELEMENTS) * (double)(channels * grid->images) > MOST_GRID_ELEMENTS)
    return false;
  grid->steps[2] = 1;
  grid->steps[1] = grid->extents[2];
  grid->steps[0] = grid->extents[2] * grid->extents[1];
  grid->box_count = volume_of(grid->boxes);
  grid->phase_step = volume_of(grid->extents);
  // The last vector of a run may reach past it. An odd number of lines keeps channels out of each other's
  // cache sets.
  grid->channel_step =
      (ceil_divide(grid->phase_step * (Index)phases + LANES, LINE_ELEMENTS) | 1) * LINE_ELEMENTS;
  grid->image_step = channels * grid->channel_step;
  return true;
}

INLINE Index most_places(const Grid *grid) { return grid->images * volume_of(grid->box); }

INLINE Index count_pieces(const Grid *grid, const Windows *windows) {
  return grid->box_count * ceil_divide(windows->batch, grid->images);
}

static Box box_at(const Grid *grid, const Windows *windows, Index index) {
  Box box;
  for (int axis = SPATIAL - 1; axis >= 0; index /= grid->boxes[axis--]) {
    box.starts[axis] = index % grid->boxes[axis] * grid->box[axis];
    box.sizes[axis] = least(grid->box[axis], windows->output.sizes[axis] - box.starts[axis]);
  }
  return box;
}

/** The images go fastest, so that the box seldom changes. */
static Piece piece_at(const Grid *grid, const Windows *windows, Index index) {
  Index parts = ceil_divide(windows->batch, grid->images), image = index % parts * grid->images;
  return (Piece){box_at(grid, windows, index / parts), index / parts, image,
                 least(grid->images, windows->batch - image)};
}

/** Where the run of each tap of each channel starts, in the order of a filter's weights. NULL if there is no
 * memory. */
static const int32_t *borrow_tap_offsets(const Call *call, const Grid *grid, const Windows *windows,
                                         Index channels) {
  int32_t *offsets = borrow(call, channels * grid->taps, sizeof *offsets);
  if (!offsets) return NULL;
  for (Index tap = 0; tap < grid->taps; tap++) {
    Index offset = 0, phase_step = grid->phase_step, rest = tap;
    for (int axis = SPATIAL - 1; axis >= 0; axis--) {
      const Slide *slide = &windows->slides[axis];
      Index place = rest % slide->kernel;
      offset += place % grid->phases[axis] * phase_step + shift_of(slide, place) * grid->steps[axis];
      phase_step *= grid->phases[axis], rest /= slide->kernel;
    }
    offsets[tap] = (int32_t)offset;
  }
  for (Index at = grid->taps; at < channels * grid->taps; at++)
    offsets[at] = offsets[at - grid->taps] + (int32_t)grid->channel_step;
  return offsets;
}

/** The cells of one phase that are not padding. */
typedef struct {
  Index source, target, counts[SPATIAL];
} Interior;

static Interior interior_of(const Grid *grid, const Windows *windows, const Box *box, Index phase) {
  Interior interior = {.target = phase * grid->phase_step};
  for (int axis = SPATIAL - 1; axis >= 0; phase /= grid->phases[axis--]) {
    const Slide *slide = &windows->slides[axis];
    Index origin = box->starts[axis] * slide->stride +
                   phase % grid->phases[axis] * slide->dilation % slide->stride - slide->before;
    Index first = ceil_divide(most(0, -origin), slide->stride);
    Index end =
        least(grid->extents[axis], ceil_divide(most(0, windows->input.sizes[axis] - origin), slide->stride));
    interior.counts[axis] = most(0, end - first);
    interior.source += (origin + first * slide->stride) * windows->input.steps[axis];
    interior.target += first * grid->steps[axis];
  }
  return interior;
}

/** Fills the grids of some channels of one image, but for the padding. */
static void fill_grids(Element *cells, const Grid *grid, const Windows *windows, const Box *box,
                       const Element *input, Index channels) {
  const Images *images = &windows->input;
  const Slide *slides = windows->slides;
  for (Index phase = 0; phase < volume_of(grid->phases); phase++) {
    Interior interior = interior_of(grid, windows, box, phase);
    if (volume_of(interior.counts) == 0) continue;
    for (Index channel = 0; channel < channels; channel++) {
      for (Index layer = 0; layer < interior.counts[0]; layer++) {
        const Element *source = input + channel * images->channel_step + interior.source +
                                layer * slides[0].stride * images->steps[0];
        copy_matrix((Matrix){cells + channel * grid->channel_step + interior.target + layer * grid->steps[0],
                             grid->steps[1], 1},
                    (Matrix){(Element *)source, slides[1].stride * images->steps[1],
                             slides[2].stride * images->steps[2]},
                    interior.counts[1], interior.counts[2]);
      }
    }
  }
}

static void list_cells(int32_t *offsets, const Grid *grid, const Box *box) {
  for (Index image = 0; image < grid->images; image++) {
    for (Index layer = 0; layer < box->sizes[0]; layer++) {
      for (Index row = 0; row < box->sizes[1]; row++) {
        Index start = image * grid->image_step + layer * grid->steps[0] + row * grid->steps[1];
        for (Index column = 0; column < box->sizes[2]; column++) *offsets++ = (int32_t)(start + column);
      }
    }
  }
}

/**
 * Fills the grids of a piece and, unless `cell_offsets` is NULL, lists the cell of each of its places. That
 * list and the padding change only with the box.
 */
static void fill_piece(Element *cells, int32_t *cell_offsets, const Grid *grid, const Windows *windows,
                       const Piece *piece, Index first_channel, Index channels, Scratch *scratch) {
  if (scratch->holding[CLEARED_BOX] != piece->box_number) {
    fill_run(cells, 0, grid->images * grid->image_step);
    if (cell_offsets) list_cells(cell_offsets, grid, &piece->box);
    scratch->holding[CLEARED_BOX] = piece->box_number;
  }
  for (Index image = 0; image < piece->images; image++) {
    const Element *input = channel_of(&windows->input, piece->image + image, first_channel);
    fill_grids(cells + image * grid->image_step, grid, windows, &piece->box, input, channels);
  }
}

/** Rough nanoseconds to fill all the grids of one group once. */
static double filling_cost(const Windows *windows, const Grid *grid) {
  double rows = (double)(volume_of(grid->phases) * grid->extents[0] * grid->extents[1]);
  return (double)(windows->batch * grid->box_count * windows->inputs) *
         (5 + rows * (1.5 + 0.15 * (double)grid->extents[2]));
}

/** The rows and columns of one layer of a box in one channel. */
INLINE Matrix layer_of(const Images *images, Element *channel, const Box *box, Index layer) {
  const Index *steps = images->steps;
  return (Matrix){channel + (box->starts[0] + layer) * steps[0] + box->starts[1] * steps[1] +
                      box->starts[2] * steps[2],
                  steps[1], steps[2]};
}

/** The places of a piece, in order, as runs that are evenly spaced in some images. */
typedef struct {
  Index count, length, in_a_layer;
} Runs;

static Runs runs_of(const Images *images, const Piece *piece) {
  const Index *sizes = piece->box.sizes;
  Index in_a_layer = images->steps[1] == sizes[2] * images->steps[2] ? 1 : sizes[1];
  return (Runs){piece->images * sizes[0] * in_a_layer, sizes[1] * sizes[2] / in_a_layer, in_a_layer};
}

/** A row for each place of a run, and a column for each channel from `channel` on. */
static Matrix run_at(const Images *images, const Piece *piece, Runs runs, Index run, Index channel) {
  Index layer = run / runs.in_a_layer, layers = piece->box.sizes[0];
  Matrix rows = layer_of(images, channel_of(images, piece->image + layer / layers, channel), &piece->box,
                         layer % layers);
  return (Matrix){matrix_from(rows, run % runs.in_a_layer, 0).data, images->steps[2], images->channel_step};
}
