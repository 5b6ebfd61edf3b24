import type { IsOpen, SameLead, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { RequireDType } from "../../core/dtype.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { FloatDType } from "../../dtype.js";
import type { Unify } from "../../size/compare.js";
import type { Size } from "../../size/size.js";

export type CheckDifferentiable<Operation extends string, Element> = RequireDType<
  Element,
  FloatDType,
  `${Operation}: only floats have gradients`
>;

type AllMayBeOne<Sizes> = Sizes extends [infer First, ...infer Rest]
  ? Unify<First, 1> extends Size
    ? AllMayBeOne<Rest>
    : false
  : true;

type SeedAdvice<Operation> = Operation extends "backward"
  ? ", or pass a seed of its shape"
  : Operation extends "grad"
    ? ", or pass gradOutputs of its shape"
    : "";

type NotScalar<
  Operation extends string,
  Sizes,
> = Fail<`${Operation}: ${ShowShape<Sizes>} is not a scalar. Reduce it with sum() or mean()${SeedAdvice<Operation>}`>;

/** Only a tensor of one element has an obvious gradient to start from. A generic shape is not assumed to be one. */
export type CheckImplicitSeed<Operation extends string, Sizes> = Sizes extends unknown
  ? SameLead<Sizes, Sizes> extends true
    ? NotScalar<Operation, Sizes>
    : AllMayBeOne<TrailingOf<Sizes>> extends true
      ? Sizes
      : NotScalar<Operation, Sizes>
  : never;

/** The output's axes, and then the input's. */
export type JacobianRule<Output, Input> = Output extends []
  ? Input
  : Input extends Size[]
    ? WithLeadOf<Output, [...TrailingOf<Output>, ...Input]>
    : UnknownRank<Output | Input, TrailingOf<Input>>;

/** Compares from the last axis. Sizes that are left over must be ones that the other, open shape may have. */
type MayBeEqual<
  Left,
  Right,
  LeftSizes = TrailingOf<Left>,
  RightSizes = TrailingOf<Right>,
> = LeftSizes extends [...infer LeftRest, infer LeftSize]
  ? RightSizes extends [...infer RightRest, infer RightSize]
    ? Unify<LeftSize, RightSize> extends Size
      ? MayBeEqual<Left, Right, LeftRest, RightRest>
      : false
    : IsOpen<Right>
  : RightSizes extends []
    ? true
    : IsOpen<Left>;

/** A gradient has exactly the shape of its tensor. */
export type CheckGradientShape<Operation extends string, Sizes, Gradient> = Sizes extends unknown
  ? Gradient extends unknown
    ? MayBeEqual<Sizes, Gradient> extends true
      ? Sizes
      : Fail<`${Operation}: a gradient has the shape of its tensor: ${ShowShape<Gradient>} given for ${ShowShape<Sizes>}`>
    : never
  : never;
