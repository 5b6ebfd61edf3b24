// Sizes as rules see them. A literal or `number` stays as it is, and every symbol is put in a box. Ordinary
// conditional types then work on all four kinds: `Size extends 1` is simply false for `Symbolic<Batch>`.
import type { IsNegative } from "./integer.js";
import type { Requirement } from "./multiple.js";
import type { Gated, IsSettled, IsUnion, Provably, TestedBy, Wrap } from "./probe.js";
import type { NamedSize } from "./symbols.js";
import type { Digit } from "./tables.js";

/** A type parameter, a `Dim`, or a formula that has one in it. */
export interface Symbolic<out Value> {
  readonly symbol: Value;
}

/** A literal, `number` for an unknown size, or a boxed symbol. */
export type Size = number | Symbolic<any>;

export type IsLiteral<Value> = Value extends number ? (number extends Value ? false : true) : false;

export type IsNegativeLiteral<Value> = Value extends number ? IsNegative<Value> : false;

/** Marks a union of sizes inside a shape, which `Box` turns into a union of shapes. */
export type Choice<Sizes> = {
  readonly choices: Sizes;
};

type BoxMember<Value> = Value extends NamedSize
  ? Symbolic<Value>
  : Value extends number
    ? `${Value}` extends `${Digit | "-"}${string}`
      ? Value
      : number
    : number;

/** A size that is declared as `MultipleOf<C, H>` is C. */
type BoxGeneric<Value, Tested> =
  Provably<Tested, { readonly result: "met" | "broken" }> extends true
    ? Tested extends Wrap<Requirement<infer Inner, any>> | Wrap<any>
      ? BoxWrappedSize<Gated<Inner, Tested>>
      : never
    : Symbolic<Value>;

export type BoxWrappedSize<Wrapped> =
  Wrapped extends Wrap<infer Value>
    ? IsSettled<Value, Wrapped> extends true
      ? number extends Value
        ? number
        : true extends IsUnion<Value>
          ? Choice<BoxMember<Value>>
          : BoxMember<Value>
      : BoxGeneric<Value, TestedBy<Wrapped>>
    : never;

export type Unchoose<Value> = Value extends Choice<infer Sizes> ? Sizes : Value;

/** A number argument (a size, an axis, an index) as a `Size`. A union stays a union. */
export type BoxSize<Value, Gate> = Unchoose<BoxWrappedSize<Gated<Value, Gate>>>;

export type UnboxSize<Value> = Value extends number
  ? Value
  : Value extends Symbolic<infer Inner extends number>
    ? Inner
    : never;
