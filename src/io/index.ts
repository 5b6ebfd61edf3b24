import "../tensor/methods.js";

export type { LoadOptions, Progress, Source } from "./bytes/source.js";
export type { Expected, ExpectedRecord, Loaded } from "./expected.js";
export type { TensorFormat } from "./formats/signature.js";
export { fromImageData, type ImageDataOrPixels, type Pixels, toImageData } from "./image.js";
export { type FileInfo, inspectFile, type TensorInfo } from "./inspect.js";
export { type LoadedRecord, loadNpy, loadNpz, loadSafetensors, type LoadSafetensorsOptions } from "./load.js";
export { encodeNpy, encodeNpz, encodeSafetensors, saveNpy, saveNpz, saveSafetensors } from "./save.js";
export type { NamedTensors, NpzOptions, SafetensorsOptions } from "./save.js";
