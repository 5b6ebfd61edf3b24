import { primitive } from "../../autograd/primitive.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import { networkKernels } from "../../backends/network-dispatch.js";
import type { Activation } from "../../backends/network-kernels.js";
import { checkOptions, readChoice } from "../arguments.js";
import { allocateLike } from "./operands.js";
import { expectFloats } from "../network/arguments.js";

function activation(name: string, kernel: Activation): (inputs: [RawTensor]) => RawTensor {
  return primitive<[RawTensor]>({
    name,
    forward([input]) {
      const out = allocateLike(input.layout, input.dtype);
      networkKernels.activate(kernel, out, input);
      return out;
    },
    gradient({ inputs: [input], save }) {
      const savedInput = save(input);
      return (grad) => {
        const out = allocateLike(grad.layout, grad.dtype);
        networkKernels.activationSlope(kernel, out, savedInput());
        kernels.binary("mul", out, out, grad);
        return out;
      };
    },
  });
}

const GELU_FORMS = { none: activation("gelu", "gelu"), tanh: activation("gelu", "geluTanh") };
const sigmoidGated = activation("silu", "silu");

export function gelu(input: unknown, options?: { readonly approximate?: unknown }): RawTensor {
  checkOptions("gelu", options, ["approximate"]);
  const form = readChoice("gelu", "approximate", options?.approximate, ["none", "tanh"]);
  return GELU_FORMS[form]([expectFloats("gelu", input)]);
}

export function silu(input: unknown): RawTensor {
  return sigmoidGated([expectFloats("silu", input)]);
}
