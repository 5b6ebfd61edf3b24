// The one interface between operations and back ends.
import type { Layout } from "../core/layout.js";
import type { Storage } from "../core/storage.js";
import type { BinaryOp, UnaryOp } from "./js/formulas.js";
import type { RandomStream } from "./js/random/stream.js";
import type {
  Activation,
  AdamSettings,
  AttentionSettings,
  Combine,
  CompareOp,
  ConvGeometry,
  Distribution,
  FoldOp,
  ReduceOp,
  SgdSettings,
  Spread,
  Window,
} from "./settings.js";

export type { BinaryOp, UnaryOp };
export type * from "./settings.js";

/** All that a kernel knows of a tensor. Its dtype is the storage's. */
export interface Operand {
  readonly storage: Storage;
  readonly layout: Layout;
}

/** The operands of attention, or their gradients. They share their leading axes. */
export interface AttentionOperands {
  readonly query: Operand;
  readonly key: Operand;
  readonly value: Operand;
}

/** Of each channel. The variance is the biased one. */
export interface Moments {
  readonly mean: Operand;
  readonly variance: Operand;
}

export interface BatchNormGradients {
  readonly input: Operand;
  readonly weight: Operand;
  readonly bias: Operand;
}

/**
 * Everything that computes. A kernel writes all of `out`, its first tensor argument, and checks nothing: the
 * caller has already settled shapes and dtypes.
 *
 * - Inputs may have any layout, empty ones included. Unless a kernel says otherwise, `out` is contiguous,
 *   shares no storage with an input, and has the inputs' dtype.
 * - Elementwise kernels (`fill` to `where`) broadcast each input to the shape of `out`. Their `out` may have
 *   any layout that does not overlap itself, and may be an input, element for element.
 * - Integers wrap around, and never pass through a float.
 * - The kernels from `layerNorm` to `adamStep` take one float dtype.
 */
export interface Kernels {
  fill(out: Operand, value: number | bigint): void;
  /**
   * Converts between any two dtypes. Anything but 0 is true. To an integer, a float truncates toward zero and
   * wraps around, and NaN and the infinities give 0.
   */
  copy(out: Operand, source: Operand): void;
  unary(op: UnaryOp, out: Operand, input: Operand): void;
  binary(op: BinaryOp, out: Operand, left: Operand, right: Operand): void;
  /** `out` is `bool`; the inputs share a dtype. */
  compare(op: CompareOp, out: Operand, left: Operand, right: Operand): void;
  where(out: Operand, mask: Operand, whenTrue: Operand, whenFalse: Operand): void;

  /**
   * Throws the `refusal` of an element that is NaN or outside `lowest` to `highest`. This is how an operation
   * checks values without reading them, so a back end that queues its work may throw later.
   */
  checkRange(
    values: Operand,
    lowest: number,
    highest: number,
    refusal: (value: number | bigint) => Error,
  ): void;

  /**
   * Reduces distinct `axes`, in ascending order. `out` holds the other axes in row-major order, under any
   * shape. It is `int64` for a sum or product of integers or `bool`. Float sums are pairwise or wider.
   */
  reduce(op: ReduceOp, out: Operand, input: Operand, axes: readonly number[]): void;
  /** The variance or deviation of floats, laid out as by `reduce`. That of equal elements is exactly 0. */
  variance(out: Operand, input: Operand, axes: readonly number[], spread: Spread): void;
  /** The `int64` index of the first extreme along a non-empty axis, where NaN beats every number. */
  argReduce(op: "max" | "min", out: Operand, input: Operand, axis: number): void;
  /** Softmax of floats along an axis, or its logarithm. */
  softmax(out: Operand, input: Operand, axis: number, logarithm: boolean): void;
  /** Running totals along an axis. `out` is `int64` for integers or `bool`. */
  cumsum(out: Operand, input: Operand, axis: number): void;
  /** Running results of a formula along an axis. `mul` gets only floats and `int64`. */
  scan(op: FoldOp, out: Operand, input: Operand, axis: number): void;
  /** `out[i] = terms[i] + factors[i - 1] × out[i - 1]` along an axis of floats, on which `factors` is one shorter. */
  recurrence(out: Operand, terms: Operand, factors: Operand, axis: number): void;
  /**
   * A stable sort along an axis, where NaN is largest. `indices` is a second output, of `int64`. The outputs may
   * be shorter than the input along that axis, and then get only the start of the order.
   */
  sort(values: Operand, indices: Operand, input: Operand, axis: number, descending: boolean): void;
  /**
   * The `int64` indices that an ascending `sort` would put at `ranks` along an axis, in linear time for each rank.
   * `ranks` is `int32`, in range, and of the shape of `out`.
   */
  findRanks(out: Operand, input: Operand, ranks: Operand, axis: number): void;
  /**
   * How many elements of each row of `sorted` are below each of that row's `values` or, if `isRight`, not above it.
   * The order is that of `sort`. The inputs share a dtype and their leading axes, and `out` is `int64`.
   */
  searchSorted(out: Operand, sorted: Operand, values: Operand, isRight: boolean): void;

  /**
   * Each element of `out` is that of `source` at the same index, but at `positions` along `axis`. `positions` is
   * `int32`, in range, and of the shape of `out`. It is expanded along the axes where whole slices are taken.
   */
  gather(out: Operand, source: Operand, axis: number, positions: Operand): void;
  /**
   * The reverse of `gather`: it changes only the chosen elements of `target`, which may have any layout in which
   * the chosen elements of different lines are different. Of several values that replace one element, the last along `axis` wins.
   */
  scatter(target: Operand, values: Operand, axis: number, positions: Operand, combine: Combine): void;
  /** `scatter`, where a formula combines each value with the element that is already there. */
  scatterFold(op: FoldOp, target: Operand, values: Operand, axis: number, positions: Operand): void;

