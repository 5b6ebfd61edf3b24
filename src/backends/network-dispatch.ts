export { wasmNetworkKernels as networkKernels } from "./wasm/network.js";
