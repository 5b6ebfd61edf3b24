import { cat, stack, type Tensor } from "shapewise";
import { expectError, expectType } from "tsd";

declare const wide: Tensor<[2, 5]>;
declare const narrow: Tensor<[2, 3], "float64">;

expectType<Tensor<[2, 8], "float64">>(cat([wide, narrow], 1));
expectType<Tensor<[2, 5, 3]>>(stack([wide, wide, wide], -1));
expectError(cat([wide, narrow]));
expectError(stack([wide, narrow]));
