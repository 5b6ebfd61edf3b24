import { expectError, expectType } from "tsd";
import { crossEntropy, mseLoss, type Tensor } from "../../../dist/index.js";

declare const logits: Tensor<[8, 10]>;
declare const labels: Tensor<[8], "int64">;

expectType<Tensor<[8]>>(crossEntropy(logits, labels, { reduction: "none" }));

expectError(crossEntropy(logits.T, labels));
expectError(mseLoss(logits, labels));
