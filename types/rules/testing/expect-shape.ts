import type { Open, SameLead, TrailingOf } from "../../core/box.js";
import type { AnyDType, PossibleDTypes, ShowDType } from "../../core/dtype.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { SameSize } from "../../size/compare.js";
import type { IsUnion, ProvablySame } from "../../size/probe.js";

type SameSizes<Left, Right> = Left extends [infer LeftSize, ...infer LeftRest]
  ? Right extends [infer RightSize, ...infer RightRest]
    ? SameSize<LeftSize, RightSize> extends true
      ? SameSizes<LeftRest, RightRest>
      : false
    : false
  : Right extends []
    ? true
    : false;

type CertainlyEqual<Sizes, Expected> = Sizes extends Open
  ? SameLead<Sizes, Expected> extends true
    ? SameSizes<TrailingOf<Sizes>, TrailingOf<Expected>>
    : false
  : SameSizes<Sizes, Expected>;

type CompareEach<Sizes, Expected> = Sizes extends unknown
  ? Expected extends unknown
    ? CertainlyEqual<Sizes, Expected> extends true
      ? Sizes
      : Fail<`expectShape: expected ${ShowShape<Expected>}; got ${ShowShape<Sizes>}`>
    : never
  : never;

/** Unlike other rules, this one gives no benefit of the doubt: an unknown size or rank equals nothing. */
export type ExpectShapeRule<Sizes, Expected> = [Sizes] extends [never]
  ? Fail<"expectShape: the tensor has no possible shape">
  : CompareEach<Sizes, Expected>;

export type ExpectDTypeRule<Element, Expected> = true extends
  | IsUnion<Element>
  | (Element extends AnyDType ? true : false)
  ? Fail<`expectShape: expected ${ShowDType<PossibleDTypes<Expected>>}; the dtype is not known`>
  : ProvablySame<Element, Expected, Element> extends true
    ? Element
    : Fail<`expectShape: expected ${ShowDType<PossibleDTypes<Expected>>}; got ${ShowDType<PossibleDTypes<Element>>}`>;
