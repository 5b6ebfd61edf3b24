import "../tensor/methods.js";

export * from "./api/transforms.js";
export * from "./api/signals.js";
export type { Complex } from "./api/complex.js";
