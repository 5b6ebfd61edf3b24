export type { DType, FloatDType, IntDType } from "./dtype.js";
export type { Shape } from "./shape.js";
