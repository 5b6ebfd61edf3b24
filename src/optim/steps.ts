// One fused update of one parameter, with PyTorch's arithmetic. The optimizer has checked the settings, and
// holds state of the parameter's shape and dtype. Nothing is recorded.
import type { RawTensor } from "../autograd/raw-tensor.js";
import { dense } from "../autograd/unrecorded.js";
import { kernels } from "../backends/index.js";
import type { SgdSettings } from "../backends/kernels.js";
import { withTemporaries } from "../core/scope.js";
import { checkWritable } from "../ops/elementwise/write.js";

/** Runs `update` on contiguous forms of `targets`, and leaves its results in them. */
function updateInPlace(targets: readonly RawTensor[], update: (contiguous: RawTensor[]) => void): void {
  for (const target of targets) checkWritable("step", target);
  withTemporaries(() => {
    const contiguous = targets.map(dense);
    update(contiguous);
    targets.forEach((target, index) => {
      if (contiguous[index] !== target) kernels.copy(target, contiguous[index]);
      target.storage.version++;
    });
  });
}

export interface SgdStep extends SgdSettings {
  /** Whether `velocity` is new. It must then hold zeros, and becomes the gradient without dampening. */
  readonly isFirst: boolean;
}

/** `velocity` is PyTorch's `momentum_buffer`, and is left out when the momentum is 0. */
export function sgdStep(
  parameter: RawTensor,
  grad: RawTensor,
  velocity: RawTensor | undefined,
  step: SgdStep,
): void {
  const settings = step.isFirst ? { ...step, dampening: 0 } : step;
  updateInPlace(velocity ? [parameter, velocity] : [parameter], ([values, velocities]) =>
    kernels.sgdStep(values, dense(grad), velocities, settings),
  );
}

/** Each starts as zeros. */
export interface AdamMoments {
  readonly expAvg: RawTensor;
  readonly expAvgSq: RawTensor;
  /** Only for AMSGrad. */
  readonly maxExpAvgSq?: RawTensor | undefined;
}

export interface AdamStep {
  /** Counts from 1. */
  readonly step: number;
  readonly lr: number;
  readonly betas: readonly [number, number];
  readonly eps: number;
  readonly weightDecay: number;
  /** AdamW: the decay shrinks the parameter, and does not join the gradient. */
  readonly isDecoupled: boolean;
  readonly maximize: boolean;
}

export function adamStep(
  parameter: RawTensor,
  grad: RawTensor,
  { expAvg, expAvgSq, maxExpAvgSq }: AdamMoments,
  { step, lr, betas: [beta1, beta2], eps, weightDecay, isDecoupled, maximize }: AdamStep,
): void {
  const settings = {
    beta1,
    beta2,
    eps,
    maximize,
    weightDecay: isDecoupled ? 0 : weightDecay,
    shrink: isDecoupled ? 1 - lr * weightDecay : 1,
    stepSize: lr / (1 - beta1 ** step),
    rootCorrection: Math.sqrt(1 - beta2 ** step),
  };
  updateInPlace(
    [parameter, expAvg, expAvgSq, ...(maxExpAvgSq ? [maxExpAvgSq] : [])],
    ([values, ...moments]) => kernels.adamStep(values, dense(grad), moments, settings),
  );
}
