// The worker's side of the thread pool, and how to start one on each host.
import { ifAllowed } from "../../memory/address-space.js";

/** Places in the array through which threads coordinate. The busy ones have a cache line each. */
export const SLOTS = {
  /** Changes whenever there is something new to look at. Idle workers sleep on it. */
  epoch: 0,
  stopped: 1,
  unclaimed: 16,
  unfinished: 32,
  kernel: 48,
  units: 49,
  unitsPerTask: 50,
  tasks: 51,
  failed: 52,
  /** How many tasks the workers have done. */
  helped: 64,
} as const;
export const SLOT_COUNT = 80;

/**
 * How often a worker looks for a new job before it sleeps: for about a millisecond. One that sleeps between
 * operations is often woken on the caller's own core, where it is no help.
 */
const IDLE_SPINS = 100_000;

export interface WorkerData {
  readonly modules: readonly WebAssembly.Module[];
  readonly names: readonly string[];
  readonly memory: WebAssembly.Memory;
  readonly control: Int32Array;
  readonly scratch: number;
}

// This is text because a bundler would rewrite a function, and would have to be told about a file.
// A worker reads the job only after claiming a task of it, since the job cannot end before that task does.
const SERVE = `({ modules, names, memory, control, scratch }) => {
  const table = new WebAssembly.Table({ element: "anyfunc", initial: names.length });
  const instances = modules.map((module) => new WebAssembly.Instance(module, { env: { memory, table } }));
  const exported = Object.assign({}, ...instances.map((instance) => instance.exports));
  const kernels = names.map((name) => exported[name]);
  kernels.forEach((kernel, index) => table.set(index, kernel));
  for (;;) {
    const epoch = Atomics.load(control, ${SLOTS.epoch});
    if (Atomics.load(control, ${SLOTS.stopped})) return;
    for (let left; (left = Atomics.sub(control, ${SLOTS.unclaimed}, 1)) > 0; ) {
      const first = (control[${SLOTS.tasks}] - left) * control[${SLOTS.unitsPerTask}];
      const end = Math.min(first + control[${SLOTS.unitsPerTask}], control[${SLOTS.units}]);
      try {
        kernels[control[${SLOTS.kernel}]](first, end, scratch);
      } catch {
        Atomics.store(control, ${SLOTS.failed}, 1);
      }
      Atomics.add(control, ${SLOTS.helped}, 1);
      if (Atomics.sub(control, ${SLOTS.unfinished}, 1) === 1) Atomics.notify(control, ${SLOTS.unfinished});
    }
    for (let spin = 0; spin < ${IDLE_SPINS} && Atomics.load(control, ${SLOTS.epoch}) === epoch; spin++);
    Atomics.wait(control, ${SLOTS.epoch}, epoch);
  }
}`;

export interface Thread {
  terminate(): unknown;
}

/** A worker that fails to start never claims a task, so there is nothing to do about its error. */
function ignore(): void {}

/** Starts a worker that does not keep the process alive. Throws where the host has none or refuses. */
export function startWorker(data: WorkerData): Thread {
  // Unlike an import, this is invisible to bundlers.
  const threads = globalThis.process?.getBuiltinModule?.("node:worker_threads");
  if (threads !== undefined) {
    const source = `(${SERVE})(require("node:worker_threads").workerData)`;
    // Empty options and environment keep the program's loaders and preloads out of the worker.
    const worker = new threads.Worker(source, { eval: true, workerData: data, execArgv: [], env: {} });
    worker.on("error", ignore).unref();
    return worker;
  }
  const source = `onmessage = (event) => (${SERVE})(event.data)`;
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(url);
  worker.addEventListener("error", (event) => event.preventDefault());
  worker.postMessage(data);
  return worker;
}

export function coreCount(): number {
  const system = globalThis.process?.getBuiltinModule?.("node:os");
  return system?.availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1;
}

/** What V8 reserves for a worker, with some to spare. */
const WORKER_ADDRESS_BYTES = 700 * 2 ** 20;

/** How many workers fit under a limit on address space, such as `ulimit -v`. V8 aborts if one does not. */
export function roomForWorkers(): number {
  const files = globalThis.process?.platform === "linux" ? process.getBuiltinModule?.("node:fs") : undefined;
  const figureIn = (file: string, pattern: RegExp): number =>
    Number(ifAllowed(() => pattern.exec(files?.readFileSync(`/proc/self/${file}`, "utf8") ?? "")?.[1]));
  const limit = figureIn("limits", /Max address space +(\d+)/);
  if (Number.isNaN(limit)) return Infinity;
  return Math.floor((limit - 1024 * figureIn("status", /VmSize:\s+(\d+)/)) / WORKER_ADDRESS_BYTES);
}
