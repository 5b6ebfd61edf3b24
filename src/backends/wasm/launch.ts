// How TypeScript calls a kernel: `place` the operands in the arena, then `launch` it with their addresses.
import type { DType } from "../../../types/dtype.js";
import { bytesPerElement } from "../../core/dtype.js";
import type { Storage } from "../../core/storage.js";
import type { Operand } from "../kernels.js";
import type { LoopPlan } from "../plan.js";
import { argumentViews, type Engine, getEngine } from "./engine.js";
import { runUnits, threadsFor } from "./thread-pool.js";

const LARGE_STORAGE = 32 * 2 ** 20;

let overwritesInput = false;

/** The index of a compiled function, if this host runs WebAssembly and there is one of that name. */
export function findKernel(name: string): number | undefined {
  return getEngine()?.indices.get(name);
}

/** Finds the variants of a compiled function by dtype, without building their names on every call. */
export function kernelFamily(name: string): (dtype: DType) => number | undefined {
  const found: { [Name in DType]?: number | undefined } = {};
  return (dtype) => (found[dtype] ??= findKernel(`${name}_${dtype}`));
}

/** Whether it is a small part of a large storage outside the arena, such as one batch of a data set. */
export function isSmallWindow({ storage, layout }: Operand): boolean {
  return 8 * layout.numel < storage.length && storage.isOnHost && storage.bytes > LARGE_STORAGE;
}

/**
 * Moves operands into the arena, where they stay until the next call. One that is both read and written
 * belongs in both lists. Gives false, with no value changed, if they do not fit or are not worth moving.
 */
export function place(outputs: readonly Operand[], inputs: readonly Operand[]): boolean {
  const storages: Storage[] = [];
  for (const input of inputs) {
    if (isSmallWindow(input)) return false;
    storages.push(input.storage);
  }
  overwritesInput = false;
  for (const output of outputs) {
    if (isSmallWindow(output)) return false;
    if (storages.includes(output.storage)) overwritesInput = true;
    else storages.push(output.storage);
  }
  if (storages.some(({ isAbsent }) => isAbsent) || getEngine()?.arena.place(storages) !== true) return false;
  for (const output of outputs) output.storage.reused();
  return true;
}

/** Where the first element of a placed operand lies. */
export function addressOf({ storage, layout }: Operand): number {
  if (storage.lease === undefined) throw new Error("A kernel was given an operand that is not in the arena");
  return storage.lease.span.address + layout.offset * bytesPerElement(storage.dtype);
}

function runningEngine(): Engine {
  const engine = getEngine();
  if (engine === undefined) throw new Error("A kernel was launched on a host without WebAssembly");
  return engine;
}

/** How many threads would share a job that costs so many nanoseconds. */
export function threadsForCost(cost: number): number {
  return threadsFor(runningEngine(), cost);
}

/**
 * Runs a kernel over `units` independent units of work, which would take about `cost` nanoseconds on one
 * thread. It reads `words` (addresses and whole numbers) with `job`, and `reals` with `real`.
 */
export function launch(
  kernel: number,
  units: number,
  cost: number,
  words: readonly number[],
  reals?: readonly number[],
): void {
  const engine = runningEngine();
  // Growing a memory that is not shared empties the old views of it.
  if (engine.words.length === 0) Object.assign(engine, argumentViews(engine.arena.buffer));
  for (let index = 0; index < words.length; index++) engine.words[index] = words[index];
  if (reals !== undefined) engine.reals.set(reals);
  runUnits(engine, kernel, units, cost, overwritesInput);
}

/** Appends one of a plan's loops to a kernel's arguments, in the form that `offsetAt` reads. */
export function pushLoop(words: number[], plan: LoopPlan, loop: number, operands: readonly Operand[]): void {
  words.push(plan.sizes[loop]);
  for (let operand = 0; operand < operands.length; operand++) {
    words.push(plan.strides[operand][loop] * bytesPerElement(operands[operand].storage.dtype));
  }
}
