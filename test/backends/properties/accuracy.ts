// The functions that round, on values of every magnitude and at the edges of their ranges.
import { Layout } from "../../../src/core/layout.js";
import { Storage } from "../../../src/core/storage.js";
import { ROUNDED_UNARY } from "./basic.js";
import type { Case } from "./check.js";
import { Dice, FLOATS } from "./random-operands.js";

// prettier-ignore
const EDGES = [0, 1, 2, Infinity, NaN, 1e-45, 1e-38, 5e-324, 2e-308, 3.4e38, 1.79e308, 88.72, 88.73, 87.4, 103.9, 709.78, 709.79, 745.1];

/** Each function has about `14 * count` values, and must be within 3 units in the last place. */
export function accuracyCases(count: number): Case[] {
  return FLOATS.flatMap((dtype) => {
    const dice = new Dice(1);
    const widest = dtype === "float32" ? 150 : 1075;
    const magnitudes = Array.from({ length: count }, () => [
      dice.fraction() * 2,
      dice.fraction() * 20,
      dice.fraction() * 750,
      1 + (dice.fraction() - 0.5) * 2 ** -dice.below(50),
      2 ** (widest * (2 * dice.fraction() - 1)),
      2 ** (32 * dice.fraction()),
      (Math.PI / 2) * Math.floor(2 ** (30 * dice.fraction())),
    ]).flat();
    const values = [...EDGES, ...magnitudes].flatMap((value) => [value, -value]);
    const holding = (numbers: number[]) => ({
      storage: new Storage(
        dtype,
        numbers.length,
        (dtype === "float32" ? Float32Array : Float64Array).from(numbers),
      ),
      layout: Layout.rowMajor([numbers.length]),
    });
    // One huge angle may send a whole tensor to the plain loops, so sines also get a case without any.
    const moderate = values.filter((value) => Math.abs(value) < 1e6);
    const lists = [
      ...ROUNDED_UNARY.map((op) => [op, values] as const),
      ["sin", moderate] as const,
      ["cos", moderate] as const,
    ];
    return lists.map(([op, numbers]) => ({
      label: `${op} of ${numbers.length} ${dtype} values`,
      operands: [holding(numbers), holding(numbers)],
      run: (kernels, [out, input]) => kernels.unary(op, out, input),
      ulps: 3,
    }));
  });
}
