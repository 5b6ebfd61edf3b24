import { expectError, expectType } from "tsd";
import type { Tensor } from "../../../dist/index.js";

declare const logits: Tensor<[8, 50257]>;

expectType<Tensor<[8, 50], "int64">>(logits.topk(50).indices);
expectType<Tensor<[2, 50257]>>(logits.topk(2, 0).values);

expectError(logits.topk(50, 0));
