// npm run bench -- [--only TEXT] [--rounds N] [--write]
import { parseArgs } from "node:util";
import { ALL_THREADS, findPyTorch, ONE_THREAD, OURS, PEERS, runOnce, startProcess } from "./contenders.mjs";
import { report, writeDocs } from "./report.mjs";
import { scalingTable } from "./scaling.mjs";
import { checkResult, LARGE_ADD, probesOf, SMALL_MATMUL, TINY_ADD, WORKLOADS } from "./workloads.mjs";

const WARM_UP_MS = 150;
const SAMPLE_MS = 25;
const UNFREED_STEPS = 5000;

const { values: options } = parseArgs({
  options: {
    only: { type: "string" },
    rounds: { type: "string", default: "10" },
    write: { type: "boolean" },
  },
});
const rounds = Number(options.rounds);
const workloads = WORKLOADS.filter(({ label }) => label.includes(options.only ?? ""));
if (!Number.isInteger(rounds) || rounds < 1) throw new Error(`--rounds takes a count; got ${options.rounds}`);
if (workloads.length === 0) throw new Error(`No workload has "${options.only}" in its name`);
if (options.write && options.only)
  throw new Error("--write needs every workload, so it cannot go with --only");

const steps = workloads.length + (options.only ? 0 : 3);
let stepsDone = 0;

function showProgress(what) {
  const bar = "#".repeat(stepsDone).padEnd(steps, ".");
  process.stderr.write(process.stderr.isTTY ? `\r\x1b[K[${bar}] ${what}` : `[${bar}] ${what}\n`);
  stepsDone++;
}

/** The best milliseconds of each contender. They take turns, so that a slow spell falls on all alike. */
async function race(processes, workload) {
  const { label } = workload;
  const able = [];
  for (const contender of processes) {
    const result = await contender.ask({ ...workload, probes: probesOf(workload) });
    if (result === null) continue;
    checkResult(contender.name, workload, result);
    await contender.ask({ label, milliseconds: WARM_UP_MS });
    able.push(contender);
  }
  const best = {};
  for (let round = 0; round < rounds; round++) {
    for (const { name, ask } of able) {
      best[name] = Math.min(best[name] ?? Infinity, await ask({ label, milliseconds: SAMPLE_MS }));
    }
  }
  return { label, best };
}

function raceToFirstResult(workload) {
  const best = {};
  for (let round = 0; round < Math.ceil(rounds / 2); round++) {
    for (const contender of [ALL_THREADS, ...PEERS]) {
      best[contender.name] = Math.min(
        best[contender.name] ?? Infinity,
        runOnce(contender, workload, 0).firstResult,
      );
    }
  }
  return { label: workload.label, best };
}

const pytorch = findPyTorch();
const processes = [...OURS, ...PEERS, ...pytorch].map(startProcess);
const results = { pytorch, rounds, rows: [], firstResults: [], unfreed: [], unfreedSteps: UNFREED_STEPS };
try {
  for (const workload of workloads) {
    showProgress(workload.label);
    results.rows.push(await race(processes, workload));
  }
} finally {
  for (const contender of processes) contender.stop();
}
if (!options.only) {
  showProgress("import and first operation");
  results.firstResults = [TINY_ADD, SMALL_MATMUL].map(raceToFirstResult);
  showProgress(`${UNFREED_STEPS} additions with nothing freed`);
  // The other peers run out of memory.
  results.unfreed = [ONE_THREAD, ALL_THREADS, PEERS.find(({ name }) => name === "numpy-ts")].map(
    (contender) => ({
      name: contender.name,
      ...runOnce(contender, LARGE_ADD, UNFREED_STEPS),
    }),
  );
  showProgress("sizes and dtypes");
  results.scaling = scalingTable();
}
if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
console.log(report(results));
if (options.write) writeDocs(results);
