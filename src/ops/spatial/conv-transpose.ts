// A transposed convolution is the gradient of a convolution for its input.
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectFloats, expectPartner, optionalParameter } from "../arguments.js";
import { pad } from "../copy/pad.js";
import { add } from "../elementwise/arithmetic.js";
import { alongChannels } from "../network/normalize.js";
import { reshapeTo, unsqueeze } from "../view/reshape.js";
import { type Conv, convolveBack } from "./conv.js";
import { transposeGeometry, transposeShape } from "./rules/conv-transpose.js";

function transposedOfRank(rank: number): Conv {
  return (givenInput, givenWeight, options, operation = `convTranspose${rank}d`) => {
    checkOptions(operation, options, ["bias", "stride", "padding", "outputPadding", "dilation", "groups"]);
    const input = expectFloats(operation, givenInput);
    const weight = expectPartner(operation, "weight", givenWeight, input);
    const geometry = transposeGeometry(operation, rank, weight.layout.shape, options);
    const shape = transposeShape(operation, input.layout.shape, weight.layout.shape, geometry);
    const channels = shape[shape.length - rank - 1];
    const bias = optionalParameter(operation, "bias", options?.bias, [channels], input);
    const isBatch = input.ndim === rank + 2;
    // Output padding of a whole stride or more makes room for further windows, which hold zeros.
    const further = geometry.outputPadding.map((extra, axis) => Math.floor(extra / geometry.stride[axis]));
    return withTemporaries(() => {
      const given = isBatch ? input : unsqueeze(input, 0);
      const windows = further.some(Boolean)
        ? pad(
            given,
            further.toReversed().flatMap((count) => [0, count]),
          )
        : given;
      const spread = convolveBack([windows, weight], {
        geometry,
        input: isBatch ? shape : [1, ...shape],
        weight: weight.layout.shape,
        output: windows.layout.shape,
      });
      const output = bias ? add(spread, alongChannels(bias, spread)) : spread;
      return isBatch ? output : reshapeTo([output], shape);
    });
  };
}

export const convTranspose1d: Conv = transposedOfRank(1);
export const convTranspose2d: Conv = transposedOfRank(2);
