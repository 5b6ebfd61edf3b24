import { expectError, expectType } from "tsd";
import { zeros, type Tensor } from "../../dist/index.js";

expectType<Tensor<[3]>>(zeros([4]).slice("1:99"));
expectType<Tensor<[2]>>(zeros([4]).slice("-3:-5:-1"));
expectError(zeros([4]).slice("::0"));
