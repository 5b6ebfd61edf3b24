// Random chains of operations, compiled and run: the two must agree. Set CHAIN_SEED to try other chains.
import { beforeAll, expect, test } from "vitest";
import { run, type Verdict } from "../support/agreement.js";
import { compile, ruleMessage } from "../support/compile.js";
import { stepMaker } from "./chain-steps.js";

const [BATCH, TIME] = [7, 11];
const STARTS = ["[b, t, 6]", "[t, 1, b]", "[2, b, 3, t]", "[b, 4]"];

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

const sizesIn = (type = "") => (/\[(.*)\]/.exec(type)?.[1] ?? "").split(/, (?![^<]*>)/).filter(Boolean);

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
    const results = await run(
      alive.map((chain) => `((b, t) => { ${bodyOf(chain)} return last; })(${BATCH}, ${TIME})`),
    );
    for (const [index, chain] of alive.entries()) chain.ran = results[index];
  }
  return chains;
}

/** Compiles each chain as a function with the given parameters, called with the run-time sizes. */
function compileChains(chains: Chain[], signature: string, sizes = `${BATCH}, ${TIME}`) {
  const lines = chains.map(
    (chain, index) => `const result${index} = (${signature} => { ${bodyOf(chain)} return last; })(${sizes});`,
  );
  const imports = 'import { cat, type Dim, dim, ones, plus, stack, times, where } from "shapewise";';
  const { errors, types } = compile([imports, ...lines].join("\n"));
  return chains.map((chain, index): Chain & Pick<Verdict, "compiled"> => {
    const messages = errors
      .filter(({ line }) => line === index + 2)
      .map(({ message }) => ruleMessage(message) ?? message);
    return { ...chain, compiled: messages.length > 0 ? { messages } : { type: types[`result${index}`] } };
  });
}

/** A printed type with its named sizes worked out. */
function withValues(type: string): string {
  const next = type
    .replace('Dim<"b">', `${BATCH}`)
    .replace('Dim<"t">', `${TIME}`)
    .replace(/Dim(Sum|Product)<(\d+), (\d+)>/, (_, kind, a, b) => `${kind === "Sum" ? +a + +b : a * b}`);
  return next === type ? type : withValues(next);
}

/** Whether a type is true of a value: the same text, where `number` stands for any size. */
function covers(type: string, actual: string) {
  return new RegExp(`^${withValues(type).replaceAll(/[[\]]/g, "\\$&").replaceAll("number", "\\d+")}$`).test(
    actual,
  );
}

let chains: Chain[];
beforeAll(async () => {
  chains = await growChains(160, 7);
});

test("the sample has both good chains and bad ones", () => {
  expect(chains.filter(({ ran }) => ran.type).length).toBeGreaterThan(50);
  expect(chains.filter(({ ran }) => ran.messages).length).toBeGreaterThan(30);
});

test("with literal sizes, the type is the shape and the compile error is the thrown one", () => {
  for (const chain of compileChains(chains, `(b: ${BATCH}, t: ${TIME})`)) {
    expect.soft(chain.compiled, bodyOf(chain)).toEqual(chain.ran);
  }
});

test.each([
  ["type parameters", "<B extends number, T extends number>(b: B, t: T)", undefined],
  ["named sizes", '(b: Dim<"b">, t: Dim<"t">)', `dim("b", ${BATCH}), dim("t", ${TIME})`],
  ["unknown sizes", "(b: number, t: number)", undefined],
])("with %s, a chain that runs compiles, to a type that is true of its value", (_, signature, sizes) => {
  const good = chains.filter(({ ran }) => ran.type);
  for (const { compiled, ran, ...chain } of compileChains(good, signature, sizes)) {
    const holds = covers(compiled.type ?? "", ran.type ?? "");
    expect.soft(holds, `${bodyOf(chain)} gives ${ran.type}, typed ${JSON.stringify(compiled)}`).toBe(true);
  }
});

test("with type parameters, a chain that throws is one compile error, unless a slice hid a size", () => {
  const bad = chains.filter(({ ran, steps }) => ran.messages && !steps.join().includes('":2"'));
  for (const chain of compileChains(bad, "<B extends number, T extends number>(b: B, t: T)")) {
    expect.soft(chain.compiled.messages, bodyOf(chain)).toEqual([expect.stringMatching(/^\w+: \w/)]);
  }
});
