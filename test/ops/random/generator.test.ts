import {
  bernoulli,
  defaultGenerator,
  empty,
  full,
  Generator,
  manualSeed,
  multinomial,
  ones,
  rand,
  randint,
  randLike,
  randn,
  randnLike,
  randperm,
} from "shapewise";
import { expect, test } from "vitest";

function drawEverything(options: { generator?: Generator } = {}) {
  return JSON.stringify([
    rand([3], options),
    randn([3], options),
    randLike(empty([3]), options),
    randnLike(empty([20]), options),
    randint(9, [3], options),
    randint(2, 9, [3], options),
    randperm(5, options),
    bernoulli(full([9], 0.5), options),
    multinomial(ones([9]), 3, options),
    empty([3]).uniform_(0, 1, options),
    empty([3]).normal_(0, 1, options),
    empty([9]).bernoulli_(0.5, options),
  ]);
}

test("a generator gives the default stream's values, and leaves that stream alone", () => {
  const untouched = manualSeed(5).getState();
  const own = drawEverything({ generator: new Generator(5) });
  expect(defaultGenerator.getState()).toEqual(untouched);
  expect(drawEverything()).toBe(own);
});

test("unseeded generators differ, and say how to repeat them", () => {
  const generator = new Generator();
  const drawn = drawEverything({ generator });
  expect(drawEverything({ generator: new Generator() })).not.toBe(drawn);
  expect(drawEverything({ generator: new Generator(generator.initialSeed()) })).toBe(drawn);
});

test("seeds wrap as in PyTorch", () => {
  expect(manualSeed(-1).initialSeed()).toBe(2n ** 64n - 1n);
  expect(rand([]).item()).toBeCloseTo(0.9938, 4);
  manualSeed(2 ** 32 + 1);
  expect(rand([]).item()).toBeCloseTo(0.7576, 4);
});

test("seeding drops a spare normal draw", () => {
  manualSeed(1);
  const first = randn([]).item();
  manualSeed(1);
  expect(randn([]).item()).toBe(first);
});

test("a state survives JSON, spare normal draw included", () => {
  const generator = new Generator(3);
  randn([3], { generator });
  const restored = new Generator().setState(JSON.parse(JSON.stringify(generator.getState())));
  expect(restored.initialSeed()).toBe(3n);
  expect(drawEverything({ generator: restored })).toBe(drawEverything({ generator }));
});

test("a bad seed or state changes nothing", () => {
  const generator = new Generator(3);
  const state = generator.getState();
  for (const seed of [0.5, NaN, 2n ** 64n, "1", undefined] as any[]) {
    expect(() => generator.manualSeed(seed)).toThrow("manualSeed: a seed is a whole number");
  }
  const faults = [
    { words: [1] },
    { position: 625 },
    { seed: 3 },
    { spareNormal: "0" },
    { words: state.words.with(0, 0.5) },
  ];
  for (const bad of [null, {}, ...faults.map((fault) => ({ ...state, ...fault }))] as any[]) {
    expect(() => generator.setState(bad)).toThrow("setState: expected what getState() returned");
  }
  expect(generator.getState()).toEqual(state);
});
