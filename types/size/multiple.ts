import type { Calculate } from "./algebra/tree.js";
import type { NamedSize } from "./symbols.js";

/** Its members are named as in `Formula`, so that the compiler infers from one to the other: see `Checked`. */
export interface Requirement<Value extends number, Factor extends number> {
  readonly value: Value;
  readonly result: Verdict<Value, Factor>;
}

interface Outcomes<Value extends number, Factor extends number> {
  met: Value;
  broken: `${Value} is not a multiple of ${Factor}`;
}

/** While a size is a type parameter, the compiler asks this of its constraint, `number`, and so accepts the call. */
type Verdict<Value, Factor> = Value extends NamedSize
  ? "met"
  : Factor extends NamedSize
    ? "met"
    : Calculate<Value & number, "/", Factor & number> extends false
      ? "broken"
      : "met";

/**
 * The size `Value`, which must be a multiple of `Factor`. Use it for a parameter, or in a parameter's shape: a
 * literal that leaves a remainder is then a compile error on that argument. Any other size is checked at run time,
 * by the operation that divides it.
 *
 * @example
 * ```ts
 * function split<C extends number, H extends number>(x: Tensor<[MultipleOf<C, H>]>, heads: H) {
 *   return x.reshape([heads, -1]);
 * }
 * split(zeros([768]), 12); // Tensor<[12, 64], "float32">
 * //@ts-expect-error 770 is not a multiple of 12
 * const mistake = () => split(zeros([770]), 12);
 * ```
 */
// Unresolved, this accepts what both branches do, and for a type parameter both are `Value`.
export type MultipleOf<Value extends number, Factor extends number> =
  Requirement<Value, Factor> extends { result: "met" }
    ? Value
    : Outcomes<Value, Factor>[Verdict<Value, Factor>];
