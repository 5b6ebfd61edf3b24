// npm run bench:generate -- [--size 0.5b|3b] [--only PATTERN] [--rounds N] [--write]
//
// PYTHON names a Python that has PyTorch and transformers, and LLAMA_CPP the folder of llama.cpp's programs.
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { ones, scope, setThreads } from "shapewise";
import { converse, findPyTorch, PYTHON, THREADS } from "../contenders.mjs";
import { rewrite } from "../report.mjs";
import { figure, table } from "../table.mjs";
import { CONFIGS, writeCheckpoint } from "./checkpoint.mjs";
import { llamaCppContenders } from "./llama-cpp.mjs";

const PROMPT = Array.from({ length: 128 }, (_, index) => (index * 7919) % 150000);
const STEPS = 24;
/** Against bfloat16. */
const SIZE_RATIOS = { bfloat16: 1, int8: 1.125 / 2, float32: 2 };

const here = (file) => fileURLToPath(new URL(file, import.meta.url));
const text = { type: "string" };
const { values: options } = parseArgs({
  options: {
    size: { ...text, default: "0.5b" },
    only: { ...text, default: "" },
    rounds: { ...text, default: "3" },
    write: { type: "boolean" },
  },
});
const [config, rounds, { LLAMA_CPP }] = [CONFIGS[options.size], Number(options.rounds), process.env];
const hasPyTorch = findPyTorch() !== undefined;
if (!config) throw new Error(`--size takes ${Object.keys(CONFIGS).join(" or ")}; got ${options.size}`);
if (!Number.isInteger(rounds) || rounds < 1) throw new Error(`--rounds takes a count; got ${options.rounds}`);
if (options.write && (options.only || options.size !== "0.5b" || !hasPyTorch || !LLAMA_CPP)) {
  throw new Error("--write needs PYTHON and LLAMA_CPP, and cannot go with --only or --size");
}
const isWanted = (name) => new RegExp(options.only).test(name);

async function startContenders(folder, bytes) {
  const start = (name, format, command, settings) => {
    if (!isWanted(name)) return [];
    const given = JSON.stringify({ ...settings, folder, threads: THREADS });
    return [{ ...converse(name, [...command, given]), bytes: bytes * SIZE_RATIOS[format] }];
  };
  const ours = ["native", "wasm"].flatMap((backend) =>
    ["bfloat16", "int8"].flatMap((encoding) => {
      const command = [process.execPath, ...process.execArgv, here("shapewise.mjs")];
      return start(`shapewise, ${backend}, ${encoding}`, encoding, command, { backend, encoding });
    }),
  );
  const pytorch = (hasPyTorch ? ["bfloat16", "float32"] : []).flatMap((dtype) =>
    start(`PyTorch, ${dtype}`, dtype, [PYTHON, here("pytorch.py")], { dtype }),
  );
  const hasLlamaCpp = LLAMA_CPP && isWanted("llama.cpp");
  return [
    ...ours,
    ...pytorch,
    ...(hasLlamaCpp ? await llamaCppContenders(LLAMA_CPP, folder, config, THREADS) : []),
  ];
}

/** Bytes a second through a gigabyte of float32, far more than the caches hold, by the faster way of reading it. */
function readingRate() {
  setThreads(THREADS);
  return scope(() => {
    const [matrix, vector] = [ones([2 ** 16, 2 ** 12]), ones([2 ** 12])];
    const rates = Array.from({ length: 10 }, (_, turn) => {
      const start = performance.now();
      void (turn % 2 ? matrix.sum() : matrix.matmul(vector));
      return (4000 * matrix.numel) / (performance.now() - start);
    });
    return Math.max(...rates);
  });
}

/** How many cores are busy while no contender runs. The wait also lets the last one's threads go to sleep. */
async function idleLoad() {
  const totals = () =>
    ["idle", "user", "nice", "sys"].map((kind) => os.cpus().reduce((sum, { times }) => sum + times[kind], 0));
  await setTimeout(200);
  const before = totals();
  await setTimeout(200);
  const [idle, ...busy] = totals().map((total, index) => total - before[index]);
  const working = busy.reduce((sum, part) => sum + part);
  return (os.cpus().length * working) / (working + idle);
}

