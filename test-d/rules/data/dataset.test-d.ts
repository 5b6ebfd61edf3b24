import { expectError, expectType } from "tsd";
import { DataLoader, TensorDataset } from "../../../dist/data.js";
import type { Dim, Tensor } from "../../../dist/index.js";

declare const features: Tensor<[100, 3]>;
declare const labels: Tensor<[100], "int64">;
declare const fewer: Tensor<[99], "int64">;

const dataset = new TensorDataset(features, labels);
const [full] = new DataLoader(dataset, { batchSize: 32, dropLast: true });
const [[ragged]] = new DataLoader(dataset, { batchSize: 32 });

expectType<100>(dataset.length);
expectType<[Tensor<[32, 3]>, Tensor<[32], "int64">]>(full);
expectType<Tensor<[Dim<"batch">, 3]>>(ragged);

expectError(new TensorDataset(features, fewer));
