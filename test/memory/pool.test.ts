import { memoryUsage, ones, setBackend, tensor } from "shapewise";
import { afterEach, expect, it, vi } from "vitest";
import { type Block, Pool } from "../../src/memory/pool.js";
import { addon } from "../backends/native/instructions.js";
import { Dice } from "../backends/properties/random-operands.js";

const MEGABYTE = 2 ** 20;

/** An owner counts as collected once it is marked. */
function poolOfMarked() {
  const owners: { isDead?: boolean }[] = [];
  return new Pool({
    watch: (ticket, owner) => void (owners[ticket] = owner),
    wasCollected: (ticket) => Number(owners[ticket].isDead === true),
    preparePages: () => 48,
    releasePages: () => {},
    rest: () => {},
  });
}

afterEach(() => vi.unstubAllGlobals());

it("never hands out what a live owner holds, whether others are freed or collected", () => {
  const [dice, pool, { poolBytes }] = [new Dice(1), poolOfMarked(), memoryUsage()];
  const held: [{ isDead?: boolean }, Block][] = [];
  for (let step = 0; step < 2000; step++) {
    const [owner, bytes] = [{}, 1024 + dice.below(dice.pick([100, MEGABYTE, 9 * MEGABYTE]))];
    const { slab, span } = held[held.push([owner, pool.allocate(owner, bytes)!]) - 1][1];
    const clashes = held.filter(
      ([, other]) =>
        other.slab === slab &&
        other.span.address < span.address + bytes &&
        span.address < other.span.address + other.span.bytes,
    );
    expect([clashes.length, span.address % 64]).toEqual([1, 48]);
    expect(span.address + bytes).toBeLessThanOrEqual(slab.buffer.byteLength);
    if (held.length < 30) continue;
    const [[leaving, block]] = held.splice(dice.below(held.length), 1);
    if (dice.below(2)) pool.free(block);
    leaving.isDead = true;
  }
  // Over 3 GB went through it.
  expect(memoryUsage().poolBytes - poolBytes).toBeLessThanOrEqual(256 * MEGABYTE);
});

it("collects when the host has no more memory, and otherwise leaves the result to an ordinary array", () => {
  const [pool, first] = [poolOfMarked(), { isDead: false }];
  pool.allocate(first, 60 * MEGABYTE);
  pool.allocate({}, MEGABYTE);
  vi.stubGlobal("Uint8Array", function () {
    throw new RangeError("Array buffer allocation failed");
  });
  expect(pool.allocate({}, 5 * MEGABYTE)).toBeUndefined();
  first.isDead = true;
  expect(pool.allocate({}, 5 * MEGABYTE)).toBeDefined();
});

it.runIf(addon)(
  "holds native results until they are disposed or move to the arena, and copies no input",
  () => {
    setBackend("native");
    const input = tensor(new Float32Array(1000).fill(1));
    const used = (before) => [
      memoryUsage().poolUsedBytes - before.poolUsedBytes,
      memoryUsage().arenaUsedBytes,
    ];
    ones([1e7]).dispose(); // so that no collection falls within the test
    const before = memoryUsage();
    const [first, second] = [input.add(1), input.add(2)];
    expect(used(before)).toEqual([2 * 4032, 0]);
    first.dispose();
    expect(used(before)).toEqual([4032, 0]);
    setBackend("wasm");
    second.mul_(2);
    expect(used(before)).toEqual([0, 4032]);
    setBackend("native");
    expect(second.add_(1).sum().item()).toBe(7000);
  },
);
