// What is measured. Each library maps an `operation` to its own code, and `expected` gives one element of the
// result from the inputs, in plain arithmetic that shares nothing with any of them.
import { inputsOf } from "./inputs.mjs";
import { NETWORKS } from "./networks.mjs";

export { inputsOf };

function sumOver(count, term) {
  let total = 0;
  for (let index = 0; index < count; index++) total += term(index);
  return total;
}

function matmul(label, rows, depth, columns) {
  return {
    label,
    operation: "matmul",
    shapes: [
      [rows, depth],
      [depth, columns],
    ],
    length: rows * columns,
    expected: ([left, right], at) =>
      sumOver(
        depth,
        (step) => left[Math.floor(at / columns) * depth + step] * right[step * columns + (at % columns)],
      ),
  };
}

function add(label, leftShape, rightShape) {
  return {
    label,
    operation: "add",
    shapes: [leftShape, rightShape],
    length: leftShape.reduce((count, size) => count * size),
    expected: ([left, right], at) => left[at] + right[at % right.length],
  };
}

const SIDE = 1024;
const MILLION = 1_000_000;

function ofSquare(label, operation, length, expected) {
  return { label, operation, shapes: [[SIDE, SIDE]], length, expected: ([input], at) => expected(input, at) };
}

function convolved([images, filters], at) {
  const [column, row, filter, image] = [at & 31, (at >> 5) & 31, (at >> 10) & 63, at >> 16];
  return sumOver(32 * 9, (tap) => {
    const [channel, y, x] = [
      Math.floor(tap / 9),
      row + (Math.floor(tap / 3) % 3) - 1,
      column + (tap % 3) - 1,
    ];
    const isInside = y >= 0 && y < 32 && x >= 0 && x < 32;
    return isInside ? images[((image * 32 + channel) * 32 + y) * 32 + x] * filters[filter * 288 + tap] : 0;
  });
}

export const SMALL_MATMUL = matmul("matmul 64²", 64, 64, 64);
export const LARGE_MATMUL = matmul("matmul 1024²", SIDE, SIDE, SIDE);
export const LARGE_ADD = add("add 1M", [MILLION], [MILLION]);
export const TINY_ADD = add("add [4,4]", [4, 4], [4, 4]);

export const WORKLOADS = [
  SMALL_MATMUL,
  matmul("matmul 256²", 256, 256, 256),
  LARGE_MATMUL,
  matmul("[128,768] @ [768,3072]", 128, 768, 3072),
  matmul("[1,768] @ [768,3072]", 1, 768, 3072),
  {
    label: "bmm [12,128,64], transposed view",
    operation: "bmmTransposed",
    shapes: [
      [12, 128, 64],
      [12, 128, 64],
    ],
    length: 12 * 128 * 128,
    expected: ([left, right], at) =>
      sumOver(64, (step) => left[(at >> 7) * 64 + step] * right[((at >> 14) * 128 + (at & 127)) * 64 + step]),
  },
  LARGE_ADD,
  add("[1024,1024] + [1024]", [SIDE, SIDE], [SIDE]),
  {
    label: "exp 1M",
    operation: "exp",
    shapes: [[MILLION]],
    length: MILLION,
    expected: ([input], at) => Math.exp(input[at]),
  },
  {
    label: "sum 1M",
    operation: "sum",
    shapes: [[MILLION]],
    length: 1,
    expected: ([input]) => sumOver(MILLION, (at) => input[at]),
  },
  ofSquare("sum [1024,1024], axis 0", "sumAxis0", SIDE, (input, at) =>
    sumOver(SIDE, (row) => input[row * SIDE + at]),
  ),
  ofSquare("sum [1024,1024], axis 1", "sumAxis1", SIDE, (input, at) =>
    sumOver(SIDE, (column) => input[at * SIDE + column]),
  ),
  ofSquare(
    "softmax [1024,1024]",
    "softmax",
    SIDE * SIDE,
    (input, at) =>
      Math.exp(input[at]) / sumOver(SIDE, (column) => Math.exp(input[at - (at % SIDE) + column])),
  ),
  ofSquare(
    "transpose and copy 1024²",
    "transposeCopy",
    SIDE * SIDE,
    (input, at) => input[(at % SIDE) * SIDE + (at >> 10)],
  ),
  {
    label: "conv2d [8,32,32,32], 3×3, 64 out",
    operation: "conv2d",
    shapes: [
      [8, 32, 32, 32],
      [64, 32, 3, 3],
    ],
    length: 8 * 64 * 32 * 32,
    expected: convolved,
  },
  ...NETWORKS,
  TINY_ADD,
];

/** Where results are checked: both ends, and places scattered between. */
export function probesOf({ length }) {
  return [0, length - 1, ...Array.from({ length: 200 }, (_, index) => (index * 1_000_003) % length)];
}

/** Throws unless `values` are the right elements, at `probesOf`, of a result of the right length. */
export function checkResult(library, workload, { length, values }) {
  const inputs = inputsOf(workload);
  const probes = probesOf(workload);
  const byProbe = new Map([...new Set(probes)].map((at) => [at, workload.expected(inputs, at)]));
  const expected = probes.map((at) => byProbe.get(at));
  const tolerance = 1e-3 * Math.max(...expected.map(Math.abs));
  if (
    length !== workload.length ||
    !expected.every((value, index) => Math.abs(value - values[index]) <= tolerance)
  ) {
    throw new Error(`${library} gave a wrong result for ${workload.label}`);
  }
}
