import { expectError, expectType } from "tsd";
import type { Tensor } from "../../../dist/index.js";
import { BatchNorm2d, Conv2d, Flatten, Linear, MultiheadAttention, Sequential } from "../../../dist/nn.js";

declare const images: Tensor<[5, 1, 8, 8]>;
const model = new Sequential(
  new Conv2d(1, 4, 3, { stride: 2 }),
  new BatchNorm2d(4),
  new Flatten(),
  new Linear(36, 10),
);

expectType<Tensor<[5, 10]>>(model.forward(images));
expectType<Tensor<[5, 1, 8, 8]>>(new MultiheadAttention(8, 2).forward(images));

expectError(model.forward(images.T));
expectError(new BatchNorm2d(4).forward(images));
expectError(new MultiheadAttention(8, 3));
