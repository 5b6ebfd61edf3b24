import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../support/compile.js";

// Sizes of every length, and runs of 9s and 0s, where carries and borrows travel furthest.
const size = (most: number) =>
  fc.oneof(
    fc.nat(12),
    fc.nat(5000),
    fc.nat(most),
    fc.tuple(fc.nat(7), fc.nat(1)).map(([zeros, less]) => 10 ** zeros - less),
  );
const signed = fc
  .tuple(size(2 ** 31 - 1), fc.boolean())
  .map(([value, negative]) => (negative ? 0 - value : value));
const sample = <Value>(values: fc.Arbitrary<Value>) => fc.sample(values, { seed: 1, numRuns: 150 });

test("type-level arithmetic is exact", () => {
  const cases = [
    ...sample(fc.tuple(signed, signed)).flatMap(([a, b]) => [
      [`Add<${a}, ${b}>`, a + b],
      [`Subtract<${a}, ${b}>`, a - b],
      [`LessThan<${a}, ${b}>`, a < b],
    ]),
    ...sample(fc.tuple(size(9e7), size(9e7))).flatMap(([a, b]) => [
      [`Multiply<${a}, ${b}>`, a * b],
      [`FloorDivide<${a * b + a}, ${b + 1}>`, a],
      [`CeilDivide<${a}, ${b + 1}>`, Math.ceil(a / (b + 1))],
    ]),
    // Every pair of digits, which a table answers.
    ...Array.from({ length: 100 }, (_, pair) => [Math.floor(pair / 10), pair % 10]).map(([a, b]) => [
      `LessThan<${a}, ${b}>`,
      a < b,
    ]),
    ["Add<9007199254740990, 1>", Number.MAX_SAFE_INTEGER],
    ["Multiply<94906267, 94906267>", "number"],
    ["Multiply<number, 3>", "number"],
  ];
  const { errors, types } = compile(
    [
      'import type { Add, CeilDivide, FloorDivide, LessThan, Multiply, Subtract } from "../types/size/integer.js";',
      ...cases.map(([type], index) => `declare const result${index}: ${type};`),
    ].join("\n"),
  );
  expect(errors).toEqual([]);
  expect(cases.map(([type], index) => `${type} = ${types[`result${index}`]}`)).toEqual(
    cases.map(([type, value]) => `${type} = ${value}`),
  );
});
