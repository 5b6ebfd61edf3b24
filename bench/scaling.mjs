// shapewise alone, on one thread: how the time for an element changes with the size and with the dtype, and
// how that of a backward pass changes with the number of rows that a loop went over.
import { rand, scope, setThreads, stack, where, zeros } from "../dist/index.js";
import { figure, table } from "./table.mjs";

const SIZES = [1e5, 1e6, 1e7];
const DTYPES = ["float64", "int64", "int32", "uint8", "bool"];
const SAMPLE_MS = 150;
const COLUMNS = 1000;

const isFloat = (dtype) => dtype.startsWith("float");

/** Each takes two matrices, a mask and a transposed view, and says which dtypes it is for. */
const OPERATIONS = [
  ["add", ({ left, right }) => left.add(right)],
  ["lt", ({ left, right }) => left.lt(right)],
  ["where", ({ mask, left, right }) => where(mask, left, right)],
  ["exp", ({ left }) => left.exp(), isFloat],
  ["sum, axis 0", ({ left }) => left.sum(0)],
  ["sum, axis 1", ({ left }) => left.sum(1)],
  ["amax", ({ left }) => left.amax()],
  ["softmax", ({ left }) => left.softmax(1), isFloat],
  ["transpose and copy", ({ turned }) => turned.contiguous()],
  ["to float32, or from it", ({ left }) => left.to(left.dtype === "float32" ? "int32" : "float32")],
  [
    "matmul with [1000, 16]",
    ({ left, weights }) => left.matmul(weights),
    (dtype) => isFloat(dtype) || dtype === "int32",
  ],
];

function nanosecondsEach(size, dtype) {
  const make = (shape) => rand(shape).mul_(10).floor_().to(dtype);
  const [left, right] = [make([size / COLUMNS, COLUMNS]), make([size / COLUMNS, COLUMNS])];
  const inputs = { left, right, mask: left.lt(right), turned: left.T, weights: make([COLUMNS, 16]) };
  const times = OPERATIONS.map(([, compute, accepts]) => {
    if (accepts?.(dtype) === false) return undefined;
    let best = Infinity;
    for (let calls = 0, end = performance.now() + SAMPLE_MS; calls < 5 || performance.now() < end; calls++) {
      const start = performance.now();
      compute(inputs).dispose();
      best = Math.min(best, performance.now() - start);
    }
    return (best * 1e6) / size;
  });
  for (const input of Object.values(inputs)) input.dispose();
  return times;
}

const ROW_COUNTS = [300, 3000, 30_000];
const PASSES_IN_A_TURN = [10, 10, 1];
const GROWTH_ROUNDS = 6;
const ROW_WIDTH = 256;

const eachRow = (matrix, compute) => Array.from({ length: matrix.shape[0] }, (_, row) => compute(row));
const totalOf = (rows) => stack(rows.map((row) => row.sum())).sum();

/** Each gives a loss from a matrix. */
const LOOPS = [
  ["iteration", (matrix) => totalOf([...matrix])],
  ["`select`", (matrix) => totalOf(eachRow(matrix, (row) => matrix.select(0, row)))],
  ["`slice`", (matrix) => totalOf(eachRow(matrix, (row) => matrix.slice(`${row}:${row + 1}`)))],
  [
    "`copy_` into each row",
    (matrix) => {
      const [out, weights] = [zeros(matrix.shape), matrix.select(0, 0)];
      eachRow(matrix, (row) => out.select(0, row).copy_(weights.mul(row)));
      return out.sum();
    },
  ],
];

function backwardMilliseconds(loop, rows) {
  return scope(() => {
    const loss = loop(rand([rows, ROW_WIDTH]).requiresGrad_());
    const start = performance.now();
    loss.backward();
    return performance.now() - start;
  });
}

/** The best time for each count of rows. They take turns, so that a slow spell falls on all alike. */
function bestTimesOf(loop) {
  const best = ROW_COUNTS.map(() => Infinity);
  for (let round = 0; round < GROWTH_ROUNDS; round++) {
    ROW_COUNTS.forEach((rows, at) => {
      for (let pass = 0; pass < PASSES_IN_A_TURN[at]; pass++) {
        best[at] = Math.min(best[at], backwardMilliseconds(loop, rows));
      }
    });
  }
  return best;
}

export function growthTable() {
  setThreads(1);
  return table(
    [
      "Backward pass of a loop, ms",
      ...ROW_COUNTS.map((rows) => `${rows} rows of ${ROW_WIDTH}`),
      "Growth at each step",
    ],
    LOOPS.map(([label, loop]) => {
      const times = bestTimesOf(loop);
      const growths = times.slice(1).map((time, at) => `${(time / times[at]).toFixed(1)}×`);
      return [label, ...times.map((time) => figure(time)), growths.join(", ")];
    }),
  );
}

function sizeTable() {
  setThreads(1);
  const columns = [
    ...SIZES.map((size) => [`float32, ${size / 1e6}M`, nanosecondsEach(size, "float32")]),
    ...DTYPES.map((dtype) => [`${dtype}, 1M`, nanosecondsEach(1e6, dtype)]),
  ];
  return table(
    ["Nanoseconds an element, 1 thread", ...columns.map(([heading]) => heading)],
    OPERATIONS.map(([label], row) => [label, ...columns.map(([, times]) => figure(times[row]))]),
  );
}

export function scalingTable() {
  return `${sizeTable()}\n\n${growthTable()}`;
}
