import { scope } from "shapewise";
import { expect, test } from "vitest";
import { byFamily, familyOf, readGroup } from "./cases.js";
import { buildInputs, compile } from "./evaluate.js";
import { problemsIn, replayAll } from "./replay.js";

const all = readGroup("reductions");
const evaluate = await compile(all);

// Terms cancel, so an error is measured against the largest element.
const tolerance = (dtype, _, elements) =>
  ({ float32: 2e-5, float64: 1e-10 })[dtype] * Math.max(1, ...elements.filter(Number.isFinite).map(Math.abs));
const refusal = (refused) => new RegExp(`Error: ${familyOf(refused)}: `);
const replay = { evaluate, values: tolerance, gradients: tolerance, refusal };

test.each(byFamily(all))("%s agrees with PyTorch on every layout", (_, members) => {
  for (const layout of ["contiguous", "column-major", "reversed"]) {
    expect(replayAll(members, layout, replay), layout).toEqual([]);
  }
});

test.each([false, true])("no operation leaves a temporary behind (gradients: %s)", (isRecording) => {
  const valid = all.filter((one) => (isRecording ? one.grads : one.expect));
  const problems = problemsIn(valid, (checked) => {
    const inputs = scope(() => buildInputs(checked, "column-major"));
    if (isRecording) for (const name in inputs) inputs[name].requiresGrad_();
    const result = evaluate(checked, inputs);
    const results = checked.indices ? [result.values, result.indices] : [result];
    for (const handle of [...results, ...Object.values(inputs)]) handle.dispose();
  });
  expect(problems).toEqual([]);
});
