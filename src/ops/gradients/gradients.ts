import { type PassSettings, runBackward } from "../../autograd/backward.js";
import { historyOf, makeLeaf, nodeOf, peekGrad } from "../../autograd/history.js";
import { withoutRecording } from "../../autograd/mode.js";
import type { GraphNode } from "../../autograd/node.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { filledWith } from "../../autograd/unrecorded.js";
import { outsideOperation } from "../../core/caller.js";
import { isFloat } from "../../core/dtype.js";
import { DTypeError } from "../../core/errors.js";
import { keep, withTemporaries } from "../../core/scope.js";
import { showValue } from "../../core/show.js";
import { axisAndOptions, checkNotPromised, checkSynchronous, expectTensor, readFlag } from "../arguments.js";
import { checkGradientShape, checkImplicitSeed } from "./rules/gradient.js";

export function noGrad<Result>(compute: () => Result): Result {
  checkSynchronous("noGrad", compute);
  return checkNotPromised(
    "noGrad",
    withoutRecording(() => outsideOperation(compute)),
  );
}

export function detach(x: RawTensor): RawTensor {
  return x.withLayout(x.layout);
}

export function requiresGrad(x: RawTensor): boolean {
  return nodeOf(x) !== undefined;
}

export function checkDifferentiable(operation: string, x: RawTensor): void {
  const { dtype } = x.storage;
  if (!isFloat(dtype)) throw new DTypeError(`${operation}: only floats have gradients; got ${dtype}`);
}

export function requiresGrad_(x: RawTensor, required = true): RawTensor {
  if (typeof required !== "boolean") {
    throw new TypeError(`requiresGrad_: expected true or false; got ${showValue(required)}`);
  }
  if (required) checkDifferentiable("requiresGrad_", x);
  const node = nodeOf(x);
  if (required && node === undefined) makeLeaf(x);
  else if (!required && node !== undefined) {
    if (!node.isLeaf) {
      throw new Error(`requiresGrad_: the result of ${node.operation} is not a leaf. Use detach() instead`);
    }
    historyOf(x).moveTo(undefined);
  }
  return x;
}

export function expectNode(operation: string, x: RawTensor, role = "this tensor"): GraphNode {
  checkDifferentiable(operation, x);
  const node = nodeOf(x);
  if (node !== undefined) return node;
  throw new Error(
    `${operation}: ${role} does not require a gradient. ` +
      "Call requiresGrad_() on an input before computing it, and compute it outside noGrad",
  );
}

export function retainGrad(x: RawTensor): RawTensor {
  expectNode("retainGrad", x).receiver = x;
  return x;
}

/** The gradient as the user gets it: from now on it is theirs to free. Library code uses `peekGrad`. */
export function lendGrad(x: RawTensor): RawTensor | undefined {
  const grad = peekGrad(x);
  if (grad !== undefined) historyOf(x).isGradLent = true;
  return grad;
}

/** Replaces or clears the gradient. The old one is freed, unless the user has seen it. */
export function setGrad(x: RawTensor, value: unknown): void {
  if (value === undefined || value === null) return x.history?.replaceGrad(undefined);
  const grad = expectTensor("grad", value);
  checkDifferentiable("grad", x);
  checkGradientShape("grad", x.layout.shape, grad.layout.shape);
  if (grad.storage.dtype !== x.dtype) {
    throw new DTypeError(`grad: a ${x.dtype} tensor cannot have a ${grad.dtype} gradient`);
  }
  if (grad.sharesStorageWith(x)) throw new Error("grad: a tensor cannot be its own gradient. Use a clone()");
  const history = historyOf(x);
  if (history.grad !== grad) history.replaceGrad(keep(grad));
  history.isGradLent = true;
}

export interface PassOptions {
  readonly retainGraph?: unknown;
  readonly createGraph?: unknown;
}

export function readPassSettings(caller: string, options: PassOptions | undefined): PassSettings {
  const createGraph = readFlag(caller, "createGraph", options?.createGraph);
  return {
    caller,
    createGraph,
    retainGraph: readFlag(caller, "retainGraph", options?.retainGraph, createGraph),
  };
}

/** The gradient of `x` to start from: the caller's, or 1 for a scalar. */
export function readSeed(operation: string, x: RawTensor, given: unknown): RawTensor {
  checkDifferentiable(operation, x);
  if (given === undefined) {
    checkImplicitSeed(operation, x.layout.shape);
    return filledWith(x.layout.shape, x.dtype, 1);
  }
  const seed = expectTensor(operation, given);
  checkGradientShape(operation, x.layout.shape, seed.layout.shape);
  return seed;
}

export function backward(x: RawTensor, first?: RawTensor | PassOptions, second?: PassOptions): void {
  const [seed, options] = axisAndOptions<RawTensor, PassOptions>(
    "backward",
    first,
    second,
    ["retainGraph", "createGraph"],
    "seed",
  );
  const settings = readPassSettings("backward", options);
  withTemporaries(() => {
    const start = readSeed("backward", x, seed);
    runBackward(expectNode("backward", x), start, settings);
  });
}
