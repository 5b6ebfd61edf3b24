import type { Open, UnknownRank } from "../../core/box.js";
import type { PossibleDTypes } from "../../core/dtype.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { DTypeOf, SizesOf } from "../../core/tensor-like.js";
import type { FloatDType } from "../../dtype.js";
import type { BroadcastToRule } from "../core/broadcast.js";
import type {
  CheckParameterDType,
  MayBeEqual,
  OptionOf,
  TensorOption,
  WrongAxes,
} from "../core/parameter.js";
import type { CheckIndexDType } from "../index/indexing.js";

/** Refuses a target of another shape. Broadcasting it would give a wrong loss with no sign of trouble. */
export type CheckTargetShape<Operation extends string, Prediction, Target> =
  MayBeEqual<Prediction, Target> extends true
    ? Target
    : Fail<`${Operation}: prediction and target must have equal shapes: ${ShowShape<Prediction>} and ${ShowShape<Target>}`>;

/** A scalar, unless the options say `reduction: "none"`. */
export type ReducedLoss<Losses, Options, Gate> =
  OptionOf<Options, "reduction", "mean", "mean" | "none", Gate> extends infer Reduction
    ? Reduction extends "none"
      ? Losses
      : []
    : never;

/** Checks factors for each loss, if there are any. */
type CheckLossWeight<
  Operation extends string,
  Role extends string,
  Given,
  Prediction,
> = Given extends undefined
  ? never
  : Then<
      CheckParameterDType<Operation, Role, DTypeOf<Given>, DTypeOf<Prediction>>,
      BroadcastToRule<Operation, SizesOf<Given>, SizesOf<Prediction>>
    >;

/** Checks the options `weight` and `posWeight`. */
export type CheckLossWeights<Operation extends string, Options, Prediction> =
  | CheckLossWeight<Operation, "weight", TensorOption<Options, "weight", Prediction>, Prediction>
  | CheckLossWeight<Operation, "posWeight", TensorOption<Options, "posWeight", Prediction>, Prediction>;

/** The shape of the logits without their classes, which are on axis 1 unless they are one vector. */
export type WithoutClasses<Operation extends string, Logits> = Logits extends [
  infer Batch,
  unknown,
  ...infer Rest,
]
  ? [Batch, ...Rest]
  : Logits extends [unknown]
    ? []
    : Logits extends Open
      ? UnknownRank<Logits>
      : WrongAxes<Operation, "logits", "[batch?, classes, ...]", Logits>;

/** The shape of the weights of the classes. */
export type ClassesOf<Logits> = Logits extends [unknown, infer Classes, ...unknown[]]
  ? [Classes]
  : Logits extends [unknown]
    ? Logits
    : [number];

type AxisHint<Logits> = Logits extends [unknown, unknown, unknown, ...unknown[]]
  ? ". The classes are on axis 1"
  : "";

type CheckClassIndices<Operation extends string, Logits, Target> =
  MayBeEqual<Exclude<WithoutClasses<Operation, Logits>, Fail>, Target> extends true
    ? Target
    : Fail<`${Operation}: logits ${ShowShape<Logits>} need class indices of shape ${ShowShape<WithoutClasses<Operation, Logits>>}; got ${ShowShape<Target>}${AxisHint<Logits>}`>;

type CheckProbabilities<Operation extends string, Logits, Target> =
  MayBeEqual<Logits, Target> extends true
    ? Target
    : Fail<`${Operation}: a float target holds probabilities, and must be ${ShowShape<Logits>} like the logits; got ${ShowShape<Target>}. Convert class indices with to('int64')`>;

/** Checks a tensor of class indices. */
export type CheckIndexTarget<Operation extends string, Logits, Target> = Then<
  CheckIndexDType<Operation, DTypeOf<Target>>,
  CheckClassIndices<Operation, SizesOf<Logits>, SizesOf<Target>>
>;

/** Checks a tensor of class indices or of probabilities. One whose dtype may be either is left to run time. */
export type CheckClassTarget<Operation extends string, Logits, Target> = [
  PossibleDTypes<DTypeOf<Target>>,
] extends [FloatDType]
  ? Then<
      CheckProbabilities<Operation, SizesOf<Logits>, SizesOf<Target>>,
      CheckParameterDType<Operation, "target", DTypeOf<Target>, DTypeOf<Logits>>
    >
  : [PossibleDTypes<DTypeOf<Target>> & FloatDType] extends [never]
    ? CheckIndexTarget<Operation, Logits, Target>
    : never;
