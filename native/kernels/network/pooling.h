// Pooling on the last two axes. Each lane of a vector follows the same windows in another plane, so any
// window and any size of image fills the vectors. A unit of work is a band of the output's rows in each of
// those planes.
#pragma once
#include "../../common/workers.h"
#include "../move.h"
#include <math.h>

enum { BAND_PIXELS = 512, LARGEST_SWEEP = 1 << 24, MOST_BAND_PIXELS = 1 << 20 };

typedef int32_t Places __attribute__((vector_size(LANES * 4)));

typedef struct {
  Index size, count, kernel, stride, dilation, padding;
} Sweep;

typedef struct {
  const Call *call;
  Element *pooled, *images;
  /** NULL when summing. */
  int32_t *positions;
  Sweep down, across;
  Index planes, band, band_pixels;
} Pooling;

/** The first element of a window that is not padding. */
INLINE Index window_start(const Sweep *sweep, Index index) {
  Index start = index * sweep->stride - sweep->padding;
  return start < 0 ? start + round_up(-start, sweep->dilation) : start;
}

INLINE Index window_end(const Sweep *sweep, Index index) {
  return least(index * sweep->stride - sweep->padding + (sweep->kernel - 1) * sweep->dilation + 1,
               sweep->size);
}

/** `pixels` holds the image from pixel `skipped` on. `firsts` says where each lane's plane starts. */
static void pool_row(const Pooling *pooling, Index out_row, const Vector *pixels, Index skipped, Mask firsts,
                     Vector *results, Places *places) {
  const Sweep down = pooling->down, across = pooling->across;
  Index top = window_start(&down, out_row) * across.size, bottom = window_end(&down, out_row) * across.size;
  for (Index column = 0; column < across.count; column++) {
    Index start = window_start(&across, column), stop = window_end(&across, column);
    Vector result = splat(places ? -INFINITY : 0);
    Mask place = (Mask){0} + (Bits)(top + start);
    for (Index row = top; row < bottom; row += down.dilation * across.size) {
      for (Index at = row + start; at < row + stop; at += across.dilation) {
        Vector x = pixels[at - skipped];
        if (places) {
          Mask wins = (Mask)(x > result) | (Mask)(x != x);
          result = choose(wins, x, result);
          place = (wins & (Bits)at) | (~wins & place);
        } else result += x;
      }
    }
    results[column] = result;
    if (places)
      places[column] =
          __builtin_convertvector(top < bottom && start < stop ? place + firsts : ~(Mask){0}, Places);
  }
}

static void pool_bands(const void *job, Index first, Index end, Scratch *scratch) {
  const Pooling *pooling = job;
  const Sweep *down = &pooling->down, *across = &pooling->across;
  Index bands = ceil_divide(down->count, pooling->band);
  Index area = down->size * across->size, pooled_area = down->count * across->count;
  Vector *pixels = scratch->memory, *results = pixels + pooling->band_pixels;
  Places *places = (Places *)(results + pooling->band * across->count);
  for (Index unit = first; unit < end; unit++) {
    Index plane = unit / bands * LANES, planes = least(LANES, pooling->planes - plane);
    Index out_row = unit % bands * pooling->band, rows = least(pooling->band, down->count - out_row);
    Index skipped = most(0, out_row * down->stride - down->padding) * across->size;
    Index count = window_end(down, out_row + rows - 1) * across->size - skipped;
    if (planes < LANES) fill_run((Element *)pixels, 0, most(count, 0) * LANES);
    if (count > 0) {
      copy_matrix((Matrix){pixels, LANES, 1}, (Matrix){pooling->images + plane * area + skipped, 1, area},
                  count, planes);
    }
    Mask firsts = (lane_numbers() + (Bits)plane) * (Bits)area;
    for (Index row = 0; row < rows; row++) {
      pool_row(pooling, out_row + row, pixels, skipped, firsts, results + row * across->count,
               pooling->positions ? places + row * across->count : NULL);
    }
    Index at = plane * pooled_area + out_row * across->count;
    copy_matrix((Matrix){pooling->pooled + at, pooled_area, 1}, (Matrix){results, 1, LANES}, planes,
                rows * across->count);
    if (!pooling->positions) continue;
    pooling->call->families[INT32]->copy_matrix((Matrix){pooling->positions + at, pooled_area, 1},
                                                (Matrix){places, 1, LANES}, planes, rows * across->count);
  }
}

static Outcome read_planes(const Call *call, Pooling *pooling, const Tensor *pooled, const Tensor *images) {
  REQUIRE(is_run(pooled, DTYPE, pooled->count) && is_run(images, DTYPE, images->count));
  *pooling = (Pooling){call, pooled->data, images->data};
  pooling->down = (Sweep){size_from_end(images, 2), size_from_end(pooled, 2)};
  pooling->across = (Sweep){size_from_end(images, 1), size_from_end(pooled, 1)};
  pooling->planes = images->count / pooling->down.size / pooling->across.size;
  REQUIRE(pooled->count / pooling->down.count / pooling->across.count == pooling->planes);
  return DONE;
}

