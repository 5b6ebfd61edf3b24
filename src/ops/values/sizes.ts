// The run-time twins of the operators on sizes.
import { ShapeError } from "../../core/errors.js";
import { checkSize } from "../../core/rules/sizes.js";
import { showValue } from "../../core/show.js";

export function dim(name: unknown, size: unknown): number {
  if (typeof name !== "string") throw new TypeError(`dim: a name is a string; got ${showValue(name)}`);
  return checkSize("dim", size);
}

export function dims(sizes: unknown): Readonly<Record<string, number>> {
  if (Object.prototype.toString.call(sizes) !== "[object Object]") {
    throw new TypeError(`dims: expected an object of sizes, such as { width: 768 }; got ${showValue(sizes)}`);
  }
  const named = Object.entries(sizes ?? {}).map(([name, size]) => [name, checkSize(`dims: ${name}`, size)]);
  return Object.freeze(Object.fromEntries(named));
}

export function plus(left: number, right: number): number {
  return checkSize("plus", left) + checkSize("plus", right);
}

export function times(left: number, right: number): number {
  return checkSize("times", left) * checkSize("times", right);
}

export function minus(left: number, right: number): number {
  const difference = checkSize("minus", left) - checkSize("minus", right);
  if (difference < 0) throw new ShapeError(`minus: cannot take ${right} from ${left}. Use drop to stop at 0`);
  return difference;
}

export function drop(left: number, right: number): number {
  return Math.max(checkSize("drop", left) - checkSize("drop", right), 0);
}

export function minSize(left: number, right: number): number {
  return Math.min(checkSize("minSize", left), checkSize("minSize", right));
}

function divideSizes(operation: string, left: number, right: number): number {
  const quotient = checkSize(operation, left) / checkSize(operation, right);
  if (right === 0) throw new ShapeError(`${operation}: cannot divide by 0`);
  return quotient;
}

export function exactDiv(left: number, right: number): number {
  const quotient = divideSizes("exactDiv", left, right);
  if (left % right !== 0) throw new ShapeError(`exactDiv: ${left} is not a multiple of ${right}`);
  return quotient;
}

export function floorDiv(left: number, right: number): number {
  return Math.floor(divideSizes("floorDiv", left, right));
}

export function ceilDiv(left: number, right: number): number {
  return Math.ceil(divideSizes("ceilDiv", left, right));
}
