export * from "./network/activations.js";
export * from "./network/attention.js";
export * from "./network/conv.js";
export * from "./network/linear.js";
export * from "./network/losses.js";
export * from "./network/normalize.js";
export * from "./network/pool.js";
