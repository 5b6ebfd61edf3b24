import { primitive } from "../../autograd/primitive.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import type { Shape } from "../../../types/shape.js";
import { Convolution } from "../../backends/lowering/convolution.js";
import { type ConvGeometry, convGeometry, type ConvSettings, convShape } from "./rules/conv.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions } from "../arguments.js";
import { sum } from "../reduce/totals.js";
import { dense, expectFloats, expectPartner, optionalParameter } from "../network/arguments.js";

export interface ConvOptions extends ConvSettings {
  readonly bias?: unknown;
}

interface Settings {
  readonly geometry: ConvGeometry;
  readonly shape: Shape;
}

const convolve = primitive<RawTensor[], Settings>({
  name: "convolution",
  forward([input, weight, bias], { geometry, shape }) {
    const out = RawTensor.allocate(shape, input.dtype);
    new Convolution(input.layout.shape, weight.layout.shape, shape, geometry).forward(
      out,
      input,
      dense(weight),
      bias && dense(bias),
    );
    return out;
  },
  gradient({ inputs, settings: { geometry, shape }, index, save }) {
    if (index === 2) {
      const channelAxis = shape.length - geometry.stride.length - 1;
      return (grad) => sum(grad, [...shape.keys()].toSpliced(channelAxis, 1));
    }
    const shapes = inputs.map(({ layout }) => layout.shape);
    const savedOther = save(inputs[1 - index]);
    return (grad) => {
      const out = RawTensor.allocate(shapes[index], grad.dtype);
      const convolution = new Convolution(shapes[0], shapes[1], shape, geometry);
      if (index === 0) convolution.inputGradient(out, dense(grad), dense(savedOther()));
      else convolution.weightGradient(out, grad, savedOther());
      return out;
    };
  },
});

type Conv = (input: unknown, weight: unknown, options?: ConvOptions, operation?: string) => RawTensor;

function convOfRank(rank: number): Conv {
  return (givenInput, givenWeight, options, operation = `conv${rank}d`) => {
    checkOptions(operation, options, ["bias", "stride", "padding", "dilation", "groups"]);
    const input = expectFloats(operation, givenInput);
    const weight = expectPartner(operation, "weight", givenWeight, input);
    const geometry = convGeometry(operation, rank, weight.layout.shape, options);
    const shape = convShape(operation, input.layout.shape, weight.layout.shape, geometry);
    const bias = optionalParameter(operation, "bias", options?.bias, weight.layout.shape.slice(0, 1), input);
    return withTemporaries(() =>
      convolve(bias ? [input, weight, bias] : [input, weight], { geometry, shape }),
    );
  };
}

export const conv1d: Conv = convOfRank(1);
export const conv2d: Conv = convOfRank(2);
