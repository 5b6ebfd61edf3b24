import { beforeAll, describe, expect, it } from "vitest";
import { ruleMessage } from "../support/compile.js";
import { bulkCompilers } from "../support/consumer.js";
import { cases, report } from "./cases.js";
import { buildInputs, compile, refusalOf } from "./evaluate.js";
import { compileProbes, type Outcome, probesOf } from "./probes.js";

/** Unknown names, failed overloads, excessive depth and `never`: none of them tells the user what is wrong. */
const UNHELPFUL = /^TS(2304|2305|2307|2321|2339|2551|2554|2589|2590|2694|2769)|type 'never'/;
const STATES_A_RULE = /"\w+: \w/;
const MAX_MESSAGE_LENGTH = 500;

const evaluate = await compile(cases.filter((one) => one.kind === "values" && !one.expect));

function whyNotAccepted({ diagnostics, isAnyOrNever }: Outcome) {
  return diagnostics[0] ?? (isAnyOrNever ? "the result is any or never" : undefined);
}

function whyNotClear({ diagnostics }: Outcome) {
  if (diagnostics.length !== 1) return `${diagnostics.length} diagnostics: ${diagnostics.join(" ")}`;
  const [text] = diagnostics;
  const isClear = STATES_A_RULE.test(text) && !UNHELPFUL.test(text) && text.length <= MAX_MESSAGE_LENGTH;
  return isClear ? undefined : `unclear: ${text}`;
}

function whyNotAsThrown({ case: refused, diagnostics }: Outcome) {
  if (refused.kind !== "values" || diagnostics.length === 0) return undefined;
  const [compiled, thrown] = [
    ruleMessage(diagnostics[0]),
    refusalOf(evaluate, refused, buildInputs(refused)).message,
  ];
  return compiled === thrown ? undefined : `the compiler says "${compiled}" but it throws "${thrown}"`;
}

describe.each(bulkCompilers)("the built declarations on %s", (compiler) => {
  let outcomes: Outcome[];
  beforeAll(async () => {
    outcomes = await compileProbes(compiler, cases.flatMap(probesOf));
  });

  it.each([
    ["infer PyTorch's shape and dtype", "types", whyNotAccepted],
    ["stay true, and keep the rank, when sizes are unknown", "unknown", whyNotAccepted],
    ["give one clear diagnostic for what PyTorch refuses", "errors", whyNotClear],
    ["say word for word what is thrown", "errors", whyNotAsThrown],
  ])("%s", (_, check, findProblem) => {
    const checked = outcomes.filter((outcome) => outcome.check === check);
    const problems = checked.flatMap((outcome) => {
      const problem = findProblem(outcome);
      return problem === undefined ? [] : [report(outcome.case, problem)];
    });
    expect(checked.length).toBeGreaterThan(0);
    expect(problems).toEqual([]);
  });
});
