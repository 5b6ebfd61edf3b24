import type { EveryAxis } from "../../core/arguments.js";
import type { TrailingOf } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { Align } from "../core/align.js";
import type { ReplaceAxis } from "../core/axis.js";
import type { BroadcastRule, Clash, Stretch } from "../core/broadcast.js";
import type { Renamed } from "../core/rename.js";
import type { FlattenRule } from "../view/flatten.js";
import type { RealSizeAt } from "../view/select.js";
import type { IndexSelectRule } from "./indexing.js";

/** The shape of the slices that a vector of indices names, which `indexAdd` and `indexCopy` are given. */
export type SlicesRule<Operation extends string, Sizes, Axis, Index> = Index extends unknown
  ? TrailingOf<Index> extends [unknown, unknown, ...unknown[]]
    ? Fail<`${Operation}: the index must have 1 axis; got ${ShowShape<Index>}. Use indexPut, or flatten it`>
    : Renamed<IndexSelectRule<Sizes, Axis, Index>, "indexSelect", Operation>
  : never;

type Name = "takeAlongDim";

type Mismatch<
  Problem extends string,
  Index,
  Sizes,
> = Fail<`${Name}: ${Problem}: ${ShowShape<Index>} into ${ShowShape<Sizes>}`>;

type TakeAligned<Sizes, Index, Others, Chosen> =
  Stretch<TrailingOf<Others>, TrailingOf<Chosen>> extends Clash<infer Text extends string>
    ? Mismatch<`cannot broadcast (${Text})`, Index, Sizes>
    : BroadcastRule<Name, Others, Chosen>;

/** The index's size along an axis, and the broadcast of both shapes along the others. With no axis, a vector. */
export type TakeAlongRule<Sizes, Axis, Index> = Index extends unknown
  ? Axis extends EveryAxis
    ? FlattenRule<Index, 0, -1>
    : Sizes extends unknown
      ? Then<
          RealSizeAt<Name, Sizes, Axis>,
          Align<Sizes, Index> extends [infer Source, infer Chosen]
            ? ReplaceAxis<Name, Source, Axis, [1]> extends infer Others
              ? Others extends Fail
                ? Others
                : TakeAligned<Sizes, Index, Others, Chosen>
              : never
            : Mismatch<"the index must have as many axes as the tensor", Index, Sizes>
        >
      : never
  : never;
