// The call signatures that reductions share. For why they are overloads, see types/core/arguments.ts.
import type { AxisList, CheckKeys, EveryAxis, KnownOptions } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { ResolveAxis } from "../../../../types/rules/core/axis.js";
import type { KeepdimOf, ReductionDType, ReductionShape } from "../../../../types/rules/reduce/reduce.js";
import type { Shape } from "../../../../types/shape.js";
import type { Gated, Provably, Settled } from "../../../../types/size/probe.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";
import type { ReduceOptions } from "../request.js";

/** The elements that an operation picked, and the `int64` index of each along the axis. */
export type ValuesAndIndices<Outcome, Element> = Outcome extends unknown
  ? { values: Result<Outcome, Element>; indices: Result<Outcome, "int64"> }
  : never;

type DTypeFor<Operation extends string, Self> = ReductionDType<Operation, DTypeOf<Self>>;

type ShapeFor<Operation extends string, Self, Axes, Keepdim = false> = ReductionShape<
  Operation,
  SizesOf<Self>,
  Axes,
  Keepdim
>;

/** Along an axis, `max`, `min` and `median` also say where. */
type Reduced<Operation extends string, Self, Axes, Keepdim> = Operation extends "max" | "min" | "median"
  ? Axes extends EveryAxis
    ? Result<ShapeFor<Operation, Self, Axes, Keepdim>, DTypeOf<Self>>
    : ValuesAndIndices<ShapeFor<Operation, Self, Axes, Keepdim>, DTypeOf<Self>>
  : Result<ShapeFor<Operation, Self, Axes, Keepdim>, DTypeFor<Operation, Self>>;

/** The receiver of a reduction over every axis. */
export type Whole<Operation extends string, Self> = Checked<
  DTypeFor<Operation, Self> | ShapeFor<Operation, Self, EveryAxis>,
  Self
>;

export type Total<Operation extends string, Self> = Reduced<Operation, Self, EveryAxis, false>;

/**
 * The overloads of a reduction that take arguments. Each reduction declares the one that takes none, and joins
 * these to it with `&`. They have no comment of their own, so that hover shows that of the first.
 */
export interface WithAxes<Operation extends string, Axes = number | Shape, Known = ReduceOptions> {
  <Self extends TensorLike, const First extends Axes | Known | undefined>(
    this: Checked<DTypeFor<Operation, Self>, Self>,
    /** What to reduce, where -1 is the last axis. With options alone, every axis is reduced. */
    dimOrOptions: Checked<
      ShapeFor<Operation, Self, AxisList<First, Self>> | CheckKeys<Operation, First, Known, Self>,
      First
    >,
  ): Reduced<Operation, Self, AxisList<First, Self>, KeepdimOf<Settled<First, undefined, Self>, Self>>;

  <Self extends TensorLike, const Axis extends Axes | undefined, const Options extends Known | undefined>(
    this: Checked<DTypeFor<Operation, Self>, Self>,
    /** What to reduce, where -1 is the last axis. */
    dim: Checked<ShapeFor<Operation, Self, AxisList<Axis, Self>>, Axis>,
    /** With `keepdim`, each reduced axis stays, at size 1. */
    options: KnownOptions<Operation, Options, Known, Self>,
  ): Reduced<Operation, Self, AxisList<Axis, Self>, KeepdimOf<Settled<Options, ReduceOptions, Self>, Self>>;
}

/** The parameter for one axis of `Self`. */
export type CheckedAxis<Operation extends string, Self, Axis> = Checked<
  ResolveAxis<Operation, SizesOf<Self>, BoxSize<Axis, Self>>,
  Axis
>;

/** An argument that is an axis or options, as options: `undefined` if it is an axis. */
export type OptionsAmong<Argument, Gate> =
  Provably<Gated<Argument, Gate>, number> extends true ? undefined : Argument;
