import { expectError, expectType } from "tsd";
import { cdist, kron, type Tensor } from "../../../dist/index.js";

declare const queries: Tensor<[8, 100, 64]>;
declare const points: Tensor<[5000, 64]>;

expectType<Tensor<[8, 100, 5000]>>(cdist(queries, points));
expectType<Tensor<[8, 500000, 4096]>>(kron(queries, points));

expectError(cdist(queries, points.T));
