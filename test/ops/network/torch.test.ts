// Replays fixtures/network.jsonl, which fixtures/network.py writes. The formulas here mirror those there.
import { readFileSync } from "node:fs";
import * as sw from "shapewise";
import { gradcheck } from "shapewise/testing";
import { describe, expect, it } from "vitest";
import { adamStep, sgdStep } from "../../../src/optim/steps.js";
import * as network from "../../../src/ops/network/api/index.js";

const answers = readFileSync(new URL("fixtures/network.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

const OPERATIONS = { ...network };
const TOLERANCES = { float32: 5e-5, float64: 1e-9 };
const LAYOUTS = {
  contiguous: (x) => x,
  // Column-major, backwards along the last axis, with gaps.
  strided: (x) =>
    sw
      .stack([x.T.flip(0), x.T], -1)
      .select(-1, 0)
      .flip(0).T,
};
const KINDS = {
  signed: (values) => values.mul(2),
  positive: (values) => values.mul(0.45).add(0.5),
  coarse: (values) => values.mul(2).round(),
  huge: (values) => values.mul(200),
  mask: (values) => values.gt(-0.3),
};

const countOf = (shape) => shape.reduce((count, size) => count * size, 1);

function wave(shape, phase) {
  const values = new Float64Array(countOf(shape));
  for (let at = 0; at < values.length; at++) values[at] = Math.sin(((at * at) % 1009) + 0.37 * at + phase);
  return sw.tensor(values, { shape });
}

/** The arguments, with `replace(description, index)` for each tensor. */
function withTensors(args, replace) {
  let index = 0;
  const build = (value) => {
    if (value === null || typeof value !== "object" || Array.isArray(value)) return value ?? undefined;
    if ("shape" in value) return replace(value, index++);
    return Object.fromEntries(Object.entries(value).map(([key, option]) => [key, build(option)]));
  };
  return args.map(build);
}

function tensorsOf(args, dtype, arrange = LAYOUTS.contiguous) {
  const tensors = [];
  withTensors(args, ({ shape, kind, below, grad }, index) => {
    const values = wave(shape, index);
    const made = below ? values.add(1).div(2).mul(below).to("int64") : KINDS[kind](values);
    const arranged = arrange(made.dtype === "float64" ? made.to(dtype) : made).detach();
    tensors.push(grad ? arranged.requiresGrad_() : arranged);
  });
  return tensors;
}

function call({ op, args }, tensors) {
  sw.manualSeed(0);
  return OPERATIONS[op](...withTensors(args, (_, index) => tensors[index]));
}

function expectDigest(tensor, expected, dtype, label) {
  const flat = tensor.detach().flatten().to("float64");
  const mixed = flat.dot(wave(flat.shape, 0.5)).item() / Math.sqrt(flat.numel || 1);
  const digest = [...flat.slice(`::${Math.floor(flat.numel / 5) + 1}`).toArray(), mixed];
  const tolerance = TOLERANCES[dtype] * Math.max(1, ...expected.map(Math.abs));
  const near = digest.map((value, at) =>
    Math.abs(value - expected[at]) <= tolerance ? expected[at] : value,
  );
  expect.soft(near, label).toEqual(expected);
}

describe.each(Object.keys(OPERATIONS))("%s", (op) => {
  const cases = answers.filter((answer) => answer.op === op);

  it.each([
    ["float64", "contiguous"],
    ["float32", "contiguous"],
    ["float32", "strided"],
  ])("gives PyTorch's values and gradients in %s, %s", (dtype, layout) => {
    // Dropout draws in the order of memory, so another layout rightly drops other elements.
    const arrange = op === "dropout" ? LAYOUTS.contiguous : LAYOUTS[layout];
    for (const answer of cases) {
      const label = JSON.stringify(answer.args);
      sw.scope(() => {
        const tensors = tensorsOf(answer.args, dtype, arrange);
        const result = call(answer, tensors);
        expect([result.shape, result.dtype], label).toEqual([answer.shape, dtype]);
        expectDigest(result, answer.result, dtype, label);
        result.backward(wave(answer.shape, 0.25).to(dtype));
        tensors.forEach((tensor, index) =>
          expectDigest(tensor.grad ?? tensor, answer.after[index], dtype, `tensor ${index} of ${label}`),
        );
      });
    }
  });

  it("has the gradient that finite differences give", () => {
    // The slope is a convention where coarse values tie, and for a padding row.
    const small = cases
      .filter(({ args }) => !/coarse|paddingIdx/.test(JSON.stringify(args)))
      .map((answer) => ({ answer, tensors: tensorsOf(answer.args, "float64") }))
      .filter(({ tensors }) => tensors.every(({ numel }) => numel > 0 && numel <= 100));
    expect(small.length).toBeGreaterThan(0);
    for (const { answer, tensors } of small) {
      const varied = tensors.filter((tensor) => tensor.requiresGrad);
      const compute = (...inputs) =>
        call(
          answer,
          tensors.map((tensor) => inputs[varied.indexOf(tensor)] ?? tensor),
        );
      expect(gradcheck(compute, varied), JSON.stringify(answer.args)).toBe(true);
    }
  });

  it("leaves nothing behind but its result", () => {
    for (const answer of cases) {
      const tensors = sw.scope(() => tensorsOf(answer.args, "float32"));
      const before = sw.memoryUsage().undisposed;
      call(answer, tensors).dispose();
      sw.noGrad(() => call(answer, tensors)).dispose();
      expect(sw.memoryUsage().undisposed, JSON.stringify(answer.args)).toBe(before);
    }
  });
});

const DEFAULTS = {
  weightDecay: 0,
  maximize: false,
  momentum: 0,
  dampening: 0,
  nesterov: false,
  betas: [0.9, 0.999],
  eps: 1e-8,
};

it.each([
  ["float64", "contiguous"],
  ["float32", "contiguous"],
  ["float32", "strided"],
])("optimizer steps give PyTorch's parameters in %s, %s", (dtype, layout) => {
  for (const { optimizer, size, options, result } of answers.filter((answer) => "optimizer" in answer)) {
    const make = (values) => LAYOUTS[layout](values.to(dtype));
    const parameter = make(wave([size], 0));
    const [expAvg, expAvgSq, peak] = [0, 1, 2].map(() => make(sw.zeros([size])));
    for (let step = 1; step <= 5; step++) {
      const grad = make(wave([size], step).div(step ** 2));
      const settings = {
        ...DEFAULTS,
        ...options,
        step,
        isFirst: step === 1,
        isDecoupled: optimizer === "AdamW",
      };
      if (optimizer === "SGD") sgdStep(parameter, grad, options.momentum && expAvg, settings);
      else adamStep(parameter, grad, { expAvg, expAvgSq, maxExpAvgSq: options.amsgrad && peak }, settings);
    }
    expectDigest(parameter, result, dtype, `${optimizer} of ${size}: ${JSON.stringify(options)}`);
  }
});
