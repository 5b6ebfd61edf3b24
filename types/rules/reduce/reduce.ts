import type { EveryAxis } from "../../core/arguments.js";
import type { Blur, Box, Open, TrailingOf, Unbox, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { MapDType } from "../../core/dtype.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { DType } from "../../dtype.js";
import type { Shape } from "../../shape.js";
import type { IsSettled, Pair, Settled } from "../../size/probe.js";
import type { ResolveAxes } from "../core/axis.js";
import type { NeedFloat, NeedNumeric, SumDType } from "../core/dtype-needs.js";
import type { ToFloat } from "../core/promote.js";

type IsTrue<Value> = Value extends true ? true : false;

/** `true`, `false`, or both if the options do not settle it. Anything but options gives `false`. */
export type KeepdimOf<Options, Gate> = Options extends unknown
  ? "keepdim" extends keyof Options
    ? IsTrue<Settled<Options["keepdim"], boolean, Gate>>
    : false
  : never;

/** Drops the sizes at the indices in the union `Reduced`, or puts 1 in their place. */
type Remove<
  Sizes,
  Reduced,
  Keepdim,
  Done extends unknown[] = [],
  Passed extends unknown[] = [],
> = Sizes extends [infer First, ...infer Rest]
  ? Remove<
      Rest,
      Reduced,
      Keepdim,
      Passed["length"] extends Reduced ? (Keepdim extends true ? [...Done, 1] : Done) : [...Done, First],
      [...Passed, First]
    >
  : Done;

type DropOneForEach<Sizes, Indices> = Indices extends [unknown, ...infer Rest]
  ? DropOneForEach<Sizes extends [unknown, ...infer Others] ? Others : [], Rest>
  : Sizes;

/**
 * The shape that a reduction with `keepdim` leaves: `KeptDims<[2, 3], [-1]>` is `[2, 1]`. While `Sizes` is a type
 * parameter it stays as written, and broadcasts back to `Sizes`.
 *
 * @example
 * ```ts
 * function rowMeans<S extends Shape>(x: Tensor<S>): Tensor<KeptDims<S, [-1]>> {
 *   return x.mean(-1, { keepdim: true });
 * }
 * rowMeans(zeros([2, 3])); // Tensor<[2, 1], "float32">
 * ```
 */
export type KeptDims<Sizes, Axes> = [Sizes, "keepdim", Axes] extends [
  infer Known extends Shape,
  "keepdim",
  infer Reduced extends Shape,
]
  ? Unbox<Exclude<ReduceRule<"keepdim", Box<Known>, Box<Reduced>, true>, Fail>> extends infer Kept extends
      Shape
    ? [Kept] extends [never]
      ? Shape
      : Kept
    : never
  : never;

/** A generic shape is reduced once it is known. */
type ReduceOpen<Sizes, Axes, Keepdim> =
  Sizes extends Open<infer Lead>
    ? Pair<IsSettled<Lead, Sizes>, Keepdim> extends [false, true]
      ? Axes extends Open
        ? UnknownRank
        : Open<KeptDims<Unbox<Sizes>, Unbox<Axes>>, []>
      : UnknownRank<Sizes>
    : never;

/** Which axes go is not known, but often how many. */
type ReduceSomewhere<Sizes, Axes, Indices extends unknown[], Keepdim> = Sizes extends Open
  ? ReduceOpen<Sizes, Axes, Keepdim>
  : Keepdim extends true
    ? Blur<Sizes>
    : number extends Indices["length"]
      ? UnknownRank
      : Blur<DropOneForEach<Sizes, Indices>>;

type ReduceEverywhere<Sizes, Keepdim> = Keepdim extends false
  ? []
  : Sizes extends Open
    ? ReduceOpen<Sizes, [], true>
    : Remove<Sizes, number, true>;

/** The shape without `Axes`, a boxed list, or with 1 in their place. An empty list also means every axis. */
export type ReduceRule<Operation extends string, Sizes, Axes, Keepdim> = Sizes extends unknown
  ? Keepdim extends unknown
    ? Axes extends EveryAxis | []
      ? ReduceEverywhere<Sizes, Keepdim>
      : ResolveAxes<Operation, Sizes, Axes> extends infer Indices
        ? Indices extends number[]
          ? Sizes extends []
            ? []
            : number extends Indices[number]
              ? ReduceSomewhere<Sizes, Axes, Indices, Keepdim>
              : WithLeadOf<Sizes, Remove<TrailingOf<Sizes>, Indices[number], Keepdim>>
          : Indices
        : never
    : never
  : never;

type ZeroIndices<Sizes> = { [Axis in keyof Sizes]: Sizes[Axis] extends 0 ? Axis : never };

type RefuseZeroAt<Operation extends string, Sizes, Reduced extends number> = [
  Extract<ZeroIndices<TrailingOf<Sizes>>[number], `${Reduced}`>,
] extends [never]
  ? Sizes
  : Fail<`${Operation}: cannot reduce an axis of size 0 in ${ShowShape<Sizes>}`>;

/** Refuses an empty axis, for a reduction that picks one of the elements. */
export type CheckNotEmpty<Operation extends string, Sizes, Axes> = Sizes extends unknown
  ? Axes extends EveryAxis | []
    ? RefuseZeroAt<Operation, Sizes, number>
    : ResolveAxes<Operation, Sizes, Axes> extends infer Indices extends number[]
      ? number extends Indices[number]
        ? Sizes
        : RefuseZeroAt<Operation, Sizes, Indices[number]>
      : Sizes
  : never;

/** The shape of each reduction, with what is particular to it. */
export type ReductionShape<Operation extends string, Sizes, Axes, Keepdim> = Operation extends
  | "amax"
  | "amin"
  | "max"
  | "min"
  | "argmax"
  | "argmin"
  | "quantile"
  | (Axes extends EveryAxis ? never : "median")
  ? Then<CheckNotEmpty<Operation, Sizes, Axes>, ReduceRule<Operation, Sizes, Axes, Keepdim>>
  : Operation extends "any" | "all"
    ? Axes extends []
      ? Sizes
      : ReduceRule<Operation, Sizes, Axes, Keepdim> // as in PyTorch, [] is no axis here
    : ReduceRule<Operation, Sizes, Axes, Keepdim>;

export type TruthOf = { [Name in DType]: Name extends "uint8" ? "uint8" : "bool" };

/** The dtype of each reduction, or a failure if it does not take that of its input. */
export type ReductionDType<Operation extends string, Boxed> = Operation extends "sum" | "nansum" | "prod"
  ? SumDType<Boxed>
  : Operation extends "mean" | "nanmean" | "var" | "std" | "norm" | "quantile"
    ? NeedFloat<Operation, Boxed>
    : Operation extends "argmax" | "argmin"
      ? Then<NeedNumeric<Operation, Boxed>, "int64">
      : Operation extends "any" | "all"
        ? MapDType<Boxed, TruthOf>
        : Operation extends "logsumexp"
          ? ToFloat<Boxed>
          : Operation extends "countNonzero"
            ? "int64"
            : Operation extends "median"
              ? NeedNumeric<Operation, Boxed>
              : Boxed;
