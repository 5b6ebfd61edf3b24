// What `npm run generate` does, in a process of its own. It answers run.mjs, a line of JSON each way.
import { createInterface } from "node:readline";
import { setBackend, setThreads } from "shapewise";
import { describe } from "../../examples/generate/config.js";
import { continuation } from "../../examples/generate/continue.js";
import { loadModel } from "../../examples/generate/load.js";

const { folder, backend, encoding, threads } = JSON.parse(process.argv[2]);
setBackend(backend);
setThreads(threads);
const { architecture, sampling } = await describe(folder);
const reader = await loadModel(folder, architecture, { encoding });

for await (const line of createInterface({ input: process.stdin })) {
  const { prompt, steps } = JSON.parse(line);
  const [tokens, times] = [[], [performance.now()]];
  for await (const token of continuation(reader, prompt, {
    newTokens: steps + 1,
    stopTokens: [],
    sampling,
  })) {
    tokens.push(token);
    times.push(performance.now());
  }
  const promptRate = (1000 * prompt.length) / (times[1] - times[0]);
  const rate = (1000 * steps) / (times.at(-1) - times[1]);
  console.log(JSON.stringify({ promptRate, rate, tokens }));
}
