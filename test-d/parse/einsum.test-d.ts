import { expectError, expectType } from "tsd";
import { einsum, type Tensor } from "../../dist/index.js";

declare const heads: Tensor<[8, 12, 1024, 64]>;

expectType<Tensor<[8, 12, 1024, 1024]>>(einsum("...qd,...kd->...qk", heads, heads));
expectType<Tensor<[8, 64]>>(einsum("bhtd->bd", heads));

expectError(einsum("bhqd,bhdk->bhqk", heads, heads));
expectError(einsum("bhtd->x", heads));
