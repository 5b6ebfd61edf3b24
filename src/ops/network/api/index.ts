export * from "../../elementwise/api/activations.js";
export * from "./attention.js";
export * from "../../spatial/api/conv.js";
export * from "./linear.js";
export * from "../../loss/api/losses.js";
export * from "./normalize.js";
export * from "../../spatial/api/pool.js";
