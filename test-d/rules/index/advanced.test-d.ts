import { expectError, expectType } from "tsd";
import { type Tensor } from "../../../dist/index.js";

declare const hidden: Tensor<[8, 128, 768]>;
declare const each: Tensor<[8], "int64">;

expectType<Tensor<[8, 768]>>(hidden.index([each, each]));
expectType<Tensor<[8, 128]>>(hidden.index([each, ":", each]));

expectError(hidden.indexPut([each, each], hidden));
