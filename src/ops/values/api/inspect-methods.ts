import type { UnknownRank } from "../../../../types/core/box.js";
import type { PossibleDTypes } from "../../../../types/core/dtype.js";
import type { Checked, Fail, Unchecked } from "../../../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../../../types/core/tensor-like.js";
import type { TypedArrayOf } from "../../../../types/dtype.js";
import type { SizeAt } from "../../../../types/rules/core/axis.js";
import type { ItemRule } from "../../../../types/rules/values/item.js";
import type { ArrayOfRank, ValueOf } from "../../../../types/rules/values/read.js";
import type { BoxSize, UnboxSize } from "../../../../types/size/size.js";
import type { RawTensor } from "../../../autograd/raw-tensor.js";
import { toString } from "../../../tensor/print.js";
import type { Result } from "../../../tensor/tensor.js";
import { defineGetters, defineMethods } from "../../seam.js";
import { select } from "../../view/parts.js";
import { resolveRealAxis } from "../../view/rules/select.js";
import { type TensorJSON, toJSON } from "../json.js";
import { item, toArray, toTypedArray } from "../read.js";

type AxisSize<Sizes, Axis> = Sizes extends []
  ? Fail<"size: needs at least 1 axis; got []">
  : SizeAt<"size", Sizes, Axis>;

type SizeResult<Outcome> = Outcome extends Fail ? Unchecked : UnboxSize<Outcome>;

/** A rank-0 tensor has no entries. */
type EntryShape<Sizes> = Sizes extends [unknown, ...infer Rest]
  ? Rest
  : Sizes extends []
    ? never
    : UnknownRank<Sizes>;

interface InspectCalls {
  /**
   * The size of an axis, with its type.
   *
   * @example
   * ```ts
   * zeros([zeros([2, 3]).size(-1)]); // Tensor<[3], "float32">
   * ```
   */
  size<Self extends TensorLike, Axis extends number>(
    this: Self,
    dim: Checked<AxisSize<SizesOf<Self>, BoxSize<Axis, Self>>, Axis>,
  ): SizeResult<AxisSize<SizesOf<Self>, BoxSize<Axis, Self>>>;
  /** The whole shape, as `shape` gives it. */
  size<Self extends { readonly shape: unknown }>(this: Self): Self["shape"];

  /**
   * Whether the elements lie in memory in row-major order, with no gaps.
   *
   * @example
   * ```ts
   * zeros([2, 3]).T.isContiguous(); // false
   * ```
   */
  isContiguous(): boolean;

  /**
   * The value of a tensor that has one element: a boolean for `bool`, and otherwise a number. An `int64` beyond
   * 2^53 is a `RangeError`. `Number(t)` does the same.
   *
   * @example
   * ```ts
   * tensor([[2.5]]).item(); // 2.5
   * ```
   */
  item<Self extends TensorLike>(this: Checked<ItemRule<SizesOf<Self>>, Self>): ValueOf<DTypeOf<Self>>;

  /**
   * The values as nested arrays, typed by rank; at rank 0, the value itself. An `int64` beyond 2^53, or more than
   * 2^25 values, is a `RangeError`: use `toTypedArray`.
   *
   * @example
   * ```ts
   * const rows: number[][] = eye(2).toArray(); // [[1, 0], [0, 1]]
   * ```
   */
  toArray<Self extends TensorLike>(this: Self): ArrayOfRank<SizesOf<Self>, ValueOf<DTypeOf<Self>>>;

  /**
   * A row-major copy of the values. `bool` gives a `Uint8Array`, and `int64` an exact `BigInt64Array`.
   *
   * @example
   * ```ts
   * const values: Float32Array = eye(2).toTypedArray();
   * ```
   */
  toTypedArray<Self extends TensorLike>(this: Self): TypedArrayOf[PossibleDTypes<DTypeOf<Self>>];

  /**
   * The values as PyTorch prints them, then the shape and the dtype; `console.log` shows the same. Beyond 1,000
   * elements, only the ends of each axis are shown.
   *
   * @example
   * ```ts
   * arange(3).toString(); // "tensor([0., 1., 2.], shape=[3], dtype=float32)"
   * ```
   */
  toString(): string;

  /**
   * The shape, the dtype and the row-major values as plain data, which `tensorFromJSON` reads back exactly. What a
   * JSON number would lose (NaN, infinities, -0, a very large `int64`) is a string. At most 2^25 values.
   *
   * @example
   * ```ts
   * JSON.stringify(tensor([1, NaN])); // {"shape":[2],"dtype":"float32","data":[1,"NaN"]}
   * ```
   */
  toJSON(): TensorJSON;

  /**
   * Views of each entry along axis 0. A rank-0 tensor throws.
   *
   * @example
   * ```ts
   * for (const row of zeros([2, 3])) {
   *   row.fill_(1); // Tensor<[3], "float32">
   * }
   * ```
   */
  [Symbol.iterator](): IterableIterator<Result<EntryShape<SizesOf<this>>, DTypeOf<this>>>;
}

export interface InspectMethods extends InspectCalls {
  /**
   * The number of axes.
   *
   * @example
   * ```ts
   * zeros([2, 3]).ndim; // 2
   * ```
   */
  readonly ndim: number;

  /**
   * The number of elements. In PyTorch it is a method.
   *
   * @example
   * ```ts
   * zeros([2, 3]).numel; // 6
   * ```
   */
  readonly numel: number;

  /**
   * How many elements apart the neighbours along each axis lie: 0 on an expanded axis, negative on a reversed one.
   *
   * @example
   * ```ts
   * zeros([2, 3]).T.strides; // [1, 3]
   * ```
   */
  readonly strides: readonly number[];

  /**
   * Where the values are. They stay on the GPU if `gpu.run` wrote them and did not return them, until `gpu.read`.
   *
   * @example
   * ```ts
   * zeros([2]).location; // "cpu"
   * ```
   */
  readonly location: "cpu" | "gpu";

  /**
   * Always `"cpu"`.
   *
   * @deprecated Replaced by `location`.
   * @example
   * ```ts
   * zeros([2]).device; // "cpu"
   * ```
   */
  readonly device: "cpu";
}

function* entries(x: RawTensor): IterableIterator<RawTensor> {
  for (let index = 0; index < x.layout.shape[0]; index++) yield select(x, 0, index);
}

defineMethods<InspectCalls>({
  size: (x: RawTensor, axis?: number) =>
    axis === undefined ? x.shape : x.layout.shape[resolveRealAxis("size", x.layout.shape, axis)],
  isContiguous: (x) => x.layout.isContiguous,
  item,
  toArray,
  toTypedArray,
  toString,
  // `JSON.stringify` passes the key.
  toJSON: [toJSON, 1],
  [Symbol.iterator](x) {
    resolveRealAxis("iteration", x.layout.shape, 0);
    return entries(x);
  },
});

defineGetters<Pick<InspectMethods, "strides" | "location" | "device">>({
  strides: (x) => x.layout.strides.slice(),
  location: (x) => (x.storage.replica?.isAhead ? "gpu" : "cpu"),
  device: () => "cpu",
});

// What the host calls by itself: `console.log` in Node, Deno and Bun, and conversions such as `loss < 0.1`.
defineMethods<Record<symbol, (hint: string) => unknown>>({
  [Symbol.for("nodejs.util.inspect.custom")]: [toString, Infinity],
  [Symbol.toPrimitive]: (x: RawTensor, hint: string) => (hint === "number" ? Number(item(x)) : toString(x)),
});
