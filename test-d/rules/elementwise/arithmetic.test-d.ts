import { expectError, expectType } from "tsd";
import { sub, type Tensor } from "../../../dist/index.js";

declare const counts: Tensor<[3], "int32">;
declare const mask: Tensor<[2, 1], "bool">;

expectType<Tensor<[2, 3], "int32">>(counts.mul(mask));
expectType<Tensor<[3], "int32">>(counts.add(2));
expectType<Tensor<[3]>>(counts.div(2));
expectType<Tensor<[3]>>(counts.exp());
expectType<Tensor<[2, 1]>>(sub(1, mask));
expectType<Tensor<[3], "bool">>(counts.lt(0.5));

expectError(counts.mul(0.5));
expectError(counts.pow(-1));
expectError(counts.sub(mask));
expectError(mask.neg());
