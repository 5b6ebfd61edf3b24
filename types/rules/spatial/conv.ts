import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { MultiplySizes } from "../../size/arithmetic.js";
import type { Unify } from "../../size/compare.js";
import type { Add, DivideWithRemainder } from "../../size/integer.js";
import type { BoxSize } from "../../size/size.js";
import type { WithRank } from "../products/matmul.js";
import type { OptionOf, WrongAxes } from "../core/parameter.js";
import type {
  Append,
  AsSetting,
  CheckSetting,
  CheckSettings,
  EachAxis,
  PerAxis,
  SpanOf,
  SpatialAxes,
  SpatialRank,
  SplitSpatial,
  WindowCount,
  WithSpatialLead,
} from "./window.js";

/** Settings with one entry for each spatial axis. */
type Geometry<Strides = any, Dilations = any, Paddings = any, Groups = any> = {
  strides: Strides;
  dilations: Dilations;
  paddings: Paddings;
  groups: Groups;
};

type PaddingsOf<Given, Rank, Gate> = [Given] extends ["same"]
  ? EachAxis<"same", Rank>
  : PerAxis<[Given] extends ["valid"] ? 0 : Given, Rank, Gate>;

type GeometryOf<Options, Rank, Gate> = Geometry<
  PerAxis<OptionOf<Options, "stride", 1, number, Gate>, Rank, Gate>,
  PerAxis<OptionOf<Options, "dilation", 1, number, Gate>, Rank, Gate>,
  PaddingsOf<OptionOf<Options, "padding", 0, number, Gate>, Rank, Gate>,
  AsSetting<BoxSize<OptionOf<Options, "groups", 1, number, Gate>, Gate>>
>;

type CheckSame<Operation extends string, Stride, Paddings> = Paddings extends "same"[]
  ? 1 extends Stride
    ? never
    : Fail<`${Operation}: padding 'same' needs a stride of 1`>
  : never;

type CheckGroups<Operation extends string, Groups extends number, Out> = Out extends number
  ? 0 extends DivideWithRemainder<Out, Groups>[1]
    ? never
    : Fail<`${Operation}: ${Groups} groups do not divide ${Out} output channels`>
  : never;

type CheckGeometry<Operation extends string, Out, Kernel, Settings extends Geometry> = Then<
  CheckSettings<Operation, "the kernel size", Kernel, 1>,
  Then<
    | CheckSettings<Operation, "stride", Settings["strides"], 1>
    | CheckSettings<Operation, "dilation", Settings["dilations"], 1>
    | CheckSettings<Operation, "padding", Settings["paddings"], 0>
    | CheckSetting<Operation, "groups", Settings["groups"], 1>,
    | CheckSame<Operation, Settings["strides"][0], Settings["paddings"]>
    | CheckSame<Operation, [...Settings["strides"], 1][1], Settings["paddings"]>
    | CheckGroups<Operation, Settings["groups"], Out>
  >
>;

/** Appends to `Done` the number of windows along each spatial axis, from `Axis` on. */
type AppendCounts<
  Operation extends string,
  Input,
  Lengths,
  Kernel,
  Settings extends Geometry,
  Done,
  Axis extends 0 | 1 = 0,
> = Lengths extends [infer Length, ...infer OtherLengths]
  ? AppendCounts<
      Operation,
      Input,
      OtherLengths,
      Kernel,
      Settings,
      Append<
        Done,
        Settings["paddings"][Axis] extends infer Padding extends number
          ? WindowCount<
              Operation,
              Input,
              Length,
              Add<Padding, Padding>,
              SpanOf<Kernel[Axis & keyof Kernel], Settings["dilations"][Axis]>,
              Settings["strides"][Axis]
            >
          : Length
      >,
      1
    >
  : Done;

type Convolve<
  Operation extends string,
  Rank extends SpatialRank,
  Input,
  Weight,
  Settings extends Geometry,
> = Weight extends [infer Out, infer In, ...infer Kernel]
  ? [CheckGeometry<Operation, Out, Kernel, Settings>] extends [never]
    ? SplitSpatial<Operation, Input, Rank> extends [
        infer Batch extends unknown[],
        infer Channels,
        infer Lengths,
      ]
      ? Unify<Channels, MultiplySizes<In, Settings["groups"]>> extends false
        ? Fail<`${Operation}: expected ${ShowSize<MultiplySizes<In, Settings["groups"]>>} channels, but the input has ${ShowSize<Channels>}: ${ShowShape<Input>} with weight ${ShowShape<Weight>}`>
        : WithSpatialLead<
            Input,
            Rank,
            AppendCounts<Operation, Input, Lengths, Kernel, Settings, [...Batch, Out]>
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
    ? WithRank<Weight, Rank extends 1 ? 3 : 4> extends infer Sizes extends unknown[]
      ? Convolve<Operation, Rank, Input, Sizes, GeometryOf<Options, Rank, Input>>
      : WrongAxes<Operation, "weight", `[out, in, ${SpatialAxes[Rank]}]`, Weight>
    : never
  : never;
