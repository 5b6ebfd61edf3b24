// Replays fixtures/reductions.jsonl. To try other cases, name a file from reductions.py in REDUCTION_CASES.
import { readFileSync } from "node:fs";
import { einsum, memoryUsage, scope, tensor } from "shapewise";
import { expect, test } from "vitest";

const NON_FINITE = ["NaN", "Infinity", "-Infinity"];
const cases = readFileSync(
  process.env.REDUCTION_CASES ?? new URL("../fixtures/reductions.jsonl", import.meta.url),
  "utf8",
)
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line, (_, value) => (NON_FINITE.includes(value) ? Number(value) : value)));

const LAYOUTS = {
  rowMajor: (x) => x,
  columnMajor: (x) => x.T.contiguous().T,
  reversed: (x) =>
    x
      .flip([...x.shape.keys()])
      .clone()
      .flip([...x.shape.keys()]),
};

function build({ shape, dtype, data }) {
  return tensor(Float64Array.from(data), { shape }).to(dtype);
}

function call({ op, args }, [first, ...others]) {
  const result = op === "einsum" ? einsum(...args, first, ...others) : first[op](...others, ...args);
  return "indices" in result ? [result.values, result.indices] : [result];
}

function expectClose(actual, { shape, dtype, data }, label) {
  const scale = Math.max(1, ...data.filter(Number.isFinite).map(Math.abs));
  const tolerance = scale * ({ float32: 2e-5, float64: 1e-10 }[dtype] ?? 0);
  const near = Array.from(actual.toTypedArray(), (value, at) =>
    Math.abs(Number(value) - data[at]) <= tolerance ? data[at] : Number(value),
  );
  expect({ shape: actual.shape, dtype: actual.dtype, data: near }, label).toEqual({ shape, dtype, data });
}

function replay(example, arrange) {
  const label = JSON.stringify(example);
  const inputs = example.inputs.map((input) => arrange(build(input)));
  if (example.outputs === undefined) {
    expect(() => call(example, inputs), label).toThrow(
      expect.objectContaining({
        name: expect.stringMatching(/^(Shape|DType)Error$/),
        message: expect.stringMatching(`^${example.op}: `),
      }),
    );
    return;
  }
  if (example.grads) for (const input of inputs) input.requiresGrad_();
  const outputs = call(example, inputs);
  example.outputs.forEach((expected, at) => expectClose(outputs[at], expected, label));
  if (example.grads) {
    outputs[0].backward(
      build({ ...example.outputs[0], data: example.outputs[0].data.map((_, at) => at + 1) }),
    );
    example.grads.forEach((expected, at) => expectClose(inputs[at].grad, expected, `gradient: ${label}`));
  }
  example.inputs.forEach((expected, at) => expectClose(inputs[at], expected, `input: ${label}`));
}

test.each([...new Set(cases.map(({ op }) => op))])("%s agrees with PyTorch on every layout", (name) => {
  for (const example of cases.filter(({ op }) => op === name)) {
    for (const arrange of Object.values(LAYOUTS)) replay(example, arrange);
  }
});

test("no operation leaves a temporary behind, with or without a gradient graph", () => {
  for (const example of cases.filter(({ outputs }) => outputs !== undefined)) {
    for (const records of example.grads ? [false, true] : [false]) {
      const before = memoryUsage().undisposed;
      const inputs = scope(() => example.inputs.map((input) => LAYOUTS.columnMajor(build(input))));
      if (records) for (const input of inputs) input.requiresGrad_();
      for (const handle of [...call(example, inputs), ...inputs]) handle.dispose();
      expect(memoryUsage().undisposed, JSON.stringify(example)).toBe(before);
    }
  }
});
