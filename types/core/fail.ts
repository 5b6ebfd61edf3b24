// How a rule reports a mistake, and how a signature turns that into one diagnostic.
import type { Gated, IsSettled, Wrap } from "../size/probe.js";

/** The outcome of a rule that refuses. The message opens with `operation: `, as the thrown one does. */
export type Fail<Message = any> = {
  readonly "~error": Message;
};

/**
 * What a shape rule such as `MatMul` gives for shapes that do not fit. Return one from your own rule, and
 * `Checked` makes its message the compile error.
 */
export interface ShapeMismatch<Message> extends Fail<Message>, ReadonlyArray<number> {}

/**
 * A message that holds a type parameter is a template, which the compiler prints as `[${B}, 768]`.
 * It gets quotes here, so that it stands out in a diagnostic as a plain message does.
 */
type MessageOf<Outcome> =
  Outcome extends Fail<infer Message extends string>
    ? IsSettled<Message, Outcome> extends true
      ? Message
      : `"${Message}"`
    : never;

type Failures<Outcome> = Outcome extends Fail ? Outcome : never;

/** Whether no member of an outcome is a failure. Written in place as `[Rule<…>] extends [never]`, this would stall. */
export type Passes<Outcome> = [Failures<Outcome>] extends [never] ? true : false;

/**
 * The type of a parameter that a rule checks: `Argument` if the rule accepts, and otherwise its message,
 * so that the error is reported on that argument. Pass a union to check several rules.
 *
 * @example
 * ```ts
 * declare function project<X extends Shape, W extends Shape>(
 *   x: Tensor<X>,
 *   weight: Checked<MatMul<X, W>, Tensor<W>>,
 * ): Tensor<MatMul<X, W>>;
 * ```
 */
// The test must not be distributive, or `[2, 3]` would not be inferred as a tuple. The wrapped argument is no part
// of it, but is where a formula such as `Plus<P, T>` is inferred from: see `Formula`.
export type Checked<
  Outcome,
  Argument,
  // Where a rule cannot be worked out, the compiler prints this type with its arguments, and so ends on this advice.
  _Advice = "a generic tensor type hides its shape. Write <S extends Shape>(x: Tensor<S>)",
> =
  NoInfer<Failures<Outcome>> | Wrap<Argument> extends Wrap<unknown>
    ? Argument
    : // Going through `infer` keeps the compiler from exploring the whole rule to find this type's constraint.
      Gated<MessageOf<Outcome>, Outcome> extends Wrap<infer Message extends string>
      ? Message
      : never;

/** The failures in `Check` if there are any, and otherwise `Next`. Chains one rule after another. */
export type Then<Check, Next> = [Failures<Check>] extends [never] ? Next : Failures<Check>;

/** A failure with a sentence of advice after it. Any other outcome passes through. */
export type WithHint<Outcome, Hint extends string> =
  Outcome extends Fail<infer Message extends string> ? Fail<`${Message}. ${Hint}`> : Outcome;

/** Stands where nothing can be said, as in the shape after a mistake, so that no further error follows. */
export type Unchecked = any;
