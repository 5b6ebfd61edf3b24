// What rules need to know of a tensor.
import type { DType } from "../dtype.js";
import type { Shape } from "../shape.js";
import type { Gated, IsSettled, Provably } from "../size/probe.js";
import type { AmongAlternatives } from "./alternatives.js";
import type { AllPlain, Box, BoxAnyShape, BoxPlain, Open } from "./box.js";
import type { BoxDType } from "./dtype.js";

/** Carries a shape exactly as it was written, without making `readonly [2]` differ from `[2]`. */
export interface ShapeTag<Sizes> {
  // The union takes anything, so all tags are alike to the compiler, and yet `Sizes` can be inferred from one.
  tag(sizes: Sizes | {} | null | undefined): void;
}

/** The key of a tensor's `ShapeTag`. It has no value, and editors do not offer a symbol that is out of reach. */
export declare const tensorShape: unique symbol;

/** Any tensor, as the constraint in a signature. It is much cheaper to check than `AnyTensor`. */
export interface TensorLike {
  /** The element type. */
  readonly dtype: DType;
  readonly [tensorShape]: ShapeTag<Shape>;
}

/** `never` if `Member` is all of the union `Whole`. Every operation asks, and this is cheaper than `HasSeveral`. */
type OtherThan<Member, Whole> = Whole extends Member ? never : true;

type EachShape<Value> = Value extends { readonly [tensorShape]: ShapeTag<infer Sizes> }
  ? Box<Sizes, Value>
  : never;

/** `Box`, for the `Sizes` of a tensor that may be one `Member` of a union. It is spelt out so that literals skip that test. */
type BoxTensor<Sizes, Member, Whole> =
  Provably<Gated<Sizes, Member>, AllPlain<Sizes>> extends true
    ? BoxPlain<Extract<Sizes, Shape>>
    : Provably<Gated<OtherThan<Member, Whole>, Member>, never> extends true
      ? BoxAnyShape<Gated<Sizes, Member>, Sizes>
      : AmongAlternatives<Box<Sizes, Member>, EachShape<Whole>>;

/** The boxed shape of a tensor, or of each in a union. A number, standing for a tensor, has rank 0. */
export type SizesOf<Value, Whole = Value> = Value extends { readonly [tensorShape]: ShapeTag<infer Sizes> }
  ? unknown extends Value
    ? Open<any, []>
    : BoxTensor<Sizes, Value, Whole>
  : Value extends number
    ? unknown extends Value
      ? never
      : []
    : never;

/** The boxed dtype of a tensor. */
export type DTypeOf<Value> = BoxDType<Value["dtype" & keyof Value], Value>;

/** An argument that is a tensor or a number, with a generic number such as `Batch` widened to `number`. */
export type Operand<Value, Gate> =
  true extends IsSettled<Value, Gate>
    ? Value
    : Provably<Gated<Value, Gate>, number> extends true
      ? number
      : TensorLike;
