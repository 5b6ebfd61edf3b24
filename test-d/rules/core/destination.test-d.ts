import { expectError, expectType } from "tsd";
import type { Tensor } from "../../../dist/index.js";

declare const matrix: Tensor<[2, 3]>;
declare const counts: Tensor<[3], "int32">;

expectType<Tensor<[2, 3]>>(matrix.add_(counts));
expectType<Tensor<[2, 3]>>(counts.mul(matrix, { out: matrix }));

expectError(counts.copy_(matrix));
expectError(counts.div_(2));
expectError(counts.exp({ out: counts }));
expectError(counts.exp({ out: matrix }));
expectError(matrix.fill_(counts));
