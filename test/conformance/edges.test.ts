import { describe, expect, it } from "vitest";
import { byFamily, readGroup } from "./cases.js";
import { compile, LAYOUTS } from "./evaluate.js";
import { replayAll } from "./replay.js";

const all = ["math-edges", "net-edges"].flatMap(readGroup);
const tolerance = (dtype, wanted) => ({ float32: 1e-5, float64: 1e-12 })[dtype] * (1 + Math.abs(wanted));
const replay = { evaluate: await compile(all), values: tolerance, gradients: tolerance };

describe.each(byFamily(all))("%s gives PyTorch's values, errors and gradients", (_, members) => {
  it.each(Object.keys(LAYOUTS))("on %s inputs", (layout) => {
    expect(replayAll(members, layout, replay)).toEqual([]);
  });
});
