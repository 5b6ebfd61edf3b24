import type { TensorLike } from "../../../../types/core/tensor-like.js";
import type { FloatInput } from "../../network/api/floats.js";
import type { GeneratorOption } from "../../random/generator.js";
import { call } from "../../seam.js";
import * as dropping from "../../network/dropout.js";
import * as ops from "../activations.js";

/** The options of `gelu`. */
export interface GeluOptions {
  /** `"tanh"` picks the approximation that GPT-2 uses. The default, `"none"`, is exact. */
  readonly approximate?: "none" | "tanh" | undefined;
}

/**
 * The Gaussian error linear unit: each element times the chance that a normal draw is below it. Keeps the shape.
 *
 * @example
 * ```ts
 * gelu(randn([2, 768]), { approximate: "tanh" }); // Tensor<[2, 768], "float32">
 * ```
 */
export function gelu<Input extends TensorLike>(
  input: FloatInput<"gelu", Input>,
  options?: GeluOptions,
): Input;
export function gelu(...values: unknown[]): unknown {
  return call<typeof gelu>("gelu", ops.gelu, values);
}

/**
 * Each element times its own sigmoid, also called swish. Keeps the shape.
 *
 * @example
 * ```ts
 * silu(randn([2, 768])); // Tensor<[2, 768], "float32">
 * ```
 */
export function silu<Input extends TensorLike>(input: FloatInput<"silu", Input>): Input;
export function silu(...values: unknown[]): unknown {
  return call<typeof silu>("silu", ops.silu, values);
}

/** The options of `dropout`. */
export interface DropoutOptions extends GeneratorOption {
  /** With `false`, nothing is dropped and the result is a view of the input. The default is `true`. */
  readonly training?: boolean | undefined;
}

/**
 * Sets each element to 0 with the given probability (0.5 by default), and scales the rest so that the mean is
 * kept. After the same seed it drops the elements that PyTorch drops. Keeps the shape.
 *
 * @example
 * ```ts
 * dropout(randn([2, 768]), 0.1); // Tensor<[2, 768], "float32">
 * ```
 */
export function dropout<Input extends TensorLike>(
  input: FloatInput<"dropout", Input>,
  probability?: number,
  options?: DropoutOptions,
): Input;
export function dropout(...values: unknown[]): unknown {
  return call<typeof dropout>("dropout", dropping.dropout, values, 3);
}