  /** `[...batch, m, k] @ [...batch, k, n]`, each batch broadcast to that of `out`. Ranks are 2 or more. */
  matmul(out: Operand, left: Operand, right: Operand): void;
  /** `matmul`, plus a contiguous `bias` of one row. */
  affine(out: Operand, left: Operand, right: Operand, bias: Operand): void;
  /**
   * Subtracts one product of float matrices from `target`, which may have any layout that does not overlap itself. The
   * factors may be other parts of its storage.
   */
  subtractProduct(target: Operand, left: Operand, right: Operand): void;

  /**
   * Fills part of a compact storage from as many `float32` values. Both are contiguous, and the part starts a block.
   * Only this kernel and the next three meet compact operands: see `compact.ts`.
   */
  encode(out: Operand, source: Operand): void;
  /** Widens a compact `source`. `out` has its shape, and any layout without gaps. */
  decode(out: Operand, source: Operand): void;
  /** `matmul` or `affine`, where `right` alone is compact. */
  compactProduct(out: Operand, left: Operand, right: Operand, bias: Operand | undefined): void;
  /** `gather` from a compact `source`. */
  compactGather(out: Operand, source: Operand, axis: number, positions: Operand): void;

  /** Fills `out` from the stream, exactly as PyTorch's CPU generator would. */
  draw(out: Operand, stream: RandomStream, distribution: Distribution): void;
  /**
   * Picks `int64` categories for each row of contiguous `weights`, and throws before any draw if a row is no
   * distribution. `order` is the layout in which PyTorch would hand its draws to the weights.
   */
  multinomial(
    out: Operand,
    weights: Operand,
    stream: RandomStream,
    replacement: boolean,
    order: Layout,
  ): void;

  /**
   * Gives each row a mean of 0 and a variance of 1, then applies `weight` and `bias`, which are one row each.
   * Here and in the next five, all operands are contiguous, and a row is a run along the last axis.
   */
  layerNorm(out: Operand, input: Operand, weight: Operand, bias: Operand, eps: number): void;
  /** Gives each row a mean square of 1, then applies `weight`. */
  rmsNorm(out: Operand, input: Operand, weight: Operand, eps: number): void;
  /** The gradient of `layerNorm` for its input. */
  layerNormGradient(out: Operand, input: Operand, weight: Operand, grad: Operand, eps: number): void;
  layerNormWeightGradient(out: Operand, input: Operand, grad: Operand, eps: number): void;
  /**
   * The softmax of each row of a batch of matrices. The first row of a matrix sees only its first `visible`
   * scores, and each later row one more. The rest get 0, as does a row that sees nothing but -Infinity.
   */
  attentionWeights(out: Operand, scores: Operand, visible: number): void;
  /** The gradient of a softmax along rows for its input, given its result. */
  softmaxGradient(out: Operand, result: Operand, grad: Operand): void;

  /** `grad` times the slope at `input`, which has the same shape. Where `relu` is flat, that is 0 for any `grad`. */
  activationGradient(op: Activation, out: Operand, input: Operand, grad: Operand): void;

  /** Over all axes but the second. Here and in the next two, all operands are contiguous. */
  channelMoments(out: Moments, input: Operand): void;
  /** Standardizes each channel by `moments`, then applies its `weight` and `bias`. */
  batchNorm(
    out: Operand,
    input: Operand,
    moments: Moments,
    weight: Operand,
    bias: Operand,
    eps: number,
  ): void;
  /** For `moments` that are the input's own. */
  batchNormGradient(
    out: BatchNormGradients,
    grad: Operand,
    input: Operand,
    moments: Moments,
    weight: Operand,
    eps: number,
  ): void;

  /** Scaled dot-product attention. `bias` has the shape of the scores, and is added to them. */
  attention(
    out: Operand,
    inputs: AttentionOperands,
    bias: Operand | undefined,
    settings: AttentionSettings,
  ): void;
  attentionGradient(
    out: AttentionOperands,
    grad: Operand,
    inputs: AttentionOperands,
    bias: Operand | undefined,
    settings: AttentionSettings,
  ): void;

  /**
   * `[batch, in × groups, ...sizes]` by a weight of `[out, in, ...kernel]`, for any number of spatial axes. The
   * weight and the bias are contiguous. A weight of 0 adds exactly 0, whatever finite pixel it meets.
   */
  convolution(
    out: Operand,
    input: Operand,
    weight: Operand,
    bias: Operand | undefined,
    geometry: ConvGeometry,
  ): void;
  /** `grad` and `weight` are contiguous. This is also a transposed convolution. */
  convolutionInputGradient(out: Operand, grad: Operand, weight: Operand, geometry: ConvGeometry): void;
  convolutionWeightGradient(out: Operand, grad: Operand, input: Operand, geometry: ConvGeometry): void;

  /**
   * The first largest element of each window on the last two axes, or the last NaN. `positions` is `int32`, and
   * gets its row-major index in `input`. A window that covers only padding gives the dtype's lowest value and -1.
   * It takes integers too. Here and from here on, all operands are contiguous.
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

/** Some of the kernels. One that gives `false` has changed no input, and its call goes to the next back end. */
export type Attempts = {
  readonly [Name in keyof Kernels]?: (...values: Parameters<Kernels[Name]>) => boolean;
};

export interface Backend {
  readonly kernels: Attempts;
  /** Why it cannot run on this host, if it cannot. Its kernels then decline every call. */
  obstacle(): string | undefined;
}
