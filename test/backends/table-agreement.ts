// Compares back ends on a row of the table of operations. It imports no test runner, so an emulator can run it.
import { type BackendName, scope, setBackend } from "shapewise";
import { LinAlgError } from "shapewise/linalg";
import { assertClose } from "shapewise/testing";
import { ALL_ROWS, outcomeOf, runRow, SMALL, type Variant } from "../ops/table/index.js";

const ODD = { a: 5, b: 37, c: 3 };

/** Large enough for several blocks and for threads, and small enough for the plain loops. */
function largeSizes(label: string) {
  const { inputs } = runRow(ALL_ROWS[label], { sizes: SMALL, dtype: "float32" });
  const isFlat = inputs.every(({ ndim }) => ndim <= 2) && !/unflatten|diagEmbed|kron|cdist/.test(label);
  return isFlat ? { a: 650, b: 131, c: 70 } : { a: 4, b: 150, c: 21 };
}

export const VARIANTS: Record<string, (label: string) => Variant> = {
  "odd sizes": () => ({ sizes: ODD, dtype: "float32" }),
  float64: () => ({ sizes: ODD, dtype: "float64" }),
  strides: () => ({ sizes: { a: 9, b: 19, c: 17 }, dtype: "float32", isStrided: true }),
  "an empty axis": () => ({ sizes: { ...ODD, a: 0 }, dtype: "float32" }),
  "NaN and infinities": () => ({ sizes: ODD, dtype: "float32", isSpoilt: true }),
  "large sizes": (label) => ({ sizes: largeSizes(label), dtype: "float32" }),
};

function outcomeOn(name: BackendName, label: string, variant: Variant) {
  setBackend(name);
  try {
    return outcomeOf(label, variant);
  } catch (error) {
    // Only values that the operation refuses, such as a probability that is NaN, may throw.
    if (variant.isSpoilt && (error instanceof RangeError || error instanceof LinAlgError)) return [];
    throw error;
  }
}

function assertSame(actual, expected) {
  if (actual.length !== expected.length) throw new Error("Only one back end refused the values");
  expected.forEach((wanted, index) => {
    const precision = { float32: 2e-5, float64: 1e-12 }[wanted.dtype] ?? 0;
    const largest =
      precision && wanted.numel ? wanted.nanToNum({ posinf: 0, neginf: 0 }).abs().amax().item() : 0;
    assertClose(actual[index], wanted, {
      rtol: precision,
      atol: precision * Math.max(largest, 1),
      equalNan: true,
    });
  });
}

/** `choices` sets up each back end in turn, and names it. */
export function checkRow(label: string, variantName: string, choices: (() => BackendName)[]): void {
  scope(() => {
    const variant = VARIANTS[variantName](label);
    const expected = outcomeOn("js", label, variant);
    for (const choose of choices) assertSame(outcomeOn(choose(), label, variant), expected);
  });
}
