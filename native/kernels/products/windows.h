// The windows of a convolution, without copying each out.
//
// A box of the output needs a box of the input. That is copied once into a grid, with its padding, and with
// the elements that a stride would skip set apart in grids of their own, the phases. If the outputs are then
// numbered as the cells of the grid are, each tap of the kernel reads one contiguous run of it. Outputs that
// fall in the margin at the end of a row are computed too, and dropped.
#pragma once
#include "../../common/loans.h"
#include "block.h"

enum {
  /** Fewer axes are given leading ones of size 1. */
  SPATIAL = 3,
  LARGEST_SETTING = 1 << 20,
  GRID_BYTES = 256 << 10,
  FEWEST_CELLS = 256,
  MOST_CELLS = 1024,
  MOST_GRID_ELEMENTS = 1 << 26,
  /** Beyond this many cells for each output, as with a wide dilation, copying the windows out is quicker. */
  MOST_WASTE = 3,
};

/** `[batch, channels, ...sizes]`, with any strides. */
typedef struct {
  Element *data;
  Index image_step, channel_step;
  Index sizes[SPATIAL], steps[SPATIAL];
} Images;

typedef struct {
  Index kernel, stride, dilation;
  /** The padding before the first element. It is negative if elements are skipped. */
  Index before;
} Slide;

/** The counts of channels are those of one group. */
typedef struct {
  Images input, output;
  Index batch, groups, inputs, outputs;
  Slide slides[SPATIAL];
} Windows;

typedef struct {
  Index box[SPATIAL], boxes[SPATIAL], phases[SPATIAL], extents[SPATIAL], steps[SPATIAL];
  Index taps, box_count, phase_step, channel_step;
} Grid;

typedef struct {
  Index starts[SPATIAL], sizes[SPATIAL];
} Box;

static Index common_divisor(Index one, Index other) {
  return other == 0 ? one : common_divisor(other, one % other);
}

INLINE Index volume_of(const Index sizes[SPATIAL]) { return sizes[0] * sizes[1] * sizes[2]; }

static Images images_of(const Tensor *tensor) {
  Images images = {tensor->data, tensor->strides[0], tensor->strides[1]};
  for (int axis = 0; axis < SPATIAL; axis++) {
    bool exists = SPATIAL - axis <= tensor->rank - 2;
    images.sizes[axis] = exists ? size_from_end(tensor, SPATIAL - axis) : 1;
    images.steps[axis] = exists ? step_from_end(tensor, SPATIAL - axis) : 0;
  }
  return images;
}

INLINE Element *channel_of(const Images *images, Index image, Index channel) {
  return images->data + image * images->image_step + channel * images->channel_step;
}

/** Rows along which nothing slides join into longer ones. */
static void join_rows(Windows *windows) {
  Images *both[] = {&windows->input, &windows->output};
  for (int axis = 0; axis < SPATIAL; axis++) {
    Slide slide = windows->slides[axis];
    if (slide.kernel != 1 || slide.stride != 1 || both[0]->sizes[axis] != both[1]->sizes[axis]) return;
    for (int side = 0; axis > 0 && side < 2; side++) {
      const Images *images = both[side];
      bool has_gaps = images->steps[axis - 1] != images->sizes[axis] * images->steps[axis];
      if (images->sizes[axis - 1] > 1 && has_gaps) return;
    }
  }
  for (int side = 0; side < 2; side++) {
    both[side]->sizes[2] = volume_of(both[side]->sizes);
    both[side]->sizes[0] = both[side]->sizes[1] = 1;
  }
}

