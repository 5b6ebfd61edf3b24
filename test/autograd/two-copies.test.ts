import { createRequire } from "node:module";
import * as sw from "shapewise";
import { expect, it } from "vitest";

// The built CommonJS entry, as a program has it that uses both import and require.
const other = createRequire(import.meta.url)("../../dist/index.cjs");

it("knows a tensor of the other copy, and not a lookalike", () => {
  expect([sw.isTensor(other.ones([2])), other.isTensor(sw.ones([2]))]).toEqual([true, true]);
  expect(sw.isTensor({ shape: [2], dtype: "float32" })).toBe(false);
});

it.each([
  ["add", (own, foreign) => own.add(foreign)],
  ["lt", (own, foreign) => sw.lt(foreign, own)],
  ["copy_", (own, foreign) => own.copy_(foreign)],
  ["matmul", (own, foreign) => own.matmul(foreign)],
  ["cat", (own, foreign) => sw.cat([own, foreign])],
  ["where", (own, foreign) => sw.where(own.gt(0), foreign, 0)],
  ["einsum", (own, foreign) => sw.einsum("i,i", own, foreign)],
  ["zerosLike", (_, foreign) => sw.zerosLike(foreign)],
  ["backward", (own, foreign) => own.requiresGrad_().backward(foreign)],
])("%s says why it cannot take one", (operation, use) => {
  expect(() => use(sw.ones([2]), other.ones([2]))).toThrow(
    `${operation}: this tensor comes from another copy of shapewise`,
  );
});

it("can copy one across as that message advises", () => {
  const foreign = other.tensor([[true], [false]]);
  const copy = sw.tensor(foreign.toTypedArray(), { shape: foreign.shape, dtype: foreign.dtype });
  expect(copy.logicalNot().toArray()).toEqual([[false], [true]]);
});
