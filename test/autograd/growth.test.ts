// Counts the elements that kernels write, which grow as the time does.
import { arange, ones, stack, zeros } from "shapewise";
import { afterEach, expect, it, vi } from "vitest";
import { kernels } from "../../src/backends/dispatch.js";

const WIDTH = 8;
const rowsOf = (x) => Array.from({ length: x.shape[0] }, (_, row) => row);
const total = (parts) => stack(parts.map((part) => part.sum())).sum();

function written(x, write) {
  const out = zeros(x.shape);
  for (const row of rowsOf(x)) write(out, row);
  return out.sum();
}

/** Each gives every element the gradient 1. */
const LOOPS = {
  iteration: (x) => total([...x]),
  select: (x) => total(rowsOf(x).map((row) => x.select(0, row))),
  slice: (x) => total(rowsOf(x).map((row) => x.slice(`${row}:${row + 1}`))),
  unbind: (x) => total(x.unbind()),
  "a new view for each row": (x) => total(rowsOf(x).map((row) => x.T.flip(0).unsqueeze(0).select(2, row))),
  "a new reshape for each row": (x) =>
    total(rowsOf(x).map((row) => x.flatten().narrow(0, row * WIDTH, WIDTH))),
  indexSelect: (x) => total(rowsOf(x).map((row) => x.indexSelect(0, arange(BigInt(row), BigInt(row + 1))))),
  "writes into rows": (x) => written(x, (out, row) => out.select(0, row).copy_(x.select(0, row))),
  "writes that read the row before": (x) =>
    written(x, (out, row) =>
      out.select(0, row).add_(
        out
          .select(0, row - 1)
          .mul(0)
          .add(x.select(0, row)),
      ),
    ),
};

afterEach(() => vi.restoreAllMocks());

function workFor(loop, rows) {
  const x: any = ones([rows, WIDTH]).requiresGrad_();
  const loss = loop(x);
  const spies = [vi.spyOn(kernels, "fill"), vi.spyOn(kernels, "copy"), vi.spyOn(kernels, "binary")];
  loss.backward();
  const outputs = spies.flatMap((spy) =>
    spy.mock.calls.map((values) => values.find((value) => value?.layout)),
  );
  vi.restoreAllMocks();
  expect(new Set(x.grad.toTypedArray())).toEqual(new Set([1]));
  return outputs.reduce((sum, out) => sum + out.layout.numel, 0);
}

it.each(Object.entries(LOOPS))("the backward pass through %s is linear in the rows", (_, loop) => {
  expect(workFor(loop, 200) / workFor(loop, 20)).toBeLessThan(10.5);
});
