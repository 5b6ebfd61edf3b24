export { scalarKernels as kernels } from "./scalar/index.js";
