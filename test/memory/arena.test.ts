import { afterEach, describe, expect, it } from "vitest";
import { Arena } from "../../src/memory/arena.js";
import { ARRAY_TYPES } from "../../src/core/dtype.js";
import { Heap, type Span } from "../../src/memory/heap.js";
import { Storage } from "../../src/core/storage.js";
import { memoryUsage } from "../../src/core/usage.js";
import { Dice } from "../backends/properties/random-operands.js";

const KILOBYTE = 1024;

function arenaOf(budget: number, limit = 1024 * KILOBYTE) {
  const memory = new WebAssembly.Memory({ initial: 1, maximum: 1024 });
  const arena = new Arena(memory, 0, limit);
  arena.reset(0, limit, budget);
  return arena;
}

function filled(kilobytes: number, value: number): Storage {
  const storage = new Storage(
    "uint8",
    kilobytes * KILOBYTE,
    new Uint8Array(kilobytes * KILOBYTE).fill(value),
  );
  storage.retain();
  return storage;
}

function valuesOf(storage: Storage): unknown[] {
  return [...new Set<unknown>(storage.elements())];
}

function restoreArrayTypes(): void {
  Object.assign(ARRAY_TYPES, { uint8: Uint8Array });
}

afterEach(restoreArrayTypes);

describe("the heap", () => {
  it("never hands out an address twice, and merges what is freed", () => {
    const [dice, heap] = [new Dice(1), new Heap(64)];
    heap.extend(100_000);
    const held: Span[] = [];
    for (let step = 0; step < 5000; step++) {
      const span = dice.below(2) ? heap.allocate(1 + dice.below(dice.pick([10, 300, 9000]))) : undefined;
      if (span) held.push(span);
      else if (held.length > 0 && dice.below(4)) heap.free(held.splice(dice.below(held.length), 1)[0]);
      held.sort((one, other) => one.address - other.address);
      const ends = [64, ...held.map(({ address, bytes }) => address + bytes)];
      expect(
        [...held.map(({ address }) => address), heap.end].every((start, index) => start >= ends[index]),
      ).toBe(true);
    }
    held.forEach((span) => heap.free(span));
    expect(heap.allocate(100_000)?.address).toBe(64);
  });
});

describe("the arena", () => {
  it("evicts the least recently used storage, with what was last written to it", () => {
    const arena = arenaOf(25 * KILOBYTE);
    const [first, second, third] = [filled(10, 1), filled(10, 2), filled(10, 3)];
    arena.place([first, second]);
    second.elements()[0] = 9;
    arena.place([first]);
    arena.place([third]);
    expect([first, second, third].map((storage) => storage.isOnHost)).toEqual([false, true, false]);
    expect([first, second, third].map(valuesOf)).toEqual([[1], [9, 2], [3]]);
  });

  it("holds only so many tiny storages, however large its budget", () => {
    const arena = arenaOf(10_000 * KILOBYTE);
    const large = filled(10, 1);
    arena.place([large]);
    const tiny = Array.from({ length: 2000 }, (_, index) => filled(1, index % 256));
    for (const storage of tiny) arena.place([storage]);
    expect(tiny.filter((storage) => !storage.isOnHost)).toHaveLength(512);
    expect(large.isOnHost).toBe(false);
    expect(tiny.map(valuesOf)).toEqual(tiny.map((_, index) => [index % 256]));
  });

  it("reuses what is released, without evicting", () => {
    const arena = arenaOf(20 * KILOBYTE);
    const before = memoryUsage();
    for (let step = 0; step < 100; step++) {
      const storage = filled(10, step);
      arena.place([storage]);
      storage.release();
    }
    expect(memoryUsage()).toEqual({ ...before, arenaBytes: before.arenaBytes + 10 * KILOBYTE });
  });

  it("grows for a working set, until it is no longer evicted", () => {
    const arena = arenaOf(20 * KILOBYTE);
    const weights = Array.from({ length: 30 }, (_, index) => filled(10, index));
    const pass = () => weights.forEach((weight) => arena.place([weight]));
    for (let round = 0; round < 3; round++) pass();
    const { evictions } = memoryUsage();
    pass();
    expect(memoryUsage().evictions).toBe(evictions);
    expect(weights.map(valuesOf)).toEqual(weights.map((_, index) => [index]));
  });

  it("does not grow for garbage, nor for something that comes back now and then", () => {
    const arena = arenaOf(40 * KILOBYTE);
    const { arenaBytes } = memoryUsage();
    const testSet = filled(10, 1);
    for (let step = 0; step < 2000; step++)
      arena.place([step % 50 === 0 ? testSet : filled(1 + (step % 10), 0)]);
    expect(memoryUsage().arenaBytes - arenaBytes).toBeLessThanOrEqual(60 * KILOBYTE);
  });

  it("keeps an operand larger than its budget through the next small operation", () => {
    const arena = arenaOf(20 * KILOBYTE);
    const large = filled(400, 1);
    arena.place([large]);
    arena.place([filled(1, 2)]);
    expect(large.isOnHost).toBe(false);
  });

  it("moves a resident operand that stands in the way of another", () => {
    const arena = arenaOf(100 * KILOBYTE, 100 * KILOBYTE);
    const [before, middle, large] = [filled(45, 1), filled(10, 2), filled(80, 3)];
    arena.place([before, middle]);
    expect(arena.place([middle, large])).toBe(true);
    expect([before, middle, large].map(valuesOf)).toEqual([[1], [2], [3]]);
  });

  it("refuses operands that cannot fit together, and evicts nothing for them", () => {
    const arena = arenaOf(20 * KILOBYTE, 100 * KILOBYTE);
    const resident = filled(10, 1);
    arena.place([resident]);
    expect(arena.place([filled(60, 2), filled(60, 3)])).toBe(false);
    expect(resident.isOnHost).toBe(false);
  });

  it("says when memory runs out, and leaves every storage intact", () => {
    const arena = arenaOf(10 * KILOBYTE);
    const [resident, newcomer] = [filled(10, 1), filled(10, 2)];
    arena.place([resident]);
    resident.reused();
    class Refusing extends Uint8Array {
      constructor() {
        super(Number.MAX_SAFE_INTEGER);
      }
    }
    Object.assign(ARRAY_TYPES, { uint8: Refusing });
    expect(() => arena.place([newcomer])).toThrow(/^Out of memory: no room for 10240 uint8 elements/);
    restoreArrayTypes();
    expect(arena.place([newcomer])).toBe(true);
    expect([resident, newcomer].map(valuesOf)).toEqual([[1], [2]]);
  });
});
