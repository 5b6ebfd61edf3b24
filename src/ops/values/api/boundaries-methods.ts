import type { CertainDType } from "../../../../types/core/arguments.js";
import type { Checked, Fail } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { DType } from "../../../../types/dtype.js";
import type {
  BoxPattern,
  ExpectDTypeRule,
  PatternRule,
  ShapePattern,
} from "../../../../types/rules/values/pattern.js";
import type { Gated, Provably } from "../../../../types/size/probe.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineMethods } from "../../seam.js";
import { assertShape, hasShape } from "../boundaries.js";

type Matched<Self, Pattern> = PatternRule<"assertShape", SizesOf<Self>, BoxPattern<Pattern, Self>>;
type MatchedDType<Self, Element> = ExpectDTypeRule<"assertShape", DTypeOf<Self>, CertainDType<Element, Self>>;

declare const verified: unique symbol;

/** Marks a tensor that passed `hasShape` although its type already fitted, so that failing is not `never`. */
export interface Verified<Before> {
  /** For the compiler only. */
  readonly [verified]: (before: Before) => Before;
}

/** The compiler drops from the failing branch whatever is assignable to the type of the passing one. */
type Guard<Self, Narrowed> = true extends (
  Self extends unknown ? Provably<Gated<Self, Self>, Narrowed> : never
)
  ? Narrowed & Verified<Self>
  : Narrowed;

/** A pattern that cannot match gives the pattern's own type, which leaves the failing branch alone. */
type Passing<Self, Pattern, Element> = [
  Extract<Matched<Self, Pattern> | MatchedDType<Self, Element>, Fail>,
] extends [never]
  ? Result<Matched<Self, Pattern>, MatchedDType<Self, Element>>
  : Result<
      BoxPattern<Pattern, Self>,
      [CertainDType<Element, Self>] extends [never] ? DTypeOf<Self> : CertainDType<Element, Self>
    >;

/** Where data of unknown shape becomes a typed tensor. */
// Not an interface: `this is` would make the compiler compare these methods whenever a tensor widens.
export type BoundaryMethods = {
  /**
   * Whether the tensor matches a pattern, and a dtype if one is given. A type guard; see `assertShape` for
   * what a pattern holds.
   *
   * @example
   * ```ts
   * const points: Tensor = zeros([5, 3]);
   * if (points.hasShape([null, 3])) {
   *   points.matmul(zeros([3, 2])); // Tensor<[number, 2], "float32">
   * }
   * ```
   */
  hasShape<Self extends TensorLike, const Pattern extends ShapePattern>(
    this: Self,
    pattern: Pattern,
  ): this is Guard<Self, Passing<Self, Pattern, undefined>>;
  hasShape<Self extends TensorLike, const Pattern extends ShapePattern, Element extends DType | undefined>(
    this: Self,
    pattern: Pattern,
    dtype: Element,
  ): this is Guard<Self, Passing<Self, Pattern, Element>>;

  /**
   * Returns this tensor with the type that a pattern gives it, or throws a `ShapeError` (or `DTypeError`).
   *
   * A size must match, and lends its type. `null` takes any size. A string names a `Dim`, and a name used
   * twice must be the same size. A pattern that cannot match is a compile error.
   *
   * @example
   * ```ts
   * const loaded: AnyTensor = zeros([5, 3]);
   * loaded.assertShape(["batch", 3], "float32"); // Tensor<[Dim<"batch">, 3], "float32">
   * ```
   */
  assertShape<Self extends TensorLike, const Pattern extends ShapePattern>(
    this: Self,
    pattern: Checked<Matched<Self, Pattern>, Pattern>,
  ): Result<Matched<Self, Pattern>, DTypeOf<Self>>;
  assertShape<Self extends TensorLike, const Pattern extends ShapePattern, Element extends DType | undefined>(
    this: Self,
    pattern: Checked<Matched<Self, Pattern>, Pattern>,
    dtype: Checked<MatchedDType<Self, Element>, Element>,
  ): Result<Matched<Self, Pattern>, MatchedDType<Self, Element>>;
};

defineMethods<BoundaryMethods>({ hasShape, assertShape });
