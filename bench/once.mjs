// What must be measured in a fresh process: the time to a first result, and a long loop that frees nothing.
import { inputsOf, WORKLOADS } from "./workloads.mjs";

const { module, label, steps } = JSON.parse(process.argv[2]);
const { operation, shapes } = WORKLOADS.find((workload) => workload.label === label);
const data = inputsOf({ shapes });

const start = performance.now();
const library = await import(`./libraries/${module}.mjs`);
const inputs = data.map((values, index) => library.load(values, shapes[index], operation, index));
await library.read(await library.operations[operation](...inputs), operation);
const firstResult = performance.now() - start;

const loopStart = performance.now();
for (let step = 0; step < steps; step++) library.operations[operation](...inputs);
const perStep = (performance.now() - loopStart) / steps;
console.log(JSON.stringify({ firstResult, perStep, peakMegabytes: process.resourceUsage().maxRSS / 1000 }));