/** The numbers are the groups, and then the stride, the dilation and the whole padding of each axis. */
static Outcome read_windows(const Call *call, Windows *windows, const Tensor *input, const Tensor *weight,
                            const Tensor *output) {
  REQUIRE(input->dtype == DTYPE && output->dtype == DTYPE && is_run(weight, DTYPE, weight->count));
  REQUIRE(input->rank > 2 && weight->rank == input->rank && output->rank == input->rank);
  REQUIRE(is_between(call->numbers[0], 1, INT32_MAX));
  int lacking = SPATIAL + 2 - input->rank;
  if (lacking < 0) return DECLINED;
  Index groups = (Index)call->numbers[0];
  *windows = (Windows){images_of(input), images_of(output), input->shape[0],
                       groups,           weight->shape[1],  weight->shape[0] / groups};
  REQUIRE(output->shape[0] == windows->batch && input->shape[1] == groups * windows->inputs);
  REQUIRE(output->shape[1] == groups * windows->outputs && output->shape[1] == weight->shape[0]);
  for (int axis = 0; axis < SPATIAL; axis++) {
    Slide *slide = &windows->slides[axis];
    *slide = (Slide){1, 1, 1, 0};
    if (axis < lacking) continue;
    const double *given = call->numbers + 1 + 3 * (axis - lacking);
    for (int index = 0; index < 3; index++) {
      if (!is_between(given[index], index < 2, LARGEST_SETTING)) return DECLINED;
    }
    *slide =
        (Slide){weight->shape[2 + axis - lacking], (Index)given[0], (Index)given[1], (Index)given[2] / 2};
    Index slack = windows->input.sizes[axis] + (Index)given[2] - (slide->kernel - 1) * slide->dilation - 1;
    REQUIRE(slack >= 0 && windows->output.sizes[axis] == slack / slide->stride + 1);
  }
  join_rows(windows);
  return DONE;
}

/** Tap `t` reads phase `t % phases`, this many cells on. */
INLINE Index shift_of(const Slide *slide, Index tap) { return tap * slide->dilation / slide->stride; }

/** How many cells lie from the first output of a box to its last. */
INLINE Index cells_in(const Grid *grid, const Index sizes[SPATIAL]) {
  return (sizes[0] - 1) * grid->steps[0] + (sizes[1] - 1) * grid->steps[1] + sizes[2];
}

/** Chooses the boxes, so that the grids of `channels` channels stay in cache. Gives false if they would be
 * too large. */
static bool plan_grid(Grid *grid, const Windows *windows, Index channels) {
  double phases = 1, cells;
  grid->taps = 1;
  for (int axis = 0; axis < SPATIAL; axis++) {
    const Slide *slide = &windows->slides[axis];
    grid->phases[axis] = least(slide->kernel, slide->stride / common_divisor(slide->stride, slide->dilation));
    grid->boxes[axis] = 1;
    grid->taps *= slide->kernel;
    phases *= (double)grid->phases[axis];
  }
  Index wanted = least(MOST_CELLS, most(FEWEST_CELLS, GRID_BYTES / ELEMENT_BYTES / channels / (Index)phases));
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
  if ((cells * phases + 4 * LINE_ELEMENTS) * (double)channels > MOST_GRID_ELEMENTS) return false;
  grid->steps[2] = 1;
  grid->steps[1] = grid->extents[2];
  grid->steps[0] = grid->extents[2] * grid->extents[1];
  grid->box_count = volume_of(grid->boxes);
  grid->phase_step = volume_of(grid->extents);
  // The last vector of a run may reach past it. An odd number of lines keeps channels out of each other's
  // cache sets.
  grid->channel_step =
      (ceil_divide(grid->phase_step * (Index)phases + LANES, LINE_ELEMENTS) | 1) * LINE_ELEMENTS;
  return true;
}

static bool wastes_cells(const Grid *grid) {
  return cells_in(grid, grid->box) > MOST_WASTE * volume_of(grid->box) + PANEL;
}

static Box box_at(const Grid *grid, const Windows *windows, Index index) {
  Box box;
  for (int axis = SPATIAL - 1; axis >= 0; index /= grid->boxes[axis--]) {
    box.starts[axis] = index % grid->boxes[axis] * grid->box[axis];
    box.sizes[axis] = least(grid->box[axis], windows->output.sizes[axis] - box.starts[axis]);
  }
  return box;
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

/** Fills the grids of some channels, but for the padding. The caller clears that whenever the box changes. */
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

/** The rows and columns of one layer of a box in one channel. */
INLINE Matrix layer_of(const Images *images, Element *channel, const Box *box, Index layer) {
  const Index *steps = images->steps;
  return (Matrix){channel + (box->starts[0] + layer) * steps[0] + box->starts[1] * steps[1] +
                      box->starts[2] * steps[2],
                  steps[1], steps[2]};
}

static double convolution_cost(const Windows *windows, const Grid *grid) {
  double places = (double)(windows->batch * windows->groups * volume_of(windows->output.sizes));
  double channels = (double)(windows->inputs + windows->outputs);
  return places *
         ((double)(windows->inputs * windows->outputs * grid->taps) * MULTIPLICATION_COST + 0.3 * channels);
}
