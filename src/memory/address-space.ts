// The one block of memory that compiled kernels compute in, whichever back end they belong to. It holds, in order:
// the arguments of the running kernel, scratch space for each thread, and the arena.
import { Arena, PAGE_BYTES } from "./arena.js";

export const MAX_THREADS = 32;

/** Where the room for arguments ends. */
export const SCRATCH_AT = 4096;
const SCRATCH_BYTES = 512 * 1024;
/** The sizes to ask for, in pages. Shared memory reserves its largest size at once, which some hosts refuse. */
const LARGEST_SIZES = [65536, 32768, 16384, 4096];

export interface AddressSpace {
  readonly memory: WebAssembly.Memory;
  /** Whether other threads can use it. */
  readonly isShared: boolean;
  readonly arena: Arena;
}

export function scratchOf(thread: number): number {
  return SCRATCH_AT + thread * SCRATCH_BYTES;
}

/** The result of `attempt`, unless the host refuses it. */
export function ifAllowed<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

function reserve(isShared: boolean, maximum: number): AddressSpace {
  const arenaAt = scratchOf(isShared ? MAX_THREADS : 1);
  const memory = new WebAssembly.Memory({
    initial: Math.ceil(arenaAt / PAGE_BYTES),
    maximum,
    shared: isShared,
  });
  return { memory, isShared, arena: new Arena(memory, arenaAt, maximum * PAGE_BYTES) };
}

let opened: AddressSpace | undefined;
let hasTried = false;

/** Gives `undefined` on a host that lacks WebAssembly or has no memory for it. */
export function addressSpace(): AddressSpace | undefined {
  if (hasTried) return opened;
  hasTried = true;
  // A page has no SharedArrayBuffer unless it is cross-origin isolated.
  for (const isShared of typeof SharedArrayBuffer === "function" ? [true, false] : [false]) {
    for (const maximum of LARGEST_SIZES) opened ??= ifAllowed(() => reserve(isShared, maximum));
  }
  return opened;
}
