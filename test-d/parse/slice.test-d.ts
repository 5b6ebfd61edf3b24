import { expectError, expectType } from "tsd";
import { zeros, type Tensor } from "../../dist/index.js";

expectType<Tensor<[5, 1, 6]>>(zeros([4, 5, 6]).slice(-1, "...", null, ":"));
expectError(zeros([4]).slice(4));
