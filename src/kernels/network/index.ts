export { wasmNetworkKernels as networkKernels } from "./wasm.js";
