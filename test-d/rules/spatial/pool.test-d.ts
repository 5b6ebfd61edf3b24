import { expectError, expectType } from "tsd";
import { maxPool2d, type Tensor } from "../../../dist/index.js";

declare const images: Tensor<[32, 64, 112, 112]>;

expectType<Tensor<[32, 64, 56, 56]>>(maxPool2d(images, 3, { stride: 2, padding: 1 }));

expectError(maxPool2d(images, 113));
