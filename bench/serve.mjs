// One library in a process of its own. It answers requests from run.mjs, a line of JSON each way.
import { createInterface } from "node:readline";
import { inputsOf } from "./workloads.mjs";

const { module, threads, keepsResults } = JSON.parse(process.argv[2]);
const library = await import(`./libraries/${module}.mjs`);
if (threads !== undefined) library.setThreads(threads);
const free = keepsResults ? () => {} : library.free;
const prepared = new Map();

/** Loads the inputs, and gives part of the result to be checked, or null if the library cannot do it. */
async function prepare({ label, operation, shapes, probes }) {
  const compute = library.operations[operation];
  if (compute === undefined) return null;
  const inputs = inputsOf({ shapes }).map((data, index) =>
    library.load(data, shapes[index], operation, index),
  );
  prepared.set(label, { compute, inputs });
  const values = await library.read(await compute(...inputs), operation);
  return { length: values.length, values: probes.map((at) => values[at]) };
}

/** The mean milliseconds of a call, over at least `milliseconds`. */
async function measure({ label, milliseconds }) {
  const { compute, inputs } = prepared.get(label);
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

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  console.log(JSON.stringify(await (request.probes ? prepare(request) : measure(request))));
}
