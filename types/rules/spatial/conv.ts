import type { Fail, Passes, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { MultiplySizes } from "../../size/arithmetic.js";
import type { IsLess, IsWhole, Unify } from "../../size/compare.js";
import type { Add } from "../../size/integer.js";
import type { Gated, Provably } from "../../size/probe.js";
import type { SizeOption, WrongAxes } from "../core/parameter.js";
import type { WithRank } from "../products/matmul.js";
import type {
  AsSetting,
  At,
  CheckSetting,
  CheckSettings,
  EachAxis,
  JoinSpatial,
  PerAxis,
  Setting,
  SpanOf,
  SpatialAxes,
  SpatialRank,
  SplitSpatial,
  WindowCount,
} from "./window.js";
/** Settings with one entry for each spatial axis. */
type Geometry<Strides = any, Dilations = any, Paddings = any, Groups = any> = {
  strides: Strides;
  dilations: Dilations;
  paddings: Paddings;
  groups: Groups;
};

type PaddingsOf<Given, Rank, Gate> =
  Provably<Gated<Given, Gate>, "same"> extends true
    ? EachAxis<"same", Rank>
    : PerAxis<Provably<Gated<Given, Gate>, "valid"> extends true ? 0 : Given, Rank, Gate>;

/** The number of groups in a caller's options, boxed. */
export type GroupsOf<Options, Gate> = AsSetting<SizeOption<Options, "groups", 1, Gate>, Gate>;

type GeometryOf<Options, Rank, Gate> = Geometry<
  Setting<Options, "stride", 1, Rank, Gate>,
  Setting<Options, "dilation", 1, Rank, Gate>,
  PaddingsOf<SizeOption<Options, "padding", 0, Gate>, Rank, Gate>,
  GroupsOf<Options, Gate>
>;

/** A stride that may be 1 is left to run time. */
type CheckSame<Operation extends string, Strides, Paddings> = Paddings extends "same"[]
  ? Strides extends [infer Stride, ...infer Rest]
    ? IsLess<1, Stride> extends true
      ? Fail<`${Operation}: padding 'same' needs a stride of 1`>
      : CheckSame<Operation, Rest, Paddings>
    : never
  : never;

export type CheckGroups<Operation extends string, Groups, Channels, Side extends string> = Groups extends 1
  ? never
  : IsWhole<Channels, Groups> extends "never"
    ? Fail<`${Operation}: ${ShowSize<Groups>} groups do not divide ${ShowSize<Channels>} ${Side} channels`>
    : never;

type CheckGeometry<Operation extends string, Out, Kernel, Settings extends Geometry> = Then<
  CheckSettings<Operation, "the kernel size", Kernel, 1>,
  Then<
    | CheckSettings<Operation, "stride", Settings["strides"], 1>
    | CheckSettings<Operation, "dilation", Settings["dilations"], 1>
    | CheckSettings<Operation, "padding", Settings["paddings"], 0>
    | CheckSetting<Operation, "groups", Settings["groups"], 1>,
    | CheckSame<Operation, Settings["strides"], Settings["paddings"]>
    | CheckGroups<Operation, Settings["groups"], Out, "output">
  >
>;

type ConvolvedLengths<Operation extends string, Input, Lengths, Kernel, Settings extends Geometry> = {
  [Axis in keyof Lengths]: At<Settings["paddings"], Axis> extends "same"
    ? Lengths[Axis]
    : WindowCount<
        Operation,
        Input,
        Lengths[Axis],
        MultiplySizes<2, At<Settings["paddings"], Axis>>,
        SpanOf<At<Kernel, Axis>, At<Settings["dilations"], Axis>>,
        At<Settings["strides"], Axis>
      >;
};

type Convolve<
  Operation extends string,
  Rank extends SpatialRank,
  Input,
  Weight,
  Settings extends Geometry,
> = Weight extends [infer Out, infer In, ...infer Kernel]
  ? Passes<CheckGeometry<Operation, Out, Kernel, Settings>> extends true
    ? SplitSpatial<Operation, Input, Rank> extends [
        infer Batch extends unknown[],
        infer Channels,
        infer Lengths,
      ]
      ? Unify<Channels, MultiplySizes<In, Settings["groups"]>> extends false
        ? Fail<`${Operation}: expected ${ShowSize<MultiplySizes<In, Settings["groups"]>>} channels, but the input has ${ShowSize<Channels>}: ${ShowShape<Input>} with weight ${ShowShape<Weight>}`>
        : JoinSpatial<
            Input,
            Rank,
            [...Batch, Out],
            ConvolvedLengths<Operation, Input, Lengths, Kernel, Settings>
          >
      : SplitSpatial<Operation, Input, Rank>
    : CheckGeometry<Operation, Out, Kernel, Settings>
  : never;

/**
 * `[batch?, in × groups, …sizes]` and a weight of `[out, in, …kernel]` give `[batch?, out, …windows]`.
 * `Options` is as the caller wrote it.
 */
export type ConvRule<
  Operation extends string,
  Rank extends SpatialRank,
  Input,
  Weight,
  Options,
> = Input extends unknown
  ? Weight extends unknown
    ? WithRank<Weight, Add<Rank, 2>> extends infer Sizes extends unknown[]
      ? Convolve<Operation, Rank, Input, Sizes, GeometryOf<Options, Rank, Input>>
      : WrongAxes<Operation, "weight", `[out, in, ${SpatialAxes[Rank]}]`, Weight>
    : never
  : never;
