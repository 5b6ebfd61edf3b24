// Random chains of operations, compiled and run: the two must agree. Set CHAIN_SEED to try other chains.
import { beforeAll, expect, test } from "vitest";
import { run, type Verdict } from "../support/agreement.js";
import { compile, ruleMessage } from "../support/compile.js";
import { stepMaker } from "./chain-steps.js";
import { OPERATORS } from "./formulas.js";

/** Values of `b` and `t`. Chains are made to fit the first pair, and may throw for the others. */
const SIZES = ["7, 11", "4, 6", "2, 1", "1, 2", "3, 0"];
const STARTS = ["[b, t, 6]", "[t, 1, b]", "[2, b, 3, t]", "[b, 4]"];
const GENERIC = "<B extends number, T extends number>(b: B, t: T)";

interface Chain {
  start: string;
  steps: string[];
  ran: Verdict["ran"];
}

/** Statements that leave the result in `last`, given the sizes `b` and `t`. */
function bodyOf({ start, steps }: Omit<Chain, "ran">) {
  const statements = steps.map(
    (step, index) => `const x${index + 1} = ${step.replaceAll(/\bx\b/g, `x${index}`)};`,
  );
  return `const x0 = ones(${start}); ${statements.join(" ")} const last = x${steps.length};`;
}

const runChains = (chains: Chain[], sizes: string) =>
  run(chains.map((chain) => `((b, t) => { ${bodyOf(chain)} return last; })(${sizes})`));

const sizesIn = (type = "") => (/\[(.*)\]/.exec(type)?.[1] ?? "").split(", ").filter(Boolean);

/** Chains grow a step at a time, each step made for the rank so far, and end at their first error. */
async function growChains(count: number, length: number) {
  const nextStep = stepMaker(Number(process.env.CHAIN_SEED ?? 1));
  const chains: Chain[] = Array.from({ length: count }, (_, index) => {
    const start = STARTS[index % STARTS.length];
    return { start, steps: [], ran: { type: start } };
  });
  for (let round = 0; round < length; round++) {
    const alive = chains.filter(({ ran }) => ran.type !== undefined);
    for (const chain of alive) chain.steps.push(nextStep(sizesIn(chain.ran.type).length));
    const results = await runChains(alive, SIZES[0]);
    for (const [index, chain] of alive.entries()) chain.ran = results[index];
  }
  return chains;
}

/** Compiles each chain as a function with the given parameters, and gives its errors and its type for each call. */
function compileChains(chains: Chain[], signature: string, calls = SIZES.slice(0, 1)) {
  const lines = chains.map((chain, index) => {
    const results = calls.map((sizes, call) => `const result${index}_${call} = chain${index}(${sizes});`);
    return `const chain${index} = ${signature} => { ${bodyOf(chain)} return last; }; ${results.join(" ")}`;
  });
  const imports =
    "arange, cat, conv1d, convTranspose1d, type Dim, dim, interpolate, maxPool2d, minus, ones, plus, stack, times, where";
  const { errors, types } = compile([`import { ${imports} } from "shapewise";`, ...lines].join("\n"));
  return chains.map((chain, index) => ({
    body: bodyOf(chain),
    ran: chain.ran,
    messages: errors
      .filter(({ line }) => line === index + 2)
      .map(({ message }) => ruleMessage(message) ?? message),
    types: calls.map((_, call) => types[`result${index}_${call}`]),
  }));
}

/** A printed type with its named sizes worked out. */
function withValues(type: string): string {
  const operators = { ...OPERATORS, Sum: OPERATORS.Plus, Product: OPERATORS.Times };
  const next = type
    .replace('Dim<"b">', "7")
    .replace('Dim<"t">', "11")
    .replace(
      /Dim(\w+)<(\d+), (\d+)>/,
      (_, name: keyof typeof operators, a, b) => `${operators[name](+a, +b)}`,
    );
  return next === type ? type : withValues(next);
}

let good: Chain[];
let bad: Chain[];
beforeAll(async () => {
  const chains = await growChains(110, 6);
  [good, bad] = [chains.filter(({ ran }) => ran.type), chains.filter(({ ran }) => ran.messages)];
});

test("the sample has both good chains and bad ones", () => {
  expect(good.length).toBeGreaterThan(40);
  expect(bad.length).toBeGreaterThan(20);
});

test("with literal sizes, the type is the shape and the compile error is the thrown one", () => {
  for (const { body, ran, messages, types } of compileChains([...good, ...bad], "(b: 7, t: 11)")) {
    expect.soft(messages.length > 0 ? { messages } : { type: types[0] }, body).toEqual(ran);
  }
});

/** Expects no error, and a type that is true of the value: the same text, where `number` stands for any size. */
function expectTrue(label: string, messages: string[], type: string, actual: string | undefined) {
  const pattern = `^${type.replaceAll(/[[\]]/g, "\\$&").replaceAll("number", "\\d+")}$`;
  expect.soft([...messages, actual], label).toEqual([expect.stringMatching(pattern)]);
}

/** A size may be unknown only where its formula outgrows the limit, which few do. */
function expectFewUnknown(compiled: { body: string; types: string[] }[]) {
  const unknown = compiled.filter(({ types }) => types[0].includes("number")).map(({ body }) => body);
  expect(unknown.length, unknown.join("\n")).toBeLessThanOrEqual(compiled.length / 12);
}

test("a generic function's inferred shape, given literals, is its run-time shape", async () => {
  const compiled = compileChains(good, GENERIC, SIZES);
  expectFewUnknown(compiled);
  for (const [call, sizes] of SIZES.entries()) {
    for (const [index, ran] of (await runChains(good, sizes)).entries()) {
      const { body, messages, types } = compiled[index];
      if (ran.type) expectTrue(`${body} for ${sizes}`, messages, types[call], ran.type);
    }
  }
});

test("with named sizes, the type is a formula for the run-time shape", () => {
  const compiled = compileChains(good, '(b: Dim<"b">, t: Dim<"t">)', ['dim("b", 7), dim("t", 11)']);
  expectFewUnknown(compiled);
  for (const { body, ran, messages, types } of compiled)
    expectTrue(body, messages, withValues(types[0]), ran.type);
});

test("with unknown sizes, a chain that runs compiles, to a type that is true of its value", () => {
  for (const { body, ran, messages, types } of compileChains(good, "(b: number, t: number)")) {
    expectTrue(body, messages, types[0], ran.type);
  }
});

test("with type parameters, a chain that throws is one compile error, unless only some sizes make it throw", () => {
  const dependsOnValues =
    /no size fits|size of? 0|size 0|larger than|does not fit size|cannot (take|crop)|does not lead/;
  const certain = bad.filter(({ ran }) => !dependsOnValues.test(String(ran.messages)));
  expect(certain.length).toBeGreaterThan(15);
  for (const { body, messages } of compileChains(certain, GENERIC)) {
    expect.soft(messages, body).toEqual([expect.stringMatching(/^\w+: \w/)]);
  }
});
