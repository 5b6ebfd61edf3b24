import { expectError, expectType } from "tsd";
import { linear, type Tensor } from "../../../dist/index.js";

declare const weight: Tensor<[4, 3]>;

expectType<Tensor<[4, 4]>>(linear(weight, weight, weight.sum(1)));

expectError(linear(weight, weight, weight.sum(0)));
expectError(linear(weight, weight.to("float64")));
