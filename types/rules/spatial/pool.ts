import type { Fail, Passes, Then } from "../../core/fail.js";
import type { ShowSize } from "../../core/show.js";
import type { MinSize, MultiplySizes, SubtractSizes } from "../../size/arithmetic.js";
import type { IsLess } from "../../size/compare.js";
import type { NeedFloat, NeedNumeric } from "../core/dtype-needs.js";
import type { OptionOf } from "../core/parameter.js";
import type {
  At,
  CheckSettings,
  JoinSpatial,
  PerAxis,
  Setting,
  SpanOf,
  SpatialRank,
  SplitSpatial,
  WindowCount,
} from "./window.js";
/** Settings with one entry for each spatial axis, but for `CeilMode`. */
type PoolGeometry<Kernel = any, Strides = any, Dilations = any, Paddings = any, CeilMode = any> = {
  kernel: Kernel;
  strides: Strides;
  dilations: Dilations;
  paddings: Paddings;
  ceilMode: CeilMode;
};

type CheckPaddings<Operation extends string, Paddings, Kernel> = Paddings extends [
  infer Padding,
  ...infer Others,
]
  ? Kernel extends [infer Extent, ...infer Rest]
    ? IsLess<Extent, MultiplySizes<2, Padding>> extends true
      ? Fail<`${Operation}: padding ${ShowSize<Padding>} is more than half of kernel size ${ShowSize<Extent>}`>
      : CheckPaddings<Operation, Others, Rest>
    : never
  : never;

type CheckPoolGeometry<Operation extends string, Settings extends PoolGeometry> = Then<
  CheckSettings<Operation, "the kernel size", Settings["kernel"], 1>,
  Then<
    | CheckSettings<Operation, "stride", Settings["strides"], 1>
    | CheckSettings<Operation, "dilation", Settings["dilations"], 1>
    | CheckSettings<Operation, "padding", Settings["paddings"], 0>,
    CheckPaddings<Operation, Settings["paddings"], Settings["kernel"]>
  >
>;

/** Rounding up lets the last window overhang, but never so far that it would start beyond the input. */
type SlackOf<CeilMode, Padding, Span, Stride> = [CeilMode] extends [false]
  ? 0
  : [CeilMode] extends [true]
    ? SubtractSizes<MinSize<Stride, SubtractSizes<Span, Padding>>, 1>
    : number;

type PooledLength<Operation extends string, Input, Length, Padding, Span, Stride, CeilMode> = WindowCount<
  Operation,
  Input,
  Length,
  MultiplySizes<2, Padding>,
  Span,
  Stride,
  SlackOf<CeilMode, Padding, Span, Stride>
>;

type PooledLengths<Operation extends string, Input, Lengths, Settings extends PoolGeometry> = {
  [Axis in keyof Lengths]: PooledLength<
    Operation,
    Input,
    Lengths[Axis],
    At<Settings["paddings"], Axis>,
    SpanOf<At<Settings["kernel"], Axis>, At<Settings["dilations"], Axis>>,
    At<Settings["strides"], Axis>,
    Settings["ceilMode"]
  >;
};

type Pool<Operation extends string, Rank extends SpatialRank, Input, Settings extends PoolGeometry> =
  Passes<CheckPoolGeometry<Operation, Settings>> extends true
    ? SplitSpatial<Operation, Input, Rank> extends [
        infer Batch extends unknown[],
        infer Channels,
        infer Lengths,
      ]
      ? JoinSpatial<Input, Rank, [...Batch, Channels], PooledLengths<Operation, Input, Lengths, Settings>>
      : SplitSpatial<Operation, Input, Rank>
    : CheckPoolGeometry<Operation, Settings>;

/**
 * `[batch?, channels, …sizes]` gives the same with the number of windows along each spatial axis. `Kernel` and
 * `Options` are as the caller wrote them.
 */
export type PoolRule<
  Operation extends string,
  Rank extends SpatialRank,
  Input,
  Kernel,
  Options,
> = Input extends unknown
  ? Pool<
      Operation,
      Rank,
      Input,
      PoolGeometry<
        PerAxis<Kernel, Rank, Input>,
        Setting<Options, "stride", Kernel, Rank, Input>,
        Setting<Options, "dilation", 1, Rank, Input>,
        Setting<Options, "padding", 0, Rank, Input>,
        OptionOf<Options, "ceilMode", false, boolean, Input>
      >
    >
  : never;

/** A maximum takes integers too, and a mean only floats. */
export type PoolDType<Operation extends string, Element> = Operation extends `${"m" | "M"}axPool${string}`
  ? NeedNumeric<Operation, Element>
  : NeedFloat<Operation, Element>;
