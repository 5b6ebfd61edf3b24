import { expect, test } from "vitest";
import { forEachOffset, planLoops } from "../../src/backends/plan.js";
import { Layout } from "../../src/core/layout.js";

const cube = Layout.rowMajor([2, 3, 4]);

test("axes merge as far as every operand allows", () => {
  expect(planLoops(cube.shape, [cube, Layout.rowMajor([], 7)])).toEqual({
    sizes: [24],
    strides: [[1], [0]],
    offsets: [0, 7],
  });
  expect(planLoops(cube.shape, [cube, Layout.rowMajor([4])])).toMatchObject({
    sizes: [6, 4],
    strides: [
      [4, 1],
      [0, 1],
    ],
  });
});

test("the smallest stride goes innermost, so operands that are permuted alike make one loop", () => {
  const permuted = cube.pickAxes([2, 0, 1]);
  expect(planLoops(permuted.shape, [permuted, permuted]).sizes).toEqual([24]);
});

test.each([
  [[], [5]],
  [[1, 1], [5]],
  [[2, 0, 3], []],
  [
    [2, 2],
    [5, 6, 7, 8],
  ],
])("shape %j visits offsets %j", (shape, expected) => {
  const visited: number[] = [];
  forEachOffset(planLoops(shape, [Layout.rowMajor(shape, 5)]), 0, (offsets) => visited.push(offsets[0]));
  expect(visited).toEqual(expected);
});
