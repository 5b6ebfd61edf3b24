import { setBackend } from "shapewise";
import { expect, it } from "vitest";
import { setThreads } from "../../../src/backends/threads.js";
import { wasmKernels } from "../chains.js";
import { tasksDoneByWorkers } from "../../../src/backends/wasm/thread-pool.js";
import { type Case, outcome } from "../properties/check.js";
import { BASIC } from "../properties/index.js";
import { warmUp } from "./probe.js";
import { Dice } from "../properties/random-operands.js";

setBackend("wasm");

const dice = new Dice(7);

// These hold fractions, whose sums would round differently if they were made in another order.
function product(rows: number, depth: number, columns: number): Case {
  const operands = [
    dice.dense("float32", [rows, columns]),
    dice.view("float32", [rows, depth], "wide"),
    dice.view("float32", [depth, columns], "wide"),
  ];
  return { label: `matmul ${rows}`, operands, run: (kernels, [out, x, y]) => kernels.matmul(out, x, y) };
}

function sum(axes: number[], kept: number[]): Case {
  const operands = [dice.dense("float32", kept), dice.dense("float32", [1031, 1027], "wide")];
  return { label: `sum ${axes}`, operands, run: (kernels, [out, x]) => kernels.reduce("sum", out, x, axes) };
}

it("gives the same bits on any number of threads", async () => {
  const cases = [
    ...Object.values(BASIC).map((property) => property(dice, 1_000_000)),
    ...[1, 1, 1, 3, 3, 301].map((rows) => product(rows, 777, 1303)),
    product(1303, 777, 1),
    sum([0], [1027]),
    sum([1], [1031]),
    sum([0, 1], []),
  ];
  const bytesOf = (example: Case) => {
    const [elements] = outcome(example, wasmKernels);
    // WebAssembly leaves the bits of a NaN open.
    for (let at = 0; at < elements.length; at++) if (Number.isNaN(elements[at])) elements[at] = NaN;
    return Buffer.from(elements.buffer);
  };
  setThreads(1);
  const expected = cases.map(bytesOf);
  for (const threads of [2, 3, 7]) {
    setThreads(threads);
    await warmUp();
    const helped = tasksDoneByWorkers();
    do {
      expect(
        cases.filter((example, index) => !bytesOf(example).equals(expected[index])).map(({ label }) => label),
      ).toEqual([]);
    } while (helped > 0 && tasksDoneByWorkers() === helped);
    expect(helped).toBeGreaterThan(0);
  }
});

it.each([0, -1, 1.5, 33, NaN, "2", undefined])("refuses setThreads(%s)", (count) => {
  expect(() => Reflect.apply(setThreads, undefined, [count])).toThrow(
    /^setThreads: expected a whole number from 1 to 32/,
  );
});
