// The gradient of a convolution for its input, which is also a transposed convolution.
//
// The pixels that a stride sets apart are each reached by only some of the taps. For each such phase, the
// gradient is an ordinary convolution of the output's gradient by those taps, turned about and with their
// channels swapped.
#pragma once
#include "../folds.h"
#include "convolution.h"
#include <math.h>

enum { MOST_PHASES = 4096, TURNED_AT_A_TIME = 16 };

/** Along one axis, the taps that reach a phase, from the last backwards. */
typedef struct {
  Index last, gap;
  Slide slide;
} Reach;

/** Its kernel is 0 if no tap does. */
static Reach reach_of(const Slide *slide, Index phase) {
  Index divisor = common_divisor(slide->stride, slide->dilation), gap = slide->stride / divisor;
  for (Index tap = slide->kernel - 1; tap >= 0 && tap >= slide->kernel - gap; tap--) {
    Index distance = tap * slide->dilation - slide->before - phase;
    if (distance % slide->stride != 0) continue;
    return (Reach){tap, gap, {tap / gap + 1, 1, slide->dilation / divisor, distance / slide->stride}};
  }
  return (Reach){0};
}

typedef struct {
  const Windows *windows;
  const Element *weight;
  Element *filters;
  /** For each tap of the phase, its place in a filter of the weight. */
  const int32_t *places;
  Index taps, all_taps;
} Turning;

/** A unit is some input channels of a group, whose weights then lie side by side. */
static void turn_filters(const void *job, Index first, Index end, Scratch *scratch) {
  const Turning turning = *(const Turning *)job;
  Index inputs = turning.windows->inputs, outputs = turning.windows->outputs,
        strips = ceil_divide(inputs, TURNED_AT_A_TIME);
  for (Index unit = first; unit < end; unit++) {
    Index group = unit / strips, start = unit % strips * TURNED_AT_A_TIME;
    for (Index output = 0; output < outputs; output++) {
      for (Index input = start; input < least(start + TURNED_AT_A_TIME, inputs); input++) {
        const Element *from =
            turning.weight + ((group * outputs + output) * inputs + input) * turning.all_taps;
        Element *to = turning.filters + ((group * inputs + input) * outputs + output) * turning.taps;
        for (Index tap = 0; tap < turning.taps; tap++) to[tap] = from[turning.places[tap]];
      }
    }
  }
}

/** A phase that no tap reaches is left as it is. */
static Outcome convolve_phase(const Call *call, const Windows *windows, const Tensor *weight, Index phase) {
  Windows back = {windows->output, windows->input,   windows->batch,
                  windows->groups, windows->outputs, windows->inputs};
  Reach reaches[SPATIAL];
  Index taps = 1;
  for (int axis = SPATIAL - 1; axis >= 0; axis--) {
    Index stride = windows->slides[axis].stride, start = phase % stride;
    reaches[axis] = reach_of(&windows->slides[axis], start);
    back.slides[axis] = reaches[axis].slide;
    if (back.slides[axis].kernel == 0 || start >= back.output.sizes[axis]) return DONE;
    back.output.data += start * back.output.steps[axis];
    back.output.sizes[axis] = ceil_divide(back.output.sizes[axis] - start, stride);
    back.output.steps[axis] *= stride;
    taps *= back.slides[axis].kernel, phase /= stride;
  }
  Index pairs = weight->shape[0] * weight->shape[1];
  int32_t *places = borrow(call, taps, sizeof *places);
  Turning turning = {windows, weight->data, borrow(call, pairs * taps, ELEMENT_BYTES),
                     places,  taps,         weight->count / pairs};
  if (!places || !turning.filters) return DECLINED;
  for (Index tap = 0; tap < taps; tap++) {
    Index place = 0, step = 1, rest = tap;
    for (int axis = SPATIAL - 1; axis >= 0; axis--) {
      place += (reaches[axis].last - rest % back.slides[axis].kernel * reaches[axis].gap) * step;
      step *= windows->slides[axis].kernel, rest /= back.slides[axis].kernel;
    }
    places[tap] = (int32_t)place;
  }
  Index units = windows->groups * ceil_divide(windows->inputs, TURNED_AT_A_TIME);
  TRY(share(call, (Work){turn_filters, &turning, units, (double)(pairs * (taps + 2))}));
  return convolve(call, &back, turning.filters, NULL);
}

static Outcome run_convolution_input_gradient(const Call *call) {
  const Tensor *out = &call->tensors[0], *grad = &call->tensors[1], *weight = &call->tensors[2];
  Windows windows;
  TRY(read_windows(call, &windows, out, weight, grad));
  REQUIRE(out->is_contiguous);
  // Here the weights also meet the padding, where one that is not finite would leave NaN.
  if (!isfinite(fold_run(plus, 0, weight->data, weight->count))) return DECLINED;
  Index phases = 1;
  bool reaches_all = true;
  for (int axis = 0; axis < SPATIAL; axis++) {
    const Slide *slide = &windows.slides[axis];
    if ((phases *= slide->stride) > MOST_PHASES) return DECLINED;
    reaches_all &= slide->kernel >= slide->stride && common_divisor(slide->stride, slide->dilation) == 1;
  }
  if (!reaches_all) fill_run(out->data, 0, out->count);
  for (Index phase = 0; phase < phases; phase++) {
    TRY(convolve_phase(call, &windows, weight, phase));
    repay(call->loans, 0);
  }
  return DONE;
}

#define CONVOLUTION_INPUT_GRADIENT_KERNELS {"convolutionInputGradient", run_convolution_input_gradient},
