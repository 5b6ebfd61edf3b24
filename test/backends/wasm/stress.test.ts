// One seeded program of mixed sizes, views, in-place writes and scopes, run on the plain loops and in the arena.
import { memoryUsage, scope, setBackend, setThreads, type Tensor, tensor } from "shapewise";
import { expect, it } from "vitest";
import { getEngine } from "../../../src/backends/wasm/engine.js";
import { Dice } from "../properties/random-operands.js";

type Matrix = Tensor<[number, number]>;

const START = 32 * 2 ** 20;

/** Values are small whole numbers throughout, so that the order of a sum cannot matter. */
function runProgram(seed: number, most: number, steps: number): number[] {
  const dice = new Dice(seed);
  const fresh = (rows: number, columns: number): Matrix =>
    tensor(
      Float32Array.from({ length: rows * columns }, () => dice.below(9) - 4),
      { shape: [rows, columns] },
    );
  const anySize = (): Matrix => {
    const [rows, columns] = dice.shape(dice.pick([most / 100, most / 10, most, most]), 2);
    return fresh(rows, columns);
  };
  const moves: ((x: Matrix) => Matrix)[] = [
    anySize,
    anySize,
    anySize,
    (x) => x.T,
    (x) => x.flip([dice.below(2)]),
    (x) => x.narrow(0, x.shape[0] >> 2, Math.ceil(x.shape[0] / 2)),
    (x) => x.contiguous(),
    (x) => x.to("int32").to("float32"),
    (x) => x.sub(x.amax(0, { keepdim: true })).clamp(-4, 4),
    (x) => x.maskedFill(x.gt(fresh(x.shape[0], 1)), -1),
    (x) => x.sum(1, { keepdim: true }).sign(),
    (x) => x.matmul(fresh(x.shape[1], 1 + dice.below(9))).remainder(5),
    (x) => x.add_(fresh(1, x.shape[1])).clamp_(-4, 4).detach(),
    (x) => x.neg_().detach(),
    (x) => x.copy_(x.flip([0])).detach(),
  ];
  const checksum = (x: Matrix) =>
    x.toTypedArray().reduce((hash, value) => (Math.imul(hash, 31) + value) | 0, 0);

  const live = Array.from({ length: 24 }, anySize);
  const trace: number[] = [];
  for (let step = 0; step < steps; step++) {
    const chain = () =>
      Array.from({ length: 1 + dice.below(3) }).reduce<Matrix>((x) => dice.pick(moves)(x), dice.pick(live));
    const result = dice.below(2) ? scope(chain) : chain();
    const slot = dice.below(live.length);
    if (dice.below(2)) live[slot].dispose();
    live[slot] = result;
    trace.push(checksum(result));
  }
  return [...trace, ...live.map(checksum)];
}

it.each([
  { name: "an arena of 8 KB", bytes: 8192, budget: 2048, most: 10_000, steps: 1500 },
  { name: "an arena of 128 KB", bytes: 2 ** 17, budget: 2 ** 14, most: 20_000, steps: 1500 },
  { name: "an arena of 8 MB, on threads", bytes: 2 ** 23, budget: 2 ** 20, most: 600_000, steps: 200 },
])("agrees with the plain loops in $name", ({ bytes, budget, most, steps }) => {
  setBackend("js");
  const expected = runProgram(bytes, most, steps);

  setBackend("wasm");
  setThreads(3);
  getEngine()!.arena.reset(START, START + bytes, budget);
  const { evictions } = memoryUsage();
  expect(runProgram(bytes, most, steps)).toEqual(expected);
  expect(memoryUsage().evictions - evictions).toBeGreaterThan(20);
  expect(memoryUsage().arenaBytes).toBeLessThanOrEqual(bytes);
});
