import { expectError, expectType } from "tsd";
import { zeros, type Tensor } from "../../../dist/index.js";

expectType<Tensor<[8, 32, 16, 3]>>(zeros([8, 3, 32, 16]).movedim(1, -1));
expectError(zeros([8, 3]).movedim(1, 2));
