// The draws come from the seeded stream on the host, as on the CPU, and meet the weights on the GPU.
import { Layout } from "../../../core/layout.js";
import { Storage } from "../../../core/storage.js";
import { draw } from "../../js/random/draw.js";
import type { RandomStream } from "../../js/random/stream.js";
import type { Operand } from "../../kernels.js";
import { narrowed, reshaped, withBuffer, withTemporary } from "../../operands.js";
import { queueMap } from "../fusion.js";
import { binary, checkRange, copy } from "./elementwise.js";
import { resizedAlong } from "./lines.js";
import { argReduce, reduce } from "./reduce.js";
import { cumsum } from "./scan.js";
import { searchSorted, withOrder } from "./sort.js";

const SMALLEST_NORMAL = 2 ** -126;

function checkDistributions(weights: Operand, axis: number, needed: number): void {
  const refusal = (problem: (value: unknown) => string) => (value: unknown) =>
    new RangeError(`multinomial: ${problem(value)}`);
  checkRange(
    weights,
    0,
    Number.MAX_VALUE,
    refusal((value) => `a weight must be finite and 0 or more; got ${value}`),
  );
  withTemporary("float32", resizedAlong(weights, axis, 1), (totals) => {
    reduce("sum", totals, weights, [axis]);
    checkRange(
      totals,
      SMALLEST_NORMAL,
      Number.MAX_VALUE,
      refusal((total) => `a row of weights sums to ${total}`),
    );
    if (needed <= 1) return;
    withBuffer(weights, weights.layout.shape, (isPossible) => {
      queueMap(isPossible, [weights], (_, weight) => `f32(${weight} > 0.0)`);
      reduce("sum", totals, isPossible, [axis]);
    });
    const tooFew = (possible: unknown): string =>
      `more samples than weights above 0 (${needed} and ${possible}). Pass { replacement: true }?`;
    checkRange(totals, needed, Infinity, refusal(tooFew));
  });
}

function searchCumulative(out: Operand, weights: Operand, axis: number, stream: RandomStream): void {
  const { shape, numel } = out.layout;
  const storage = new Storage(
    "float32",
    numel,
    Float32Array.from({ length: numel }, () => stream.nextFloat64()),
  );
  withBuffer(weights, weights.layout.shape, (totals) =>
    withBuffer(weights, shape, (points) => {
      cumsum(totals, weights, axis);
      binary(
        "mul",
        points,
        { storage, layout: Layout.rowMajor(shape) },
        narrowed(totals, axis, totals.layout.shape[axis] - 1, 1),
      );
      searchSorted(out, totals, points, false);
    }),
  );
  storage.replica?.free();
}

export function multinomial(
  out: Operand,
  weights: Operand,
  stream: RandomStream,
  replacement: boolean,
  order: Layout,
): void {
  const axis = weights.layout.shape.length - 1;
  const samples = out.layout.shape[axis];
  checkDistributions(weights, axis, replacement ? 1 : samples);
  if (replacement && samples > 1) return searchCumulative(out, weights, axis, stream);
  withTemporary("float32", order, (waits) =>
    withBuffer(weights, order.shape, (scores) => {
      draw(reshaped(waits, [order.numel]), stream, { kind: "exponential" });
      const race = (_: unknown, weight: string, wait: string): string =>
        `select(${weight} / ${wait}, -1.0, isZero(${weight}))`;
      queueMap(scores, [reshaped(weights, order.shape), waits], race);
      const rows = reshaped(scores, weights.layout.shape);
      if (samples === 1) argReduce("max", out, rows, axis);
      else withOrder(rows, axis, true, (ranked) => copy(out, narrowed(ranked, axis, 0, samples)));
    }),
  );
}
