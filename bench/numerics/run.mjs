// PYTHON=/path/to/python npm run bench:numerics -- [--write]
import { execFileSync } from "node:child_process";
import { cpus, loadavg } from "node:os";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { Generator, randn } from "../../dist/index.js";
import { rewrite } from "../report.mjs";
import { figure, table } from "../table.mjs";
import { OURS, PEERS } from "./libraries.mjs";

const [ROUNDS, TURN_MILLISECONDS, SIDE] = [3, 700, 512];
const { values: options } = parseArgs({ options: { write: { type: "boolean" } } });

const generator = new Generator(0);
const random = (...shape) => randn(shape, { dtype: "float64", generator });
const [general, factor] = [random(SIDE, SIDE), random(SIDE, 2 * SIDE)];
const product = factor.matmul(factor.T);
const covariance = product.add(product.T);

const WORKLOADS = [
  { label: "`solve` 512², one vector", job: "solve", inputs: [general, random(SIDE)] },
  { label: "`cholesky` 512²", job: "cholesky", inputs: [covariance] },
  { label: "`qr` 512²", job: "qr", inputs: [general] },
  { label: "`eigh` 512²", job: "eigh", inputs: [covariance] },
  { label: "`svd` 512²", job: "svd", inputs: [general] },
  { label: "`fft` of 2²⁰", job: "fft", inputs: [random(2 ** 20), random(2 ** 20)] },
  { label: "`fft` of the prime 1,000,003", job: "fft", inputs: [random(1_000_003), random(1_000_003)] },
];

function timeNumPy({ job, inputs }) {
  const request = { job, shapes: inputs.map(({ shape }) => shape), milliseconds: TURN_MILLISECONDS };
  const script = fileURLToPath(new URL("numpy_job.py", import.meta.url));
  const input = Buffer.concat(inputs.map((each) => new Uint8Array(each.toTypedArray().buffer)));
  return JSON.parse(
    execFileSync(process.env.PYTHON ?? "python3", [script, JSON.stringify(request)], { input }),
  );
}

/** Nothing if the library cannot do the job. */
async function timeLibrary(library, { job, inputs }) {
  library.enter?.();
  const compute = library.jobs[job]?.(...inputs.map((each) => library.load(each.toTypedArray(), each.shape)));
  if (compute === undefined) return undefined;
  let [time, result] = [Infinity, undefined];
  for (const start = performance.now(); performance.now() - start < TURN_MILLISECONDS;) {
    const before = performance.now();
    result = await compute();
    time = Math.min(time, performance.now() - before);
  }
  return { time, digest: library.digest(result) };
}

let version;
const rows = [];
for (const workload of WORKLOADS) {
  const best = {};
  for (let round = 0; round < ROUNDS; round++) {
    console.error(`${workload.label}, round ${round + 1}`);
    const reference = timeNumPy(workload);
    ({ version } = reference);
    best.NumPy = Math.min(best.NumPy ?? Infinity, reference.time);
    // One turn is enough for a library that takes seconds.
    for (const library of [...OURS, ...PEERS].filter(({ name }) => !(best[name] > 3000))) {
      const found = await timeLibrary(library, workload);
      if (found === undefined) continue;
      if (!(Math.abs(found.digest / reference.digest - 1) < 1e-6))
        throw new Error(`${library.name} differs from NumPy on ${workload.label}`);
      best[library.name] = Math.min(best[library.name] ?? Infinity, found.time);
    }
  }
  const times = [...OURS, { name: "NumPy" }, ...PEERS].map(({ name }) => figure(best[name]));
  rows.push([workload.label, `${(best[OURS[0].name] / best.NumPy).toFixed(1)}×`, ...times]);
}

const header = [
  "Milliseconds",
  "Native ÷ NumPy",
  ...OURS.map(({ name }) => name),
  "NumPy",
  ...PEERS.map(({ name }) => name),
];
const machine = `${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}, NumPy ${version}`;
const text = `Measured on ${machine}.\n\n${table(header, rows)}`;
console.log(`${text}\n\nLoad average: ${loadavg()[0]}`);
if (options.write) rewrite("docs/numerics.md", text);
