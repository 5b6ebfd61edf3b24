import type { DType } from "../../types/dtype.js";
import type { Shape } from "../../types/shape.js";
import type { Methods } from "./methods/index.js";

/** An n-dimensional array whose type carries its shape and its dtype. */
export interface Tensor<S extends Shape = Shape, D extends DType = "float32"> extends Methods {
  /** The size of each axis. */
  readonly shape: Readonly<S>;
  /** The element type. */
  readonly dtype: D;
}

/** A tensor of any shape and any dtype. */
export type AnyTensor = Tensor<Shape, DType>;
