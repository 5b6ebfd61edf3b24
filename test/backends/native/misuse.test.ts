import { describe, expect, it } from "vitest";
import { PROPERTIES } from "../properties/index.js";
import { addon } from "./instructions.js";
import { misuse } from "./misuse.js";

const FLOAT32 = 6;

describe.runIf(addon)("the addon", () => {
  it.each(Object.keys(PROPERTIES))("stays within bounds on wrong calls of %s", (name) => {
    const { taken, refused } = misuse(name, 25, 128);
    expect(Math.min(taken, refused)).toBeGreaterThan(0);
  });

  it("refuses an array that is too short, of another kind, or detached", () => {
    const description = Float64Array.of(0, ...[FLOAT32, 0, 1, 100, 1], ...[FLOAT32, 0, 1, 100, 1]);
    const negate = (out) =>
      addon.runKernel(addon.findKernel("neg", FLOAT32), description, out, new Float32Array(100));
    const detached = new Float32Array(100);
    structuredClone(detached.buffer, { transfer: [detached.buffer] });
    expect(negate(new Float32Array(100))).toBe(1);
    for (const out of [new Float32Array(99), new Uint8Array(400), detached, Array(100).fill(0), undefined]) {
      expect(() => negate(out)).toThrow("runKernel: the operands do not fit");
    }
  });

  it.each([
    "useInstructions",
    "findKernel",
    "runKernel",
    "limitThreads",
    "watch",
    "wasCollected",
    "preparePages",
    "releasePages",
  ])("refuses wrong arguments to %s", (name) => {
    for (const values of [[], [-1, {}], [2 ** 40, {}], [NaN, NaN], [new Float32Array(4), "x"]]) {
      expect(() => addon[name](...values)).toThrow(`${name}: expected`);
    }
  });
});
