import type { TensorLike } from "../../../types/core/tensor-like.js";
import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import type { Result, Tensor } from "../../tensor/tensor.js";

/**
 * A complex tensor: two real ones of one shape and dtype. A real tensor is accepted wherever one of these is.
 *
 * @example
 * ```ts
 * function magnitude<N extends number>({ real, imag }: Complex<[N]>): Tensor<[N]> {
 *   return real.square().add(imag.square()).sqrt();
 * }
 * magnitude(rfft(randn([16]))); // Tensor<[9], "float32">
 * ```
 */
export interface Complex<S extends Shape = Shape, D extends DType = "float32"> {
  /** The real part. */
  readonly real: Tensor<S, D>;
  /** The imaginary part. */
  readonly imag: Tensor<S, D>;
}

/** A real or a complex tensor, as the constraint in a signature. */
export type SignalLike = TensorLike | { readonly real: TensorLike; readonly imag: TensorLike };

/** `Result` for a complex tensor. */
export type ComplexResult<Outcome, Element> = Outcome extends unknown
  ? Result<Outcome, Element> extends infer Part
    ? { real: Part; imag: Part }
    : never
  : never;
