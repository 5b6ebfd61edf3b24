import "../tensor/methods.js";

export type { KeepsShape, ShapeRule } from "../../types/layers/rule.js";
export {
  type AttendOptions,
  MultiheadAttention,
  type MultiheadAttentionOptions,
} from "./layers/attention.js";
export { Conv1d, Conv2d, Conv3d, type ConvLayerOptions } from "./layers/conv.js";
export { ConvTranspose1d, ConvTranspose2d, type ConvTransposeLayerOptions } from "./layers/conv-transpose.js";
export { type BagOptions, EmbeddingBag, type EmbeddingBagLayerOptions } from "./layers/embedding-bag.js";
export * from "./layers/rectifiers.js";
export * from "./layers/losses.js";
export * from "./layers/resize.js";
export * from "./layers/channel-norm.js";
export { Dropout, GELU, Identity, ReLU, Sigmoid, SiLU, Tanh } from "./layers/elementwise.js";
export { Flatten } from "./layers/flatten.js";
export { Embedding, Linear, type LinearOptions } from "./layers/linear.js";
export { BatchNorm1d, BatchNorm2d, type BatchNormLayerOptions } from "./layers/batch-norm.js";
export {
  LayerNorm,
  type LayerNormLayerOptions,
  type RMSNormLayerOptions,
  RMSNorm,
} from "./layers/normalize.js";
export { GRU, LSTM, type RecurrentOptions, RNN, type RNNOptions } from "./layers/recurrent.js";
export { GRUCell, LSTMCell, RNNCell } from "./layers/cells.js";
export { LogSoftmax, Softmax } from "./layers/softmax.js";
export {
  TransformerDecoderLayer,
  TransformerEncoderLayer,
  type TransformerLayerOptions,
} from "./layers/transformer.js";
export { AvgPool1d, AvgPool2d, MaxPool1d, MaxPool2d } from "./layers/pool.js";
export { DenseBlock } from "./dense-block.js";
export type { SeenChannels } from "../../types/layers/dense.js";
export type { LoadReport } from "./load.js";
export { type LoadStateOptions, Module } from "./module.js";
export { ModuleWith } from "./module-with.js";
export { buffer, parameter } from "./parameter.js";
export { type Layer, Sequential } from "./sequential.js";
export { skipInit } from "./skip-init.js";
export type { SavedState, StateDict } from "./state.js";
export {
  type GainOptions,
  init,
  type KaimingOptions,
  type Nonlinearity,
  type TruncNormalOptions,
} from "./init.js";
export { summary } from "./summary.js";
