import type { Shape } from "../../../types/shape.js";
import { type Defined, defineOp, type OpCall } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { dense } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { ConvGeometry } from "../../backends/kernels.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectFloats, expectPartner, optionalParameter } from "../arguments.js";
import { sum } from "../reduce/totals.js";
import { reshapeTo, unsqueeze } from "../view/reshape.js";
import { convGeometry, type ConvSettings, convShape } from "./rules/conv.js";

export interface ConvOptions extends ConvSettings {
  readonly bias?: unknown;
}

/** The shapes of one batched convolution. It and its two gradients are each other's gradients. */
export interface Convolving {
  readonly geometry: ConvGeometry;
  readonly input: Shape;
  readonly weight: Shape;
  readonly output: Shape;
}

/** Each of two factors is needed for the gradient of the other. */
function crossedFactors({
  inputs,
  needs,
}: OpCall<readonly RawTensor[], Convolving, RawTensor>): (RawTensor | false)[] {
  return [needs[1] && inputs[0], needs[0] && inputs[1]];
}

/** Takes the input, the weight, and a bias if there is one. */
export const convolve: Defined<readonly RawTensor[], Convolving> = defineOp({
  name: "convolution",
  forward([input, weight, bias], { geometry, output }) {
    const out = RawTensor.allocate(output, input.dtype);
    kernels.convolution(out, input, dense(weight), bias && dense(bias), geometry);
    return out;
  },
  save: crossedFactors,
  gradient: (grad, { saved: [input, weight], needs, settings }) => [
    needs[0] && convolveBack([grad, weight], settings),
    needs[1] && correlate([grad, input], settings),
    needs[2] && sum(grad, [...settings.output.keys()].toSpliced(1, 1)),
  ],
});

/** From the output's gradient and the weight to the input's gradient: a transposed convolution. */
export const convolveBack: Defined<readonly RawTensor[], Convolving> = defineOp({
  name: "convolution",
  forward([outputGrad, weight], { geometry, input }) {
    const out = RawTensor.allocate(input, outputGrad.dtype);
    kernels.convolutionInputGradient(out, dense(outputGrad), dense(weight), geometry);
    return out;
  },
  save: crossedFactors,
  gradient: (grad, { saved: [outputGrad, weight], needs, settings }) => [
    needs[0] && convolve([grad, weight], settings),
    needs[1] && correlate([outputGrad, grad], settings),
  ],
});

/** From the output's gradient and the input to the weight's gradient. */
const correlate: Defined<readonly RawTensor[], Convolving> = defineOp({
  name: "convolution",
  forward([outputGrad, input], { geometry, weight }) {
    const out = RawTensor.allocate(weight, outputGrad.dtype);
    kernels.convolutionWeightGradient(out, outputGrad, input, geometry);
    return out;
  },
  save: crossedFactors,
  gradient: (grad, { saved: [outputGrad, input], needs, settings }) => [
    needs[0] && convolve([input, grad], settings),
    needs[1] && convolveBack([outputGrad, grad], settings),
  ],
});

export type Conv = (input: unknown, weight: unknown, options?: ConvOptions, operation?: string) => RawTensor;

function convOfRank(rank: number): Conv {
  return (givenInput, givenWeight, options, operation = `conv${rank}d`) => {
    checkOptions(operation, options, ["bias", "stride", "padding", "dilation", "groups"]);
    const input = expectFloats(operation, givenInput);
    const weight = expectPartner(operation, "weight", givenWeight, input);
    const geometry = convGeometry(operation, rank, weight.layout.shape, options);
    const shape = convShape(operation, input.layout.shape, weight.layout.shape, geometry);
    const bias = optionalParameter(operation, "bias", options?.bias, weight.layout.shape.slice(0, 1), input);
    const isBatch = input.ndim === rank + 2;
    return withTemporaries(() => {
      const images = isBatch ? input : unsqueeze(input, 0);
      const settings = {
        geometry,
        input: images.layout.shape,
        weight: weight.layout.shape,
        output: isBatch ? shape : [1, ...shape],
      };
      const output = convolve(bias ? [images, weight, bias] : [images, weight], settings);
      return isBatch ? output : reshapeTo([output], shape);
    });
  };
}

export const conv1d: Conv = convOfRank(1);
export const conv2d: Conv = convOfRank(2);
export const conv3d: Conv = convOfRank(3);
