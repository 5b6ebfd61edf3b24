import type { RawTensor } from "../../autograd/raw-tensor.js";
import { type TensorJSON, toJSON } from "../../ops/json.js";
import { select } from "../../ops/parts.js";
import { item, toArray, toTypedArray } from "../../ops/read.js";
import { resolveRealAxis } from "../../shape/select.js";
import type { TypedArray } from "../../storage/dtype.js";
import { toString } from "../print.js";
import { defineGetters, defineMethods } from "../seam.js";
import type { AnyTensor } from "../tensor.js";

interface InspectCalls {
  size(axis: number): number;
  isContiguous(): boolean;
  item(): number;
  toArray(): unknown;
  toTypedArray(): TypedArray;
  toString(): string;
  toJSON(): TensorJSON;
  [Symbol.iterator](): IterableIterator<AnyTensor>;
}

export interface InspectMethods extends InspectCalls {
  readonly ndim: number;
  readonly numel: number;
  readonly strides: readonly number[];
  readonly device: "cpu";
}

function* entries(x: RawTensor): IterableIterator<RawTensor> {
  for (let index = 0; index < x.layout.shape[0]; index++) yield select(x, 0, index);
}

defineMethods<InspectCalls>({
  size: (x, axis) =>
    axis === undefined ? x.shape : x.layout.shape[resolveRealAxis("size", x.layout.shape, axis)],
  isContiguous: (x) => x.layout.isContiguous,
  item,
  toArray,
  toTypedArray,
  toString,
  toJSON,
  [Symbol.iterator](x) {
    resolveRealAxis("iteration", x.layout.shape, 0);
    return entries(x);
  },
});

defineGetters<Pick<InspectMethods, "strides" | "device">>({
  strides: (x) => x.layout.strides.slice(),
  device: () => "cpu",
});

// What the host calls by itself: `console.log` in Node, Deno and Bun, and conversions such as `loss < 0.1`.
defineMethods<Record<symbol, unknown>>({
  [Symbol.for("nodejs.util.inspect.custom")]: toString,
  [Symbol.toPrimitive]: (x: RawTensor, hint: string) => (hint === "number" ? Number(item(x)) : toString(x)),
});
