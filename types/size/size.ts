// Sizes as rules see them. A literal or `number` stays as it is, and every symbol is put in a box. Ordinary
// conditional types then work on all four kinds: `Size extends 1` is simply false for `Symbolic<Batch>`.
import type { Gated, IsSettled, IsUnion, ProvablySame, Triple, Wrap } from "./probe.js";
import type { DimProduct, DimSum, NamedSize, Plus, Times } from "./symbols.js";
import type { Digit } from "./tables.js";

/** A type parameter, a `Dim`, or a product or sum that has one in it. */
export type Symbolic<Value> = {
  readonly symbol: Value;
};

/** A literal, `number` for an unknown size, or a boxed symbol. */
export type Size = number | Symbolic<any>;

export type IsLiteral<Value> = Value extends number ? (number extends Value ? false : true) : false;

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

type AsSymbol<Wrapped> = Wrapped extends Wrap<infer Value> ? Symbolic<Value> : never;

export type BoxWrappedSize<Wrapped> =
  Wrapped extends Wrap<infer Value>
    ? IsSettled<Wrapped> extends true
      ? number extends Value
        ? number
        : true extends IsUnion<Value>
          ? Choice<BoxMember<Value>>
          : BoxMember<Value>
      : // `Times<number, Batch>` says no more than `number` does.
        Operands<AsSymbol<Wrapped>> extends [string, infer Left, infer Right]
        ? number extends Left | Right
          ? number
          : Symbolic<Value>
        : Symbolic<Value>
    : never;

type Unchoose<Value> = Value extends Choice<infer Sizes> ? Sizes : Value;

/** A number argument (a size, an axis, an index) as a `Size`. A union stays a union. */
export type BoxSize<Value, Gate> = Unchoose<BoxWrappedSize<Gated<Value, Gate>>>;

export type UnboxSize<Value> = Value extends number
  ? Value
  : Value extends Symbolic<infer Inner extends number>
    ? Inner
    : never;

/** `["*" | "+", left, right]` for a symbolic product or sum, and `false` for a plain symbol. */
export type Operands<Boxed> =
  Boxed extends Symbolic<infer Value>
    ? IsSettled<Gated<Value, Boxed>> extends true
      ? Value extends DimProduct<infer Left, infer Right>
        ? Triple<"*", BoxSize<Left, Boxed>, BoxSize<Right, Boxed>>
        : Value extends DimSum<infer Left, infer Right>
          ? Triple<"+", BoxSize<Left, Boxed>, BoxSize<Right, Boxed>>
          : false
      : GenericFactors<Boxed, Value> extends infer Factors extends unknown[]
        ? Factors
        : GenericTerms<Boxed, Value>
    : false;

// The `Symbolic<any>` arm makes each match succeed. It was a true match if the parts make the whole again.
type GenericFactors<Boxed, Value> = Boxed extends Symbolic<Times<infer Left, infer Right>> | Symbolic<any>
  ? ProvablySame<Value, Times<Left, Right>, Boxed> extends true
    ? Triple<"*", BoxSize<Left, Boxed>, BoxSize<Right, Boxed>>
    : false
  : never;

type GenericTerms<Boxed, Value> = Boxed extends Symbolic<Plus<infer Left, infer Right>> | Symbolic<any>
  ? ProvablySame<Value, Plus<Left, Right>, Boxed> extends true
    ? Triple<"+", BoxSize<Left, Boxed>, BoxSize<Right, Boxed>>
    : false
  : never;
