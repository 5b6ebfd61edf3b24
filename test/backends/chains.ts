import { chainOf } from "../../src/backends/dispatch.js";
import { referenceKernels } from "../../src/backends/index.js";
import { wasmBackend } from "../../src/backends/wasm/index.js";

export { referenceKernels };

export const wasmKernels = chainOf([wasmBackend.kernels], referenceKernels);
