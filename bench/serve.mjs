// One library in a process of its own. It answers requests from run.mjs, a line of JSON each way.
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { inputsOf } from "./inputs.mjs";

const { module, keepsResults } = JSON.parse(process.argv[2]);
const library = await import(`./libraries/${module}.mjs`);
const free = keepsResults ? () => {} : library.free;
let prepared;

/** Loads the inputs, and gives part of the result to be checked, or null if the library cannot do it. */
async function prepare({ operation, shapes, probes, isModel, settings }) {
  const compute = isModel ? await library.buildModel(operation, settings) : library.operations[operation];
  if (compute === undefined) return null;
  const inputs = inputsOf({ shapes }).map((data, index) =>
    library.load(data, shapes[index], operation, index),
  );
  prepared = { compute, inputs };
  const values = await library.read(await compute(...inputs), operation);
  return { length: values.length, values: probes.map((at) => values[at]) };
}

/** The mean milliseconds of a call, over at least `milliseconds`. */
async function meanTime(milliseconds) {
  const { compute, inputs } = prepared;
  const [first, second] = inputs;
  const start = performance.now();
  for (let count = 0, batch = 1; ; batch = (count >> 2) + 1) {
    if (library.isAsync) for (let call = 0; call < batch; call++) free(await compute(...inputs));
    else for (let call = 0; call < batch; call++) free(compute(first, second));
    count += batch;
    const elapsed = performance.now() - start;
    if (elapsed >= milliseconds) return elapsed / count;
  }
}

/** Threads that spin while they wait for work would slow whoever has the next turn. */
async function settle() {
  for (let attempt = 0, busy = Infinity; attempt < 200 && busy > 1500; attempt++) {
    const before = process.cpuUsage();
    await setTimeout(5);
    const { user, system } = process.cpuUsage(before);
    busy = user + system;
  }
}

/** A short lead-in wakes the threads and warms the caches. */
async function measure({ milliseconds }) {
  await meanTime(milliseconds / 5);
  const time = await meanTime(milliseconds);
  await settle();
  return { time, peakMegabytes: process.resourceUsage().maxRSS / 1000 };
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify(await (request.probes ? prepare(request) : measure(request))));
}
// Some peers' threads would keep the process alive.
process.exit();
