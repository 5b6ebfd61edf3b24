import type { EveryAxis } from "../../core/arguments.js";
import type { Open, TrailingOf, UnknownRank } from "../../core/box.js";
import type { MapDType } from "../../core/dtype.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { DTypeOf } from "../../core/tensor-like.js";
import type { DType } from "../../dtype.js";
import type { ReplaceAxis, SizeAt } from "../core/axis.js";
import type { CheckParameterShape } from "../core/parameter.js";
import type { WithRank } from "../products/matmul.js";
import type { CheckAtLeast, RealSizeAt } from "../view/select.js";

/** A vector of unknown size, or the shape with that size along an axis. */
export type UniqueRule<Sizes, Axis> = Axis extends EveryAxis
  ? [number]
  : Then<RealSizeAt<"unique", Sizes, Axis>, ReplaceAxis<"unique", Sizes, Axis, [number]>>;

/** One index for each element, or for each slice along an axis. */
export type InverseRule<Sizes, Axis> = Axis extends EveryAxis
  ? Sizes
  : RealSizeAt<"unique", Sizes, Axis> extends infer Extent
    ? Extent extends Fail
      ? Extent
      : [Extent]
    : never;

export type BincountRule<Sizes> = Sizes extends unknown
  ? WithRank<Sizes, 1> extends false
    ? Fail<`bincount: needs 1 axis; got ${ShowShape<Sizes>}`>
    : [number]
  : never;

export type WeightedOf = { [Name in DType]: Name extends "float32" ? Name : "float64" };

export type BincountDType<Weights> = Weights extends undefined
  ? "int64"
  : MapDType<DTypeOf<Weights>, WeightedOf>;

export type HistcRule<Bins> =
  CheckAtLeast<"histc", "bins", Bins, 1> extends infer Count ? (Count extends Fail ? Count : [Count]) : never;

/** Checks weights, if there are any, against the last axis of `Sizes`. */
export type WeightsRule<
  Operation extends string,
  Role extends string,
  Weights,
  Sizes,
> = Weights extends unknown
  ? SizeAt<Operation, Sizes, -1> extends infer Count
    ? CheckParameterShape<Operation, Role, Weights, [Count]>
    : never
  : never;

/** `[m, n]` gives `[m, m]`, and fewer axes give rank 0. */
export type CovarianceRule<Operation extends string, Sizes> = Sizes extends [] | [unknown]
  ? []
  : Sizes extends Open<any, [] | [unknown]>
    ? UnknownRank<Sizes>
    : TrailingOf<Sizes> extends [infer Variables, unknown]
      ? [Variables, Variables]
      : Fail<`${Operation}: needs at most 2 axes; got ${ShowShape<Sizes>}`>;
