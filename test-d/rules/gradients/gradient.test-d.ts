import { type Tensor } from "shapewise";
import { expectError, expectType } from "tsd";

declare const loss: Tensor<[]>;
declare const matrix: Tensor<[2, 3], "float64">;
declare const labels: Tensor<[2], "int64">;

expectType<Tensor<[2, 3], "float64"> | undefined>(matrix.requiresGrad_().grad);
loss.backward();
matrix.backward(matrix);
expectError(matrix.backward());
expectError(matrix.backward(matrix.T));
expectError(labels.requiresGrad_());
