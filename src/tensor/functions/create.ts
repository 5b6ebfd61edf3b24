import type { Box } from "../../../types/core/box.js";
import type { BoxDType } from "../../../types/core/dtype.js";
import type { Checked, Then } from "../../../types/core/fail.js";
import type { DTypeOf, TensorLike } from "../../../types/core/tensor-like.js";
import type { DType } from "../../../types/dtype.js";
import type { CheckElement, Scalar } from "../../../types/rules/element.js";
import type { CheckData, DTypeOfData, NestedRule, TensorData } from "../../../types/rules/nested.js";
import type { ReshapeRule } from "../../../types/rules/reshape.js";
import type { CheckSize, CheckSizes } from "../../../types/rules/sizes.js";
import type { Shape } from "../../../types/shape.js";
import type { Settled } from "../../../types/size/probe.js";
import type { BoxSize } from "../../../types/size/size.js";
import * as ops from "../../ops/create.js";
import { call } from "../seam.js";
import type { Result } from "../tensor.js";
import type { DTypeIn, Like, NewShape, NumberIn, OrElse, TensorOptions } from "./creation-types.js";

export { arange, linspace } from "./ranges.js";
export type { TensorData } from "../../../types/rules/nested.js";
export type { TensorOptions } from "./creation-types.js";

/** The options of `tensor`. */
export interface DataOptions<Sizes = Shape, Element extends DType = DType> extends TensorOptions<Element> {
  /** The shape to give the data, read in row-major order. One size may be -1. */
  readonly shape?: Sizes;
}

/** The data's own shape, or `Target` if one is given. */
type DataShape<Own, Target> = [Target] extends [never] ? Own : Then<Own, ReshapeRule<"tensor", Own, Target>>;

/**
 * A tensor that holds a copy of `data`. The shape of a literal is inferred, and `number[][]` gives
 * `[number, number]`. Ragged data is an error.
 *
 * Numbers give `float32` (PyTorch makes whole numbers `int64`), booleans `bool`, bigints `int64`, and a typed
 * array its own dtype; `Uint16Array` widens to `int32` and `Uint32Array` to `int64`. An empty array shows neither
 * its rank nor its dtype at run time, so pass `shape` and `dtype` where data may be empty.
 *
 * @example
 * ```ts
 * tensor([[1, 2], [3, 4]]); // Tensor<[2, 2], "float32">
 * tensor(new Uint8Array(12), { shape: [2, 2, 3] }); // Tensor<[2, 2, 3], "uint8">
 * //@ts-expect-error int8 cannot hold 3.5
 * tensor([1, 2, 3.5], { dtype: "int8" });
 * ```
 */
export function tensor<
  const Data extends TensorData,
  const Sizes extends Shape = never,
  Element extends DType = never,
  Gate = unknown,
>(
  data: Checked<
    Then<DataShape<NestedRule<Data, Gate>, Box<Sizes, Gate>>, CheckData<Data, BoxDType<Element, Gate>, Gate>>,
    Data
  >,
  options?: DataOptions<Sizes, Element>,
): Result<
  DataShape<NestedRule<Data, Gate>, Box<Sizes, Gate>>,
  OrElse<BoxDType<Element, Gate>, DTypeOfData<Data, Gate>>
> {
  return call(ops.tensor, data, options);
}

/**
 * A tensor of zeros, `float32` unless `dtype` says otherwise. A shape has at most 16 axes and 2^31 - 1 elements.
 *
 * @example
 * ```ts
 * zeros([2, 3]); // Tensor<[2, 3], "float32">
 * ```
 */
export function zeros<const Sizes extends Shape, Element extends DType = "float32", Gate = unknown>(
  shape: Checked<NewShape<"zeros", Sizes, Gate>, Sizes>,
  options?: TensorOptions<Element>,
): Result<NewShape<"zeros", Sizes, Gate>, BoxDType<Element, Gate>> {
  return call(ops.zeros, shape, options);
}

/**
 * A tensor of ones, `float32` unless `dtype` says otherwise.
 *
 * @example
 * ```ts
 * ones([2], { dtype: "int32" }); // Tensor<[2], "int32">
 * ```
 */
export function ones<const Sizes extends Shape, Element extends DType = "float32", Gate = unknown>(
  shape: Checked<NewShape<"ones", Sizes, Gate>, Sizes>,
  options?: TensorOptions<Element>,
): Result<NewShape<"ones", Sizes, Gate>, BoxDType<Element, Gate>> {
  return call(ops.ones, shape, options);
}

/**
 * A tensor to be filled later. Unlike PyTorch's, it starts as zeros, and never shows what its memory last held.
 *
 * @example
 * ```ts
 * empty([3, 3]).uniform_(-1, 1); // Tensor<[3, 3], "float32">
 * ```
 */
export function empty<const Sizes extends Shape, Element extends DType = "float32", Gate = unknown>(
  shape: Checked<NewShape<"empty", Sizes, Gate>, Sizes>,
  options?: TensorOptions<Element>,
): Result<NewShape<"empty", Sizes, Gate>, BoxDType<Element, Gate>> {
  return call(ops.empty, shape, options);
}

