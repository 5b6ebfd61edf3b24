// Turns the measurements into the text that the terminal shows, and that docs/performance.md and the README hold.
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { fileURLToPath } from "node:url";
import { execFileSync } from "node:child_process";
import { chart } from "./chart.mjs";
import {
  NATIVE,
  NATIVE_UNFREED,
  PEERS,
  PYTORCH,
  THREADS,
  WASM,
  WASM_ONE_THREAD,
  WASM_UNFREED,
} from "./contenders.mjs";
import { figure, table } from "./table.mjs";
import { TINY_ADD } from "./workloads.mjs";

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const WRITTEN_PART = /(<!-- npm run bench\S* -- --write -->)[^]*(<!-- end -->)/;

const times = (ratio) => (Number.isFinite(ratio) ? `${ratio.toFixed(2)}×` : "");
const geometricMean = (ratios) =>
  Math.exp(ratios.reduce((total, ratio) => total + Math.log(ratio), 0) / ratios.length);

// Networks are left out of the means, since only one peer runs them.
const isOperator = (row) => !row.isModel && !row.parameters;

const overPyTorch = ({ best, isModel }) =>
  best[PYTORCH.name] / best[(isModel ? NATIVE_UNFREED : NATIVE).name];
const memoryOverPyTorch = ({ peaks }) => peaks[NATIVE_UNFREED.name] / peaks[PYTORCH.name];

function overBestPeer({ best }, contender = WASM) {
  return Math.min(...PEERS.map(({ name }) => best[name] ?? Infinity)) / best[contender.name];
}

function timeOf({ name }) {
  return ({ best, label, isModel }) => {
    if (best[name] === undefined) return isModel ? "" : "none";
    return figure(best[name] * (label === TINY_ADD.label ? 1000 : 1));
  };
}

/** A column has a heading, and either a `cell` or a `ratio` for each row. */
function columnsFor(rows) {
  const ran = (contender) => rows.some(({ best }) => contender.name in best);
  const timeColumns = (...contenders) =>
    contenders.filter(ran).map((each) => ({ heading: each.name, cell: timeOf(each) }));
  const peakOf = (row, { name }) => row.peaks[name]?.toFixed(0) ?? "none";
  const memory = {
    heading: "Peak MB, ours / PyTorch",
    cell: (row) => (row.isModel ? `${peakOf(row, NATIVE_UNFREED)} / ${peakOf(row, PYTORCH)}` : ""),
  };
  return [
    ...timeColumns(NATIVE, NATIVE_UNFREED, PYTORCH),
    ...(ran(PYTORCH) ? [{ heading: "**native over PyTorch**", ratio: overPyTorch }] : []),
    ...(rows.some(({ isModel }) => isModel) ? [memory] : []),
    ...timeColumns(WASM, WASM_ONE_THREAD, WASM_UNFREED, ...PEERS),
    ...(ran(WASM) ? [{ heading: "**wasm over best peer**", ratio: overBestPeer }] : []),
  ];
}

function mainTable({ rows }) {
  const columns = columnsFor(rows);
  const operators = rows.filter(isOperator);
  const line = (row) => [
    row.label + (row.label === TINY_ADD.label ? ", µs" : ""),
    ...columns.map(({ cell, ratio }) => (ratio ? times(ratio(row)) : cell(row))),
  ];
  const means = columns.map(({ ratio }) =>
    ratio ? times(geometricMean(operators.map((row) => ratio(row)))) : "",
  );
  return table(
    ["Milliseconds", ...columns.map(({ heading }) => heading)],
    [
      ...operators.map(line),
      ...(operators.length > 1 ? [["**Geometric mean of the above**", ...means]] : []),
      ...rows.filter((row) => !isOperator(row)).map(line),
    ],
  );
}

function otherTables({ firstResults, unfreed, scaling }) {
  if (firstResults === undefined) return [];
  const names = [NATIVE, WASM, ...PEERS].map(({ name }) => name);
  return [
    table(
      ["Import and first result, ms", ...names],
      firstResults.map(({ label, best }) => [label, ...names.map((name) => figure(best[name]))]),
    ),
    table(
      [`${unfreed[0].steps} additions of 1M in one loop, nothing freed`, "ms each", "Peak MB"],
      unfreed.map(({ name, perStep, peakMegabytes }) => [name, figure(perStep), figure(peakMegabytes)]),
    ),
    scaling,
  ];
}

export function report(results) {
  const versions = [...PEERS, { ...PYTORCH, version: results.pytorchVersion }]
    .filter(({ version }) => version)
    .map(({ name, version }) => `${name} ${version}`);
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, Node ${process.versions.node}`;
  const setting =
    `Measured on ${machine}, on ${THREADS} threads, in \`float32\`, best of ${results.rounds}.\n` +
    `The load average was ${results.load.toFixed(1)} at the start. Peers: ${versions.join(", ")}.`;
  return [setting, mainTable(results), ...otherTables(results)].join("\n\n");
}

function headline({ rows }) {
  const [operators, models] = [rows.filter(isOperator), rows.filter(({ isModel }) => isModel)];
  const range = (ratios) => `${times(Math.min(...ratios))} to ${times(Math.max(...ratios))}`;
  const summary = (ratios) => `${times(geometricMean(ratios))} (${range(ratios)})`;
  return table(
    [`On ${THREADS} threads`, "Speed"],
    [
      [
        `Node, against PyTorch: geometric mean of ${operators.length} operators`,
        summary(operators.map(overPyTorch)),
      ],
      [
        `Node, against PyTorch: GPT-2, ResNet-18 and training, nothing freed, in ${range(models.map(memoryOverPyTorch))} its memory`,
        range(models.map(overPyTorch)),
      ],
      [
        "WebAssembly, against the best of TensorFlow.js, jax-js, numpy-ts and onnxruntime-web on each operator",
        summary(operators.map((row) => overBestPeer(row))),
      ],
    ],
  );
}

export function rewrite(page, text) {
  const before = readFileSync(inProject(page), "utf8");
  if (!WRITTEN_PART.test(before)) throw new Error(`${page} has lost the comments that mark its figures`);
  writeFileSync(
    inProject(page),
    before.replace(WRITTEN_PART, (_, start, end) => `${start}\n\n${text}\n\n${end}`),
  );
  execFileSync(process.execPath, [inProject("node_modules/oxfmt/bin/oxfmt"), inProject(page)]);
}

export function writeDocs(results) {
  rewrite("docs/performance.md", report(results));
  rewrite("README.md", headline(results));
  const bars = results.rows
    .filter(({ isModel }) => !isModel)
    .map((row) => ({
      label: row.label,
      ratios: [WASM, NATIVE].map((contender) => overBestPeer(row, contender)),
    }));
  writeFileSync(inProject("docs/performance.svg"), chart(bars, ["WebAssembly", "native"]));
}
