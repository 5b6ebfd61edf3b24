import { expectError, expectType } from "tsd";
import { conv2d, type Tensor } from "../../../dist/index.js";

declare const images: Tensor<[32, 3, 224, 224]>;
declare const filters: Tensor<[64, 3, 7, 7]>;

expectType<Tensor<[32, 64, 112, 112]>>(conv2d(images, filters, { stride: 2, padding: 3 }));

expectError(conv2d(images, filters, { groups: 2 }));
