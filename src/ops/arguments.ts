import { isTensor, RawTensor } from "../autograd/raw-tensor.js";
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