/**
 * A tensor with `value` everywhere. Without `dtype`, a number gives `float32`, a bigint `int64` and a boolean `bool`.
 *
 * @example
 * ```ts
 * full([2, 2], -Infinity); // Tensor<[2, 2], "float32">
 * full([3], true); // Tensor<[3], "bool">
 * ```
 */
export function full<
  const Sizes extends Shape,
  Value extends Scalar,
  Element extends DType = never,
  Gate = unknown,
>(
  shape: Checked<NewShape<"full", Sizes, Gate>, Sizes>,
  value: Checked<CheckElement<"full", Settled<Value, number, Gate>, BoxDType<Element, Gate>>, Value>,
  options?: TensorOptions<Element>,
): Result<NewShape<"full", Sizes, Gate>, OrElse<BoxDType<Element, Gate>, DTypeOfData<Value, Gate>>> {
  return call(ops.full, shape, value, options);
}

/**
 * Zeros in the shape of `model`, and in its dtype unless `dtype` says otherwise. Always row-major.
 *
 * @example
 * ```ts
 * zerosLike(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export function zerosLike<Model extends TensorLike, Element extends DType = never, Gate = unknown>(
  model: Model,
  options?: TensorOptions<Element>,
): Like<Model, Element, Gate> {
  return call(ops.zerosLike, model, options);
}

/**
 * Ones in the shape of `model`, and in its dtype unless `dtype` says otherwise. Always row-major.
 *
 * @example
 * ```ts
 * onesLike(randn([2, 3]), { dtype: "bool" }); // Tensor<[2, 3], "bool">
 * ```
 */
export function onesLike<Model extends TensorLike, Element extends DType = never, Gate = unknown>(
  model: Model,
  options?: TensorOptions<Element>,
): Like<Model, Element, Gate> {
  return call(ops.onesLike, model, options);
}

/**
 * An `empty` tensor in the shape of `model`, and in its dtype unless `dtype` says otherwise. Always row-major.
 *
 * @example
 * ```ts
 * emptyLike(randn([2, 3])); // Tensor<[2, 3], "float32">
 * ```
 */
export function emptyLike<Model extends TensorLike, Element extends DType = never, Gate = unknown>(
  model: Model,
  options?: TensorOptions<Element>,
): Like<Model, Element, Gate> {
  return call(ops.emptyLike, model, options);
}

/**
 * `value` in the shape of `model`, and in its dtype unless `dtype` says otherwise. Always row-major.
 *
 * @example
 * ```ts
 * fullLike(zeros([2], { dtype: "int32" }), 7); // Tensor<[2], "int32">
 * ```
 */
export function fullLike<
  Model extends TensorLike,
  Value extends Scalar,
  Element extends DType = never,
  Gate = unknown,
>(
  model: Model,
  value: Checked<
    CheckElement<"fullLike", Settled<Value, number, Gate>, OrElse<BoxDType<Element, Gate>, DTypeOf<Model>>>,
    Value
  >,
  options?: TensorOptions<Element>,
): Like<Model, Element, Gate> {
  return call(ops.fullLike, model, value, options);
}

type EyeShape<Rows, Columns> = Rows extends unknown
  ? OrElse<Columns, Rows> extends infer Width
    ? CheckSizes<"eye", Width extends unknown ? [Rows, Width] : never>
    : never
  : never;

/**
 * A matrix with ones on its diagonal and zeros elsewhere. It is square unless `columns` is given.
 *
 * @example
 * ```ts
 * eye(3); // Tensor<[3, 3], "float32">
 * eye(2, 3, { dtype: "bool" }); // Tensor<[2, 3], "bool">
 * ```
 */
export function eye<Rows extends number, Gate = unknown>(
  rows: Checked<CheckSize<"eye", BoxSize<Rows, Gate>>, Rows>,
): Result<EyeShape<BoxSize<Rows, Gate>, never>, "float32">;
/** `eye(rows, columns)`, or a square matrix with options. */
export function eye<Rows extends number, const Second extends number | TensorOptions, Gate = unknown>(
  rows: Checked<CheckSize<"eye", BoxSize<Rows, Gate>>, Rows>,
  columnsOrOptions: Checked<CheckSize<"eye", NumberIn<Second, Gate>>, Second>,
): Result<EyeShape<BoxSize<Rows, Gate>, NumberIn<Second, Gate>>, OrElse<DTypeIn<Second, Gate>, "float32">>;
/** `eye(rows, columns)` with options. */
export function eye<
  Rows extends number,
  Columns extends number,
  Element extends DType = "float32",
  Gate = unknown,
>(
  rows: Checked<CheckSize<"eye", BoxSize<Rows, Gate>>, Rows>,
  columns: Checked<CheckSize<"eye", BoxSize<Columns, Gate>>, Columns>,
  options: TensorOptions<Element> | undefined,
): Result<EyeShape<BoxSize<Rows, Gate>, BoxSize<Columns, Gate>>, BoxDType<Element, Gate>>;
export function eye(...values: unknown[]): unknown {
  return call(ops.eye, ...values);
}
