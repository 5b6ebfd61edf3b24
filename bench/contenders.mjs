// Who takes part, and how to talk to the process of each.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const { dependencies } = JSON.parse(readFileSync(here("package.json"), "utf8"));
const PYTHON = process.env.PYTHON ?? "python3";

export const ONE_THREAD = { name: "shapewise, 1 thread", module: "shapewise", threads: 1 };
export const ALL_THREADS = { name: "shapewise", module: "shapewise" };
export const OURS = [
  ONE_THREAD,
  ALL_THREADS,
  { ...ONE_THREAD, name: "shapewise, 1 thread, nothing freed", keepsResults: true },
  { ...ALL_THREADS, name: "shapewise, nothing freed", keepsResults: true },
];

export const PEERS = [
  { name: "tfjs-wasm", module: "tfjs", version: dependencies["@tensorflow/tfjs-backend-wasm"] },
  { name: "jax-js", module: "jax-js", version: dependencies["@jax-js/jax"] },
  { name: "numpy-ts", module: "numpy-ts", version: dependencies["numpy-ts"] },
  { name: "onnxruntime-web", module: "onnxruntime-web", version: dependencies["onnxruntime-web"] },
];

/** PyTorch on one thread and by default, if the Python that `PYTHON` names has it. */
export function findPyTorch() {
  const found = spawnSync(PYTHON, ["-c", "import torch; print(torch.__version__)"], { encoding: "utf8" });
  if (found.status !== 0) return [];
  const version = found.stdout.trim();
  return [
    { name: "PyTorch, 1 thread", isPython: true, threads: 1 },
    { name: "PyTorch", isPython: true, version },
  ];
}

export function startProcess(contender) {
  const [program, script] = contender.isPython
    ? [PYTHON, "libraries/pytorch.py"]
    : [process.execPath, "serve.mjs"];
  const child = spawn(program, [here(script), JSON.stringify(contender)], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    name: contender.name,
    stop: () => child.stdin.end(),
    async ask(request) {
      child.stdin.write(`${JSON.stringify(request)}\n`);
      const { done, value } = await replies.next();
      if (done) throw new Error(`${contender.name} stopped during ${request.label}`);
      return JSON.parse(value);
    },
  };
}

export function runOnce(contender, { label }, steps) {
  const request = JSON.stringify({ ...contender, label, steps });
  return JSON.parse(execFileSync(process.execPath, [here("once.mjs"), request], { encoding: "utf8" }));
}
