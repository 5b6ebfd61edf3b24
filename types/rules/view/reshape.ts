import type { Open, SameLead, TrailingOf, WithLeadOf } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { ExactQuotient, HasZero, ProductOf, ProductsAgree } from "../../size/products.js";
import type { Size } from "../../size/size.js";
import type { CheckSizes } from "../core/sizes.js";

/** `[before, after]`: the sizes around the first -1; `false` if there is none. */
type AroundPlaceholder<Sizes, Before extends unknown[] = []> = Sizes extends [infer First, ...infer Rest]
  ? First extends -1
    ? [Before, Rest]
    : AroundPlaceholder<Rest, [...Before, First]>
  : false;

type ShowProduct<Sizes> = ShowSize<ProductOf<Sizes>>;

/** `Target` with its -1 filled in, if it holds as many elements as `Sizes`; otherwise `Fail<problem>`. */
export type Regroup<Sizes extends Size[], Target extends Size[]> = (
  -1 extends Target[number] ? AroundPlaceholder<Target> : false
) extends [infer Before extends Size[], infer After extends Size[]]
  ? AroundPlaceholder<After> extends unknown[]
    ? Fail<"only one size can be -1">
    : HasZero<[...Before, ...After]> extends true
      ? Fail<"a size of 0 makes -1 ambiguous">
      : ExactQuotient<Sizes, [...Before, ...After]> extends infer Missing extends Size
        ? [...Before, Missing, ...After]
        : Fail<`no size fits -1 (${ShowProduct<Sizes>} is not a multiple of ${ShowProduct<[...Before, ...After]>})`>
  : ProductsAgree<Sizes, Target> extends true
    ? Target
    : Fail<`element counts differ (${ShowProduct<Sizes>} and ${ShowProduct<Target>})`>;

/** An open shape holds some multiple of what its known sizes do. */
type AsList<Sizes> = Sizes extends Open ? [number, ...TrailingOf<Sizes>] : TrailingOf<Sizes>;

type RegroupBoxed<Sizes, Target> = Target extends Size[]
  ? Regroup<AsList<Sizes>, Target>
  : SameLead<Sizes, Target> extends true
    ? WithLeadOf<Target, Regroup<TrailingOf<Sizes>, TrailingOf<Target>>>
    : Regroup<AsList<Sizes>, AsList<Target>> extends infer Outcome
      ? Outcome extends [unknown, ...infer Trailing]
        ? WithLeadOf<Target, Trailing>
        : Outcome
      : never;

/** Makes a whole message of a bare problem in turning `Sizes` into `Target`. */
export type NameShapes<Operation extends string, Sizes, Target, Outcome> =
  Outcome extends Fail<infer Problem extends string>
    ? Fail<`${Operation}: ${Problem}: ${ShowShape<Sizes>} to ${ShowShape<Target>}`>
    : Outcome;

/** The shape of `reshape` and `view`. */
export type ReshapeRule<Operation extends string, Sizes, Target> = Sizes extends unknown
  ? Target extends unknown
    ? CheckSizes<Operation, Target, -1> extends infer Bad extends Fail
      ? Bad
      : NameShapes<Operation, Sizes, Target, RegroupBoxed<Sizes, Target>>
    : never
  : never;
