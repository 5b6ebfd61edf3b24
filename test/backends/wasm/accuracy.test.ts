import { describe, expect, it } from "vitest";
import { wasmKernels } from "../chains.js";
import { operand, written } from "../js/operands.js";
import { checkAgreement, ROUNDED_UNARY } from "./agreement.js";
import { Dice, FLOATS } from "./random-operands.js";

// prettier-ignore
const EDGES = [0, 1, 2, Infinity, NaN, 1e-45, 1e-38, 5e-324, 2e-308, 3.4e38, 1.79e308, 88.72, 88.73, 87.4, 103.9, 709.78, 709.79, 745.1];

describe.each(FLOATS)("in %s", (dtype) => {
  const dice = new Dice(1);
  const widest = dtype === "float32" ? 150 : 1075;
  const magnitudes = Array.from({ length: 20_000 }, () => [
    dice.fraction() * 2,
    dice.fraction() * 20,
    dice.fraction() * 750,
    1 + (dice.fraction() - 0.5) * 2 ** -dice.below(50),
    2 ** (widest * (2 * dice.fraction() - 1)),
  ]).flat();
  const values = [...EDGES, ...magnitudes].flatMap((value) => [value, -value]);

  it.each(ROUNDED_UNARY)("%s is within 3 units in the last place, and right at the edges", (op) => {
    checkAgreement({
      label: op,
      operands: [operand(dtype, values), operand(dtype, values)],
      run: (kernels, [out, input]) => kernels.unary(op, out, input),
      ulps: 3,
    });
  });

  it("log2 is exact on powers of two", () => {
    const exponents = Array.from({ length: 270 }, (_, index) => index - 145);
    const powers = operand(
      dtype,
      exponents.map((exponent) => 2 ** exponent),
    );
    expect(written(dtype, [270], (out) => wasmKernels.unary("log2", out, powers))).toEqual(exponents);
  });
});

it("keeps long float32 sums accurate along either axis", () => {
  const count = 2_000_000;
  const exact = count * Math.fround(0.1);
  const tenths = Array(2 * count).fill(0.1);
  const sums = [
    ...written("float32", [2], (out) =>
      wasmKernels.reduce("sum", out, operand("float32", tenths, [2, count]), [1]),
    ),
    ...written("float32", [2], (out) =>
      wasmKernels.reduce("sum", out, operand("float32", tenths, [count, 2]), [0]),
    ),
  ];
  for (const sum of sums) expect(Math.abs(Number(sum) / exact - 1)).toBeLessThan(2e-6);
});
