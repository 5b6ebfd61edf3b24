import { expectError, expectType } from "tsd";
import { embedding, layerNorm, linear, type Tensor } from "../../../dist/index.js";

declare const tokens: Tensor<[2, 5], "int64">;
declare const table: Tensor<[100, 16]>;

expectType<Tensor<[2, 5, 100]>>(linear(layerNorm(embedding(tokens, table), [16]), table));

expectError(linear(table, table.T));
expectError(layerNorm(table, [100]));
