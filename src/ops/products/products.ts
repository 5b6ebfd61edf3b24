import type { RawTensor } from "../../autograd/raw-tensor.js";
import { resolveAxis } from "../../core/rules/axis.js";
import { broadcastShape } from "../../core/rules/broadcast.js";
import { needFloat, needNumeric } from "../../core/rules/dtype-needs.js";
import { promote } from "../../core/rules/promote.js";
import { withTemporaries } from "../../core/scope.js";
import { axisAndOptions, expectTensor, readNumber } from "../arguments.js";
import { to } from "../copy/copy.js";
import { add, div, mul, sub } from "../elementwise/arithmetic.js";
import { relu } from "../elementwise/unary.js";
import { detach } from "../gradients/gradients.js";
import { norm } from "../reduce/norm.js";
import { sum } from "../reduce/totals.js";
import { diagonal } from "../view/axes.js";
import { expand, reshape } from "../view/reshape.js";
import { checkTrace, outerShape } from "./rules/products.js";

export function outer(left: RawTensor, right: RawTensor): RawTensor {
  const [rows] = outerShape(
    expectTensor("outer", left).layout.shape,
    expectTensor("outer", right).layout.shape,
  );
  return withTemporaries(() => mul(reshape(left, [rows, 1]), right));
}

export function trace(input: RawTensor): RawTensor {
  needNumeric("trace", input.dtype);
  checkTrace(input.layout.shape);
  return withTemporaries(() => sum(diagonal(input)));
}

/** The options of `cosineSimilarity`. */
export interface CosineOptions {
  /** A vector shorter than this is divided by it instead of by its length. The default is 1e-8. */
  readonly eps?: number | undefined;
}

export function cosineSimilarity(
  left: RawTensor,
  right: RawTensor,
  first?: number | CosineOptions,
  second?: CosineOptions,
): RawTensor {
  const operation = "cosineSimilarity";
  const dtype = promote(expectTensor(operation, left).dtype, expectTensor(operation, right).dtype);
  needFloat(operation, dtype);
  const shape = broadcastShape(operation, left.layout.shape, right.layout.shape);
  const [axis = 1, options] = axisAndOptions<number, CosineOptions>(operation, first, second, ["eps"]);
  const position = resolveAxis(operation, shape, axis);
  const eps = readNumber(operation, "eps", options?.eps, 1e-8);
  if (eps < 0) throw new RangeError(`${operation}: eps must be 0 or more; got ${eps}`);

  const direction = (operand: RawTensor): RawTensor => {
    // Stretched only along the compared axis, so that comparing all pairs normalizes each vector once.
    const lead = shape.length - operand.ndim;
    const sizes = shape.map((size, at) => (at === position ? size : (operand.layout.shape[at - lead] ?? 1)));
    const vectors = expand(to(operand, dtype), sizes);
    const length = norm(vectors, position, { keepdim: true });
    // As in PyTorch, raising a short length to eps changes its value but not its gradient.
    return div(vectors, add(length, relu(sub(eps, detach(length)))));
  };
  return withTemporaries(() => sum(mul(direction(left), direction(right)), position));
}
