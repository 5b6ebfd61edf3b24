import "./tensor/methods.js";

export { DisposedError, DTypeError, FormatError, ShapeError } from "./core/errors.js";
export type { AnyTensor, Tensor } from "./tensor/tensor.js";
export * from "./ops/elementwise/api/arithmetic.js";
export * from "./ops/elementwise/api/compare.js";
export * from "./ops/gradients/api/gradients.js";
export * from "./ops/index/api/indexing.js";
export * from "./ops/copy/api/join.js";
export * from "./ops/products/api/products.js";
export * from "./ops/patterns/api/patterns.js";
export * from "./ops/create/api/create.js";
export * from "./ops/random/api/random.js";
export * from "./ops/values/api/inspect.js";
export * from "./ops/values/api/memory.js";
export * from "./ops/values/api/sizes.js";
export * from "./ops/network/api/index.js";
export type * from "../types/index.js";
export type { Verified } from "./ops/values/api/boundaries-methods.js";
