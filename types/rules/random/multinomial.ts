import type { Open, UnknownRank } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { LessThan } from "../../size/integer.js";
import type { CheckSize } from "../core/sizes.js";

type CheckSamples<Sizes, Categories, Samples, Replacement> = Samples extends number
  ? Samples extends 0
    ? Fail<"multinomial: needs at least 1 sample">
    : Categories extends number
      ? LessThan<Categories, Samples> | (true extends Replacement ? false : true) extends true
        ? Fail<`multinomial: more samples than categories (${Samples} and ${Categories}): ${ShowShape<Sizes>}. Pass { replacement: true }?`>
        : never
      : never
  : never;

/** The shape of `Samples` draws from each row of weights. */
export type MultinomialRule<Sizes, Samples, Replacement> = Samples extends unknown
  ? Then<
      CheckSize<"multinomial", Samples>,
      Sizes extends Open
        ? UnknownRank<Sizes, [Samples]>
        : Sizes extends [...infer Rows extends [] | [unknown], infer Categories]
          ? Then<CheckSamples<Sizes, Categories, Samples, Replacement>, [...Rows, Samples]>
          : Fail<`multinomial: the weights must have 1 or 2 axes: ${ShowShape<Sizes>}`>
    >
  : never;
