import { expectError, expectType } from "tsd";
import { rearrange, zeros, type Tensor } from "../../dist/index.js";

expectType<Tensor<[1, 6]>>(rearrange(zeros([2, 3]), "h w->()(w h)"));
expectError(rearrange(zeros([2, 3]), "h w -> (w h"));
