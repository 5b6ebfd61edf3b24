// Shares a kernel's units of work among threads, behind a synchronous call. Every thread, the caller too, claims
// tasks from one atomic counter, so a worker that is slow to start, or never does, holds nothing up.
import { ifAllowed, scratchOf } from "../../memory/address-space.js";
import { coreCount, roomForWorkers, SLOT_COUNT, SLOTS, startWorker, type Thread } from "./worker.js";

const MOST_BY_DEFAULT = 8;

// All times are in nanoseconds, and costs are the kernels' own rough estimates.
/** A shorter job is over before a sleeping worker could help. */
const WORTH_SHARING = 40e3;
/** A program that computes less than this in all is better off without starting workers. */
const WORTH_STARTING = 5e6;
const SHORTEST_TASK = 10e3;
const LONGEST_TASK = 1e6;
/** Several each, so that the threads finish together although they start apart. */
export const TASKS_PER_THREAD = 4;
/** A worker is given up for dead after this long, plus a multiple of what its task should have taken. */
const PATIENCE = 5e9;
const PATIENCE_PER_COST = 100;
const WAIT_SLICE = 100e6;
/** How often the caller looks at the last tasks before it sleeps: for about a tenth of a millisecond. */
const SPINS = 10_000;

/** Computes units `first` up to `end`, with scratch space of its own at `scratch`. */
export type Kernel = (first: number, end: number, scratch: number) => void;

export interface Program {
  readonly modules: readonly WebAssembly.Module[];
  readonly names: readonly string[];
  readonly kernels: readonly Kernel[];
  readonly memory: WebAssembly.Memory;
  readonly isShared: boolean;
}

interface Pool {
  readonly control: Int32Array;
  readonly workers: Thread[];
}

let limit: number | undefined;
let pool: Pool | undefined;
let costSoFar = 0;
let maySleep = true;

function stopPool(): void {
  if (pool === undefined) return;
  Atomics.store(pool.control, SLOTS.stopped, 1);
  wakeWorkers(pool.control);
  for (const worker of pool.workers) worker.terminate();
  pool = undefined;
}

export function limitThreads(count: number): void {
  if (count !== limit) stopPool();
  limit = count;
}

/** How many threads a job of this cost would be shared among. */
export function threadsFor(program: Program, cost: number): number {
  if (cost < WORTH_SHARING || !program.isShared) return 1;
  return (limit ??= Math.min(coreCount(), MOST_BY_DEFAULT));
}

/** How many tasks the present workers have done. */
export function tasksDoneByWorkers(): number {
  return pool === undefined ? 0 : Atomics.load(pool.control, SLOTS.helped);
}

function startPool({ modules, names, memory }: Program, threads: number): Pool {
  const control = new Int32Array(new SharedArrayBuffer(4 * SLOT_COUNT));
  const workers: Thread[] = [];
  const wanted = Math.min(threads - 1, roomForWorkers());
  ifAllowed(() => {
    while (workers.length < wanted) {
      workers.push(startWorker({ modules, names, memory, control, scratch: scratchOf(workers.length + 1) }));
    }
  });
  limit = workers.length + 1;
  return { control, workers };
}

function wakeWorkers(control: Int32Array, count?: number): void {
  Atomics.add(control, SLOTS.epoch, 1);
  Atomics.notify(control, SLOTS.epoch, count);
}

/** Waits for the tasks that workers have claimed. Gives false if they stop making progress. */
function awaitWorkers(control: Int32Array, patience: number): boolean {
  for (let waited = 0; waited < patience;) {
    for (let spin = 0; spin < SPINS; spin++) if (Atomics.load(control, SLOTS.unfinished) === 0) return true;
    const unfinished = Atomics.load(control, SLOTS.unfinished);
    const start = performance.now();
    try {
      if (maySleep && unfinished > 0) Atomics.wait(control, SLOTS.unfinished, unfinished, WAIT_SLICE / 1e6);
    } catch {
      maySleep = false; // a page's main thread may only spin
    }
    for (let spin = 0; !maySleep && spin < SPINS && Atomics.load(control, SLOTS.unfinished) > 0; spin++);
    // Time for which the whole process was suspended must not count against a worker.
    waited += Math.min((performance.now() - start) * 1e6, WAIT_SLICE);
    if (Atomics.load(control, SLOTS.unfinished) !== unfinished) waited = 0;
  }
  return false;
}

/** Tells whether every task was done. */
function share({ control }: Pool, program: Program, kernel: number, units: number, cost: number): boolean {
  const wanted = Math.max(threadsFor(program, cost) * TASKS_PER_THREAD, cost / LONGEST_TASK);
  const unitsPerTask = Math.ceil(units / Math.min(wanted, cost / SHORTEST_TASK));
  const tasks = Math.ceil(units / unitsPerTask);
  control[SLOTS.kernel] = kernel;
  control[SLOTS.units] = units;
  control[SLOTS.unitsPerTask] = unitsPerTask;
  control[SLOTS.tasks] = tasks;
  Atomics.store(control, SLOTS.unfinished, tasks);
  Atomics.store(control, SLOTS.unclaimed, tasks);
  wakeWorkers(control, tasks - 1);
  for (let left; (left = Atomics.sub(control, SLOTS.unclaimed, 1)) > 0;) {
    const first = (tasks - left) * unitsPerTask;
    try {
      program.kernels[kernel](first, Math.min(first + unitsPerTask, units), scratchOf(0));
    } catch {
      // The workers must finish before anything else may use the memory.
      Atomics.store(control, SLOTS.failed, 1);
    }
    Atomics.sub(control, SLOTS.unfinished, 1);
  }
  const patience = PATIENCE + (PATIENCE_PER_COST * cost) / tasks;
  return awaitWorkers(control, patience) && Atomics.load(control, SLOTS.failed) === 0;
}

/** Runs all `units` of a kernel. One that `overwritesInput` cannot be run again if a worker is lost. */
export function runUnits(
  program: Program,
  kernel: number,
  units: number,
  cost: number,
  overwritesInput: boolean,
): void {
  const threads = units > 1 ? threadsFor(program, cost) : 1;
  if (threads > 1 && (costSoFar += cost) >= WORTH_STARTING) {
    pool ??= startPool(program, threads);
    if (share(pool, program, kernel, units, cost)) return;
    limitThreads(1);
    if (overwritesInput) {
      throw new Error(
        "A worker thread was lost during an in-place operation, whose target is now partly updated. " +
          "Other tensors are intact, and later operations run on one thread",
      );
    }
  }
  // Engines swap in optimized code only between calls, so even one thread takes a long job in tasks.
  const unitsPerTask = cost > LONGEST_TASK ? Math.ceil((units * LONGEST_TASK) / cost) : units;
  for (let first = 0; first < units; first += unitsPerTask) {
    program.kernels[kernel](first, Math.min(first + unitsPerTask, units), scratchOf(0));
  }
}
