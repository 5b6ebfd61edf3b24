// Agreement with the plain loops would be no news if the work had quietly fallen back on them.
import { memoryUsage, ones, scope, setBackend, tensor, where } from "shapewise";
import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { referenceKernels } from "../chains.js";
import { getEngine } from "../../../src/backends/wasm/engine.js";

const START = 32 * 2 ** 20;
const COMPUTING = [
  "unary",
  "binary",
  "compare",
  "where",
  "reduce",
  "argReduce",
  "softmax",
  "matmul",
] as const;

beforeEach(() => setBackend("wasm"));

afterEach(() => {
  vi.restoreAllMocks();
  getEngine()!.arena.reset(START, 2 ** 32);
});

it.each([
  ["float32", 2 ** 30],
  ["float64", 2 ** 30],
  ["float32", 2 ** 15],
] as const)("compiled kernels do all the computing in %s, with an arena of %i bytes", (dtype, bytes) => {
  getEngine()!.arena.reset(START, START + bytes);
  const spies = COMPUTING.map((name) => vi.spyOn(referenceKernels, name));
  setBackend("wasm"); // links the spies into the chain
  const x = ones([200, 100], { dtype });
  const y = where(x.gt(0), x.add(x), x.exp()).matmul(x.T);
  expect(y.sum(0).toArray()).toEqual(Array(200).fill(40_000));
  expect(y.softmax(0).argmax(1).toArray()).toEqual(Array(200).fill(0));
  expect(COMPUTING.filter((_, index) => spies[index].mock.calls.length > 0)).toEqual([]);
});

it("leaves to the plain loops only the sines of huge angles, and the search for an index that is out of range", () => {
  const [unary, checkRange] = [vi.spyOn(referenceKernels, "unary"), vi.spyOn(referenceKernels, "checkRange")];
  setBackend("wasm");
  const [x, indices] = [ones([2000]), ones([2000], { dtype: "int64" })];
  scope(() => x.sin().cos().gather(0, indices));
  expect([unary.mock.calls.length, checkRange.mock.calls.length]).toEqual([0, 0]);
  scope(() => expect(x.mul(1e9).sin().amax().item()).toBe(Math.fround(Math.sin(1e9))));
  for (const index of [-1, 2000]) {
    indices.select(0, 777).fill_(index);
    expect(() => x.gather(0, indices)).toThrow(`index ${index} is out of range`);
  }
});

it("leaves tiny tensors out of the arena", () => {
  const x = ones([4, 4]);
  expect(x.add(x).matmul(x).sum().item()).toBe(128);
  expect(memoryUsage().arenaUsedBytes).toBe(0);
});

it("reads and writes one batch of a large data set without moving the rest", () => {
  const data = tensor(new Float32Array(10_000_000).fill(1), { shape: [10_000, 1000] });
  const batch = data.narrow(0, 5000, 32).mul_(3);
  expect(
    batch
      .matmul(ones([1000, 8]))
      .amin()
      .item(),
  ).toBe(3000);
  expect(memoryUsage().arenaBytes).toBeLessThan(1e6);
  expect(data.sum().item()).toBe(10_000_000 + 2 * 32_000);
});
