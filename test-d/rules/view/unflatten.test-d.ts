import { expectError, expectType } from "tsd";
import { zeros, type Tensor } from "../../../dist/index.js";

expectType<Tensor<[5, 12, 64]>>(zeros([5, 768]).unflatten(1, [12, -1]));
expectError(zeros([5, 768]).unflatten(1, [12, 60]));
