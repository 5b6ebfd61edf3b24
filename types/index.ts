export type { Checked, ShapeMismatch } from "./core/fail.js";
export type { DType, FloatDType, IntDType } from "./dtype.js";
export type { ShapePattern } from "./rules/values/pattern.js";
export type { KeptDims } from "./rules/reduce/reduce.js";
export type { Shape } from "./shape.js";
export type { MultipleOf } from "./size/multiple.js";
export type { CeilDiv, Div, Drop, FloorDiv, Min, Minus, Plus, Times } from "./size/operators.js";
export type {
  Dim,
  DimDiv,
  DimDrop,
  DimFloorDiv,
  DimMin,
  DimMinus,
  DimProduct,
  Dims,
  DimSum,
} from "./size/symbols.js";
export type * from "./public-rules.js";
