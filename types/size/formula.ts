// How an operator such as `Plus` works. It is a conditional type that tests a `Formula`:
//
// - If the formula is a literal, or can be written more briefly, the test passes and gives that.
// - Otherwise it stays unresolved, and hovers as it was written. The compiler takes two unresolved conditional
//   types for the same if the types that they test are, and a `Formula` shows it nothing but its normal form.
//
// A formula of `Dim`s has no type parameter to wait for, so it becomes a number branded with the same form.
import type { AsWritten, Tidy } from "./algebra/tidy.js";
import type { Branch, Calculate } from "./algebra/tree.js";
import type { FormOf } from "./form.js";
import type { IsInteger, IsNegative } from "./integer.js";
import type { Operate } from "./operators.js";
import type { Gated, Identical, IsSettled, Provably, Wrap } from "./probe.js";
import type { Operands, Plain, Read, Reading, Unread } from "./reading.js";
import type { BoxWrappedSize, Choice, IsNegativeLiteral, Symbolic, Unchoose } from "./size.js";
import type { DimFormulas } from "./symbols.js";

/**
 * What the compiler compares of two formulas. Members are gated on `this`, so that they are worked out afresh when a
 * caller puts `Plus<T, 1>` for `Left`.
 */
export interface Equation<Left, Op, Right> {
  // The compiler would rather compare type arguments, and so tell `Times<B, T>` from `Times<T, B>`. An empty mapped
  // type with `-?` makes it distrust that. It must come first, since the compiler stops at the first difference.
  readonly distrust: { [Key in NoKeys<Left | Op | Right>]-?: Key };
  // While it measures that, with type parameters that are not numbers, the operands as written will do.
  readonly form: IsSettled<Op, this> | Provably<Gated<Left | Right, this>, number> extends true
    ? FormOf<Branch<BoxOperand<Left, this>, Op, BoxOperand<Right, this>>>
    : Branch<Left, Op, Right>;
}

export interface Formula<Left, Op, Right> extends Equation<Left, Op, Right> {
  // The compiler also tries each member with a type parameter for `Op`, and must not explore the algebra then.
  readonly result: IsSettled<Op, this> extends true
    ? Outcome<BoxOperand<Left, this>, Op, BoxOperand<Right, this>>
    : Pending;
  // From one conditional type to another the compiler infers part by part, and so would take a formula apart when it
  // is passed to a `Checked` parameter. That type's test holds a `Wrap`, which receives the formula whole.
  readonly value: IsSettled<Op, this> extends true ? Operate<Left, Op, Right> : Pending;
}

export interface Gives<Value> {
  readonly result: Wrap<Value>;
}

/** Fails the test, which would pass with `any` for the type parameters. The compiler then waits for them. */
type Pending = "pending";

type NoKeys<Value> = Value extends unknown ? never : never;

/** A fraction is no size, and says as little as `number`. */
type BoxOperand<Value, Gate> =
  BoxWrappedSize<Gated<Value, Gate>> extends infer Boxed
    ? Boxed extends number
      ? IsInteger<Boxed> extends true
        ? Boxed
        : number
      : Boxed
    : never;

/** `Plus<T, -1>` means something. But a slice from -2 is not `Drop<T, -2>`, which is therefore unknown. */
type IsMeaningless<Left, Op, Right> = Op extends "+" | "-" | "*"
  ? false
  : IsNegativeLiteral<Op extends "/" | "//" ? Right : Left | Right>;

type Outcome<Left, Op, Right> =
  true extends IsMeaningless<Left, Op, Right>
    ? Wrapped<number>
    : Left extends number
      ? Right extends number
        ? OfNumbers<Left, Op, Right, Calculate<Left, Op, Right>>
        : OfSymbols<Left, Op, Right>
      : OfSymbols<Left, Op, Right>;

/** `Div<7, 2>` stays a formula. As `number` it would accept any size, which could then be doubled and called 7. */
type OfNumbers<Left, Op, Right, Value> = Value extends number
  ? [Op, IsNegative<Value>] extends ["-", true]
    ? Kept<Left, Op, Right>
    : Wrap<Value>
  : Kept<Left, Op, Right>;

type OfSymbols<Left, Op, Right> = true extends IsChoice<Left> | IsChoice<Right>
  ? OfEach<Unchoose<Left>, Op, Unchoose<Right>>
  : IsPlainPair<Left, Right> extends true
    ? Kept<Plain<Left>, Op, Plain<Right>>
    : Dividend<Left, Op, Right> extends infer Whole extends Symbolic<unknown>
      ? Wrapped<Plain<Whole>>
      : Read<Branch<Left, Op, Right>> extends Reading<infer Tree, infer Symbols>
        ? Tidy<Tree, Symbols["length" & keyof Symbols]> extends infer Shorter
          ? Shorter extends AsWritten
            ? Kept<Plain<Left>, Op, Plain<Right>>
            : Wrapped<Unread<Shorter, Symbols>>
          : never
        : never;

type IsPlain<Boxed> = Boxed extends number
  ? 0 extends Boxed
    ? false
    : 1 extends Boxed
      ? false
      : true
  : Operands<Boxed> extends false
    ? true
    : false;

/** A short cut for most formulas: two different symbols, or a symbol and a number, leave nothing to tidy. */
export type IsPlainPair<Left, Right> = IsPlain<Left> | IsPlain<Right> extends true
  ? Identical<Left, Right, Left> extends true
    ? false
    : true
  : false;

/** A short cut for merging heads: `Times<H, Div<C, H>>` is C. */
type Dividend<Left, Op, Right> = Op extends "*"
  ? Operands<Right> extends Branch<infer Top, "/", infer Bottom>
    ? Identical<Left, Bottom, Op> extends true
      ? Top
      : false
    : false
  : false;

/** `Wrap`, but worked out at once. */
type Wrapped<Value> = { readonly value: Value };

/** A union of literals gives a union of formulas. */
type IsChoice<Boxed> = Boxed extends Choice<unknown> ? true : false;

type OfEach<Left, Op, Right> = Left extends unknown
  ? Right extends unknown
    ? Wrapped<Operate<Plain<Left>, Op, Plain<Right>>>
    : never
  : never;

/** The formula as it stands. */
type Kept<Left, Op, Right> = IsSettled<Left, Op> | IsSettled<Right, Op> extends true
  ? Wrapped<DimFormulas<Left, Right>[Op & keyof DimFormulas<Left, Right>]>
  : Pending;
