import { expectError, expectType } from "tsd";
import { rearrange, reduce, repeat, zeros, type Tensor } from "../../../dist/index.js";

expectType<Tensor<[12, 5, 64]>>(rearrange(zeros([5, 768]), "t (h d) -> h t d", { h: 12 }));
expectType<Tensor<[3], "bool">>(reduce(zeros([6]), "(w 2) -> w", "any"));
expectType<Tensor<[18]>>(repeat(zeros([6]), "w -> (n w)", { n: 3 }));
expectError(rearrange(zeros([5, 768]), "t (h d) -> h t d", { h: 7 }));
