import { expectError, expectType } from "tsd";
import { scaledDotProductAttention, type Tensor } from "../../../dist/index.js";

declare const heads: Tensor<[2, 12, 5, 64]>;

expectType<Tensor<[2, 12, 5, 64]>>(scaledDotProductAttention(heads, heads, heads));

expectError(scaledDotProductAttention(heads, heads.mT, heads));
