// PyTorch's answers to the conformance cases that have no float64, with every input on the GPU.
import { expect, test } from "vitest";
import { byFamily, type Case, readGroup, report } from "../conformance/cases.js";
import { build, buildInputs, compile } from "../conformance/evaluate.js";
import { assertMatches } from "../conformance/replay.js";
import { moved, sharedGpu } from "./support.js";

const GROUPS = [
  "core",
  "ops",
  "nn",
  "math",
  "net",
  "elementwise",
  "reductions",
  "math-edges",
  "net-edges",
  "linalg",
];

/** What docs/webgpu.md says that the GPU cannot do. */
const BEYOND_GPU = /the GPU has no float64|does not fit the GPU's 32|is queued on the GPU/;
const SMALLEST_NORMAL = 2 ** -126;

/** A GPU may take a subnormal number for 0. */
const isSubnormal = (value) => Number(value) !== 0 && Math.abs(Number(value)) < SMALLEST_NORMAL;

function isInScope({ kind, inputs, expect: expected }: Case) {
  const described = [...Object.values(inputs), expected];
  return (
    kind === "values" &&
    described.every((each) => each && each.dtype !== "float64") &&
    !Object.values(inputs).some(({ data = [] }) => data.some(isSubnormal))
  );
}

const fitsWords = ({ dtype, data = [] }) =>
  dtype !== "int64" || data.every((value) => (Number(value) | 0) === Number(value));

const all = GROUPS.flatMap(readGroup).filter(isInScope);
const [gpu, evaluate] = [await sharedGpu(), await compile(all)];
let refused = 0;

function outcomeOnGpu(checked: Case, place: typeof moved, grads: Case["grads"]) {
  const { expect: expected } = checked;
  const inputs: any = buildInputs(checked);
  for (const name in grads) inputs[name].requiresGrad_();
  const weights =
    grads && build({ ...expected!, data: expected!.data?.map((_, index) => Math.fround(Math.cos(index))) });
  return gpu.run(() => {
    for (const name in inputs) if (fitsWords(checked.inputs[name])) place(inputs[name]);
    const result = evaluate(checked, inputs);
    const values = checked.indices ? result.values : result;
    if (weights) values.mul(weights).sum().backward();
    const found = Object.fromEntries(Object.keys(grads ?? {}).map((name) => [name, inputs[name].grad]));
    return { values, indices: result.indices, grads: found, inputs };
  });
}

const within = (precision) => (_, wanted) => precision * (1 + Math.abs(wanted));

async function checkCase(checked: Case, place: typeof moved, wanted: Case["grads"]) {
  const { values, indices, grads, inputs } = await outcomeOnGpu(checked, place, wanted);
  assertMatches(values, checked.expect!, within(2e-5));
  if (checked.indices) assertMatches(indices, checked.indices);
  for (const name in grads)
    assertMatches(grads[name], { ...checked.inputs[name], data: checked.grads![name] }, within(2e-4));
  for (const name in inputs) assertMatches(inputs[name], checked.inputs[name]);
}

/** What the GPU cannot do must be refused, and then be done by the CPU for inputs that are there. */
async function problemWith(checked: Case) {
  try {
    await checkCase(checked, moved, checked.grads).catch((error) => {
      if (!BEYOND_GPU.test(String(error))) throw error;
      refused++;
      // The gradient that reached such an operation would be on the GPU.
      return checkCase(checked, (input) => input, undefined);
    });
    return [];
  } catch (error) {
    return [report(checked, error)];
  }
}

test.each(byFamily(all))("%s gives PyTorch's values and gradients", async (_, members) => {
  const problems: string[] = [];
  for (const checked of members) problems.push(...(await problemWith(checked)));
  if (problems.length > 0) expect.fail(problems.join("\n"));
});

test("few cases are beyond the GPU", () => {
  expect(all.length).toBeGreaterThan(4000);
  expect(refused / all.length).toBeLessThan(0.04);
});
