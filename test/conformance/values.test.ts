import { memoryUsage, scope } from "shapewise";
import { assertClose } from "shapewise/testing";
import { describe, expect, it } from "vitest";
import { type Case, type Described, report } from "./cases.js";
import { build, buildInputs, buildStrided, evaluate, refusalOf, runnable } from "./evaluate.js";

const VALUE_TOLERANCES = { float32: 2e-5, float64: 1e-9 };
// The weights of the loss are float32 cosines, which differ between libraries in the last place.
const GRADIENT_TOLERANCES = { float32: 2e-4, float64: 1e-5 };

function assertMatches(actual, expected: Described, tolerances = {}) {
  const tolerance = tolerances[expected.dtype] ?? 0;
  assertClose(actual, build(expected), { rtol: tolerance, atol: tolerance, equalNan: true });
}

function checkValues(checked: Case, buildOne) {
  const inputs = buildInputs(checked, buildOne);
  if (checked.expect === undefined) refusalOf(checked, inputs);
  else assertMatches(evaluate(checked, inputs), checked.expect, VALUE_TOLERANCES);
  for (const name in inputs) assertMatches(inputs[name], checked.inputs[name]);
}

function checkGradients(checked: Case, buildOne) {
  const { expect: result, grads } = checked;
  if (result === undefined || grads === undefined) return;
  const inputs = buildInputs(checked, buildOne);
  for (const name in grads) inputs[name].requiresGrad_();
  const weights = build({ ...result, data: result.data?.map((_, index) => Math.fround(Math.cos(index))) });
  evaluate(checked, inputs).mul(weights).sum().backward();
  for (const name in grads) {
    assertMatches(inputs[name].grad, { ...checked.inputs[name], data: grads[name] }, GRADIENT_TOLERANCES);
    inputs[name].grad?.dispose();
  }
}

function problemsOf(checked: Case, buildOne) {
  const before = memoryUsage().undisposed;
  try {
    scope(() => checkValues(checked, buildOne));
    scope(() => checkGradients(checked, buildOne));
  } catch (error) {
    return [report(checked, error)];
  }
  return memoryUsage().undisposed === before ? [] : [report(checked, "a buffer outlived the scope")];
}

const familyOf = ({ id }: Case) => id.split("/")[0];

describe.each([...new Set(runnable.map(familyOf))])(
  "%s gives PyTorch's values, errors and gradients",
  (family) => {
    const members = runnable.filter((member) => familyOf(member) === family);

    it("on contiguous inputs", () => {
      expect(members.flatMap((member) => problemsOf(member, build))).toEqual([]);
    });

    it("on strided inputs", () => {
      // Whether view() succeeds depends on the layout.
      const layoutFree = members.filter(({ ts }) => !ts.startsWith("a.view("));
      expect(layoutFree.flatMap((member) => problemsOf(member, buildStrided))).toEqual([]);
    });
  },
);
