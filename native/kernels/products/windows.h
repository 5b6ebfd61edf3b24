// The geometry of a convolution, along three spatial axes.
#pragma once
#include "../vector.h"

/** Fewer axes are given leading ones of size 1. */
enum { SPATIAL = 3, LARGEST_SETTING = 1 << 20 };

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
