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

function convolvedByChannel([images, filters], at) {
  const [column, row, plane] = [at % 56, Math.floor(at / 56) % 56, Math.floor(at / 56 / 56)];
  return sumOver(9, (tap) => {
    const [y, x] = [row + Math.floor(tap / 3) - 1, column + (tap % 3) - 1];
    const isInside = y >= 0 && y < 56 && x >= 0 && x < 56;
    return isInside ? images[(plane * 56 + y) * 56 + x] * filters[(plane % 96) * 9 + tap] : 0;
  });
}

function normalized([input, weight], at) {
  const start = at - (at % SIDE);
  const mean = sumOver(SIDE, (column) => input[start + column]) / SIDE;
  const variance = sumOver(SIDE, (column) => (input[start + column] - mean) ** 2) / SIDE;
  return ((input[at] - mean) / Math.sqrt(variance + 1e-5)) * weight[at % SIDE];
}

/** The share of a normal distribution below x, by the midpoint rule. */
function normalLevel(x) {
  return (
    0.5 +
    ((x / 100) * sumOver(100, (step) => Math.exp(-(((step + 0.5) * (x / 100)) ** 2) / 2))) /
      Math.sqrt(2 * Math.PI)
  );
}

/** The input is the queries, the keys and the values. A query sees the keys whose sign is positive. */
function attended([input, signs], at) {
  const [head, query, column] = [(at >> 15) << 15, (at >> 6) & 511, at & 63];
  const weights = Array.from({ length: 512 }, (_, key) => {
    const score = sumOver(64, (step) => input[head + query * 64 + step] * input[head + key * 64 + step]) / 8;
    return signs[query * 512 + key] > 0 ? Math.exp(score) : 0;
  });
  return (
    sumOver(512, (key) => weights[key] * input[head + key * 64 + column]) /
    sumOver(512, (key) => weights[key])
  );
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
  {
    label: "depthwise conv2d [8,96,56,56], 3×3",
    operation: "depthwise",
    shapes: [
      [8, 96, 56, 56],
      [96, 1, 3, 3],
    ],
    length: 8 * 96 * 56 * 56,
    expected: convolvedByChannel,
  },
  {
    label: "layerNorm [1024,1024]",
    operation: "layerNorm",
    shapes: [[SIDE, SIDE], [SIDE]],
    length: SIDE * SIDE,
    expected: normalized,
  },
  ofSquare("gelu [1024,1024]", "gelu", SIDE * SIDE, (input, at) => input[at] * normalLevel(input[at])),
  {
    label: "attention [1,12,512,64], masked",
    operation: "maskedAttention",
    shapes: [
      [1, 12, 512, 64],
      [512, 512],
    ],
    length: 12 * 512 * 64,
    expected: attended,
  },
  TINY_ADD,
  ...NETWORKS,
];

/** Where results are checked: both ends, and places scattered between. */
export function probesOf({ length }) {
  return [0, length - 1, ...Array.from({ length: 200 }, (_, index) => (index * 1_000_003) % length)];
}

function expectedValues(workload) {
  const inputs = inputsOf(workload);
  const probes = probesOf(workload);
  const byProbe = new Map([...new Set(probes)].map((at) => [at, workload.expected(inputs, at)]));
  return probes.map((at) => byProbe.get(at));
}

/**
 * Throws unless `values` are the right elements, at `probesOf`, of a result of the right length. A model is too large
 * for plain arithmetic, so it must agree with the `first` library to run it.
 */
export function checkResult(library, workload, { length, values }, first) {
  const expected = workload.isModel ? first.values : expectedValues(workload);
  const tolerance = 1e-3 * Math.max(...expected.map(Math.abs));
  if (
    length !== workload.length ||
    !expected.every((value, index) => Math.abs(value - values[index]) <= tolerance)
  ) {
    throw new Error(`${library} gave a wrong result for ${workload.label}`);
  }
}
