// The cases again, with a type parameter for each size above 1 of their inputs. A case may then be refused, since its
// arguments are still literals. One compiler is enough here: the others see the same rules in test/types.
import { beforeAll, expect, test } from "vitest";
import { IMPORTS } from "../support/compile.js";
import { compilers } from "../support/consumer.js";
import { diagnose } from "../support/diagnose.js";
import { type Case, cases, report, showSizes } from "./cases.js";

const literalCases = cases.filter(({ kind }) => kind !== "generic");

/** A generic function, and the claims that its result for the case's sizes admits PyTorch's shape and no other. */
function linesOf({ ts, inputs, expect: wanted }: Case, index: number) {
  const sizes = [...new Set([2, ...Object.values(inputs).flatMap(({ shape }) => shape.map(Number))])];
  const symbols = sizes.filter((size) => size > 1);
  const parameters = Object.entries(inputs).map(([name, { shape, dtype }]) => {
    const generic = shape.map((size) => (Number(size) > 1 ? `S${size}` : size));
    return `${name}: sw.Tensor<${showSizes(generic)}, "${dtype}">`;
  });
  const inferred = `ReturnType<typeof probe${index}<${symbols}>>["shape"]`;
  const shape = showSizes(wanted?.shape ?? []);
  return [
    `function probe${index}<${symbols.map((size) => `S${size} extends number`)}>(${parameters}) { return ${ts}; }`,
    `export const admits${index}: ${inferred} = null! as ${shape};`,
    `export const exact${index}: readonly ${shape} = null! as ${inferred};`,
  ];
}

let outcomes: { case: Case; refusals: string[]; isTrue: boolean; isExact: boolean }[];
beforeAll(async () => {
  const errors = await diagnose(compilers[7], IMPORTS, literalCases.flatMap(linesOf));
  outcomes = literalCases.map((one, index) => {
    const [refusals, admits, exact] = errors.slice(3 * index, 3 * index + 3);
    return { case: one, refusals, isTrue: admits.length === 0, isExact: exact.length === 0 };
  });
});

const accepted = () => outcomes.filter((outcome) => outcome.case.expect && outcome.refusals.length === 0);

test("a generic function's inferred shape, given literals, is true of PyTorch's", () => {
  expect(accepted().length).toBeGreaterThan(1500);
  expect(accepted().flatMap((outcome) => (outcome.isTrue ? [] : report(outcome.case, "false")))).toEqual([]);
});

test("no size decays to number, but for parts whose number or sizes depend on the axis", () => {
  const decayed = accepted().filter(
    (outcome) =>
      !outcome.isExact && !outcome.case.inexact && !/squeeze\(\)|split\(\d|chunk\(/.test(outcome.case.ts),
  );
  expect(decayed.map((outcome) => report(outcome.case, "decayed"))).toEqual([]);
});

test("a refusal states a rule, and shows no internal type", () => {
  const refused = outcomes.filter(({ refusals }) => refusals.length > 0);
  const unclear = refused.filter(
    ({ refusals }) => !refusals.every((text) => /of type '`?"\w+: \w[^<]*$/.test(text)),
  );
  expect(refused.length).toBeGreaterThan(500);
  expect(unclear.map((outcome) => report(outcome.case, outcome.refusals))).toEqual([]);
});
