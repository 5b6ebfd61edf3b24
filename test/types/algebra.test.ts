// The compiler's algebra against arithmetic, on random formulas. Set ALGEBRA_SEED to try others.
import { beforeAll, describe, expect, test } from "vitest";
import { bulkCompilers, compilers } from "../support/consumer.js";
import { diagnose } from "../support/diagnose.js";
import { formulaMaker, OPERATORS, valueOf, write } from "./formulas.js";

const SYMBOLS = "<A extends number, B extends number, C extends number>";
const imports = `import type { Dim, Tensor, ${Object.keys(OPERATORS)} } from "shapewise";`;

describe.each(bulkCompilers)("on %s", (compiler) => {
  // The fastest gets the larger sample.
  const count = compiler === compilers[7] ? 150 : 30;
  const make = formulaMaker(Number(process.env.ALGEBRA_SEED ?? 1));

  /** Two lines, which assign each formula of a pair to the other. Every second pair is of `Dim`s. */
  const pairs = (name: string, equal: boolean) =>
    Array.from({ length: count }, (_, index) => {
      const [left, right] = make.pair(equal).map((formula) => `Tensor<[${write(formula, index % 2 === 1)}]>`);
      return [
        `export const ${name}Forth${index} = ${SYMBOLS}(x: ${left}): ${right} => x;`,
        `export const ${name}Back${index} = ${SYMBOLS}(x: ${right}): ${left} => x;`,
      ];
    }).flat();

  const [equal, unequal] = [pairs("equal", true), pairs("unequal", false)];
  const calls = Array.from({ length: count }, (_, index) => {
    const [formula, points] = make.withPoints(3);
    const results = points.map((at) => `call${index}(${at.A}, ${at.B}, ${at.C})`);
    return (
      `declare function call${index}${SYMBOLS}(a: A, b: B, c: C): ${write(formula)};` +
      `export const values${index}: [${points.map((at) => valueOf(formula, at))}] = [${results}];`
    );
  });

  const errorsOf = new Map<string, string[]>();
  const refused = (lines: string[]) => lines.filter((line) => errorsOf.get(line)!.length > 0);
  beforeAll(async () => {
    const lines = [...equal, ...unequal, ...calls];
    const errors = await diagnose(compiler, imports, lines);
    lines.forEach((line, index) => errorsOf.set(line, errors[index]));
  });

  test("no unequal pair compiles", () => {
    expect(refused(unequal)).toEqual(unequal);
  });

  test("at least 85% of the equal pairs compile", () => {
    expect(refused(equal).length, refused(equal).join("\n")).toBeLessThanOrEqual(0.15 * equal.length);
  });

  test("a refusal is only ever a mismatch", () => {
    expect([...errorsOf.values()].flat().filter((error) => !/^TS(2322|2719)/.test(error))).toEqual([]);
  });

  test("a caller with literals gets the formula's value", () => {
    expect(refused(calls)).toEqual([]);
  });
});
