// What the signatures of the functions that make tensors share. Those with no tensor argument end in a type
// parameter `Gate`, which nothing infers: see `Gated`.  For why they are overloads, see types/core/arguments.ts.
import type { DTypeOr } from "../../../../types/core/arguments.js";
import type { Box } from "../../../../types/core/box.js";
import type { DTypeOf, SizesOf } from "../../../../types/core/tensor-like.js";
import type { DType } from "../../../../types/dtype.js";
import type { CheckSizes } from "../../../../types/rules/core/sizes.js";
import type { Gated, Provably } from "../../../../types/size/probe.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";

/**
 * The options of every function that makes a tensor.
 *
 * @example
 * ```ts
 * const trainable = { dtype: "float64", requiresGrad: true } satisfies TensorOptions;
 * zeros([2], trainable); // Tensor<[2], "float64">
 * ```
 */
export interface TensorOptions<Element extends DType = DType> {
  /** The element type. A value that it cannot hold is refused, never truncated. */
  readonly dtype?: Element | undefined;
  /** Makes the tensor a leaf of the gradient graph, as `requiresGrad_()` does. For floats only. */
  readonly requiresGrad?: boolean | undefined;
}

export type OrElse<Boxed, Fallback> = [Boxed] extends [never] ? Fallback : Boxed;

/** A shape argument, boxed and checked. */
export type NewShape<Operation extends string, Sizes, Gate> = CheckSizes<Operation, Box<Sizes, Gate>>;

/** A tensor like `Model`, in another dtype if `Options` ask for one. */
export type Like<Model, Options, Gate> = SameOr<
  Model,
  DTypeOr<never, Options, Gate>,
  DTypeOr<DTypeOf<Model>, Options, Gate>
>;

type SameOr<Model, Asked, Element> = [Asked] extends [never] ? Model : Result<SizesOf<Model>, Element>;

/** For a position that may hold a number or the options: the number, boxed; `never`; or `number` if it may be either. */
export type NumberIn<Argument, Gate> =
  Provably<Gated<Argument, Gate>, number | bigint> extends true
    ? BoxSize<Argument, Gate>
    : Provably<Gated<Argument, Gate>, object | undefined> extends true
      ? never
      : number;
