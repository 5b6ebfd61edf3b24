import { describe, expect, it } from "vitest";
import { byFamily, cases } from "./cases.js";
import { compile } from "./evaluate.js";
import { replayAll } from "./replay.js";

const runnable = cases.filter(({ kind }) => kind === "values");
const within = (tolerances) => (dtype, wanted) => tolerances[dtype] * (1 + Math.abs(wanted));
const replay = {
  evaluate: await compile(runnable),
  values: within({ float32: 2e-5, float64: 1e-9 }),
  gradients: within({ float32: 2e-4, float64: 1e-5 }),
};

describe.each(byFamily(runnable))("%s gives PyTorch's values, errors and gradients", (_, members) => {
  it("on contiguous inputs", () => {
    expect(replayAll(members, "contiguous", replay)).toEqual([]);
  });

  it("on strided inputs", () => {
    // Whether view() succeeds depends on the layout.
    const layoutFree = members.filter(({ ts }) => !ts.startsWith("a.view("));
    expect(replayAll(layoutFree, "strided", replay)).toEqual([]);
  });
});
