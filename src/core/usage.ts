import { arenaTotals } from "../memory/arena.js";
import { poolTotals } from "../memory/pool.js";
import { storageTotals } from "./storage.js";

/** A snapshot of the memory that the library manages. */
export interface MemoryUsage {
  /**
   * How many buffers have been made and not freed by `dispose()` or a `scope`. A tensor and its views count
   * once. Those left to the garbage collector stay counted, so a rising figure is not a leak: it shows where
   * a `scope` would save time.
   */
  readonly undisposed: number;
  /** The size of the pool, which holds the results of native kernels. Only the part that has been used takes memory. */
  readonly poolBytes: number;
  /** How much of the pool holds tensors, including those that the garbage collector has yet to find. */
  readonly poolUsedBytes: number;
  /** The size of the arena, the memory in which WebAssembly kernels run. It never shrinks. */
  readonly arenaBytes: number;
  /** How much of the arena holds tensors. Small and evicted tensors are ordinary typed arrays outside it. */
  readonly arenaUsedBytes: number;
  /** How many buffers have been moved out of the arena to make room. */
  readonly evictions: number;
}

export function memoryUsage(): MemoryUsage {
  return {
    undisposed: storageTotals.undisposed,
    poolBytes: poolTotals.capacity,
    poolUsedBytes: poolTotals.used,
    arenaBytes: arenaTotals.capacity,
    arenaUsedBytes: arenaTotals.used,
    evictions: arenaTotals.evictions,
  };
}
