import type { EveryAxis } from "../../core/arguments.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowSize } from "../../core/show.js";
import type { DTypeOf, SizesOf } from "../../core/tensor-like.js";
import type { MultiplySizes } from "../../size/arithmetic.js";
import type { Unify } from "../../size/compare.js";
import type { ProductOf } from "../../size/products.js";
import type { Size } from "../../size/size.js";
import type { ReplaceAxis } from "../core/axis.js";
import type { BroadcastToRule } from "../core/broadcast.js";
import type { CheckSize } from "../core/sizes.js";
import type { CheckIndexDType } from "../index/indexing.js";
import type { RealSizeAt } from "../view/select.js";

type Name = "repeatInterleave";

type CheckPromise<Total, Promised> =
  Unify<Total, Promised> extends infer Both extends Size
    ? Both
    : Fail<`${Name}: outputSize is ${ShowSize<Promised>}, but the repeats add up to ${ShowSize<Total>}`>;

/** The new size of the axis, or a failure. `Repeats` is a boxed size or a tensor. */
type RepeatedSize<Extent, Repeats, Promised> = Repeats extends Size
  ? Then<CheckSize<Name, Repeats>, CheckPromise<MultiplySizes<Extent, Repeats>, Promised>>
  : Then<
      CheckIndexDType<Name, DTypeOf<Repeats>>,
      Then<BroadcastToRule<Name, SizesOf<Repeats>, [Extent]>, Promised>
    >;

type InterleaveAlong<Sizes, Repeats, Axis, Promised> =
  RealSizeAt<Name, Sizes, Axis> extends infer Extent
    ? Extent extends Fail
      ? Extent
      : Then<CheckSize<Name, Promised>, RepeatedSize<Extent, Repeats, Promised>> extends infer Total
        ? Total extends Fail
          ? Total
          : ReplaceAxis<Name, Sizes, Axis, [Total]>
        : never
    : never;

type AsVector<Sizes> = Sizes extends unknown[]
  ? ProductOf<Sizes> extends infer Count
    ? [Count]
    : never
  : [number];

/** The shape of `repeatInterleave`, which flattens if there is no axis. `Promised` is `number` if no size is given. */
export type InterleaveRule<Sizes, Repeats, Axis, Promised> = Sizes extends unknown
  ? Axis extends EveryAxis
    ? InterleaveAlong<AsVector<Sizes>, Repeats, 0, Promised>
    : InterleaveAlong<Sizes, Repeats, Axis, Promised>
  : never;
