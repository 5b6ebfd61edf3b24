// Compares what a case gives with what PyTorch gave.
import { memoryUsage, scope } from "shapewise";
import { type Case, type Described, report } from "./cases.js";
import { build, buildInputs, type Evaluate, refusalOf } from "./evaluate.js";

/** How far a float may be from `wanted`, which is one of `all`. */
export type Tolerance = (dtype: "float32" | "float64", wanted: number, all: number[]) => number;

export interface Replay {
  evaluate: Evaluate;
  values: Tolerance;
  gradients: Tolerance;
  /** What an error must be like, as text, beyond being one that rules throw. */
  refusal?(refused: Case): RegExp;
}

export function assertMatches(
  actual,
  { shape, dtype, data = [] }: Described,
  tolerance: Tolerance = () => 0,
) {
  const [found, wanted] = [`${actual.dtype} [${actual.shape}]`, `${dtype} [${shape}]`];
  if (found !== wanted) throw new Error(`${found}, not ${wanted}`);
  const numbers = data.map(Number);
  const agrees = (value, at) => {
    if (dtype !== "float32" && dtype !== "float64") return BigInt(value) === BigInt(data[at]);
    const exact = dtype === "float32" ? Math.fround(numbers[at]) : numbers[at];
    if (!Number.isFinite(exact)) return Object.is(value, exact);
    return Math.abs(value - exact) <= tolerance(dtype, exact, numbers);
  };
  const values = [...actual.toTypedArray()];
  const at = values.findIndex((value, index) => !agrees(value, index));
  if (at >= 0) throw new Error(`element ${at} is ${values[at]}, not ${data[at]}`);
}

function checkValues(checked: Case, layout: string, { evaluate, values, refusal }: Replay) {
  const inputs = buildInputs(checked, layout);
  if (checked.expect === undefined) {
    const error = refusalOf(evaluate, checked, inputs);
    if (refusal?.(checked).test(String(error)) === false) throw error;
  } else {
    const result = evaluate(checked, inputs);
    assertMatches(checked.indices ? result.values : result, checked.expect, values);
    if (checked.indices) assertMatches(result.indices, checked.indices);
  }
  for (const name in inputs) assertMatches(inputs[name], checked.inputs[name]);
}

function checkGradients(checked: Case, layout: string, { evaluate, gradients }: Replay) {
  const { expect: expected, grads } = checked;
  if (expected === undefined || grads === undefined) return;
  const inputs = buildInputs(checked, layout);
  for (const name in grads) inputs[name].requiresGrad_();
  const weights = build({
    ...expected,
    data: expected.data?.map((_, index) => Math.fround(Math.cos(index))),
  });
  const result = evaluate(checked, inputs);
  (checked.indices ? result.values : result).mul(weights).sum().backward();
  for (const name in grads) {
    assertMatches(inputs[name].grad, { ...checked.inputs[name], data: grads[name] }, gradients);
    inputs[name].grad?.dispose();
  }
  for (const name in inputs) assertMatches(inputs[name], checked.inputs[name]);
}

/** A line for each case that `check` throws for, or that leaves a buffer behind. */
export function problemsIn(all: Case[], check: (checked: Case) => void): string[] {
  return all.flatMap((checked) => {
    const before = memoryUsage().undisposed;
    try {
      check(checked);
    } catch (error) {
      return [report(checked, error)];
    }
    return memoryUsage().undisposed === before ? [] : [report(checked, "a buffer was left behind")];
  });
}

/** What is wrong with the values, errors and gradients of some cases. */
export function replayAll(all: Case[], layout: string, replay: Replay): string[] {
  return problemsIn(all, (checked) => {
    scope(() => checkValues(checked, layout, replay));
    scope(() => checkGradients(checked, layout, replay));
  });
}
