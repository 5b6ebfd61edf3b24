import type { Tensor } from "shapewise";
import { expectShape } from "shapewise/testing";
import { expectError } from "tsd";

declare const matrix: Tensor<[2, 3]>;
declare const widened: Tensor<[number, 3]>;
declare const untyped: any;

expectShape(matrix, [2, 3], "float32");
expectError(expectShape(matrix, [3, 2]));
expectError(expectShape(matrix, [2, 3], "int64"));
expectError(expectShape(widened, [2, 3]));
expectError(expectShape(untyped, [2, 3]));
