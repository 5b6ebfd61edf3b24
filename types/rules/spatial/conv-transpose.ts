import type { Fail, Passes, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { AddSizes, DropSizes, MultiplySizes } from "../../size/arithmetic.js";
import type { IsLess, Unify } from "../../size/compare.js";
import type { Add } from "../../size/integer.js";
import type { Triple } from "../../size/probe.js";
import type { WrongAxes } from "../core/parameter.js";
import type { WithRank } from "../products/matmul.js";
import type { CheckGroups, GroupsOf } from "./conv.js";
import type {
  Adjust,
  At,
  CheckHasPixels,
  CheckSetting,
  CheckSettings,
  JoinSpatial,
  Setting,
  SpanOf,
  SpatialAxes,
  SpatialRank,
  SplitSpatial,
} from "./window.js";

/** Settings with one entry for each spatial axis, but for `Groups`. */
type TransposeGeometry<Strides = any, Dilations = any, Paddings = any, Extras = any, Groups = any> = {
  strides: Strides;
  dilations: Dilations;
  paddings: Paddings;
  extras: Extras;
  groups: Groups;
};

type TransposeGeometryOf<Options, Rank, Gate> = TransposeGeometry<
  Setting<Options, "stride", 1, Rank, Gate>,
  Setting<Options, "dilation", 1, Rank, Gate>,
  Setting<Options, "padding", 0, Rank, Gate>,
  Setting<Options, "outputPadding", 0, Rank, Gate>,
  GroupsOf<Options, Gate>
>;

type CheckExtras<Operation extends string, Extras, Strides, Dilations> =
  Triple<Extras, Strides, Dilations> extends [
    [infer Extra, ...infer OtherExtras],
    [infer Stride, ...infer OtherStrides],
    [infer Dilation, ...infer OtherDilations],
  ]
    ? IsLess<Stride, AddSizes<Extra, 1>> | IsLess<Dilation, AddSizes<Extra, 1>> extends true
      ? Fail<`${Operation}: outputPadding ${ShowSize<Extra>} must be below the stride or the dilation`>
      : CheckExtras<Operation, OtherExtras, OtherStrides, OtherDilations>
    : never;

type CheckTransposeGeometry<Operation extends string, In, Kernel, Settings extends TransposeGeometry> = Then<
  CheckSettings<Operation, "the kernel size", Kernel, 1>,
  Then<
    | CheckSettings<Operation, "stride", Settings["strides"], 1>
    | CheckSettings<Operation, "dilation", Settings["dilations"], 1>
    | CheckSettings<Operation, "padding", Settings["paddings"], 0>
    | CheckSettings<Operation, "outputPadding", Settings["extras"], 0>
    | CheckSetting<Operation, "groups", Settings["groups"], 1>,
    Then<
      CheckGroups<Operation, Settings["groups"], In, "input">,
      CheckExtras<Operation, Settings["extras"], Settings["strides"], Settings["dilations"]>
    >
  >
>;

/** `Scaled + Gain - Loss`, which must be 1 or more. */
type SpreadLength<Operation extends string, Input, Scaled, Gain, Loss> =
  IsLess<Scaled, DropSizes<AddSizes<Loss, 1>, Gain>> extends true
    ? Fail<`${Operation}: the padding leaves nothing of the result: ${ShowShape<Input>}`>
    : Adjust<Scaled, Gain, Loss>;

type SpreadLengths<Operation extends string, Input, Lengths, Kernel, Settings extends TransposeGeometry> = {
  [Axis in keyof Lengths]: SpreadLength<
    Operation,
    Input,
    MultiplySizes<Lengths[Axis], At<Settings["strides"], Axis>>,
    AddSizes<SpanOf<At<Kernel, Axis>, At<Settings["dilations"], Axis>>, At<Settings["extras"], Axis>>,
    AddSizes<At<Settings["strides"], Axis>, MultiplySizes<2, At<Settings["paddings"], Axis>>>
  >;
};

type SpreadOut<
  Operation extends string,
  Rank extends SpatialRank,
  Input,
  Weight,
  Settings extends TransposeGeometry,
> = Weight extends [infer In, infer Out, ...infer Kernel]
  ? Passes<CheckTransposeGeometry<Operation, In, Kernel, Settings>> extends true
    ? SplitSpatial<Operation, Input, Rank> extends [
        infer Batch extends unknown[],
        infer Channels,
        infer Lengths,
      ]
      ? Unify<Channels, In> extends false
        ? Fail<`${Operation}: expected ${ShowSize<In>} channels, but the input has ${ShowSize<Channels>}: ${ShowShape<Input>} with weight ${ShowShape<Weight>}`>
        : Then<
            CheckHasPixels<Operation, Input, Lengths>,
            JoinSpatial<
              Input,
              Rank,
              [...Batch, MultiplySizes<Out, Settings["groups"]>],
              SpreadLengths<Operation, Input, Lengths, Kernel, Settings>
            >
          >
      : SplitSpatial<Operation, Input, Rank>
    : CheckTransposeGeometry<Operation, In, Kernel, Settings>
  : never;

/**
 * `[batch?, in, …sizes]` and a weight of `[in, out, …kernel]` give `[batch?, out × groups, …sizes]` of the input that a
 * convolution would have had. `Options` is as the caller wrote it.
 */
export type ConvTransposeRule<
  Operation extends string,
  Rank extends SpatialRank,
  Input,
  Weight,
  Options,
> = Input extends unknown
  ? Weight extends unknown
    ? WithRank<Weight, Add<Rank, 2>> extends infer Sizes extends unknown[]
      ? SpreadOut<Operation, Rank, Input, Sizes, TransposeGeometryOf<Options, Rank, Input>>
      : WrongAxes<Operation, "weight", `[in, out, ${SpatialAxes[Rank]}]`, Weight>
    : never
  : never;

/** The shape of the bias that goes with such a weight. */
export type TransposeBiasOf<Weight, Options> = Weight extends [unknown, infer Out, ...unknown[]]
  ? [MultiplySizes<Out, GroupsOf<Options, Weight>>]
  : [number];
