import { type Tensor } from "shapewise";
import { expectError, expectType } from "tsd";

declare const matrix: Tensor<[2, 3]>;

expectType<Tensor<[2, 3]>>(matrix.tril());
expectError(matrix.flatten().triu());
