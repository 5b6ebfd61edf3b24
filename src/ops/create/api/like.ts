import type { DTypeOr, KnownOptions } from "../../../../types/core/arguments.js";
import type { Checked } from "../../../../types/core/fail.js";
import type { DTypeOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { CheckElement, Scalar } from "../../../../types/rules/values/element.js";
import type { Settled } from "../../../../types/size/probe.js";
import { call } from "../../seam.js";
import type { Like, TensorOptions } from "./creation-types.js";
import * as ops from "../create.js";

/**
 * Zeros in the shape of `model`, and in its dtype unless `dtype` says otherwise. Always row-major.
 *
 * @example
 * ```ts
 * zerosLike(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export function zerosLike<Model extends TensorLike>(model: Model): Model;
export function zerosLike<
  Model extends TensorLike,
  const Options extends TensorOptions | undefined,
  Gate = unknown,
>(model: Model, options: KnownOptions<"zerosLike", Options, TensorOptions, Gate>): Like<Model, Options, Gate>;
export function zerosLike(...values: unknown[]): unknown {
  return call<typeof zerosLike>("zerosLike", ops.zerosLike, values);
}

/**
 * Ones in the shape of `model`, and in its dtype unless `dtype` says otherwise. Always row-major.
 *
 * @example
 * ```ts
 * onesLike(randn([2, 3]), { dtype: "bool" }); // Tensor<[2, 3], "bool">
 * ```
 */
export function onesLike<Model extends TensorLike>(model: Model): Model;
export function onesLike<
  Model extends TensorLike,
  const Options extends TensorOptions | undefined,
  Gate = unknown,
>(model: Model, options: KnownOptions<"onesLike", Options, TensorOptions, Gate>): Like<Model, Options, Gate>;
export function onesLike(...values: unknown[]): unknown {
  return call<typeof onesLike>("onesLike", ops.onesLike, values);
}

/**
 * An `empty` tensor in the shape of `model`, and in its dtype unless `dtype` says otherwise. Always row-major.
 *
 * @example
 * ```ts
 * emptyLike(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export function emptyLike<Model extends TensorLike>(model: Model): Model;
export function emptyLike<
  Model extends TensorLike,
  const Options extends TensorOptions | undefined,
  Gate = unknown,
>(model: Model, options: KnownOptions<"emptyLike", Options, TensorOptions, Gate>): Like<Model, Options, Gate>;
export function emptyLike(...values: unknown[]): unknown {
  return call<typeof emptyLike>("emptyLike", ops.emptyLike, values);
}

/**
 * `value` in the shape of `model`, and in its dtype unless `dtype` says otherwise. Always row-major.
 *
 * @example
 * ```ts
 * fullLike(zeros([2], { dtype: "int32" }), 7); // Tensor<[2], "int32">
 * ```
 */
export function fullLike<Model extends TensorLike, Value extends Scalar, Gate = unknown>(
  model: Model,
  value: Checked<CheckElement<"fullLike", Settled<Value, number, Gate>, DTypeOf<Model>>, Value>,
): Model;
export function fullLike<
  Model extends TensorLike,
  Value extends Scalar,
  const Options extends TensorOptions | undefined,
  Gate = unknown,
>(
  model: Model,
  value: Checked<
    CheckElement<"fullLike", Settled<Value, number, Gate>, DTypeOr<DTypeOf<Model>, Options, Gate>>,
    Value
  >,
  options: KnownOptions<"fullLike", Options, TensorOptions, Gate>,
): Like<Model, Options, Gate>;
export function fullLike(...values: unknown[]): unknown {
  return call<typeof fullLike>("fullLike", ops.fullLike, values);
}
