import * as sw from "shapewise";
import { describe, expect, test } from "vitest";

// Tables and bad arguments need the functions as JavaScript sees them.
const js: any = sw;
const { arange, bernoulli, empty, multinomial, rand, randint, randn, randnLike, randperm, tensor } = js;
const { manualSeed } = sw;

function expectNear(actual: any, expected: unknown[], tolerance: number) {
  const values: number[] = actual.toJSON().data;
  expect(values).toHaveLength(expected.length);
  values.forEach((value, index) => expect(Math.abs(value - Number(expected[index]))).toBeLessThan(tolerance));
}

describe("PyTorch's stream", () => {
  test("one seed, then one function after another", () => {
    manualSeed(1);
    expect(sw.randint(0, 10, [3, 3]).toArray()).toEqual([
      [5, 9, 4],
      [8, 3, 3],
      [1, 1, 9],
    ]);
    expect(sw.randint(8, 10, [3, 3]).toArray()).toEqual([
      [8, 8, 9],
      [8, 9, 9],
      [8, 8, 9],
    ]);
    expectNear(
      sw.randn([3, 3]),
      [-1.1948, 0.025, -0.7627, 1.3969, -0.3245, 0.2879, 1.0579, 0.9621, 0.3935],
      5e-5,
    );
    const probabilities = sw.empty([3, 3]).uniform_(0, 1);
    expectNear(probabilities, [0.714, 0.2676, 0.9906, 0.2885, 0.875, 0.5059, 0.2366, 0.757, 0.2346], 5e-5);
    expect(sw.bernoulli(probabilities).toArray()).toEqual([
      [1, 0, 1],
      [1, 1, 0],
      [0, 0, 0],
    ]);
    expect(sw.randperm(10).toArray()).toEqual([1, 9, 3, 6, 8, 0, 5, 2, 7, 4]);
  });

  test("an empty tensor draws nothing", () => {
    manualSeed(1);
    for (const drawn of [
      rand([0]),
      randn([3, 0]),
      randint(5, [0]),
      randperm(0),
      multinomial(empty([0, 3]), 2),
    ]) {
      expect(drawn.numel).toBe(0);
    }
    expect(randint(10, [3]).toArray()).toEqual([5, 9, 4]);
  });
});

describe("in-place draws", () => {
  test.each(["uniform_", "normal_", "bernoulli_"])("%s writes only its view, and returns it", (method) => {
    const base = js.full([3, 20], 9);
    for (const view of [base.slice(1), base.slice(":", "::-10")]) expect(view[method]()).toBe(view);
    const isWritten = (index: number) => Math.floor(index / 20) === 1 || index % 10 === 9;
    base.toTypedArray().forEach((value: number, index: number) => expect(value !== 9).toBe(isWritten(index)));
  });

  test("a leaf is initialised under noGrad, and only so", () => {
    const weight = sw.zeros([4], { requiresGrad: true });
    expect(() => weight.uniform_(1, 2)).toThrow("uniform_: cannot change a leaf");
    sw.noGrad(() => weight.uniform_(1, 2));
    expect(Math.min(...weight.toArray())).toBeGreaterThanOrEqual(1);
  });

  test("overwriting a saved value is noticed", () => {
    const factor = sw.ones([2]);
    const product = sw.ones([2], { requiresGrad: true }).mul(factor);
    factor.normal_();
    expect(() => product.backward(sw.ones([2]))).toThrow("changed in place");
  });

  test("outcomes have a gradient of zero", () => {
    const probabilities = sw.full([2], 0.5, { requiresGrad: true });
    sw.bernoulli(probabilities).backward(sw.ones([2]));
    expect(probabilities.grad?.toArray()).toEqual([0, 0]);
  });
});

test("a weight of 0 is never drawn, even beside the smallest weight there is", () => {
  const weights = tensor([0, 1e-45, 0]).expand([200, 3]);
  expect(new Set(multinomial(weights, 1).toTypedArray())).toEqual(new Set([1n]));
});

test.each<[() => unknown, string]>([
  [() => rand([2], { dtype: "int32" }), "rand: needs a float dtype; got int32"],
  [() => randnLike(arange(2n)), "randnLike: needs a float dtype; got int64"],
  [() => randn([-1]), "randn: a size must be a whole number, 0 or more; got -1"],
  [() => randn([2], { seed: 1 }), 'randn: unknown option "seed"'],
  [() => rand([2], { generator: 1 }), "rand: the generator must be a Generator; got 1"],
  [() => randint(3, 3, [2]), "randint: low must be below high (3 and 3)"],
  [() => randint(0.5, [2]), "randint: a bound must be a whole number; got 0.5"],
  [() => randint(0, 5), "randint: a shape is an array of sizes"],
  [() => randint(257, [2], { dtype: "uint8" }), "randint: uint8 cannot hold 256"],
  [() => randint(2 ** 30, [2], { dtype: "float32" }), "randint: float32 cannot hold every whole number"],
  [() => randint(3, [2], { requiresGrad: true }), "randint: only floats have gradients; got int64"],
  [() => randperm(200, { dtype: "int8" }), "randperm: int8 cannot hold 199"],
  [() => empty([2]).uniform_(1, 0), "uniform_: low is above high (1 and 0)"],
  [() => empty([2]).uniform_(0, NaN), "uniform_: high must be a finite float32 number; got NaN"],
  [() => empty([2]).uniform_(-3e38, 3e38), "uniform_: high - low must be a finite float32 number"],
  [() => empty([2]).normal_(0, -1), "normal_: std cannot be negative; got -1"],
  [() => arange(2n).normal_(), "normal_: needs a float dtype; got int64"],
  [() => empty([1]).expand([3]).uniform_(), "uniform_: cannot write into an expanded view"],
  [() => empty([2]).bernoulli_(1.5), "bernoulli_: a probability is from 0 to 1; got 1.5"],
  [() => empty([2]).bernoulli_(empty([3])), "bernoulli_: cannot broadcast [3] to [2]"],
  [() => bernoulli(tensor([0.5, NaN])), "bernoulli: a probability is from 0 to 1; got NaN"],
  [() => bernoulli([0.5]), "bernoulli: expected a tensor"],
  [() => multinomial(empty([1, 2, 3]), 1), "multinomial: the weights must have 1 or 2 axes: [1, 2, 3]"],
  [() => multinomial(tensor([1, 2]), 3), "multinomial: more samples than categories (3 and 2): [2]"],
  [() => multinomial(tensor([1, 2]), 0), "multinomial: needs at least 1 sample"],
  [() => multinomial(tensor([1, 0]), 2), "multinomial: more samples than weights above 0 (2 and 1)"],
  [() => multinomial(tensor([[1], [-1]]), 1), "multinomial: a weight must be finite and 0 or more; got -1"],
  [
    () => multinomial(tensor([[1], [0]]), 2, { replacement: true }),
    "multinomial: a row of weights sums to 0",
  ],
])("refuses without drawing: %#", (call, message) => {
  const before = manualSeed(1).getState();
  expect(call).toThrow(message);
  expect(sw.defaultGenerator.getState()).toEqual(before);
});
