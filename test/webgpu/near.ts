// It imports no test runner, so that a page can use it.
import { assertClose } from "shapewise/testing";

/** Floats may differ by `precision` of the largest finite element, or of 1. */
export function assertNear(actual, expected, precision = 2e-5) {
  const isFloat = expected.dtype.startsWith("float") && expected.numel > 0;
  const largest = isFloat ? expected.nanToNum({ posinf: 0, neginf: 0 }).abs().amax().item() : 0;
  const tolerance = isFloat ? precision : 0;
  assertClose(actual, expected, { rtol: tolerance, atol: tolerance * Math.max(largest, 1), equalNan: true });
}
