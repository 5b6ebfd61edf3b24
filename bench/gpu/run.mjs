// npm run bench -- --gpu [--only PATTERN] [--no-peers] [--rounds N]
import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { requestGpu } from "../../dist/webgpu.js";
import { figure, table } from "../table.mjs";
import { workloadsFor } from "./workloads.mjs";

const LIBRARIES = { shapewise: "shapewise", "jax-js": "jax-js", "TensorFlow.js": "tfjs" };

/** In a process of its own, so that no library's device or garbage is in another's way. */
function measure(library, settings) {
  const script = fileURLToPath(new URL("measure.mjs", import.meta.url));
  const { stdout, stderr } = spawnSync(process.execPath, [script, JSON.stringify({ library, ...settings })], {
    encoding: "utf8",
  });
  const report = /^\{.*\}$/m.exec(stdout);
  return report ? JSON.parse(report[0]) : { failure: /^\w*Error.*/m.exec(stderr)?.[0] ?? stderr.trim() };
}

function isRight({ values }, expected) {
  const tolerance = 1e-3 * Math.max(...expected.map(Math.abs));
  return expected.every((value, at) => Math.abs(value - values[at]) <= tolerance);
}

export async function compareOnGpu({ only = "", hasPeers, rounds }) {
  const gpu = await requestGpu();
  const { adapter } = gpu;
  gpu.dispose();
  const names = Object.keys(LIBRARIES).slice(0, hasPeers ? undefined : 1);
  const workloads = workloadsFor(adapter).filter(({ label }) => new RegExp(only).test(label));
  if (workloads.length === 0) throw new Error(`No workload's name matches "${only}"`);
  const notes = [];
  const rows = workloads.map(({ label }) => {
    console.error(label);
    const reference = measure("shapewise", { label, adapter, rounds: 0, isOnCpu: true });
    if (reference.failure) throw new Error(`${label} failed on the CPU: ${reference.failure}`);
    const cells = names.map((name) => {
      const outcome = measure(LIBRARIES[name], { label, adapter, rounds });
      const failure =
        outcome.failure ?? (isRight(outcome, reference.values) ? undefined : "its result is not the CPU's");
      if (failure === undefined) return figure(outcome.milliseconds);
      notes.push(`${name}, ${label}: ${failure}`);
      if (name === "shapewise") process.exitCode = 1;
      return "failed";
    });
    return [label, ...cells];
  });
  console.log(`Adapter: ${adapter.name}. Median milliseconds of ${rounds} rounds.\n`);
  console.log([table(["Workload", ...names], rows), ...notes].join("\n\n"));
  if (adapter.isSoftware)
    console.log("\nThis adapter is software, so these times say nothing of a real GPU.");
}
