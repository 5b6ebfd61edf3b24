// The steps of SGD and Adam. The operands are the parameter, its gradient and its state, and the numbers are
// the fields of the settings below, in order.
#pragma once
#include "../../common/workers.h"
#include "../vector.h"

enum { PARAMETER, GRADIENT, FIRST_STATE, STEPPED_AT_A_TIME = 2048 };

typedef struct {
  /** -1 to maximize. */
  double direction, weight_decay;
} Descent;

typedef struct {
  Descent descent;
  double lr, momentum, dampening, is_nesterov;
} SgdSettings;

typedef struct {
  Descent descent;
  double beta1, beta2, eps, shrink, step_size, root_correction;
} AdamSettings;

/** The gradient to descend along. Without decay, an infinite parameter must not turn it into NaN. */
INLINE Vector descent_of(Descent descent, Vector grad, Vector value) {
  Vector change = grad * (Element)descent.direction;
  return descent.weight_decay == 0 ? change : fused(value, splat((Element)descent.weight_decay), change);
}

/** Some units of an operand, or NULL if it is absent. */
INLINE Element *stepped_part(const Call *call, int operand, Index first) {
  Element *elements = call->tensors[operand].data;
  return elements ? elements + first * STEPPED_AT_A_TIME : NULL;
}

INLINE Index stepped_count(const Call *call, Index first, Index end) {
  return least(end * STEPPED_AT_A_TIME, call->tensors[PARAMETER].count) - first * STEPPED_AT_A_TIME;
}

static void step_sgd(const void *job, Index first, Index end, Scratch *scratch) {
  const Call *call = job;
  SgdSettings settings;
  memcpy(&settings, call->numbers, sizeof settings);
  Element *values = stepped_part(call, PARAMETER, first),
          *velocities = stepped_part(call, FIRST_STATE, first);
  const Element *grads = stepped_part(call, GRADIENT, first);
  Vector momentum = splat((Element)settings.momentum);
  FOR_VECTORS(stepped_count(call, first, end), {
    Vector value = load_some(values + at, left);
    Vector change = descent_of(settings.descent, load_some(grads + at, left), value);
    if (velocities) {
      Vector velocity =
          fused(load_some(velocities + at, left), momentum, change * (Element)(1 - settings.dampening));
      store_some(velocities + at, velocity, left);
      change = settings.is_nesterov != 0 ? fused(velocity, momentum, change) : velocity;
    }
    store_some(values + at, fused(change, splat((Element)-settings.lr), value), left);
  });
}

static void step_adam(const void *job, Index first, Index end, Scratch *scratch) {
  const Call *call = job;
  AdamSettings settings;
  memcpy(&settings, call->numbers, sizeof settings);
  Element *values = stepped_part(call, PARAMETER, first), *means = stepped_part(call, FIRST_STATE, first);
  Element *squares = stepped_part(call, FIRST_STATE + 1, first),
          *peaks = stepped_part(call, FIRST_STATE + 2, first);
  const Element *grads = stepped_part(call, GRADIENT, first);
  Vector correction = splat((Element)(1 / settings.root_correction));
  FOR_VECTORS(stepped_count(call, first, end), {
    Vector value = load_some(values + at, left), mean = load_some(means + at, left);
    Vector change = descent_of(settings.descent, load_some(grads + at, left), value);
    mean = fused(change - mean, splat((Element)(1 - settings.beta1)), mean);
    Vector square = fused(change * (Element)(1 - settings.beta2), change,
                          load_some(squares + at, left) * (Element)settings.beta2);
    store_some(means + at, mean, left);
    store_some(squares + at, square, left);
    if (peaks) store_some(peaks + at, square = larger(square, load_some(peaks + at, left)), left);
    Vector ratio = mean / fused(root(square), correction, splat((Element)settings.eps));
    store_some(values + at,
               fused(ratio, splat((Element)-settings.step_size), value * (Element)settings.shrink), left);
  });
}

/** After the `required` operands, one more may follow. */
static Outcome run_step(const Call *call, void (*step)(const void *, Index, Index, Scratch *), int required,
                        double cost) {
  Index count = call->tensors[PARAMETER].count;
  for (int operand = 0; operand < required; operand++) REQUIRE(is_run(&call->tensors[operand], DTYPE, count));
  REQUIRE(is_optional_run(&call->tensors[required], DTYPE, count));
  return share(call, (Work){step, call, ceil_divide(count, STEPPED_AT_A_TIME), (double)count * cost});
}

static Outcome run_sgd_step(const Call *call) { return run_step(call, step_sgd, FIRST_STATE, 0.25); }
static Outcome run_adam_step(const Call *call) { return run_step(call, step_adam, FIRST_STATE + 2, 0.8); }

#define OPTIMIZER_KERNELS {"sgdStep", run_sgd_step}, {"adamStep", run_adam_step},
