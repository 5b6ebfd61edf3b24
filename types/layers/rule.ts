// A layer's shape rule, as a value of the type system that `Sequential` can apply.
//
// A generic type cannot be passed as a type argument, so a rule is an interface that reads its input from
// `this`. Intersecting the interface with an input fills that in, and its other members give the outcome.
import type { Box, Unbox } from "../core/box.js";
import type { Checked, Fail } from "../core/fail.js";
import type { DTypeOf, SizesOf } from "../core/tensor-like.js";
import type { Shape } from "../shape.js";
import type { Gated, IsSettled, Provably } from "../size/probe.js";

/** A rule over boxed sizes and dtypes, as the built-in layers write it. */
export interface LayerRule {
  /** For the compiler only: the boxed shape of the input. */
  readonly "~sizes": unknown;
  /** For the compiler only: the boxed dtype of the input. */
  readonly "~dtype": unknown;
  /** For the compiler only: the boxed shape of the output, or a failure. */
  readonly "~outcome": unknown;
  /** For the compiler only: the boxed dtype of the output. */
  readonly "~outputDType": unknown;
}

interface Given<Sizes, Element> {
  readonly "~sizes": Sizes;
  readonly "~dtype": Element;
}

/** One result of a rule. Each member of a union of shapes goes through it separately. */
export type Apply<Rule, Sizes, Element, Key extends "~outcome" | "~outputDType"> = Sizes extends unknown
  ? (Rule & Given<Sizes, Element>)[Key & keyof Rule]
  : never;

/** The boxed shape that a layer makes of a tensor, or a failure. */
export type OutcomeOf<Rule, Input> = Apply<Rule, SizesOf<Input>, DTypeOf<Input>, "~outcome">;

/** The boxed dtype that a layer makes of a tensor. */
export type OutputDTypeOf<Rule, Input> = Apply<Rule, SizesOf<Input>, DTypeOf<Input>, "~outputDType">;

/** The type of a layer's argument: `Input` if the rule takes it, and otherwise the rule's message. */
export type Accepted<Rule, Input> = Checked<OutcomeOf<Rule, Input>, Input>;

/** A rule that a user declares for a layer. */
interface UserRule extends LayerRule {
  /** For the compiler only: has `Sequential` compare the rule with `forward`. */
  readonly "~promised": true;
  readonly "~outputDType": this["~dtype"];
}

/** A shape from a user's rule, boxed. One that the compiler cannot work out yet keeps only what is certain. */
type BoxOutput<Output, Gate> =
  IsSettled<Output, Gate> extends true
    ? Output extends Fail<infer Message>
      ? unknown extends Output
        ? Box<Output, Gate>
        : Fail<Message>
      : Box<Output, Gate>
    : Provably<Gated<Output, Gate>, Shape> extends true
      ? Box<Output, Gate>
      : Box<Shape, Gate>;

/**
 * Tells `Sequential` what a layer of your own does to a shape. Extend it, write `output` in terms of
 * `this["input"]`, and name it in the layer's `shapeRule` field. Give a `ShapeMismatch` to refuse an input.
 *
 * A rule that contradicts the signature of `forward` is a compile error. Where that signature says less, the rule is
 * your promise. The dtype stays as it was.
 *
 * @example
 * ```ts
 * interface PoolRule extends ShapeRule {
 *   output: this["input"] extends [infer Batch extends number, unknown, infer Width extends number]
 *     ? [Batch, Width]
 *     : ShapeMismatch<"MeanOverTime: needs 3 axes">;
 * }
 * class MeanOverTime extends Module {
 *   declare readonly shapeRule: PoolRule;
 *   forward<B extends number, T extends number, W extends number>(x: Tensor<[B, T, W]>): Tensor<[B, W]> {
 *     return x.mean(1);
 *   }
 * }
 * new Sequential(new MeanOverTime(), new Linear(8, 2)).forward(randn([4, 10, 8])); // Tensor<[4, 2], "float32">
 * ```
 */
export interface ShapeRule extends UserRule {
  /** The shape that the layer is given. */
  readonly input: Unbox<this["~sizes"]>;
  /** The shape that it returns, or a `ShapeMismatch`. */
  readonly output: Shape;
  readonly "~outcome": BoxOutput<this["output"], this>;
}

/**
 * The `shapeRule` of a layer that returns the shape and dtype that it is given, such as a residual block.
 *
 * @example
 * ```ts
 * class Double extends Module {
 *   declare readonly shapeRule: KeepsShape;
 *   forward<S extends Shape>(x: Tensor<S>): Tensor<S> {
 *     return x.mul(2);
 *   }
 * }
 * new Sequential(new Linear(8, 2), new Double()).forward(randn([4, 8])); // Tensor<[4, 2], "float32">
 * ```
 */
export interface KeepsShape extends UserRule {
  readonly "~outcome": this["~sizes"];
}
