import { expectError, expectType } from "tsd";
import { zeros, type Tensor } from "../../../dist/index.js";

expectType<Tensor<[2, 8]>>(zeros([2, 5, 8]).select(1, -5));
expectError(zeros([2, 5, 8]).select(1, 5));
