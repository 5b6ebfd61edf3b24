import { expectError, expectType } from "tsd";
import { type Tensor } from "../../../dist/index.js";

declare const audio: Tensor<[2, 16000]>;

expectType<Tensor<[2, 98, 400]>>(audio.unfold(1, 400, 160));
expectType<Tensor<[2, 5333]>>(audio.tensorSplit(3, 1)[2]);

expectError(audio.unfold(0, 400, 160));
