import { expectError, expectType } from "tsd";
import { zeros, type Tensor } from "../../../dist/index.js";

expectType<Tensor<[8, 2]>>(zeros([8, 3, 4]).diagonal(-1, 1, 2));
expectError(zeros([3]).diagonal());
