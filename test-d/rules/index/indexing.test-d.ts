import { oneHot, type Tensor, where } from "shapewise";
import { expectError, expectType } from "tsd";

declare const logits: Tensor<[4, 10]>;
declare const labels: Tensor<[4, 1], "int64">;
declare const mask: Tensor<[10], "bool">;

expectType<Tensor<[4, 1]>>(logits.gather(1, labels));
expectType<Tensor<[4, 1, 10], "int64">>(oneHot(labels, 10));
expectType<Tensor<[4, 10], "int64">>(where(mask, labels, 0));
expectError(logits.gather(1, logits));
expectError(logits.maskedFill(labels, 0));
