import "../tensor/methods.js";

export type { KeepsShape, ShapeRule } from "../../types/layers/rule.js";
export {
  type AttendOptions,
  MultiheadAttention,
  type MultiheadAttentionOptions,
} from "./layers/attention.js";
export { Conv1d, Conv2d, type ConvLayerOptions } from "./layers/conv.js";
export { Dropout, GELU, ReLU, Sigmoid, SiLU, Tanh } from "./layers/elementwise.js";
export { Flatten } from "./layers/flatten.js";
export { Embedding, Linear, type LinearOptions } from "./layers/linear.js";
export {
  BatchNorm2d,
  type BatchNormLayerOptions,
  LayerNorm,
  type LayerNormLayerOptions,
} from "./layers/normalize.js";
export { AvgPool2d, MaxPool2d } from "./layers/pool.js";
export type { LoadReport } from "./load.js";
export { type LoadStateOptions, Module } from "./module.js";
export { buffer, parameter } from "./parameter.js";
export { type Layer, Sequential } from "./sequential.js";
export type { SavedState, StateDict } from "./state.js";
