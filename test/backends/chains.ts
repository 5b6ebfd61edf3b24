import { chainOf } from "../../src/backends/dispatch.js";
import { referenceKernels } from "../../src/backends/index.js";
import type { Attempts, Kernels } from "../../src/backends/kernels.js";
import { nativeBackend } from "../../src/backends/native/index.js";
import { wasmBackend } from "../../src/backends/wasm/index.js";

export { referenceKernels };

/** How many calls of each kernel a compiled back end has taken. Agreement is no news where it took none. */
export const callsTaken: Record<string, number> = {};

function counting(attempts: Attempts): Kernels {
  const counted = Object.entries(attempts).map(([name, attempt]) => [
    name,
    (...values) => attempt(...values) && (callsTaken[name] = (callsTaken[name] ?? 0) + 1) > 0,
  ]);
  return chainOf([Object.fromEntries(counted)], referenceKernels);
}

export const wasmKernels = counting(wasmBackend.kernels);
export const nativeKernels = counting(nativeBackend.kernels);
