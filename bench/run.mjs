// npm run bench -- [--only PATTERN] [--no-peers] [--rounds N] [--write] [--gpu]
import { loadavg } from "node:os";
import { parseArgs } from "node:util";
import {
  findPyTorch,
  NATIVE,
  NATIVE_UNFREED,
  OURS,
  PEERS,
  PYTORCH,
  runOnce,
  startProcess,
  WASM,
  WASM_UNFREED,
} from "./contenders.mjs";
import { compareOnGpu } from "./gpu/run.mjs";
import { MODELS } from "./models.mjs";
import { report, writeDocs } from "./report.mjs";
import { scalingTable } from "./scaling.mjs";
import { checkResult, LARGE_ADD, probesOf, SMALL_MATMUL, TINY_ADD, WORKLOADS } from "./workloads.mjs";

/** In milliseconds. A model's turn is long enough to include its share of garbage collection. */
const OPERATOR_TURNS = { warmUp: 150, sample: 25 };
const MODEL_TURNS = { warmUp: 1000, sample: 600 };
const UNFREED_STEPS = 5000;

const { values: options } = parseArgs({
  options: {
    only: { type: "string" },
    "no-peers": { type: "boolean" },
    rounds: { type: "string", default: "10" },
    write: { type: "boolean" },
    gpu: { type: "boolean" },
  },
});
const rounds = Number(options.rounds);
const isWhole = !options.only && !options["no-peers"];
const [workloads, models] = [WORKLOADS, MODELS].map((list) =>
  list.filter(({ label }) => new RegExp(options.only ?? "").test(label)),
);
if (!Number.isInteger(rounds) || rounds < 1) throw new Error(`--rounds takes a count; got ${options.rounds}`);
if (options.gpu) {
  if (options.write) throw new Error("--write records the CPU's figures, so it cannot go with --gpu");
  await compareOnGpu({ only: options.only, hasPeers: !options["no-peers"], rounds });
  process.exit();
}
if (workloads.length + models.length === 0) throw new Error(`No workload's name matches "${options.only}"`);
if (options.write && !isWhole)
  throw new Error("--write needs everything, so it cannot go with --only or --no-peers");
const pytorchVersion = findPyTorch();
if (options.write && !pytorchVersion)
  throw new Error("--write needs PyTorch. Name a Python that has it in PYTHON");
const pytorch = pytorchVersion ? [PYTORCH] : [];

const steps = workloads.length + models.length + (isWhole ? 3 : 0);
let stepsDone = 0;

function showProgress(what) {
  const bar = "#".repeat(stepsDone).padEnd(steps, ".");
  process.stderr.write(process.stderr.isTTY ? `\r\x1b[K[${bar}] ${what}` : `[${bar}] ${what}\n`);
  stepsDone++;
}

/** The best milliseconds of each contender. They take turns, so that a slow spell falls on all alike. */
async function race(processes, workload, turns) {
  const { label } = workload;
  showProgress(label);
  const able = [];
  let firstResult;
  for (const contender of processes) {
    const result = await contender.ask({ ...workload, probes: probesOf(workload) });
    if (result === null) continue;
    checkResult(contender.name, workload, result, (firstResult ??= result));
    await contender.ask({ label, milliseconds: turns.warmUp });
    able.push(contender);
  }
  const [best, peaks] = [{}, {}];
  for (let round = 0; round < rounds; round++) {
    for (const { name, ask } of able) {
      const { time, peakMegabytes } = await ask({ label, milliseconds: turns.sample });
      best[name] = Math.min(best[name] ?? Infinity, time);
      peaks[name] = peakMegabytes;
    }
  }
  return { ...workload, best, peaks };
}

async function raceAll(contenders, list, turns) {
  const processes = contenders.map(startProcess);
  const rows = [];
  try {
    for (const workload of list) rows.push(await race(processes, workload, turns));
  } finally {
    for (const contender of processes) contender.stop();
  }
  return rows;
}

function raceToFirstResult(workload) {
  const best = {};
  for (let round = 0; round < Math.ceil(rounds / 2); round++) {
    for (const contender of [NATIVE, WASM, ...PEERS.map(({ modes }) => modes[0])]) {
      best[contender.name] = Math.min(
        best[contender.name] ?? Infinity,
        runOnce(contender, workload, 0).firstResult,
      );
    }
  }
  return { label: workload.label, best };
}

const results = { pytorchVersion, rounds, load: loadavg()[0], rows: [] };
const contenders = options["no-peers"]
  ? [NATIVE, NATIVE_UNFREED]
  : [...OURS, ...PEERS.flatMap(({ modes }) => modes)];
if (workloads.length > 0)
  results.rows = await raceAll([...pytorch, ...contenders], workloads, OPERATOR_TURNS);
// Each model gets fresh processes, whose peak memory is then its own. Without PyTorch, WebAssembly checks the result.
for (const model of models) {
  results.rows.push(...(await raceAll([pytorch[0] ?? WASM_UNFREED, NATIVE_UNFREED], [model], MODEL_TURNS)));
}
if (isWhole) {
  showProgress("import and first operation");
  results.firstResults = [TINY_ADD, SMALL_MATMUL].map(raceToFirstResult);
  showProgress(`${UNFREED_STEPS} additions with nothing freed`);
  // The other peers run out of memory.
  results.unfreed = [NATIVE, WASM, PEERS.find(({ name }) => name === "numpy-ts").modes[0]].map(
    (contender) => ({
      name: contender.name,
      steps: UNFREED_STEPS,
      ...runOnce(contender, LARGE_ADD, UNFREED_STEPS),
    }),
  );
  showProgress("sizes and dtypes");
  results.scaling = scalingTable();
}
if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
console.log(report(results));
if (options.write) writeDocs(results);
