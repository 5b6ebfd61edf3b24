// Times one workload in one library, and prints that with a sample of its result.
import { create, globals } from "webgpu";
import { probesOf } from "../workloads.mjs";
import { workloadsFor } from "./workloads.mjs";

const { library, label, adapter, rounds } = JSON.parse(process.argv[2]);

// The peers expect a browser's globals.
Object.assign(globalThis, globals);
Object.defineProperty(globalThis, "navigator", { value: { gpu: create([]), userAgent: "" } });

const { operation, inputs } = workloadsFor(adapter).find((workload) => workload.label === label);
const run = (await import(`./${library}.mjs`))[operation](...inputs());

// The first calls upload the operands and compile the shaders.
await run();
const result = await run();
const times = [];
while (times.length < rounds) {
  const start = performance.now();
  await run();
  times.push(performance.now() - start);
}
const milliseconds = times.sort((one, other) => one - other)[rounds >> 1];
const values = probesOf(result).map((at) => result[at]);
process.stdout.write(`${JSON.stringify({ milliseconds, values })}\n`, () => process.exit());
