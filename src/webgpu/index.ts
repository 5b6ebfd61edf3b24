import "../tensor/methods.js";

export type { Gpu, GpuAdapterInfo, GpuUsage } from "./gpu.js";
export { type GpuEntryPoint, type GpuOptions, requestGpu } from "./request.js";
