import { setBackend } from "shapewise";
import { afterEach, describe, expect, it } from "vitest";
import { getEngine } from "../../../src/backends/wasm/engine.js";
import { wasmBackend } from "../../../src/backends/wasm/index.js";
import { memoryUsage } from "../../../src/core/usage.js";
import { callsTaken } from "../chains.js";
import { BASIC, checkOnWasm, kernelOf, PROPERTIES } from "../properties/index.js";

setBackend("wasm");
const { arena } = getEngine()!;
const MEGABYTE = 2 ** 20;
const START = 32 * MEGABYTE;

afterEach(() => arena.reset(START, 2 ** 32));

// Winograd's tiles need more channels than these cases have, and have a test of their own. `pow` is not compiled.
const COMPILED = Object.keys(PROPERTIES).filter(
  (name) => kernelOf(name) in wasmBackend.kernels && !/InputGradient|pow$/.test(name),
);

describe.each(COMPILED)("%s agrees with the plain loops", (name) => {
  const effort = name in BASIC ? 20 : 7;

  it("on random views, odd sizes and tails, and frees its temporaries", () => {
    const before = memoryUsage();
    callsTaken[kernelOf(name)] = 0;
    checkOnWasm(name, 20 * effort, 3000);
    checkOnWasm(name, effort, 100_000);
    expect(callsTaken[kernelOf(name)]).toBeGreaterThan(effort / 2);
    expect(memoryUsage().undisposed).toBe(before.undisposed);
    expect(memoryUsage().arenaUsedBytes).toBe(0);
  });

  it("on operands larger than the arena", () => {
    arena.reset(START, START + 16 * 1024);
    checkOnWasm(name, 3 * effort, 10_000);
    expect(memoryUsage().arenaBytes).toBeLessThanOrEqual(16 * 1024);
  });

  it.each([
    ["across 2 GB", 2 ** 31 - 8192],
    ["just under 4 GB", 2 ** 32 - MEGABYTE / 4],
  ])("at addresses %s", (_, start) => {
    arena.reset(start, 2 ** 32);
    checkOnWasm(name, 3 * effort, 3000);
  });
});
