// Normalizing the channels of `[batch, channels, ...]`.
#pragma once
#include "../../common/workers.h"
#include "layer-norm.h"

/** With shorter planes, the lowerings do better, since they work across the channels. */
enum { SHORTEST_PLANE = 4 };

typedef struct {
  const Tensor *tensors;
  Index batch, channels, area;
  double eps;
} ChannelNorm;

INLINE Element *elements_of(const ChannelNorm *norm, int operand) { return norm->tensors[operand].data; }

INLINE Element *plane_of(const ChannelNorm *norm, int operand, Index image, Index channel) {
  return elements_of(norm, operand) + (image * norm->channels + channel) * norm->area;
}

/** The first `wholes` operands have the shape of the input, and the next `vectors` an element for each
 * channel. */
static Outcome read_channel_norm(const Call *call, ChannelNorm *norm, int wholes, int vectors) {
  const Tensor *tensors = call->tensors;
  REQUIRE(tensors->rank >= 2);
  *norm =
      (ChannelNorm){tensors, tensors->shape[0], tensors->shape[1], count_from(tensors, 2), call->numbers[0]};
  for (int operand = 0; operand < wholes + vectors; operand++) {
    REQUIRE(is_run(&tensors[operand], DTYPE, operand < wholes ? tensors->count : norm->channels));
  }
  return norm->area < SHORTEST_PLANE ? DECLINED : DONE;
}

static void measure_channels(const void *job, Index first, Index end, Scratch *scratch) {
  enum { INPUT, MEAN, VARIANCE };
  const ChannelNorm *norm = job;
  Index count = norm->batch * norm->area;
  for (Index channel = first; channel < end; channel++) {
    double total = 0;
    for (Index image = 0; image < norm->batch; image++)
      total += sum_of_run(plane_of(norm, INPUT, image, channel), norm->area);
    Element guess = (Element)(total / (double)count);
    Deviations deviations = {0};
    for (Index image = 0; image < norm->batch; image++) {
      Deviations part = deviations_from(guess, plane_of(norm, INPUT, image, channel), norm->area);
      deviations.distances += part.distances, deviations.squares += part.squares;
    }
    Moments moments = moments_from(guess, deviations, count);
    elements_of(norm, MEAN)[channel] = (Element)moments.mean;
    elements_of(norm, VARIANCE)[channel] = (Element)moments.variance;
  }
}

static Outcome run_channel_moments(const Call *call) {
  ChannelNorm norm;
  TRY(read_channel_norm(call, &norm, 1, 2));
  return share(call,
               (Work){measure_channels, &norm, norm.channels, (double)call->tensors->count * NORM_COST});
}

/** The mean is that operand, and the variance the next. */
static Standardizer channel_standardizer(const ChannelNorm *norm, int mean, Index channel) {
  return (Standardizer){elements_of(norm, mean)[channel],
                        (Element)(1 / sqrt(elements_of(norm, mean + 1)[channel] + norm->eps))};
}

static void normalize_planes(const void *job, Index first, Index end, Scratch *scratch) {
  enum { OUTPUT, INPUT, MEAN, VARIANCE, WEIGHT, BIAS };
  const ChannelNorm *norm = job;
  for (Index plane = first, channel = first % norm->channels; plane < end; plane++) {
    Standardizer by = channel_standardizer(norm, MEAN, channel);
    Vector weight = splat(elements_of(norm, WEIGHT)[channel]), bias = splat(elements_of(norm, BIAS)[channel]);
    Element *out = plane_of(norm, OUTPUT, 0, plane);
    const Element *input = plane_of(norm, INPUT, 0, plane);
    FOR_VECTORS(norm->area,
                store_some(out + at, fused(standardized(by, input + at, left), weight, bias), left));
    if (++channel == norm->channels) channel = 0;
  }
}

static Outcome run_batch_norm(const Call *call) {
  ChannelNorm norm;
  TRY(read_channel_norm(call, &norm, 2, 4));
  Index planes = norm.batch * norm.channels;
  return share(
      call, (Work){normalize_planes, &norm, planes, (double)planes * ((double)norm.area * SIMPLE_COST + 10)});
}

static void channel_gradients(const void *job, Index first, Index end, Scratch *scratch) {
  enum { INPUT_GRAD, GRAD, INPUT, MEAN, VARIANCE, WEIGHT, WEIGHT_GRAD, BIAS_GRAD };
  const ChannelNorm *norm = job;
  double count = (double)(norm->batch * norm->area);
  for (Index channel = first; channel < end; channel++) {
    Standardizer by = channel_standardizer(norm, MEAN, channel);
    double shifts = 0, stretches = 0;
    for (Index image = 0; image < norm->batch; image++) {
      const Element *grads = plane_of(norm, GRAD, image, channel),
                    *input = plane_of(norm, INPUT, image, channel);
      stretches += SUM_OVER(norm->area, load_some(grads + at, left) * standardized(by, input + at, left));
      shifts += sum_of_run(grads, norm->area);
    }
    elements_of(norm, WEIGHT_GRAD)[channel] = (Element)stretches;
    elements_of(norm, BIAS_GRAD)[channel] = (Element)shifts;
    Vector shift = splat((Element)(shifts / count)), stretch = splat((Element)(stretches / count));
    Element factor = by.scale * elements_of(norm, WEIGHT)[channel];
    for (Index image = 0; image < norm->batch; image++) {
      const Element *grads = plane_of(norm, GRAD, image, channel),
                    *input = plane_of(norm, INPUT, image, channel);
      Element *out = plane_of(norm, INPUT_GRAD, image, channel);
      FOR_VECTORS(norm->area, {
        Vector discarded = fused(standardized(by, input + at, left), stretch, shift);
        store_some(out + at, (load_some(grads + at, left) - discarded) * factor, left);
      });
    }
  }
}

static Outcome run_batch_norm_gradient(const Call *call) {
  ChannelNorm norm;
  TRY(read_channel_norm(call, &norm, 3, 5));
  return share(call,
               (Work){channel_gradients, &norm, norm.channels, (double)call->tensors->count * NORM_COST});
}

#define BATCH_NORM_KERNELS \
  {"channelMoments", run_channel_moments}, {"batchNorm", run_batch_norm}, \
      {"batchNormGradient", run_batch_norm_gradient},
