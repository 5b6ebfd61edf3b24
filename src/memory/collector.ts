// Runs Node's garbage collector, and decides when. The collector cannot tell that a small object stands for
// megabytes of the pool, so by itself it would come far too late.
import { ifAllowed } from "./address-space.js";

const MEGABYTE = 2 ** 20;
const FIRST_NURSERY = 16 * MEGABYTE;
const LARGEST_NURSERY = 256 * MEGABYTE;
const LEAST_SLACK = 64 * MEGABYTE;

type Collect = (options?: { type: "minor" }) => void;

let collect: Collect | undefined;

/** V8 gives it to contexts that are made while a flag is set. */
function findCollect(): Collect | undefined {
  const { setFlagsFromString } = process.getBuiltinModule("node:v8");
  setFlagsFromString("--expose-gc");
  try {
    return process.getBuiltinModule("node:vm").runInNewContext("gc");
  } finally {
    setFlagsFromString("--no-expose-gc");
  }
}

/**
 * A collection of young objects takes a fraction of a millisecond, and finds most garbage. A full one takes about a
 * millisecond for each megabyte of the program's heap, so it waits until much has survived the others.
 */
export class Collector {
  /** How full the pool may get before the next collection. */
  limit: number = FIRST_NURSERY;
  /** How much is handed out between collections. */
  private nursery = FIRST_NURSERY;
  private mostAlive = 0;

  /** `sweep` frees what has been collected, and gives how many bytes are then in use. */
  makeRoom(bytes: number, sweep: () => number, isUrgent = false): void {
    collect ??= (globalThis.gc as Collect | undefined) ?? ifAllowed(findCollect) ?? (() => {});
    collect({ type: "minor" });
    let used = sweep();
    const surplus = used - this.mostAlive;
    const isDue = surplus > Math.max(LEAST_SLACK, this.mostAlive / 4) && surplus > 2 * heapBytes();
    if (isUrgent || isDue) {
      collect();
      const alive = sweep();
      // What lived through two collections and then died, as a training step's activations do, needs longer.
      this.nursery = Math.min(this.nursery + (used - alive) / 2, LARGEST_NURSERY);
      this.mostAlive = Math.max(this.mostAlive, alive);
      used = alive;
    }
    this.limit = used + bytes + this.nursery;
  }
}

function heapBytes(): number {
  return process.getBuiltinModule("node:v8").getHeapStatistics().used_heap_size;
}
