import { runBackward } from "../../autograd/backward.js";
import { withoutRecording } from "../../autograd/mode.js";
import { GraphNode } from "../../autograd/node.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { nodeOf, peekGrad, historyOf } from "../../autograd/history.js";
import { kernels } from "../../backends/dispatch.js";
import { DTypeError } from "../../core/errors.js";
import { checkGradientShape, checkImplicitSeed } from "./rules/gradient.js";
import { showValue } from "../../core/show.js";
import { isFloat } from "../../core/dtype.js";
import { keep, withTemporaries } from "../../core/scope.js";
import { checkNotPromised, checkOptions, checkSynchronous, expectTensor } from "../arguments.js";

export { peekGrad };

export function noGrad<Result>(compute: () => Result): Result {
  checkSynchronous("noGrad", compute);
  return checkNotPromised("noGrad", withoutRecording(compute));
}

export function detach(x: RawTensor): RawTensor {
  return x.withLayout(x.layout);
}

export function requiresGrad(x: RawTensor): boolean {
  return nodeOf(x) !== undefined;
}

function checkBoolean(operation: string, value: unknown): void {
  if (typeof value !== "boolean") {
    throw new TypeError(`${operation}: expected true or false; got ${showValue(value)}`);
  }
}

function checkDifferentiable(operation: string, x: RawTensor): void {
  const { dtype } = x.storage;
  if (!isFloat(dtype)) throw new DTypeError(`${operation}: only floats have gradients; got ${dtype}`);
}

export function requiresGrad_(x: RawTensor, required = true): RawTensor {
  checkBoolean("requiresGrad_", required);
  if (required) checkDifferentiable("requiresGrad_", x);
  const node = nodeOf(x);
  if (required && node === undefined) {
    const leaf = new GraphNode(undefined, x.layout.shape, x.dtype);
    leaf.receiver = x;
    historyOf(x).moveTo(leaf);
  } else if (!required && node !== undefined) {
    if (!node.isLeaf) {
      throw new Error(`requiresGrad_: the result of ${node.operation} is not a leaf. Use detach() instead`);
    }
    historyOf(x).moveTo(undefined);
  }
  return x;
}

function expectNode(operation: string, x: RawTensor): GraphNode {
  checkDifferentiable(operation, x);
  const node = nodeOf(x);
  if (node !== undefined) return node;
  throw new Error(
    `${operation}: this tensor does not require a gradient. ` +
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

export function backward(x: RawTensor, seed?: unknown, options?: { retainGraph?: boolean }): void {
  checkOptions("backward", options, ["retainGraph"]);
  const retainGraph = options?.retainGraph ?? false;
  checkBoolean("backward", retainGraph);
  checkDifferentiable("backward", x);
  withTemporaries(() => {
    const grad = seed === undefined ? implicitSeed(x) : expectTensor("backward", seed);
    checkGradientShape("backward", x.layout.shape, grad.layout.shape);
    runBackward(expectNode("backward", x), grad, { retainGraph });
  });
}

function implicitSeed(x: RawTensor): RawTensor {
  checkImplicitSeed(x.layout.shape);
  const one = RawTensor.allocate(x.layout.shape, x.dtype);
  kernels.fill(one, 1);
  return one;
}
