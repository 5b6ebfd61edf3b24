import { type Tensor } from "shapewise";
import { expectError, expectType } from "tsd";

declare const matrix: Tensor<[2, 3]>;

expectType<Tensor<[4, 2, 6]>>(matrix.repeat([4, 1, 2]));
expectError(matrix.repeat([2]));
