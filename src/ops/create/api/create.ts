import type { CheckKeys, DTypeOr, KnownOptions } from "../../../../types/core/arguments.js";
import type { Box } from "../../../../types/core/box.js";
import type { Checked, Then } from "../../../../types/core/fail.js";
import type { DType } from "../../../../types/dtype.js";
import type { CheckSize, CheckSizes } from "../../../../types/rules/core/sizes.js";
import type {
  CheckData,
  DTypeOfData,
  NestedRule,
  TensorData,
} from "../../../../types/rules/create/nested.js";
import type { CheckElement, Scalar } from "../../../../types/rules/values/element.js";
import type { ReshapeRule } from "../../../../types/rules/view/reshape.js";
import type { Shape } from "../../../../types/shape.js";
import type { Gated, Provably, Settled } from "../../../../types/size/probe.js";
import type { BoxSize } from "../../../../types/size/size.js";
import type { Result } from "../../../tensor/tensor.js";
import { call } from "../../seam.js";
import type { NewShape, NumberIn, OrElse, TensorOptions } from "./creation-types.js";
import * as ops from "../create.js";

export { emptyLike, fullLike, onesLike, zerosLike } from "./like.js";
export { arange, linspace } from "./ranges.js";
export type { TensorData } from "../../../../types/rules/create/nested.js";
export type { TensorOptions } from "./creation-types.js";

/** The options of `tensor`. */
export interface DataOptions<Sizes = Shape, Element extends DType = DType> extends TensorOptions<Element> {
  /** The shape to give the data, read in row-major order. One size may be -1. */
  readonly shape?: Sizes | undefined;
}

type Reshaped<Own, Options> = "shape" extends keyof Options
  ? Options extends { readonly shape?: (infer Target) | undefined }
    ? Provably<Gated<Target, Options>, undefined> extends true
      ? Own
      : | ReshapeRule<"tensor", Own, Box<Target, Options>>
        | (Provably<Gated<Options, Options>, { readonly shape: Shape }> extends true ? never : Own)
    : never
  : Own;

type ReshapedByEach<Own, Options> = Options extends unknown ? Then<Own, Reshaped<Own, Options>> : never;

/** The `shape` in the options, and the data's own if they may have none. */
type DataShape<Data, Options, Gate> = ReshapedByEach<
  NestedRule<Data, Gate>,
  Settled<Options, DataOptions, Gate>
>;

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
export function tensor<const Data extends TensorData, Gate = unknown>(
  data: Checked<NestedRule<Data, Gate>, Data>,
): Result<NestedRule<Data, Gate>, DTypeOfData<Data, Gate>>;
export function tensor<
  const Data extends TensorData,
  const Options extends DataOptions | undefined,
  Gate = unknown,
>(
  data: Checked<
    Then<DataShape<Data, Options, Gate>, CheckData<Data, DTypeOr<never, Options, Gate>, Gate>>,
    Data
  >,
  options: KnownOptions<"tensor", Options, DataOptions, Gate>,
): Result<DataShape<Data, Options, Gate>, DTypeOr<DTypeOfData<Data, Gate>, Options, Gate>>;
export function tensor(...values: unknown[]): unknown {
  return call<typeof tensor>("tensor", ops.tensor, values);
}

/**
 * A tensor of zeros, `float32` unless `dtype` says otherwise. A shape has at most 16 axes and 2^31 - 1 elements.
 *
 * @example
 * ```ts
 * zeros([2, 3]); // Tensor<[2, 3], "float32">
 * ```
 */
export function zeros<const Sizes extends Shape, Gate = unknown>(
  shape: Checked<NewShape<"zeros", Sizes, Gate>, Sizes>,
): Result<NewShape<"zeros", Sizes, Gate>, "float32">;
export function zeros<
  const Sizes extends Shape,
  const Options extends TensorOptions | undefined,
  Gate = unknown,
>(
  shape: Checked<NewShape<"zeros", Sizes, Gate>, Sizes>,
  options: KnownOptions<"zeros", Options, TensorOptions, Gate>,
): Result<NewShape<"zeros", Sizes, Gate>, DTypeOr<"float32", Options, Gate>>;
export function zeros(...values: unknown[]): unknown {
  return call<typeof zeros>("zeros", ops.zeros, values);
}

