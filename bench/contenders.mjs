// Who takes part, and how to talk to the process of each. Contenders of one name are the modes of one library, and
// the best of them counts.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const { dependencies } = JSON.parse(readFileSync(here("package.json"), "utf8"));
export const PYTHON = process.env.PYTHON ?? "python3";

/** Every library that can use threads is given this many. */
export const THREADS = Number(process.env.THREADS ?? Math.min(availableParallelism(), 8));

const ours = (name, backend, settings) => ({
  name,
  module: "shapewise",
  backend,
  threads: THREADS,
  ...settings,
});

export const NATIVE = ours("native", "native");
export const NATIVE_UNFREED = ours("native, nothing freed", "native", { keepsResults: true });
export const WASM = ours("wasm", "wasm");
export const WASM_UNFREED = ours("wasm, nothing freed", "wasm", { keepsResults: true });
export const WASM_ONE_THREAD = ours("wasm, 1 thread", "wasm", { threads: 1 });
export const OURS = [NATIVE, NATIVE_UNFREED, WASM, WASM_ONE_THREAD, WASM_UNFREED];

const peer = (name, module, packageName, modes = [{}]) => ({
  name,
  version: dependencies[packageName],
  modes: modes.map((mode) => ({ name, module, ...mode })),
});
const THREAD_MODES = [...new Set([1, THREADS])].map((threads) => ({ threads }));
const JAX_MODES = THREAD_MODES.flatMap((mode) => [mode, { ...mode, usesJit: true }]);

// TensorFlow.js turns its threads off in Node, and numpy-ts has none.
export const PEERS = [
  peer("tfjs-wasm", "tfjs", "@tensorflow/tfjs-backend-wasm"),
  peer("jax-js", "jax-js", "@jax-js/jax", JAX_MODES),
  peer("numpy-ts", "numpy-ts", "numpy-ts"),
  peer("onnxruntime-web", "onnxruntime-web", "onnxruntime-web", THREAD_MODES),
];

export const PYTORCH = { name: "PyTorch", isPython: true, threads: THREADS };

/** The version of PyTorch, if the Python that `PYTHON` names has it. */
export function findPyTorch() {
  const found = spawnSync(PYTHON, ["-c", "import torch; print(torch.__version__)"], { encoding: "utf8" });
  return found.status === 0 ? found.stdout.trim() : undefined;
}

export function startProcess(contender) {
  const [program, script] = contender.isPython
    ? [PYTHON, "libraries/pytorch.py"]
    : [process.execPath, "serve.mjs"];
  return converse(contender.name, [program, here(script), JSON.stringify(contender)]);
}

/** Starts a program that answers each line of JSON with another. */
export function converse(name, [program, ...parameters]) {
  const child = spawn(program, parameters, { stdio: ["pipe", "pipe", "inherit"] });
  const replies = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    name,
    pid: child.pid,
    stop: () => child.stdin.end(),
    async ask(request) {
      child.stdin.write(`${JSON.stringify(request)}\n`);
      const { done, value } = await replies.next();
      if (done) throw new Error(`${name} stopped during ${request.label ?? "its turn"}`);
      return JSON.parse(value);
    },
  };
}

export function runOnce(contender, { label }, steps) {
  const request = JSON.stringify({ ...contender, label, steps });
  return JSON.parse(execFileSync(process.execPath, [here("once.mjs"), request], { encoding: "utf8" }));
}
