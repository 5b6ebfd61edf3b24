// Comparing tensors exactly, or within a tolerance.
import { RawTensor } from "../../autograd/raw-tensor.js";
import { compactCopy } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import { isFloat } from "../../core/dtype.js";
import { promote } from "../../core/rules/promote.js";
import { sameShape } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { showValue } from "../../core/show.js";
import { checkOptions, expectTensor, readFlag } from "../arguments.js";
import { add, mul, sub } from "./arithmetic.js";
import { eq, isfinite, isnan, le, logicalAnd, logicalNot, logicalOr, ne } from "./compare.js";
import { broadcastLayout } from "./operands.js";
import { abs } from "./unary.js";

/** How far apart two values may be and still count as close. */
export interface Tolerance {
  /** The relative tolerance, as a share of the second operand. The default is 1e-5. */
  readonly rtol?: number | undefined;
  /** The absolute tolerance. The default is 1e-8. */
  readonly atol?: number | undefined;
  /** Whether NaN is close to NaN. The default is `false`. */
  readonly equalNan?: boolean | undefined;
}

/** Reads whether any element of a `bool` tensor is true. The caller's scope frees a temporary. */
function anyTrue(mask: RawTensor): boolean {
  if (mask.numel === 0) return false;
  const found = RawTensor.allocate([], "bool");
  kernels.reduce("max", found, mask, [...mask.layout.shape.keys()]);
  return found.storage.elements()[0] !== 0;
}

export function equal(givenLeft: unknown, givenRight: unknown): boolean {
  const [left, right] = [expectTensor("equal", givenLeft), expectTensor("equal", givenRight)];
  return sameShape(left.layout.shape, right.layout.shape) && !withTemporaries(() => anyTrue(ne(left, right)));
}

export function isclose(left: unknown, right: unknown, tolerance?: Tolerance): RawTensor {
  return withTemporaries(() => closeness("isclose", left, right, tolerance));
}

export function allclose(left: unknown, right: unknown, tolerance?: Tolerance): boolean {
  return !withTemporaries(() => anyTrue(logicalNot(closeness("allclose", left, right, tolerance))));
}

function closeness(
  operation: string,
  givenLeft: unknown,
  givenRight: unknown,
  tolerance?: Tolerance,
): RawTensor {
  const [left, right] = [expectTensor(operation, givenLeft), expectTensor(operation, givenRight)];
  const { rtol, atol, equalNan } = readTolerance(operation, tolerance);
  broadcastLayout(operation, left.layout, right.layout);
  // Copies are outside the gradient graph, and as floats their difference cannot wrap around.
  const promoted = promote(left.dtype, right.dtype);
  const dtype = isFloat(promoted) ? promoted : "float64";
  const [actual, expected] = [compactCopy(left, dtype), compactCopy(right, dtype)];
  const error = abs(sub(actual, expected));
  const isNear = logicalAnd(isfinite(error), le(error, add(abs(mul(expected, rtol)), atol)));
  const isEqual = eq(left, right);
  // Large int64 values that differ can be one float, so without a tolerance only the exact test counts.
  const isClose = rtol === 0 && atol === 0 ? isEqual : logicalOr(isEqual, isNear);
  return equalNan ? logicalOr(isClose, logicalAnd(isnan(actual), isnan(expected))) : isClose;
}

function readTolerance(
  operation: string,
  tolerance: Tolerance | undefined,
): { rtol: number; atol: number; equalNan: boolean } {
  checkOptions(operation, tolerance, ["rtol", "atol", "equalNan"]);
  const { rtol = 1e-5, atol = 1e-8 } = tolerance ?? {};
  for (const [name, value] of Object.entries({ rtol, atol })) {
    if (typeof value !== "number" || !(value >= 0)) {
      throw new RangeError(`${operation}: ${name} must be a number, 0 or more; got ${showValue(value)}`);
    }
  }
  return { rtol, atol, equalNan: readFlag(operation, "equalNan", tolerance?.equalNan) };
}
