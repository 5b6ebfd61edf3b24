// The table of operations on each back end, against the plain loops.
import { backend, type BackendName, scope, setBackend } from "shapewise";
import { assertClose } from "shapewise/testing";
import { afterEach, describe, expect, it, vi } from "vitest";
import { kernels, useKernels } from "../../src/backends/dispatch.js";
import { Storage } from "../../src/core/storage.js";
import { ALL_ROWS, outcomeOf, READING, SMALL, type Variant } from "../ops/table/index.js";

const ODD = { a: 5, b: 37, c: 3 };
const VARIANTS: Record<string, Variant> = {
  "odd sizes": { sizes: ODD, dtype: "float32" },
  float64: { sizes: ODD, dtype: "float64" },
  strides: { sizes: { a: 9, b: 19, c: 17 }, dtype: "float32", isStrided: true },
  "an empty axis": { sizes: { ...ODD, a: 0 }, dtype: "float32" },
  "NaN and infinities": { sizes: ODD, dtype: "float32", isSpoilt: true },
};

const fastest = backend().name;
const COMPILED: BackendName[] = fastest === "native" ? ["native", "wasm"] : ["wasm"];

afterEach(() => {
  vi.restoreAllMocks();
  setBackend(fastest);
});

function outcomeOn(name: BackendName, label: string, variant: Variant) {
  setBackend(name);
  try {
    return outcomeOf(label, variant);
  } catch (error) {
    // Only values that the operation refuses, such as a probability that is NaN, may throw.
    if (variant.isSpoilt && error instanceof RangeError) return [];
    throw error;
  }
}

function expectSame(actual, expected) {
  expect(actual.length).toBe(expected.length);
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

describe.each(Object.keys(ALL_ROWS))("%s", (label) => {
  it.each(Object.keys(VARIANTS))("agrees between back ends on %s", (variant) =>
    scope(() => {
      const expected = outcomeOn("js", label, VARIANTS[variant]);
      for (const name of COMPILED) expectSame(outcomeOn(name, label, VARIANTS[variant]), expected);
    }),
  );

  it("reads values on the host only if its result's shape depends on them", () => {
    let [depth, reads] = [0, 0];
    const counted = Object.entries(kernels).map(([name, kernel]) => [
      name,
      (...values) => {
        depth++;
        kernel(...values);
        depth--;
      },
    ]);
    useKernels(Object.fromEntries(counted));
    const { elements } = Storage.prototype;
    vi.spyOn(Storage.prototype, "elements").mockImplementation(function (this: Storage) {
      if (depth === 0) reads++;
      return elements.call(this);
    });
    outcomeOf(label, { sizes: SMALL, dtype: "float32" });
    expect(reads > 0).toBe(READING.includes(label));
  });
});
