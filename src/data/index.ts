import "../tensor/methods.js";

export type { Category } from "./categories.js";
export type { CsvOptions, ReadCsvOptions } from "./csv/options.js";
export { parseCsv, readCsv } from "./csv/read-csv.js";
export { TensorDataset } from "./dataset.js";
export { LabelEncoder } from "./label-encoder.js";
export { type Batch, DataLoader, type DataLoaderOptions } from "./loader.js";
export type { MissingValues } from "./options.js";
export { type CategoricalColumns, type FeatureColumns, Preprocessor } from "./preprocessor.js";
export type { Cell } from "./records.js";
export type { LabelEncoderJSON, PreprocessorJSON } from "./stored.js";
export { type SplitOptions, Table } from "./table.js";
