// Network operations and optimizer steps, up to large sizes.
import * as sw from "shapewise";
import * as optim from "shapewise/optim";
import { gradcheck } from "shapewise/testing";
import { describe, expect, it } from "vitest";
import * as network from "../../src/ops/network/api/index.js";
import { byFamily, readGroup, report } from "./cases.js";
import { compile } from "./evaluate.js";
import { expectDigest, wave, waveInputs } from "./waves.js";

/** Column-major, backwards along the last axis, with gaps. */
const scatter = (x) =>
  sw
    .stack([x.T.flip(0), x.T], -1)
    .select(-1, 0)
    .flip(0).T;

/** `parameter` after one step for each gradient, the nth of them divided by n squared. */
function stepped(Optimizer, parameter, gradients, options) {
  const optimizer = new Optimizer([parameter.requiresGrad_()], options);
  gradients.forEach((gradient, index) => {
    optimizer.zeroGrad();
    parameter.backward(gradient.div((index + 1) ** 2));
    optimizer.step();
  });
  return parameter;
}

const all = readGroup("network");
const evaluate = await compile(all, { optim, stepped });

it("every network operation has cases, here or among the small ones", () => {
  const called = [...all, ...readGroup("net"), ...readGroup("net-edges")].map(({ ts }) => ts).join("\n");
  expect(Object.keys(network).filter((name) => !called.includes(`sw.${name}(`))).toEqual([]);
});

describe.each(byFamily(all))("%s", (family, members) => {
  it.each([
    ["float64", "contiguous"],
    ["float32", "contiguous"],
    ["float32", "strided"],
  ])("gives PyTorch's values and gradients in %s, %s", (dtype, layout) => {
    // Dropout draws in the order of memory, so another layout rightly drops other elements.
    const arrange = layout === "strided" && family !== "dropout" ? scatter : undefined;
    for (const checked of members) {
      sw.scope(() => {
        const { shape, digest } = checked.expect!;
        const inputs = waveInputs(checked, dtype, arrange);
        const result = evaluate(checked, inputs);
        expect([result.shape, result.dtype], checked.id).toEqual([shape, dtype]);
        expectDigest(result, digest, dtype, report(checked, "the result"));
        if (!checked.grads) return;
        result.backward(wave(shape, 0.25).to(dtype));
        for (const [name, input] of Object.entries(inputs)) {
          const expected = checked.grads[name] ?? checked.after![name];
          expectDigest(input.grad ?? input, expected, dtype, report(checked, name));
        }
      });
    }
  });

  if (family === "optimizers") return;

  it("has the gradient that finite differences give", () => {
    // The slope is a convention where coarse values tie, and for a padding row.
    const small = members
      .filter((checked) => !/coarse|paddingIdx/.test(JSON.stringify(checked)))
      .map((checked) => ({ checked, inputs: waveInputs(checked, "float64") }))
      .filter(({ inputs }) => Object.values(inputs).every(({ numel }) => numel > 0 && numel <= 100));
    expect(small.length).toBeGreaterThan(0);
    for (const { checked, inputs } of small) {
      const names = Object.keys(checked.grads!);
      const compute = (...varied) =>
        evaluate(checked, { ...inputs, ...Object.fromEntries(names.map((name, at) => [name, varied[at]])) });
      const varied = names.map((name) => inputs[name]);
      expect(gradcheck(compute, varied), checked.id).toBe(true);
    }
  });

  it("leaves nothing behind but its result", () => {
    for (const checked of members) {
      const inputs = sw.scope(() => waveInputs(checked, "float32"));
      const before = sw.memoryUsage().undisposed;
      evaluate(checked, inputs).dispose();
      sw.noGrad(() => evaluate(checked, inputs)).dispose();
      expect(sw.memoryUsage().undisposed, checked.id).toBe(before);
    }
  });
});
