import * as sw from "shapewise";
import { assertClose } from "shapewise/testing";
import { afterEach, describe, expect, it, vi } from "vitest";
import { Storage } from "../../../src/core/storage.js";
import { ALL_ROWS, sample, SMALL } from "../table/index.js";

const ENCODINGS = ["bfloat16", "float16", "int8"] as const;
const fastest = sw.backend().name;
const BACKENDS = [...new Set([fastest, "wasm", "js"] as const)];

afterEach(() => {
  vi.restoreAllMocks();
  sw.setBackend(fastest);
});

describe.each(BACKENDS)("on %s", (name) => {
  // The answers are those of PyTorch's `to(dtype)`. The values are repeated, to reach the compiled kernels.
  it.each([
    [
      "bfloat16",
      [1.00390625, 1.01171875, -1.0039064, 3.4e38, 1e-40, -0, NaN, -Infinity, 0.1],
      [1, 1.015625, -1.0078125, Infinity, 2 ** -133, -0, NaN, -Infinity, 0.10009765625],
    ],
    [
      "float16",
      [2049, 2051, 65519, 65520, 2 ** -25, 3 * 2 ** -25, -(2 ** -14 - 2 ** -26), -0, NaN, 0.1],
      [2048, 2052, 65504, Infinity, 0, 2 ** -23, -(2 ** -14), -0, NaN, 0.0999755859375],
    ],
  ] as const)("%s rounds to the nearest, with ties to even", (encoding, given, rounded) => {
    sw.setBackend(name);
    const held = sw
      .tensor([...given])
      .repeat([20])
      .compact(encoding);
    expect(held.toArray().slice(0, given.length)).toEqual(rounded);
  });

  it("int8 is within half a step of its own block, and keeps zeros and the largest floats finite", () => {
    sw.setBackend(name);
    const sizes = sw.tensor([1e-6, 1, 1e6, 0, 3.4028234e38]).unsqueeze(1);
    const values = sw.linspace(-1, 1, 32).mul(sizes);
    const errors = values.compact("int8").sub(values).abs();
    expect(errors.le(sizes.div(253.9)).all().item()).toBe(true);
  });

  it.each(ENCODINGS)("products and embeddings never widen a whole %s weight", (encoding) => {
    sw.setBackend(name);
    const weight = sw.randn([1100, 1024]).compact(encoding);
    const [plain, x, ids] = [weight.clone(), sw.randn([5, 1024]), sw.tensor([7, 1099], { dtype: "int64" })];
    const uses = (w) => [
      sw.linear(x.narrow(0, 0, 1), w, w.select(1, 0)),
      sw.linear(x, w),
      x.select(0, 0).matmul(w.narrow(0, 3, 1024)),
      w.matmul(x.select(0, 1)),
      sw.embedding(ids, w),
      w.select(0, 9).exp(),
    ];
    const expected = uses(plain);
    const [lengths, { retain }] = [[] as number[], Storage.prototype];
    vi.spyOn(Storage.prototype, "retain").mockImplementation(function (this: Storage) {
      if (!this.compact) lengths.push(this.length);
      retain.call(this);
    });
    uses(weight).forEach((result, index) => assertClose(result, expected[index], { atol: 2e-4, rtol: 1e-5 }));
    expect(Math.max(...lengths)).toBeLessThanOrEqual(2 ** 20);
  });
});

it.each(Object.keys(ALL_ROWS))("%s reads compact operands as it does their values", (label) => {
  const encoding = ENCODINGS[label.length % 3];
  const outcome = (prepare) => {
    const inputs: any[] = [];
    sw.manualSeed(1);
    const result = ALL_ROWS[label]((...shape) => {
      inputs.push(prepare(sample(shape, inputs.length, { dtype: "float32" }).compact(encoding)));
      return inputs.at(-1);
    }, SMALL);
    return { result, isWritten: inputs.some(({ storage }) => storage.version > 0) };
  };
  const plain = outcome((x) => x.clone());
  if (plain.isWritten) expect(() => outcome((x) => x)).toThrow("which is read-only");
  else assertClose(outcome((x) => x).result, plain.result, { equalNan: true });
});

it("is a float32 tensor whose views are compact and whose copies are not", () => {
  const weight = sw.arange(6).reshape([2, 3]).requiresGrad_().compact("float16");
  expect([weight.dtype, weight.encoding, weight.T.encoding]).toEqual(["float32", "float16", "float16"]);
  expect([weight.clone().encoding, weight.add(1).encoding, weight.requiresGrad]).toEqual([
    undefined,
    undefined,
    false,
  ]);
  expect(weight.T.compact("bfloat16").toArray()).toEqual(weight.T.toArray());
  expect(weight.slice(1, 2).item()).toBe(5);
  expect(String(weight.select(0, 1))).toBe(
    "tensor([3., 4., 5.], shape=[3], dtype=float32, encoding=float16)",
  );
  expect(
    sw
      .zeros([0, 3])
      .compact("int8")
      .matmul(sw.zeros([3, 2]).compact("int8")).shape,
  ).toEqual([0, 2]);
  expect(
    sw
      .ones([2, 0])
      .matmul(sw.zeros([0, 2]).compact("int8"))
      .sum()
      .item(),
  ).toBe(0);
});

it("passes gradients through a product, and is never used to gather them", () => {
  const [x, weight] = [sw.ones([2]).requiresGrad_(), sw.tensor([[1, 2]]).compact("bfloat16")];
  sw.linear(x, weight).sum().backward();
  expect(x.grad?.toArray()).toEqual([1, 2]);
  x.grad = weight.select(0, 0);
  x.add(x).backward(weight.select(0, 0));
  expect([x.grad.toArray(), weight.toArray()]).toEqual([[3, 6], [[1, 2]]]);
});

it("refuses every write, and changes nothing", () => {
  const weight = sw.ones([2, 2]).compact("int8");
  const writes = {
    add_: () => weight.add_(1),
    zero_: () => weight.select(0, 0).zero_(),
    normal_: () => weight.normal_(),
    add: () => sw.add(sw.ones([2, 2]), 1, { out: weight }),
  };
  for (const [name, write] of Object.entries(writes)) {
    expect(write).toThrow(
      `${name}: cannot write into a compact (int8) tensor, which is read-only. Call clone()`,
    );
  }
  expect(weight.sum().item()).toBe(4);
});

it("refuses what it cannot hold, and frees what it does", () => {
  const { undisposed, poolUsedBytes } = sw.memoryUsage();
  sw.scope(() => {
    // @ts-expect-error
    expect(() => sw.ones([2]).compact("int4")).toThrow('one of bfloat16, float16, int8; got "int4"');
    // @ts-expect-error
    expect(() => sw.ones([2], { dtype: "float64" }).compact("int8")).toThrow("needs float32; got float64");
    expect(() => sw.tensor([1, NaN]).compact("int8")).toThrow("compact: int8 cannot hold NaN");
    sw.ones([300, 300]).compact("int8").exp();
  });
  expect(sw.memoryUsage().undisposed).toBe(undisposed);
  expect(sw.memoryUsage().poolUsedBytes).toBeLessThanOrEqual(poolUsedBytes);
});
