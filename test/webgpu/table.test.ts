// The table of operations on the GPU against the CPU: values and gradients.
import { describe, expect, it } from "vitest";
import { VARIANTS } from "../backends/table-agreement.js";
import { ALL_ROWS, outcomeOf, READING, type Variant } from "../ops/table/index.js";
import { words } from "../ops/table/row.js";
import { assertNear } from "./near.js";
import { sharedGpu } from "./support.js";

/** These compute in float64, which docs/webgpu.md must say. */
const IN_FLOAT64 = words("cov corrcoef histc logcumsumexp");

const gpu = await sharedGpu();

const nameOf = (label: string) => label.replace(/^\.|,.*/g, "");

async function outcomeOrRefusal(variant: Variant, compute: () => any[] | Promise<any[]>) {
  try {
    return await compute();
  } catch (error) {
    // Only values that the operation refuses, such as a probability that is NaN, may throw.
    if (variant.isSpoilt && error instanceof RangeError) return [];
    throw error;
  }
}

async function checkOnGpu(label: string, variant: Variant) {
  const expected = await outcomeOrRefusal(variant, () => outcomeOf(label, variant));
  const actual = await outcomeOrRefusal(variant, () => gpu.run(() => outcomeOf(label, variant)));
  expect(actual.length).toBe(expected.length);
  expected.forEach((wanted, index) => assertNear(actual[index], wanted));
  for (const tensor of [...actual, ...expected]) tensor.dispose();
}

describe.each(Object.keys(ALL_ROWS))("%s", (label) => {
  if (READING.includes(label) || IN_FLOAT64.includes(nameOf(label))) {
    it("agrees with the CPU, or says why it needs its operands there", () =>
      checkOnGpu(label, VARIANTS["odd sizes"](label)).catch(({ message }) =>
        expect(message).toMatch(/is queued on the GPU|the GPU has no float64/),
      ));
    return;
  }

  // How far a NaN in a value spreads to queries that cannot see it depends on the size of a kernel's blocks.
  const variants = Object.keys(VARIANTS).filter(
    (name) => !(name.startsWith("NaN") && label.includes("causal")),
  );
  it.each(variants)("agrees with the CPU on %s", (name) => checkOnGpu(label, VARIANTS[name](label)));
});
