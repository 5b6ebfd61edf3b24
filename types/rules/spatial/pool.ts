import type { Fail, Then } from "../../core/fail.js";
import type { Add, LessThan, Multiply, Subtract } from "../../size/integer.js";
import type { Settled } from "../../size/probe.js";
import type { OptionOf } from "../core/parameter.js";
import type {
  Append,
  CheckSettings,
  PerAxis,
  SpanOf,
  SplitSpatial,
  WindowCount,
  WithSpatialLead,
} from "./window.js";

/** A setting down and across. */
type Both = [number, number];

type CheckPadding<Operation extends string, Padding extends number, Kernel extends number> =
  LessThan<Kernel, Add<Padding, Padding>> extends true
    ? Fail<`${Operation}: padding ${Padding} is more than half of kernel size ${Kernel}`>
    : never;

type CheckGeometry<
  Operation extends string,
  Kernel extends Both,
  Stride,
  Dilation,
  Padding extends Both,
> = Then<
  CheckSettings<Operation, "the kernel size", Kernel, 1>,
  Then<
    | CheckSettings<Operation, "stride", Stride, 1>
    | CheckSettings<Operation, "dilation", Dilation, 1>
    | CheckSettings<Operation, "padding", Padding, 0>,
    Then<CheckPadding<Operation, Padding[0], Kernel[0]>, CheckPadding<Operation, Padding[1], Kernel[1]>>
  >
>;

/** Rounding up never adds a window that would start beyond the input. */
type WithoutOverhang<Count, Length, Padding extends number, Stride extends number> =
  | Count
  | Length extends number
  ? LessThan<Multiply<Subtract<Count & number, 1>, Stride>, Add<Length & number, Padding>> extends false
    ? Subtract<Count & number, 1>
    : Count
  : Count;

type PooledLength<
  Operation extends string,
  Input,
  Length,
  Padding extends number,
  Span extends number,
  Stride extends number,
  CeilMode,
> = [CeilMode] extends [false]
  ? WindowCount<Operation, Input, Length, Add<Padding, Padding>, Span, Stride>
  : [CeilMode] extends [true]
    ? WithoutOverhang<
        WindowCount<Operation, Input, Length, Add<Padding, Padding>, Span, Stride, Subtract<Stride, 1>>,
        Length,
        Padding,
        Stride
      >
    : number;

type Pool<
  Operation extends string,
  Input,
  Kernel extends Both,
  Stride extends Both,
  Dilation extends Both,
  Padding extends Both,
  CeilMode,
> = [CheckGeometry<Operation, Kernel, Stride, Dilation, Padding>] extends [never]
  ? SplitSpatial<Operation, Input, 2> extends [
      infer Batch extends unknown[],
      infer Channels,
      [infer Height, infer Width],
    ]
    ? Append<
        Append<
          [...Batch, Channels],
          PooledLength<
            Operation,
            Input,
            Height,
            Padding[0],
            SpanOf<Kernel[0], Dilation[0]>,
            Stride[0],
            CeilMode
          >
        >,
        PooledLength<Operation, Input, Width, Padding[1], SpanOf<Kernel[1], Dilation[1]>, Stride[1], CeilMode>
      > extends infer Outcome
      ? WithSpatialLead<Input, 2, Outcome>
      : never
    : SplitSpatial<Operation, Input, 2>
  : CheckGeometry<Operation, Kernel, Stride, Dilation, Padding>;

type Setting<Options, Key, Default, Gate> = Extract<
  PerAxis<OptionOf<Options, Key, Default, number, Gate>, 2, Gate>,
  Both
>;

/**
 * `[batch?, channels, height, width]` gives the same with the number of windows down and across. `Kernel` and
 * `Options` are as the caller wrote them.
 */
export type PoolRule<Operation extends string, Input, Kernel, Options> = Input extends unknown
  ? Pool<
      Operation,
      Input,
      Extract<PerAxis<Settled<Kernel, number, Input>, 2, Input>, Both>,
      Setting<Options, "stride", Settled<Kernel, number, Input>, Input>,
      Setting<Options, "dilation", 1, Input>,
      Setting<Options, "padding", 0, Input>,
      OptionOf<Options, "ceilMode", false, boolean, Input>
    >
  : never;
