import "../tensor/methods.js";

export { Adam, type AdamSettings, AdamW } from "./adam.js";
export type { BaseSettings } from "./algorithm.js";
export { clipGradNorm_, type ClipOptions } from "./clip.js";
export type { OptimizerOptions, ParameterGroup, ParameterSource } from "./groups.js";
export { Optimizer } from "./optimizer.js";
export { SGD, type SGDSettings } from "./sgd.js";
