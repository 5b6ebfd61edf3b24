import "./tensor/methods/index.js";

export { DisposedError, DTypeError, FormatError, ShapeError } from "./shape/errors.js";
export type { AnyTensor, Tensor } from "./tensor/tensor.js";
export * from "./tensor/functions/arithmetic.js";
export * from "./tensor/functions/compare.js";
export * from "./tensor/functions/gradients.js";
export * from "./tensor/functions/indexing.js";
export * from "./tensor/functions/join.js";
export * from "./tensor/functions/products.js";
export * from "./tensor/functions/patterns.js";
export * from "./tensor/functions/create.js";
export * from "./tensor/functions/random.js";
export * from "./tensor/functions/inspect.js";
export * from "./tensor/functions/memory.js";
export * from "./tensor/functions/sizes.js";
export * from "./tensor/functions/network.js";
export type * from "../types/index.js";
export type { Verified } from "./tensor/methods/boundaries.js";
