import { expectError, expectType } from "tsd";
import type { Tensor } from "../../../dist/index.js";
import { toImageData } from "../../../dist/io.js";

declare const channelsFirst: Tensor<[3, 8, 8]>;

expectType<number>(toImageData(channelsFirst.permute([1, 2, 0])).width);

expectError(toImageData(channelsFirst));
