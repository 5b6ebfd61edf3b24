// GELU and SiLU: x times a gate. Each has a kernel for its slope, whose own derivative is written out here.
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { GELU_CUBIC_TERM, GELU_LINEAR_TERM, NORMAL_PEAK } from "../../backends/js/gates.js";
import type { Activation } from "../../backends/kernels.js";
import { checkOptions, expectFloats, readChoice, type Value } from "../arguments.js";
import { add, mul, sub } from "./arithmetic.js";
import { activationGradient, asFloat, defineUnary, fromInput } from "./define-unary.js";
import { exp, sigmoid, square } from "./unary.js";

type Elementwise = (x: RawTensor) => RawTensor;

function defineGated(name: Exclude<Activation, "relu">, curvature: Elementwise): Elementwise {
  const [slope] = defineUnary(
    `${name}Slope`,
    asFloat,
    fromInput((grad, x) => mul(grad, curvature(x))),
  );
  const [activate] = defineUnary(name, asFloat, {
    ...fromInput((grad, x) => mul(grad, slope(x))),
    fusedGradient: activationGradient(name),
  });
  return activate;
}

/** The second derivative of x × sigmoid(inner), given the first and second derivatives of `inner`. */
function sigmoidGateCurvature(x: RawTensor, inner: RawTensor, rise: Value, bend: Value): RawTensor {
  const level = sigmoid(inner);
  const turn = add(mul(mul(sub(1, mul(level, 2)), rise), rise), bend);
  return mul(mul(level, sub(1, level)), add(add(mul(x, turn), rise), rise));
}

const GELU_FORMS = {
  none: defineGated("gelu", (x) => mul(mul(exp(mul(square(x), -0.5)), NORMAL_PEAK), sub(2, square(x)))),
  tanh: defineGated("geluTanh", (x) => {
    const cubic = mul(square(x), GELU_CUBIC_TERM);
    const rise = add(mul(cubic, 3), GELU_LINEAR_TERM);
    return sigmoidGateCurvature(x, mul(x, add(cubic, GELU_LINEAR_TERM)), rise, mul(x, 6 * GELU_CUBIC_TERM));
  }),
};

const sigmoidGated = defineGated("silu", (x) => sigmoidGateCurvature(x, x, 1, 0));

export function gelu(input: RawTensor, options?: { readonly approximate?: unknown }): RawTensor {
  checkOptions("gelu", options, ["approximate"]);
  const form = readChoice("gelu", "approximate", options?.approximate, ["none", "tanh"]);
  return GELU_FORMS[form](expectFloats("gelu", input));
}

export function silu(input: RawTensor): RawTensor {
  return sigmoidGated(expectFloats("silu", input));
}
