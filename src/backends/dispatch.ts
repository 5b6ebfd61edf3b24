export { wasmKernels as kernels } from "./wasm/index.js";
