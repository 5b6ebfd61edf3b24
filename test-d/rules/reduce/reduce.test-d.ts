import { expectError, expectType } from "tsd";
import type { Tensor } from "../../../dist/index.js";

declare const cube: Tensor<[2, 3, 4]>;
declare const counts: Tensor<[0, 3], "int32">;

expectType<Tensor<[3]>>(cube.mean([0, -1]));
expectType<Tensor<[2, 1, 4]>>(cube.std(1, { correction: 0, keepdim: true }));
expectType<Tensor<[3], "int64">>(counts.sum(0));
expectType<{ values: Tensor<[0], "int32">; indices: Tensor<[0], "int64"> }>(counts.max(1));

expectError(cube.sum(3));
expectError(counts.amax(0));
expectError(counts.mean(0));