/** On Linux. The figure that a process has of itself would start from the peak of this one. */
function peakBytesOf(pid) {
  const status = `/proc/${pid}/status`;
  return fs.existsSync(status) ? 1024 * /VmHWM:\s*(\d+)/.exec(fs.readFileSync(status, "utf8"))[1] : undefined;
}

/** They take turns, so that a slow spell falls on all alike, and the best round of each counts. */
async function race(contenders) {
  for (const contender of contenders) if (contender.pid) await contender.ask({ prompt: [1], steps: 2 });
  const [results, loads, bandwidths] = [contenders.map(() => []), [], []];
  for (let round = 1; round <= rounds; round++) {
    bandwidths.push(readingRate());
    for (const [index, { name, ask }] of contenders.entries()) {
      loads.push(await idleLoad());
      results[index].push(await ask({ prompt: PROMPT, steps: STEPS }));
      console.error(`Round ${round}: ${name}: ${figure(results[index].at(-1).rate)} tokens a second`);
    }
  }
  const rows = contenders.map(({ name, bytes, pid }, index) => {
    const best = (key) => Math.max(...results[index].map((result) => result[key]));
    return {
      ...results[index].at(-1),
      name,
      bytes,
      peakBytes: peakBytesOf(pid),
      rate: best("rate"),
      promptRate: best("promptRate"),
    };
  });
  return {
    rows,
    bandwidth: Math.max(...bandwidths),
    load: loads.reduce((sum, each) => sum + each) / loads.length,
  };
}

function checkTokens(rows) {
  const exact = rows.filter(({ name }) => /^shapewise.*bfloat16|^PyTorch, float32/.test(name));
  if (new Set(exact.map(({ tokens }) => String(tokens))).size <= 1) return;
  throw new Error(`The tokens differ:\n${exact.map(({ name, tokens }) => `${name}: ${tokens}`).join("\n")}`);
}

function describeResults({ rows, bandwidth, load }, fileBytes) {
  const pytorch = rows.filter(({ name }) => name.startsWith("PyTorch"));
  const cells = rows.map(({ name, rate, promptRate, bytes, peakBytes }) => [
    name,
    figure(rate),
    pytorch.length > 0 ? `${(rate / Math.max(...pytorch.map((row) => row.rate))).toFixed(2)}×` : "",
    `${Math.round((100 * rate * bytes) / bandwidth)}%`,
    figure(promptRate),
    peakBytes ? `${(peakBytes / fileBytes).toFixed(2)}×` : "",
  ]);
  const header = [
    "",
    "Tokens a second",
    "Of PyTorch's best",
    "Of bandwidth",
    "Prompt, tokens a second",
    "Peak memory, of the file",
  ];
  const versions = new Set(
    rows.flatMap(({ name, version }) => (version ? `${name.split(",")[0]} ${version}` : [])),
  );
  const setting = [
    `${THREADS} threads on ${os.availableParallelism()} cores of ${os.cpus()[0].model}`,
    `Node ${process.versions.node}`,
    ...versions,
  ];
  return `${table(header, cells)}

${setting.join("; ")}.
The file has ${figure(fileBytes / 1e9)} GB, and the memory's bandwidth was ${figure(bandwidth / 1e9)} GB a second.
Between turns, other work kept ${load.toFixed(2)} cores busy.`;
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), "shapewise-bench-"));
process.on("exit", () => fs.rmSync(folder, { recursive: true }));
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
let contenders = [];
try {
  const fileBytes = await writeCheckpoint(folder, config);
  contenders = await startContenders(folder, fileBytes);
  const results = await race(contenders);
  const shown = describeResults(results, fileBytes);
  console.log(shown);
  checkTokens(results.rows);
  if (options.write) rewrite("docs/checkpoints.md", shown);
} finally {
  for (const contender of contenders) contender.stop();
}
