export { scalarNetworkKernels as networkKernels } from "./scalar/index.js";
