import { RawTensor } from "../autograd/raw-tensor.js";
import { showValue } from "../shape/show.js";

/** A caller's tensor argument. */
export function expectTensor(operation: string, value: unknown): RawTensor {
  if (value instanceof RawTensor) return value;
  const hint = Array.isArray(value) || ArrayBuffer.isView(value) ? ". Wrap data in tensor(…)" : "";
  throw new TypeError(`${operation}: expected a tensor; got ${showValue(value)}${hint}`);
}

/** Refuses an options argument that is not a plain object or has a key that would be ignored. */
export function checkOptions(operation: string, options: unknown, known: readonly string[]): void {
  if (options === undefined) return;
  if (
    typeof options !== "object" ||
    options === null ||
    Array.isArray(options) ||
    options instanceof RawTensor
  ) {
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
