// Chooses the back ends that run the kernels. Operations import `kernels` from here.
import { showValue } from "../core/show.js";
import type { Storage } from "../core/storage.js";
import { compactRouting } from "./compact.js";
import { chainOf, useKernels } from "./dispatch.js";
import { plainLoops } from "./js/index.js";
import type { Backend, Kernels } from "./kernels.js";
import { lowerings } from "./lowering/index.js";
import { nativeBackend } from "./native/index.js";
import { furnish } from "./native/run.js";
import { withTinyShortcut } from "./tiny.js";
import { wasmBackend } from "./wasm/index.js";

export { kernels } from "./dispatch.js";

/** A back end: native code, WebAssembly SIMD, or plain JavaScript loops. */
export type BackendName = "native" | "wasm" | "js";

/** The back end in use. */
export interface BackendStatus {
  /** The fastest that runs. What it does not cover goes to the slower ones. */
  readonly name: BackendName;
  /** Why no faster one is in use, or `undefined` if there is none. */
  readonly reason: string | undefined;
}

/** The end of every chain, which takes any call on any host. */
export const referenceKernels: Kernels = { ...lowerings, ...plainLoops };

const BACKENDS: Readonly<Record<BackendName, Backend>> = {
  native: nativeBackend,
  wasm: wasmBackend,
  js: { kernels: {}, obstacle: () => undefined },
};

const FASTEST_FIRST: readonly BackendName[] = ["native", "wasm", "js"];

/** The fastest back end that is allowed, and who said so. */
let ceiling: { readonly name: BackendName; readonly setBy: string };

function allowedNames(): readonly BackendName[] {
  return FASTEST_FIRST.slice(FASTEST_FIRST.indexOf(ceiling.name));
}

function allow(name: BackendName, setBy: string): void {
  ceiling = { name, setBy };
  const attempts = allowedNames().map((allowed) => BACKENDS[allowed].kernels);
  useKernels(withTinyShortcut(chainOf([compactRouting(referenceKernels), ...attempts], referenceKernels)));
}

/** Gives weights that are about to be filled the memory that kernels stream fastest, which has large pages. */
export function furnishForStreaming(storage: Storage): void {
  if (ceiling.name === "native") furnish(storage);
}

function readBackendName(source: string, value: unknown): BackendName {
  const name = FASTEST_FIRST.find((known) => known === value);
  if (name !== undefined) return name;
  throw new RangeError(`${source}: a back end is "native", "wasm" or "js"; got ${showValue(value)}`);
}

export function backend(): BackendStatus {
  const reasons = ceiling.name === FASTEST_FIRST[0] ? [] : [`${ceiling.setBy} chose "${ceiling.name}"`];
  const name = allowedNames().find((allowed) => {
    const obstacle = BACKENDS[allowed].obstacle();
    if (obstacle !== undefined) reasons.push(obstacle);
    return obstacle === undefined;
  });
  return { name: name ?? "js", reason: reasons.join("; ") || undefined };
}

export function setBackend(given: BackendName): void {
  const name = readBackendName("setBackend", given);
  const obstacle = BACKENDS[name].obstacle();
  if (obstacle !== undefined) throw new Error(`setBackend: "${name}" cannot run here: ${obstacle}`);
  allow(name, "setBackend");
}

const VARIABLE = "SHAPEWISE_BACKEND";

function requestedName(): string | undefined {
  try {
    return globalThis.process?.env?.[VARIABLE];
  } catch {
    return undefined; // Deno throws unless it was allowed to read the environment.
  }
}

allow(readBackendName(VARIABLE, requestedName() || FASTEST_FIRST[0]), VARIABLE);
