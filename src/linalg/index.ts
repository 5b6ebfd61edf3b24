import "../tensor/methods.js";

export * from "./api/systems.js";
export * from "./api/factors.js";
export * from "./api/functions.js";
export * from "./api/norms.js";
export { LinAlgError } from "./errors.js";
