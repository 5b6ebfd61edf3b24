import type { AxisList, CheckKeys, EveryAxis } from "../../../types/core/arguments.js";
import type { Checked } from "../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../types/core/tensor-like.js";
import type { OptionOf, SizeOption } from "../../../types/rules/core/parameter.js";
import type { CheckNormOrder } from "../../../types/rules/linalg/matrices.js";
import type { ReduceRule } from "../../../types/rules/reduce/reduce.js";
import type { Shape } from "../../../types/shape.js";
import type { Settled } from "../../../types/size/probe.js";
import type { FloatInput } from "../../ops/network/api/floats.js";
import { call } from "../../ops/seam.js";
import type { Result } from "../../tensor/tensor.js";
import * as ops from "../norms.js";
import type { ForEachMatrix, Matrices } from "./signatures.js";

export type { MatrixNormOptions, VectorNormOptions } from "../norms.js";

type Keepdim<Options, Gate> = OptionOf<Options, "keepdim", false, boolean, Gate>;

type VectorNormShape<Input, Options> = ReduceRule<
  "vectorNorm",
  SizesOf<Input>,
  AxisList<SizeOption<Settled<Options, { dim: Shape }, Input>, "dim", EveryAxis, Input>, Input>,
  Keepdim<Options, Input>
>;

/**
 * The norm of all the elements, or of each vector along `dim`, which is dropped, or kept at size 1 with `keepdim`.
 *
 * @example
 * ```ts
 * vectorNorm(tensor([3, 4])); // Tensor<[], "float32">
 * vectorNorm(randn([8, 3]), { ord: 1, dim: -1, keepdim: true }); // Tensor<[8, 1], "float32">
 * ```
 */
export function vectorNorm<Input extends TensorLike>(
  input: FloatInput<"vectorNorm", Input>,
): Result<[], DTypeOf<Input>>;
export function vectorNorm<Input extends TensorLike, const Options extends ops.VectorNormOptions | undefined>(
  input: FloatInput<"vectorNorm", Input>,
  options: Checked<
    VectorNormShape<Input, Options> | CheckKeys<"vectorNorm", Options, ops.VectorNormOptions, Input>,
    Options
  >,
): Result<VectorNormShape<Input, Options>, DTypeOf<Input>>;
export function vectorNorm(...values: unknown[]): unknown {
  return call<typeof vectorNorm>("vectorNorm", ops.vectorNorm, values);
}

type NormSides<IsKept> = IsKept extends true ? [1, 1] : [];

/**
 * A norm of each matrix, Frobenius's by default: `[...batch, m, n]` gives `[...batch]`, or `[...batch, 1, 1]` with
 * `keepdim`.
 *
 * @example
 * ```ts
 * matrixNorm(randn([8, 3, 4])); // Tensor<[8], "float32">
 * matrixNorm(randn([3, 4]), { ord: 2, keepdim: true }); // Tensor<[1, 1], "float32">
 * ```
 */
export function matrixNorm<Input extends TensorLike>(
  matrices: Matrices<"matrixNorm", Input>,
): ForEachMatrix<Input, []>;
export function matrixNorm<Input extends TensorLike, const Options extends ops.MatrixNormOptions | undefined>(
  matrices: Matrices<"matrixNorm", Input>,
  options: Checked<
    | CheckNormOrder<SizesOf<Input>, OptionOf<Options, "ord", "fro", number, Input>>
    | CheckKeys<"matrixNorm", Options, ops.MatrixNormOptions, Input>,
    Options
  >,
): ForEachMatrix<Input, NormSides<Keepdim<Options, Input>>>;
export function matrixNorm(...values: unknown[]): unknown {
  return call<typeof matrixNorm>("matrixNorm", ops.matrixNorm, values);
}
