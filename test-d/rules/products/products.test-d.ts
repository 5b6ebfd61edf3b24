import { expectError, expectType } from "tsd";
import type { Tensor } from "../../../dist/index.js";

declare const matrix: Tensor<[2, 3]>;
declare const vector: Tensor<[3], "int32">;

expectType<Tensor<[3, 3], "int32">>(vector.outer(vector));
expectType<Tensor<[]>>(matrix.trace());
expectType<Tensor<[2]>>(matrix.cosineSimilarity(vector));

expectError(matrix.outer(vector));
expectError(vector.trace());
expectError(matrix.cosineSimilarity(vector, 2));
