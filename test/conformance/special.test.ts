import { grad } from "shapewise";
import { expect, test } from "vitest";
import { byFamily, readGroup } from "./cases.js";
import { compile } from "./evaluate.js";
import { replayAll } from "./replay.js";

function derivative(at, compute, order) {
  const x = at.clone().requiresGrad_();
  let result = compute(x);
  for (let taken = 0; taken < order; taken++) [result] = grad(result.sum(), [x], { createGraph: true });
  return result;
}

const all = readGroup("special");
const evaluate = await compile(all, { derivative });

test.each(byFamily(all))("special functions agree with mpmath %s", (family, members) => {
  const floor = family === "among_zeros" ? 1 : 0;
  const tolerance = (_, wanted) => 4e-15 * Math.max(Math.abs(wanted), floor);
  expect(replayAll(members, "contiguous", { evaluate, values: tolerance, gradients: tolerance })).toEqual([]);
});
