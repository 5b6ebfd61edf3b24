// What the signatures of the functions that make tensors share. Those with no tensor argument end in a type
// parameter `Gate`, which nothing infers: see `Gated`. An argument that is left out leaves its parameter `never`.
// Overloads each take a different number of arguments, so that a mistake never reads "No overload matches".
import type { Box } from "../../../types/core/box.js";
import type { BoxDType } from "../../../types/core/dtype.js";
import type { SizesOf } from "../../../types/core/tensor-like.js";
import type { DType } from "../../../types/dtype.js";
import type { CheckSizes } from "../../../types/rules/sizes.js";
import type { Gated, Provably } from "../../../types/size/probe.js";
import type { BoxSize } from "../../../types/size/size.js";
import type { Result } from "../tensor.js";

/**
 * The options of every function that makes a tensor.
 *
 * @example
 * ```ts
 * const trainable: TensorOptions<"float64"> = { dtype: "float64", requiresGrad: true };
 * zeros([2], trainable); // Tensor<[2], "float64">
 * ```
 */
export interface TensorOptions<Element extends DType = DType> {
  /** The element type. A value that it cannot hold is refused, never truncated. */
  readonly dtype?: Element;
  /** Makes the tensor a leaf of the gradient graph, as `requiresGrad_()` does. For floats only. */
  readonly requiresGrad?: boolean;
}

export type OrElse<Boxed, Fallback> = [Boxed] extends [never] ? Fallback : Boxed;

/** A shape argument, boxed and checked. */
export type NewShape<Operation extends string, Sizes, Gate> = CheckSizes<Operation, Box<Sizes, Gate>>;

/** A tensor like `Model`, in another dtype if `Element` is one. */
export type Like<Model, Element, Gate> = [BoxDType<Element, Gate>] extends [never]
  ? Model
  : Result<SizesOf<Model>, BoxDType<Element, Gate>>;

/** For a position that may hold a number or the options: the number, boxed, or `never`. */
export type NumberIn<Argument, Gate> =
  Provably<Gated<Argument, Gate>, number | bigint> extends true ? BoxSize<Argument, Gate> : never;

/** For a position that may hold the options or something else: their dtype, boxed, or `never`. */
export type DTypeIn<Argument, Gate> =
  Provably<Gated<Argument, Gate>, number | bigint | readonly number[]> extends true
    ? never
    : Argument extends { readonly dtype: infer Element }
      ? BoxDType<Element, Gate>
      : "dtype" extends keyof Argument
        ? DType
        : never;
