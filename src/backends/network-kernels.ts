import type { Operand } from "./kernels.js";

export type Activation = "gelu" | "geluTanh" | "silu";

/** How a window slides along one axis. */
export interface Sweep {
  readonly kernel: number;
  readonly stride: number;
  readonly dilation: number;
  /** The padding before the first element. */
  readonly padding: number;
}

/** The sweeps down and across an image. */
export type Window = readonly [down: Sweep, across: Sweep];

export interface SgdSettings {
  readonly lr: number;
  readonly weightDecay: number;
  readonly maximize: boolean;
  readonly momentum: number;
  readonly dampening: number;
  readonly nesterov: boolean;
}

export interface AdamSettings {
  readonly beta1: number;
  readonly beta2: number;
  readonly eps: number;
  readonly maximize: boolean;
  /** How much of the parameter joins its gradient. */
  readonly weightDecay: number;
  /** What the parameter is first multiplied by: AdamW's decay. */
  readonly shrink: number;
  /** The learning rate over the first moment's bias correction. */
  readonly stepSize: number;
  /** The square root of the second moment's bias correction. */
  readonly rootCorrection: number;
}

/**
 * The fused loops of neural networks. All operands have one float dtype. Except in the activations, which take
 * any layout, all are contiguous, and a row is a run along the last axis.
 */
export interface NetworkKernels {
  activate(name: Activation, out: Operand, input: Operand): void;
  activationSlope(name: Activation, out: Operand, input: Operand): void;

  /** Gives each row a mean of 0 and a variance of 1, then applies `weight` and `bias`, which are one row each. */
  layerNorm(out: Operand, input: Operand, weight: Operand, bias: Operand, eps: number): void;
  /** The gradient of `layerNorm` for its input. */
  layerNormGradient(out: Operand, input: Operand, weight: Operand, grad: Operand, eps: number): void;

  /**
   * The softmax of each row of a batch of matrices. The first row of a matrix sees only its first `visible`
   * scores, and each later row one more. The rest get 0, as does a row that sees nothing but -Infinity.
   */
  attentionWeights(out: Operand, scores: Operand, visible: number): void;
  /** The gradient of a softmax along rows for its input, given its result. */
  softmaxGradient(out: Operand, result: Operand, grad: Operand): void;

  /**
   * The first largest element of each window on the last two axes, or the last NaN. `positions` is `int32`, and
   * gets its row-major index in `input`. A window that covers only padding gives -Infinity and -1.
   */
  maxPool(out: Operand, positions: Operand, input: Operand, window: Window): void;
  /** The gradient of `maxPool` for its input. */
  maxPoolGradient(out: Operand, positions: Operand, grad: Operand): void;
  /** The sum of each window on the last two axes, without dilation. */
  sumPool(out: Operand, input: Operand, window: Window): void;
  /** The gradient of `sumPool` for its input. */
  sumPoolGradient(out: Operand, grad: Operand, window: Window): void;

  /** Updates `parameter` and `velocity` in place. */
  sgdStep(parameter: Operand, grad: Operand, velocity: Operand | undefined, settings: SgdSettings): void;
  /** Updates `parameter` and `moments` in place: the mean, the mean square and, for AMSGrad, its peak. */
  adamStep(parameter: Operand, grad: Operand, moments: readonly Operand[], settings: AdamSettings): void;
}
