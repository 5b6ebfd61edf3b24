import "../tensor/methods.js";

export { Adam, type AdamSettings, AdamW } from "./adam.js";
export type { BaseSettings } from "./algorithm.js";
export { clipGradNorm_, type ClipOptions } from "./clip.js";
export type { OptimizerOptions, ParameterGroup, ParameterSource } from "./groups.js";
export { Optimizer } from "./optimizer.js";
export { SGD, type SGDSettings } from "./sgd.js";
export { Adagrad, type AdagradSettings } from "./adagrad.js";
export { RMSprop, type RMSpropSettings } from "./rmsprop.js";
export * from "./schedulers/decays.js";
export * from "./schedulers/one-cycle.js";
export * from "./schedulers/plateau.js";
export { LRScheduler } from "./schedulers/scheduler.js";
export * from "./schedulers/sequential.js";
