import { describe, expect, it } from "vitest";
import { nativeKernels, wasmKernels } from "./chains.js";
import { operand, written } from "./js/operands.js";
import { onEachSet } from "./native/instructions.js";
import { accuracyCases } from "./properties/accuracy.js";
import { checkOutcomes, outcome } from "./properties/check.js";
import { FLOATS } from "./properties/random-operands.js";

const onEachBackend = (compute) => [compute(wasmKernels), ...onEachSet(() => compute(nativeKernels))];

it.each(accuracyCases(15_000))(
  "$label is within 3 units in the last place, and right at the edges",
  (example) => {
    checkOutcomes(
      example,
      onEachBackend((kernels) => outcome(example, kernels)),
    );
  },
);

describe.each(FLOATS)("in %s", (dtype) => {
  it("log2 is exact on powers of two", () => {
    const exponents = Array.from({ length: 270 }, (_, index) => index - 145);
    const powers = operand(
      dtype,
      exponents.map((exponent) => 2 ** exponent),
    );
    onEachBackend((kernels) =>
      expect(written(dtype, [270], (out) => kernels.unary("log2", out, powers))).toEqual(exponents),
    );
  });

  it("equal elements have exactly no variance", () => {
    const images = operand(dtype, Array(3 * 2 * 777).fill(1234.567), [3, 2, 777]);
    const mean = operand(dtype, [0, 0]);
    onEachBackend((kernels) =>
      expect(written(dtype, [2], (variance) => kernels.channelMoments({ mean, variance }, images))).toEqual([
        0, 0,
      ]),
    );
  });
});

it("keeps long float32 sums accurate along either axis", () => {
  const count = 2_000_000;
  const exact = count * Math.fround(0.1);
  const tenths = Array(2 * count).fill(0.1);
  const [rows, columns] = [operand("float32", tenths, [2, count]), operand("float32", tenths, [count, 2])];
  const sums = onEachBackend((kernels) => [
    ...written("float32", [2], (out) => kernels.reduce("sum", out, rows, [1])),
    ...written("float32", [2], (out) => kernels.reduce("sum", out, columns, [0])),
  ]);
  for (const sum of sums.flat()) expect(Math.abs(Number(sum) / exact - 1)).toBeLessThan(2e-6);
});
