import { expectError, expectType } from "tsd";
import { zeros, type Tensor } from "../../../dist/index.js";

expectType<[Tensor<[3]>, Tensor<[2]>]>(zeros([5]).split(3));
expectType<[Tensor<[3]>, Tensor<[2]>]>(zeros([5]).chunk(2));
expectType<Tensor<[2]>[]>(zeros([100, 2]).unbind());
expectError(zeros([5]).split([3, 3]));
