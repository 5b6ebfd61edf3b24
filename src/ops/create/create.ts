import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/index.js";
import { fusedMultiplyAdd } from "../../backends/js/fused-multiply-add.js";
import { ARRAY_TYPES, type ElementSink, isFloat, toElement } from "../../core/dtype.js";
import { DTypeError } from "../../core/errors.js";
import { checkShape } from "../../core/rules/sizes.js";
import { showValue } from "../../core/show.js";
import { expectTensor } from "../arguments.js";
import { created, creationDType, type CreationOptions } from "./creation-options.js";
import { dtypeOfValue } from "./from-data.js";
import { arangeSize } from "./rules/arange.js";

export { tensor } from "./from-data.js";

function filled(
  operation: string,
  shape: unknown,
  value: unknown,
  options: CreationOptions | undefined,
  defaultDType: DType,
): RawTensor {
  const sizes = checkShape(operation, shape);
  const dtype = creationDType(operation, options, defaultDType);
  const element = toElement(operation, value, dtype);
  const result = RawTensor.allocate(sizes, dtype);
  kernels.fill(result, element);
  return created(result, options);
}

function createLike(operation: string, model: unknown, value: unknown, options?: CreationOptions): RawTensor {
  const { layout, dtype } = expectTensor(operation, model);
  return filled(operation, layout.shape, value, options, dtype);
}

export function zeros(shape: Shape, options?: CreationOptions): RawTensor {
  return filled("zeros", shape, 0, options, "float32");
}

export function ones(shape: Shape, options?: CreationOptions): RawTensor {
  return filled("ones", shape, 1, options, "float32");
}

/** Zeroed, because storage is reused and would otherwise show what another tensor held. */
export function empty(shape: Shape, options?: CreationOptions): RawTensor {
  return filled("empty", shape, 0, options, "float32");
}

export function full(shape: Shape, value: unknown, options?: CreationOptions): RawTensor {
  return filled("full", shape, value, options, dtypeOfValue("full", value));
}

export function zerosLike(model: RawTensor, options?: CreationOptions): RawTensor {
  return createLike("zerosLike", model, 0, options);
}

export function onesLike(model: RawTensor, options?: CreationOptions): RawTensor {
  return createLike("onesLike", model, 1, options);
}

export function emptyLike(model: RawTensor, options?: CreationOptions): RawTensor {
  return createLike("emptyLike", model, 0, options);
}

export function fullLike(model: RawTensor, value: unknown, options?: CreationOptions): RawTensor {
  return createLike("fullLike", model, value, options);
}

export function eye(rows: number, columns?: number | CreationOptions, options?: CreationOptions): RawTensor {
  if (typeof columns === "object" && options === undefined) return eye(rows, rows, columns);
  const dtype = creationDType("eye", options, "float32");
  const shape = checkShape("eye", [rows, columns === undefined ? rows : columns]);
  const elements = new ARRAY_TYPES[dtype](shape[0] * shape[1]);
  const one = toElement("eye", 1, dtype);
  const diagonal = Math.min(shape[0], shape[1]);
  for (let index = 0; index < diagonal; index++) elements[index * (shape[1] + 1)] = one;
  return created(RawTensor.adopt(elements, shape, dtype), options);
}

type Bound = number | bigint;

/** An end or step of a range. For an integer dtype it is a bigint, so that no value passes through a float. */
function checkBound(operation: string, value: unknown, dtype: DType): Bound {
  if (dtype === "bool") throw new DTypeError(`${operation}: a range cannot be bool`);
  if (typeof value !== "bigint" && (typeof value !== "number" || !Number.isFinite(value))) {
    throw new RangeError(`${operation}: expected a finite number or a bigint; got ${showValue(value)}`);
  }
  if (isFloat(dtype)) return Number(value);
  return BigInt(
    typeof value === "bigint" || Number.isInteger(value) ? value : toElement(operation, value, dtype),
  );
}

/** Takes `end`, `start, end` or `start, end, step`, and then the options. */
export function arange(...given: (Bound | CreationOptions | undefined)[]): RawTensor {
  while (given.length > 0 && given.at(-1) === undefined) given.pop();
  const last = given.at(-1);
  const options = typeof last === "object" && given.length > 1 ? last : undefined;
  const bounds = options === undefined ? given : given.slice(0, -1);
  if (bounds.length === 0 || bounds.length > 3) {
    throw new TypeError("arange: expected (end), (start, end) or (start, end, step), and then the options");
  }
  const allBigints = bounds.every((bound) => typeof bound === "bigint");
  const dtype = creationDType("arange", options, allBigints ? "int64" : "float32");
  const inFull = bounds.length === 1 ? [0, bounds[0], 1] : [bounds[0], bounds[1], bounds[2] ?? 1];
  const [start, end, step] = inFull.map((bound) => checkBound("arange", bound, dtype));
  const size = arangeSize(start, end, step);
  if (!isFloat(dtype) && size > 0) {
    toElement("arange", start, dtype);
    toElement("arange", BigInt(start) + BigInt(step) * BigInt(size - 1), dtype);
  }
  const elements = new ARRAY_TYPES[dtype](size);
  if (elements instanceof BigInt64Array) {
    const [first, stride] = [BigInt(start), BigInt(step)];
    for (let index = 0; index < size; index++) elements[index] = first + stride * BigInt(index);
  } else {
    const [first, stride] = [Number(start), Number(step)];
    for (let index = 0; index < size; index++) elements[index] = first + stride * index;
  }
  return created(RawTensor.adopt(elements, [size], dtype), options);
}

export function linspace(start: number, end: number, steps: number, options?: CreationOptions): RawTensor {
  const dtype = creationDType("linspace", options, "float32");
  const [size] = checkShape("linspace", [steps]);
  const round = dtype === "float32" ? Math.fround : Number;
  const [first, last] = [start, end].map((bound) =>
    round(Number(toElement("linspace", checkBound("linspace", bound, dtype), dtype))),
  );
  const step = size > 1 ? round(round(last - first) / (size - 1)) : 0;
  const elements = new ARRAY_TYPES[dtype](size);
  const sink: ElementSink = elements;
  // As in PyTorch, each half counts from its own end, which makes both ends exact.
  const half = Math.max(size >> 1, 1);
  for (let index = 0; index < size; index++) {
    const value =
      index < half ? fusedMultiplyAdd(step, index, first) : fusedMultiplyAdd(step, index + 1 - size, last);
    sink[index] = dtype === "int64" ? BigInt(Math.trunc(value)) : value;
  }
  return created(RawTensor.adopt(elements, [size], dtype), options);
}