/**
 * A tensor of ones, `float32` unless `dtype` says otherwise.
 *
 * @example
 * ```ts
 * ones([2], { dtype: "int32" }); // Tensor<[2], "int32">
 * ```
 */
export function ones<const Sizes extends Shape, Gate = unknown>(
  shape: Checked<NewShape<"ones", Sizes, Gate>, Sizes>,
): Result<NewShape<"ones", Sizes, Gate>, "float32">;
export function ones<
  const Sizes extends Shape,
  const Options extends TensorOptions | undefined,
  Gate = unknown,
>(
  shape: Checked<NewShape<"ones", Sizes, Gate>, Sizes>,
  options: KnownOptions<"ones", Options, TensorOptions, Gate>,
): Result<NewShape<"ones", Sizes, Gate>, DTypeOr<"float32", Options, Gate>>;
export function ones(...values: unknown[]): unknown {
  return call<typeof ones>("ones", ops.ones, values);
}

/**
 * A tensor to be filled later. Unlike PyTorch's, it starts as zeros, and never shows what its memory last held.
 *
 * @example
 * ```ts
 * empty([3, 3]).uniform_(-1, 1); // Tensor<[3, 3], "float32">
 * ```
 */
export function empty<const Sizes extends Shape, Gate = unknown>(
  shape: Checked<NewShape<"empty", Sizes, Gate>, Sizes>,
): Result<NewShape<"empty", Sizes, Gate>, "float32">;
export function empty<
  const Sizes extends Shape,
  const Options extends TensorOptions | undefined,
  Gate = unknown,
>(
  shape: Checked<NewShape<"empty", Sizes, Gate>, Sizes>,
  options: KnownOptions<"empty", Options, TensorOptions, Gate>,
): Result<NewShape<"empty", Sizes, Gate>, DTypeOr<"float32", Options, Gate>>;
export function empty(...values: unknown[]): unknown {
  return call<typeof empty>("empty", ops.empty, values);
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
export function full<const Sizes extends Shape, Value extends Scalar, Gate = unknown>(
  shape: Checked<NewShape<"full", Sizes, Gate>, Sizes>,
  value: Value,
): Result<NewShape<"full", Sizes, Gate>, DTypeOfData<Value, Gate>>;
export function full<
  const Sizes extends Shape,
  Value extends Scalar,
  const Options extends TensorOptions | undefined,
  Gate = unknown,
>(
  shape: Checked<NewShape<"full", Sizes, Gate>, Sizes>,
  value: Checked<CheckElement<"full", Settled<Value, number, Gate>, DTypeOr<never, Options, Gate>>, Value>,
  options: KnownOptions<"full", Options, TensorOptions, Gate>,
): Result<NewShape<"full", Sizes, Gate>, DTypeOr<DTypeOfData<Value, Gate>, Options, Gate>>;
export function full(...values: unknown[]): unknown {
  return call<typeof full>("full", ops.full, values);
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
export function eye<
  Rows extends number,
  const Second extends number | TensorOptions | undefined,
  Gate = unknown,
>(
  rows: Checked<CheckSize<"eye", BoxSize<Rows, Gate>>, Rows>,
  columnsOrOptions: Checked<
    CheckSize<"eye", NumberIn<Second, Gate>> | CheckKeys<"eye", Second, TensorOptions, Gate>,
    Second
  >,
): Result<EyeShape<BoxSize<Rows, Gate>, NumberIn<Second, Gate>>, DTypeOr<"float32", Second, Gate>>;
/** `eye(rows, columns)` with options. */
export function eye<
  Rows extends number,
  Columns extends number,
  const Options extends TensorOptions | undefined,
  Gate = unknown,
>(
  rows: Checked<CheckSize<"eye", BoxSize<Rows, Gate>>, Rows>,
  columns: Checked<CheckSize<"eye", BoxSize<Columns, Gate>>, Columns>,
  options: KnownOptions<"eye", Options, TensorOptions, Gate>,
): Result<EyeShape<BoxSize<Rows, Gate>, BoxSize<Columns, Gate>>, DTypeOr<"float32", Options, Gate>>;
export function eye(...values: unknown[]): unknown {
  return call<typeof eye>("eye", ops.eye, values);
}
