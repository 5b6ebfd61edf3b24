// Compiles the kernels when they are first needed, in the variant that this host can run.
import { type AddressSpace, addressSpace, ifAllowed, SCRATCH_AT } from "../../memory/address-space.js";
import { FUSED, PORTABLE } from "./binary.generated.js";
import type { Program } from "./thread-pool.js";

/** These two are also in assembly/job.ts. */
const REALS_AT = 1024;
const WORDS_AT = 1280;

export interface Engine extends Program, AddressSpace {
  /** The place of each exported function in `kernels`, and in the table through which they call each other. */
  readonly indices: ReadonlyMap<string, number>;
  /** Where the next kernel reads its arguments. */
  words: Int32Array;
  reals: Float64Array;
}

/** A character from "(" on is a digit in base 86, and "#" or "$" is a higher digit. The bytes are offset by 8. */
function bytesOf(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let length = 0;
  for (let at = 0; at < text.length; at++) {
    const higher = text.charCodeAt(at) < 40 ? text.charCodeAt(at++) - 34 : 0;
    bytes[length++] = 86 * higher + text.charCodeAt(at) - 40 - 8;
  }
  return bytes.subarray(0, length);
}

function compile({ text, flagsAt }: typeof PORTABLE, isShared: boolean): WebAssembly.Module {
  const bytes = bytesOf(text);
  // The kernels use no atomics, so the variant for threads differs by this one flag.
  if (isShared) bytes[flagsAt] |= 2;
  return new WebAssembly.Module(bytes);
}

/** Workers do the same with their own instances, in worker.ts. Later modules override earlier ones. */
function startEngine(space: AddressSpace): Engine {
  const { memory, isShared } = space;
  const modules = [compile(PORTABLE, isShared)];
  const fused = ifAllowed(() => compile(FUSED, isShared));
  if (fused !== undefined) modules.push(fused);
  const names = WebAssembly.Module.exports(modules[0])
    .filter(({ kind }) => kind === "function")
    .map(({ name }) => name);
  const table = new WebAssembly.Table({ element: "anyfunc", initial: names.length });
  const instances = modules.map((module) => new WebAssembly.Instance(module, { env: { memory, table } }));
  const exported = Object.assign({}, ...instances.map((instance) => instance.exports));
  const kernels = names.map((name) => exported[name]);
  kernels.forEach((kernel, index) => table.set(index, kernel));
  return {
    ...space,
    modules,
    names,
    kernels,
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
  const space = addressSpace();
  return (running = space && ifAllowed(() => startEngine(space)));
}
