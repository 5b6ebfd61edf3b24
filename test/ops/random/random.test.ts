import * as sw from "shapewise";
import { describe, expect, test } from "vitest";
import { pytorch } from "../fixtures/creation.js";

// Tables and bad arguments need the functions as JavaScript sees them.
const js: any = sw;
const { arange, bernoulli, empty, multinomial, rand, randint, randLike, randn, randnLike, randperm, tensor } =
  js;
const { manualSeed } = sw;

const WEIGHTS = [
  [1, 0, 3, 2, 0.5, 4],
  [2, 2, 0, 1, 7, 0.25],
  [5, 1, 1, 1, 1, 1],
];
const chances = (typed: object) => arange(12, typed).div(16).reshape([3, 4]);
const joined = (parts: any[], typed: object) =>
  tensor(
    parts.flatMap((part) => part.toArray()),
    typed,
  );

const FLOAT_DRAWS: Record<string, (typed: object) => any> = {
  rand: (typed) => rand([2, 5], typed),
  "rand across a twist": (typed) => rand([1300], typed).slice("::100"),
  uniform_: (typed) => empty([24], typed).uniform_(-0.3, 0.7123),
  "uniform_ of permuted axes": (typed) => empty([2, 3, 4], typed).permute([2, 0, 1]).uniform_(),
  "uniform_ of a row": (typed) => empty([3, 4], typed).slice(1).uniform_(),
  "randLike of a transpose": (typed) => randLike(empty([6, 4], typed).slice("::2").T),
  "randLike of an expanded view": (typed) => randLike(empty([3, 1], typed).expand([3, 4])),
  ...Object.fromEntries(
    [1, 15, 16, 17, 32, 37].map((size) => [`randn ${size}`, (typed: object) => randn([size], typed)]),
  ),
  "randn keeps its spare": (typed) =>
    joined(
      [3, 16, 2].map((size) => randn([size], typed)),
      typed,
    ),
  "normal_ in pairs": (typed) => empty([5], typed).normal_(3, 0.02),
  "normal_ in blocks": (typed) => empty([20], typed).normal_(-1, 2.5),
  "normal_ of a transpose": (typed) => empty([5, 4], typed).T.normal_(),
  "normal_ with gaps": (typed) => empty([40], typed).slice("::2").normal_(),
  "randnLike of a transpose": (typed) => randnLike(empty([5, 4], typed).T),
  bernoulli: (typed) => bernoulli(chances(typed)),
  "bernoulli of a transpose": (typed) => chances(typed).T.bernoulli(),
  "bernoulli_ of a tensor": (typed) =>
    empty([4, 3, 2], { dtype: "int8" }).permute([2, 1, 0]).bernoulli_(chances(typed)),
  "bernoulli_ of a transpose": (typed) => empty([3, 5], typed).T.bernoulli_(0.4),
  "multinomial once": (typed) => multinomial(tensor(WEIGHTS, typed), 1),
  "multinomial once, replacing": (typed) => multinomial(tensor(WEIGHTS, typed), 1, { replacement: true }),
  multinomial: (typed) => multinomial(tensor(WEIGHTS, typed), 4),
  "multinomial of a vector": (typed) => arange(50, typed).multinomial(10),
  "multinomial of a transpose": (typed) => multinomial(tensor(WEIGHTS, typed).T, 2),
  "multinomial, replacing": (typed) => multinomial(tensor(WEIGHTS, typed), 9, { replacement: true }),
};

const DRAWS: Record<string, (typed: { dtype: string }) => any> = {
  ...FLOAT_DRAWS,
  randint: (typed) => randint(typed.dtype === "bool" ? 2 : 100, [8], typed),
  bernoulli_: (typed) => empty([12], typed).bernoulli_(0.4),
  randperm: (typed) => randperm(9, typed),
};

function draw(name: string) {
  if (name === "randint, wide int32") return randint(-(2 ** 31), 2 ** 31, [4], { dtype: "int32" });
  const range = /^randint from (\S+) to (\S+)$/.exec(name);
  if (range) return randint(BigInt(range[1]), BigInt(range[2]), [4]);
  const [, kind, dtype] = /^(.*), (\w+)$/.exec(name)!;
  return DRAWS[kind]({ dtype });
}

function expectNear(actual: any, expected: unknown[], tolerance: number) {
  const values: number[] = actual.toJSON().data;
  expect(values).toHaveLength(expected.length);
  values.forEach((value, index) => expect(Math.abs(value - Number(expected[index]))).toBeLessThan(tolerance));
}

describe("PyTorch's stream", () => {
  test.each(pytorch.draws)("$name", ({ name, result, next }) => {
    manualSeed(7);
    const drawn = draw(name);
    // Normal draws pass through log, sin and cos, whose last digit depends on the maths library.
    if (/^(randn|normal_)/.test(name)) {
      expect([drawn.shape, drawn.dtype]).toEqual([result.shape, result.dtype]);
      expectNear(drawn, result.data, result.dtype === "float32" ? 1e-6 : 1e-14);
    } else {
      expect(drawn.toJSON()).toEqual(result);
    }
    expect(randint(10 ** 6, []).item()).toBe(next);
  });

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
