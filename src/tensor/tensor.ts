import type { Open, Unbox } from "../../types/core/box.js";
import type { UnboxDType } from "../../types/core/dtype.js";
import type { Fail, Unchecked } from "../../types/core/fail.js";
import type { DTypeOf, ShapeTag, SizesOf, tensorShape } from "../../types/core/tensor-like.js";
import type { DType } from "../../types/dtype.js";
import type { MatrixTransposeRule, ReverseRule } from "../../types/rules/view/transpose.js";
import type { FrozenShape, Shape } from "../../types/shape.js";
import type { Methods } from "./methods.js";

declare const sizes: unique symbol;

/**
 * An n-dimensional array whose type carries its shape `S` and its dtype `D`.
 *
 * A size is a literal, a type parameter, a `Dim`, or `number` when it is only known at run time.
 *
 * @example
 * ```ts
 * const x = randn([2, 4, 10]); // Tensor<[2, 4, 10], "float32">
 * const anyBatch: Tensor<[number, 4, 10]> = x;
 * ```
 */
export interface Tensor<S extends Shape = Shape, out D extends DType = "float32">
  extends Properties<S, D>, Methods {
  // Declared here, and all else inherited, since the compiler reports the first member that does not fit.
  /** For the compiler only. */
  readonly [sizes]: SizeChecks<S>;

  /** For the compiler only: the shape as written. */
  readonly [tensorShape]: ShapeTag<S>;
}

interface Properties<S extends Shape, D extends DType> {
  /**
   * The size of each axis, with its type.
   *
   * @example
   * ```ts
   * const [rows, columns] = zeros([2, 3]).shape;
   * zeros([columns, rows]); // Tensor<[3, 2], "float32">
   * ```
   */
  readonly shape: FrozenShape<S>;

  /**
   * The element type.
   *
   * @example
   * ```ts
   * zeros([2], { dtype: "int32" }).dtype; // "int32"
   * ```
   */
  readonly dtype: D;

  /**
   * A view with all axes reversed.
   *
   * @example
   * ```ts
   * zeros([2, 3, 4]).T; // Tensor<[4, 3, 2], "float32">
   * ```
   */
  readonly T: Result<ReverseRule<SizesOf<this>>, DTypeOf<this>>;

  /**
   * A view with the last two axes swapped. Below rank 2 its type is the error message, and it throws.
   * At an unknown rank it may be either, and is `any`; `transpose(-2, -1)` stays typed.
   *
   * @example
   * ```ts
   * zeros([2, 3, 4]).mT; // Tensor<[2, 4, 3], "float32">
   * ```
   */
  readonly mT: MatrixTransposed<SizesOf<this>, DTypeOf<this>>;
}

/** A tensor of any shape and any dtype. */
export type AnyTensor = Tensor<Shape, DType>;

/** The compiler names the member that does not fit, so these names are advice on how to make a tensor fit. */
type SizeChecks<S extends Shape> = {
  readonly "Sizes must match. If one varies, declare it number; if unknown, use as const or assertShape": FrozenShape<S>;
  // A template makes TypeScript 5.9 compare users' generic classes member by member, so that they widen too.
  readonly printed: { readonly [Axis in keyof S]: `${S[Axis]}` };
  readonly repeated: { readonly [Axis in keyof S]: OneSize<S[Axis]> };
};

/** Without this, `dot<K>(a: Tensor<[K]>, b: Tensor<[K]>)` would take `[3]` and `[4]` by inferring `3 | 4`. */
type OneSize<Member, Whole = Member> = Member extends unknown
  ? [Whole] extends [Member]
    ? unknown
    : "a size that appears twice must be the same both times"
  : never;

/** Takes plain type parameters, so that equal tensors are one type, which keeps nothing of how it was made. */
type Make<Outcome, S extends Shape, D extends DType> = Outcome extends Fail
  ? Tensor<Unchecked, D>
  : Tensor<S, D>;

/** The tensor for the outcomes of a shape rule and a dtype rule. A failure gives `any`, so errors do not spread. */
export type Result<Outcome, Element> = Outcome extends unknown
  ? // Behind `infer`, the rule is hidden from return type inference, which would explore every branch of it.
    Make<Outcome, Unbox<Outcome>, UnboxDType<Element>> extends infer Made
    ? Made
    : never
  : never;

/** A vector's `mT` is a string, and vectors must still widen to an unknown rank: only `any` allows both. */
type MatrixTransposed<Sizes, Element> =
  Sizes extends Open<unknown, [] | [unknown]>
    ? Unchecked
    : MatrixTransposeRule<Sizes> extends infer Outcome
      ? Outcome extends Fail<infer Message>
        ? Spelt<Message>
        : Result<Outcome, Element>
      : never;

/** A literal that errors spell out, where they would shorten a plain one to `string`. The second member is empty. */
type Spelt<Message> = Message | ({ readonly empty: true } & { readonly empty: false });
