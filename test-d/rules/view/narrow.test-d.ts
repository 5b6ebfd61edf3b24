import { expectError, expectType } from "tsd";
import { zeros, type Tensor } from "../../../dist/index.js";

expectType<Tensor<[4, 3]>>(zeros([4, 10]).narrow(1, 7, 3));
expectError(zeros([4, 10]).narrow(1, 8, 3));
