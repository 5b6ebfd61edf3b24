export type { Checked, ShapeMismatch } from "./core/fail.js";
export type { DType, FloatDType, IntDType } from "./dtype.js";
export type { ShapePattern } from "./rules/values/pattern.js";
export type { KeptDims } from "./rules/reduce/reduce.js";
export type { Shape } from "./shape.js";
export type { Dim, DimProduct, DimSum, Plus, Times } from "./size/symbols.js";
export type * from "./public-rules.js";
