// What kernels are told besides their operands. The caller has checked all of it.

export type CompareOp = "eq" | "ne" | "lt" | "le" | "gt" | "ge";

/** `max` and `min` propagate NaN, and are never given an empty axis. On `bool` they are "any" and "all". */
export type ReduceOp = "sum" | "prod" | "max" | "min";

/** The formulas of two operands that `scan` and `scatterFold` take. `mul` is "and" on `bool`. */
export type FoldOp = "mul" | "maximum" | "minimum" | "logaddexp";

export type Activation = "relu" | "gelu" | "geluTanh" | "silu";

/** What `scatter` does with the element that is already there. On `bool`, adding is "or". */
export type Combine = "replace" | "add";

export interface Spread {
  /** What the sum of squares is divided by. */
  readonly freedom: number;
  /** Whether to take the square root. */
  readonly isRoot: boolean;
}

/** A convolution's settings, with one entry for each spatial axis. */
export interface ConvGeometry {
  readonly stride: readonly number[];
  readonly dilation: readonly number[];
  /** Of both ends together. If it is odd, the far end gets the extra. */
  readonly padding: readonly number[];
  readonly groups: number;
}

export interface AttentionSettings {
  readonly scale: number;
  /** Whether query `i` sees only keys 0 to `i`. */
  readonly isCausal: boolean;
}

export type Distribution =
  | { readonly kind: "uniform"; readonly low: number; readonly high: number }
  /** PyTorch draws `inBlocks` for a long contiguous tensor, and otherwise a pair at a time. */
  | { readonly kind: "normal"; readonly mean: number; readonly std: number; readonly inBlocks: boolean }
  | { readonly kind: "exponential" }
  | { readonly kind: "integers"; readonly low: bigint; readonly high: bigint }
  | { readonly kind: "bernoulli"; readonly probability: number }
  /** Of the numbers below the length of the output, which is `int32`. */
  | { readonly kind: "permutation" };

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