/** The numbers are the kernel, stride, dilation and padding down, and then across. */
static Outcome read_pooling(const Call *call, Pooling *pooling, const Tensor *pooled, const Tensor *images) {
  TRY(read_planes(call, pooling, pooled, images));
  for (int axis = 0; axis < 2; axis++) {
    const double *given = call->numbers + 4 * axis;
    for (int index = 0; index < 4; index++) {
      if (!is_between(given[index], index < 3, LARGEST_SWEEP)) return DECLINED;
    }
    Sweep *sweep = axis == 0 ? &pooling->down : &pooling->across;
    *sweep = (Sweep){sweep->size,     sweep->count,    (Index)given[0],
                     (Index)given[1], (Index)given[2], (Index)given[3]};
    // Beyond this, an index of a row times the width could overflow.
    if (sweep->count * sweep->stride + sweep->kernel * sweep->dilation > INT32_MAX) return DECLINED;
  }
  return DONE;
}

static double pooling_cost(const Pooling *pooling) {
  const Sweep *down = &pooling->down, *across = &pooling->across;
  return (double)(pooling->planes * down->count * across->count) * (double)(down->kernel * across->kernel);
}

static Outcome pool(const Call *call, Pooling *pooling) {
  const Sweep *down = &pooling->down, *across = &pooling->across;
  Index span = (down->kernel - 1) * down->dilation + 1;
  // Windows that overlap share rows, which a band of several need not fetch again.
  Index wanted = most(BAND_PIXELS / across->size / down->stride, 2 * ((span - 1) / down->stride));
  pooling->band = even_part(down->count, wanted, 1);
  pooling->band_pixels = least((pooling->band - 1) * down->stride + span, down->size) * across->size;
  Index vectors = pooling->band_pixels + 2 * pooling->band * across->count;
  if (vectors > MOST_BAND_PIXELS) return DECLINED;
  Index units = ceil_divide(pooling->planes, LANES) * ceil_divide(down->count, pooling->band);
  return share(call, (Work){pool_bands, pooling, units, 0.3 * pooling_cost(pooling), vectors * VECTOR_BYTES});
}

static Outcome run_max_pool(const Call *call) {
  Pooling pooling;
  TRY(read_pooling(call, &pooling, &call->tensors[0], &call->tensors[2]));
  REQUIRE(is_run(&call->tensors[1], INT32, call->tensors[0].count));
  pooling.positions = call->tensors[1].data;
  return pool(call, &pooling);
}

static Outcome run_sum_pool(const Call *call) {
  Pooling pooling;
  TRY(read_pooling(call, &pooling, &call->tensors[0], &call->tensors[1]));
  return pool(call, &pooling);
}

static void spread_sums(const void *job, Index first, Index end, Scratch *scratch) {
  const Pooling *pooling = job;
  const Sweep down = pooling->down, across = pooling->across;
  Element *line = scratch->memory;
  for (Index plane = first; plane < end; plane++) {
    Element *image = pooling->images + plane * down.size * across.size;
    fill_run(image, 0, down.size * across.size);
    for (Index out_row = 0; out_row < down.count; out_row++) {
      const Element *grads = pooling->pooled + (plane * down.count + out_row) * across.count;
      fill_run(line, 0, across.size);
      for (Index column = 0; column < across.count; column++) {
        for (Index at = window_start(&across, column); at < window_end(&across, column);
             at += across.dilation) {
          line[at] += grads[column];
        }
      }
      for (Index row = window_start(&down, out_row); row < window_end(&down, out_row); row += down.dilation) {
        Element *pixels = image + row * across.size;
        FOR_VECTORS(across.size,
                    store_some(pixels + at, load_some(pixels + at, left) + load_some(line + at, left), left));
      }
    }
  }
}

static Outcome run_sum_pool_gradient(const Call *call) {
  Pooling pooling;
  TRY(read_pooling(call, &pooling, &call->tensors[1], &call->tensors[0]));
  return share(call, (Work){spread_sums, &pooling, pooling.planes, pooling_cost(&pooling),
                            pooling.across.size * ELEMENT_BYTES});
}

/** A position outside its own plane, as is that of a window of nothing but padding, gets no gradient. */
static void route_to_maxima(const void *job, Index first, Index end, Scratch *scratch) {
  const Pooling *pooling = job;
  Index area = pooling->down.size * pooling->across.size,
        pooled_area = pooling->down.count * pooling->across.count;
  const volatile int32_t *positions = pooling->positions;
  for (Index plane = first; plane < end; plane++) {
    Element *image = pooling->images + plane * area;
    fill_run(image, 0, area);
    for (Index at = plane * pooled_area; at < (plane + 1) * pooled_area; at++) {
      Index place = positions[at] - plane * area;
      if (place >= 0 && place < area) image[place] += pooling->pooled[at];
    }
  }
}

static Outcome run_max_pool_gradient(const Call *call) {
  const Tensor *out = &call->tensors[0], *positions = &call->tensors[1], *grad = &call->tensors[2];
  Pooling pooling;
  TRY(read_planes(call, &pooling, grad, out));
  REQUIRE(is_run(positions, INT32, grad->count));
  pooling.positions = positions->data;
  return share(call, (Work){route_to_maxima, &pooling, pooling.planes,
                            (double)grad->count + (double)out->count * 0.1});
}

#define POOLING_KERNELS \
  {"maxPool", run_max_pool}, {"sumPool", run_sum_pool}, {"maxPoolGradient", run_max_pool_gradient}, \
      {"sumPoolGradient", run_sum_pool_gradient},
