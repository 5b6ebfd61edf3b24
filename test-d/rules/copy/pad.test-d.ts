import { type Tensor } from "shapewise";
import { expectError, expectType } from "tsd";

declare const matrix: Tensor<[2, 3]>;

expectType<Tensor<[5, 2]>>(matrix.pad([0, -1, 1, 2]));
expectError(matrix.pad([1]));
