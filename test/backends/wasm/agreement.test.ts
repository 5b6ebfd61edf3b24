import { afterEach, describe, expect, it } from "vitest";
import { getEngine } from "../../../src/backends/wasm/engine.js";
import { memoryUsage } from "../../../src/core/usage.js";
import { checkProperty, PROPERTIES } from "./agreement.js";

const { arena } = getEngine()!;
const MEGABYTE = 2 ** 20;
const START = 32 * MEGABYTE;

afterEach(() => arena.reset(START, 2 ** 32));

describe.each(Object.keys(PROPERTIES))("%s agrees with the plain loops", (name) => {
  it("on random views, odd sizes and tails, and frees its temporaries", () => {
    const before = memoryUsage();
    checkProperty(name, 400, 3000);
    checkProperty(name, 20, 100_000);
    expect(memoryUsage().undisposed).toBe(before.undisposed);
    expect(memoryUsage().arenaUsedBytes).toBe(0);
  });

  it("on operands larger than the arena", () => {
    arena.reset(START, START + 16 * 1024);
    checkProperty(name, 60, 10_000);
    expect(memoryUsage().arenaBytes).toBeLessThanOrEqual(16 * 1024);
  });

  it.each([
    ["across 2 GB", 2 ** 31 - 8192],
    ["just under 4 GB", 2 ** 32 - MEGABYTE / 8],
  ])("at addresses %s", (_, start) => {
    arena.reset(start, 2 ** 32);
    checkProperty(name, 50, 3000);
  });
});
