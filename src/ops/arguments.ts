// How every operation reads what its caller gave it. `seam.ts` has already refused any surplus argument.
import type { Shape } from "../../types/shape.js";
import { isTensor, RawTensor } from "../autograd/raw-tensor.js";
import { needFloat } from "../core/rules/dtype-needs.js";
import { checkParameterDType, checkParameterShape } from "../core/rules/parameter.js";
import { showValue } from "../core/show.js";

/** A caller's tensor argument. */
export function expectTensor(operation: string, value: unknown): RawTensor {
  if (value instanceof RawTensor) return value;
  if (isTensor(value)) {
    throw new TypeError(
      `${operation}: this tensor comes from another copy of shapewise, as when one file uses import and another ` +
        "require. Load it one way, or copy the tensor with tensor(t.toTypedArray(), { shape: t.shape, dtype: t.dtype })",
    );
  }
  const hint = Array.isArray(value) || ArrayBuffer.isView(value) ? ". Wrap data in tensor(…)" : "";
  throw new TypeError(`${operation}: expected a tensor; got ${showValue(value)}${hint}`);
}

/** Refuses an options argument that is not a plain object or has a key that would be ignored. */
export function checkOptions(operation: string, options: unknown, known: readonly string[]): void {
  if (options === undefined) return;
  if (typeof options !== "object" || options === null || Array.isArray(options) || isTensor(options)) {
    throw new TypeError(
      `${operation}: options are an object with ${known.join(", ")}; got ${showValue(options)}`,
    );
  }
  for (const key in options) {
    if (!known.includes(key)) {
      throw new TypeError(`${operation}: unknown option "${key}"; the options are ${known.join(", ")}`);
    }
  }
}

/** An option that is true or false. */
export function readFlag(operation: string, name: string, value: unknown, otherwise = false): boolean {
  if (value === undefined) return otherwise;
  if (typeof value === "boolean") return value;
  throw new TypeError(`${operation}: ${name} is true or false; got ${showValue(value)}`);
}

/** An option that is one of `choices`, of which the first is the default. */
export function readChoice<const Choice>(
  operation: string,
  name: string,
  value: unknown,
  choices: readonly Choice[],
): Choice {
  const found = value === undefined ? choices[0] : choices.find((choice) => choice === value);
  if (found !== undefined) return found;
  throw new TypeError(
    `${operation}: ${name} is ${choices.map(showValue).join(" or ")}; got ${showValue(value)}`,
  );
}

/** An option that is a number other than NaN. */
export function readNumber(operation: string, name: string, value: unknown, otherwise: number): number {
  if (value === undefined) return otherwise;
  if (typeof value === "number" && !Number.isNaN(value)) return value;
  throw new TypeError(`${operation}: ${name} is a number; got ${showValue(value)}`);
}

/** Refuses a callback whose body would run, in part, after `operation` has returned. */
export function checkSynchronous(operation: string, callback: unknown): void {
  if (typeof callback !== "function") {
    throw new TypeError(`${operation}: expected a function; got ${showValue(callback)}`);
  }
  // Only async functions and generators carry a tag.
  if (Symbol.toStringTag in callback) throw notSynchronous(operation);
}

/** Refuses the result of a callback that looked synchronous but returned a promise. */
export function checkNotPromised<Result>(operation: string, result: Result): Result {
  if (
    typeof result === "object" &&
    result !== null &&
    "then" in result &&
    typeof result.then === "function"
  ) {
    throw notSynchronous(operation);
  }
  return result;
}

function notSynchronous(operation: string): TypeError {
  return new TypeError(`${operation}: the function must be synchronous. Await outside it`);
}

/** A tensor, or a number that stands for one. */
export type Value = RawTensor | number | bigint;

/** A caller's operand. */
export function expectValue(operation: string, value: unknown): Value {
  if (value instanceof RawTensor || typeof value === "number" || typeof value === "bigint") return value;
  if (typeof value === "object" && value !== null) return expectTensor(operation, value);
  throw new TypeError(`${operation}: expected a tensor or a number; got ${showValue(value)}`);
}

/** A caller's array of tensors. `usage` shows one in its place. */
export function expectTensors(operation: string, list: unknown, usage = `${operation}([a, b])`): RawTensor[] {
  if (Array.isArray(list)) return Array.from(list, (item) => expectTensor(operation, item));
  throw new TypeError(`${operation}: expected an array of tensors, as in ${usage}; got ${showValue(list)}`);
}

/** A caller's float tensor. */
export function expectFloats(operation: string, value: unknown): RawTensor {
  const tensor = expectTensor(operation, value);
  needFloat(operation, tensor.dtype);
  return tensor;
}

/** A caller's tensor that must have the dtype of `input`. */
export function expectPartner(operation: string, role: string, value: unknown, input: RawTensor): RawTensor {
  const tensor = expectTensor(operation, value);
  checkParameterDType(operation, role, tensor.dtype, input.dtype);
  return tensor;
}

/** A caller's bias or the like, if there is one. It must have `shape`, and the dtype of `input`. */
export function optionalParameter(
  operation: string,
  role: string,
  value: unknown,
  shape: Shape,
  input: RawTensor,
): RawTensor | undefined {
  if (value === undefined || value === null) return undefined;
  const tensor = expectPartner(operation, role, value, input);
  checkParameterShape(operation, role, tensor.layout.shape, shape);
  return tensor;
}

/** A caller's weights for `length` things, if there are any. They may have any dtype. */
export function optionalVector(
  operation: string,
  role: string,
  value: unknown,
  length: number,
): RawTensor | undefined {
  if (value === undefined) return undefined;
  const tensor = expectTensor(operation, value);
  checkParameterShape(operation, role, tensor.layout.shape, [length]);
  return tensor;
}

/** A caller's number from 0 to `highest`. */
export function expectAmount(operation: string, name: string, value: unknown, highest = Infinity): number {
  if (typeof value === "number" && value >= 0 && value <= highest) return value;
  const range = highest === Infinity ? "0 or more" : `from 0 to ${highest}`;
  const Refusal = typeof value === "number" ? RangeError : TypeError;
  throw new Refusal(`${operation}: ${name} must be a number, ${range}; got ${showValue(value)}`);
}

/** The arguments of `(axis?, options?)`, where the options may come first if there is no axis. */
export function axisAndOptions<Axis, Options extends object>(
  operation: string,
  first: Axis | Options | undefined,
  second: Options | undefined,
  known: readonly string[],
  leading = "axis",
): [axis: Axis | undefined, options: Options | undefined] {
  if (isOptions<Axis, Options>(first)) {
    if (second !== undefined) throw new TypeError(`${operation}: the options go last, after the ${leading}`);
    checkOptions(operation, first, known);
    return [undefined, first];
  }
  checkOptions(operation, second, known);
  return [first, second];
}

export function isOptions<Axis, Options>(value: Axis | Options | undefined): value is Options {
  if (typeof value !== "object" || value === null) return false;
  return !Array.isArray(value) && !ArrayBuffer.isView(value) && !isTensor(value);
}
