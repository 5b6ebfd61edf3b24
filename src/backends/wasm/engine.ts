// Compiles the kernels when they are first needed, in the variant that this host can run.
//
// The memory holds, in order: the arguments of the running kernel, scratch space for each thread, the arena.
import { Arena, PAGE_BYTES } from "../../memory/arena.js";
import { FUSED, PORTABLE } from "./binary.generated.js";
import { MAX_THREADS, type Program } from "./thread-pool.js";

/** These two are also in assembly/job.ts. */
const REALS_AT = 1024;
const WORDS_AT = 1280;
const SCRATCH_AT = 4096;
const SCRATCH_BYTES = 512 * 1024;
/** The sizes to ask for, in pages. Shared memory reserves its largest size at once, which some hosts refuse. */
const LARGEST_SIZES = [65536, 32768, 16384, 4096];

export interface Engine extends Program {
  readonly arena: Arena;
  /** The place of each exported function in `kernels`, and in the table through which they call each other. */
  readonly indices: ReadonlyMap<string, number>;
  /** Where the next kernel reads its arguments. */
  words: Int32Array;
  reals: Float64Array;
}

function compile({ hex, flagsAt }: typeof PORTABLE, isShared: boolean): WebAssembly.Module {
  const digit = (at: number): number => (hex.charCodeAt(at) & 15) + 9 * (hex.charCodeAt(at) >> 6);
  const bytes = new Uint8Array(hex.length / 2);
  for (let at = 0; at < bytes.length; at++) bytes[at] = 16 * digit(2 * at) + digit(2 * at + 1);
  // The kernels use no atomics, so the variant for threads differs by this one flag.
  if (isShared) bytes[flagsAt] |= 2;
  return new WebAssembly.Module(bytes);
}

/** The result of `attempt`, unless the host refuses it. */
function ifAllowed<Result>(attempt: () => Result): Result | undefined {
  try {
    return attempt();
  } catch {
    return undefined;
  }
}

function start(isShared: boolean): Engine | undefined {
  const modules = [compile(PORTABLE, isShared)];
  const fused = ifAllowed(() => compile(FUSED, isShared));
  if (fused !== undefined) modules.push(fused);
  let engine: Engine | undefined;
  for (const maximum of LARGEST_SIZES) engine ??= ifAllowed(() => link(modules, isShared, maximum));
  return engine;
}

/** Workers do the same with their own instances, in worker.ts. Later modules override earlier ones. */
function link(modules: readonly WebAssembly.Module[], isShared: boolean, maximum: number): Engine {
  const arenaAt = SCRATCH_AT + SCRATCH_BYTES * (isShared ? MAX_THREADS : 1);
  const names = WebAssembly.Module.exports(modules[0])
    .filter(({ kind }) => kind === "function")
    .map(({ name }) => name);
  const initial = Math.ceil(arenaAt / PAGE_BYTES);
  const memory = new WebAssembly.Memory({ initial, maximum, shared: isShared });
  const table = new WebAssembly.Table({ element: "anyfunc", initial: names.length });
  const instances = modules.map((module) => new WebAssembly.Instance(module, { env: { memory, table } }));
  const exported = Object.assign({}, ...instances.map((instance) => instance.exports));
  const kernels = names.map((name) => exported[name]);
  kernels.forEach((kernel, index) => table.set(index, kernel));
  return {
    modules,
    names,
    memory,
    kernels,
    isShared,
    scratchOf: (thread) => SCRATCH_AT + thread * SCRATCH_BYTES,
    arena: new Arena(memory, arenaAt, maximum * PAGE_BYTES),
    indices: new Map(names.map((name, index) => [name, index])),
    ...argumentViews(memory.buffer),
  };
}

export function argumentViews(buffer: ArrayBufferLike): Pick<Engine, "words" | "reals"> {
  return {
    reals: new Float64Array(buffer, REALS_AT, (WORDS_AT - REALS_AT) / 8),
    words: new Int32Array(buffer, WORDS_AT, (SCRATCH_AT - WORDS_AT) / 4),
  };
}

let running: Engine | undefined;
let hasTried = false;

/** Gives `undefined` on a host that lacks WebAssembly SIMD, forbids it, or has no memory for it. */
export function getEngine(): Engine | undefined {
  if (hasTried) return running;
  hasTried = true;
  // A page has no SharedArrayBuffer unless it is cross-origin isolated.
  if (typeof SharedArrayBuffer === "function") running = ifAllowed(() => start(true));
  return (running ??= ifAllowed(() => start(false)));
}
