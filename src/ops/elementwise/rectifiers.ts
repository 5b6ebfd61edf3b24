// The relatives of ReLU. All are composed, so each back end runs them with the kernels that it has.
import { type Defined, defineOp } from "../../autograd/define-op.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { toElement } from "../../core/dtype.js";
import { needNumeric } from "../../core/rules/dtype-needs.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectFloats, expectTensor, readNumber } from "../arguments.js";
import { where } from "../index/masks.js";
import { gluSize } from "../network/rules/glu.js";
import { narrow } from "../view/parts.js";
import { resolveRealAxis } from "../view/rules/select.js";
import { add, div, mul } from "./arithmetic.js";
import { zeroWhere } from "./choose.js";
import { clamp } from "./clamp.js";
import { ge, gt, le, logicalOr } from "./compare.js";
import { abs, exp, expm1, log1p, neg, relu, sigmoid, tanh } from "./unary.js";

/** An activation whose options have been checked, as a function of its input. */
type Rectifier = (input: unknown) => RawTensor;

type Options<Key extends string> = { readonly [Name in Key]?: unknown } | undefined;

const SELU_ALPHA = 1.6732632423543772;
const SELU_SCALE = 1.0507009873554805;

function onFloats(operation: string, compose: (input: RawTensor) => RawTensor): Rectifier {
  return (input) => withTemporaries(() => compose(expectFloats(operation, input)));
}

export function leakyReluWith(operation: string, options: Options<"negativeSlope">): Rectifier {
  checkOptions(operation, options, ["negativeSlope"]);
  const slope = readNumber(operation, "negativeSlope", options?.negativeSlope, 0.01);
  return onFloats(operation, (input) => where(gt(input, 0), input, mul(input, slope)));
}

function exponentialBelowZero(input: RawTensor, alpha: number): RawTensor {
  const isPositive = gt(input, 0);
  // The side that is not chosen must not overflow, or its gradient would be 0 × Infinity.
  return where(isPositive, input, mul(expm1(zeroWhere(isPositive, input)), alpha));
}

export function eluWith(operation: string, options: Options<"alpha">): Rectifier {
  checkOptions(operation, options, ["alpha"]);
  const alpha = readNumber(operation, "alpha", options?.alpha, 1);
  return onFloats(operation, (input) => exponentialBelowZero(input, alpha));
}

/** log(1 + e^x) without overflow. It is not composed, because its parts would give a slope of 0 at 0. */
export const logOnePlusExp: Defined<[RawTensor]> = defineOp({
  name: "softplus",
  forward: ([input]) => add(relu(input), log1p(exp(neg(abs(input))))),
  save: ({ inputs }) => inputs,
  gradient: (grad, { saved: [input] }) => [mul(grad, sigmoid(input))],
});

export function softplusWith(operation: string, options: Options<"beta" | "threshold">): Rectifier {
  checkOptions(operation, options, ["beta", "threshold"]);
  const beta = readNumber(operation, "beta", options?.beta, 1);
  const threshold = readNumber(operation, "threshold", options?.threshold, 20);
  return onFloats(operation, (input) => {
    const steepened = mul(input, beta);
    return where(gt(steepened, threshold), input, div(logOnePlusExp([steepened]), beta));
  });
}

/** `clamp`, except that a value on a bound gets no gradient. */
export const saturate: Defined<[RawTensor], readonly [lowest: number, highest: number]> = defineOp({
  name: "hardtanh",
  forward: ([input], [lowest, highest]) => clamp(input, lowest, highest),
  save: ({ inputs }) => inputs,
  gradient: (grad, { saved: [input], settings: [lowest, highest] }) => [
    zeroWhere(logicalOr(le(input, lowest), ge(input, highest)), grad),
  ],
});

export function hardtanhWith(operation: string, options: Options<"minVal" | "maxVal">): Rectifier {
  checkOptions(operation, options, ["minVal", "maxVal"]);
  const lowest = readNumber(operation, "minVal", options?.minVal, -1);
  const highest = readNumber(operation, "maxVal", options?.maxVal, 1);
  if (lowest > highest) throw new RangeError(`${operation}: minVal ${lowest} is above maxVal ${highest}`);
  return (given) => {
    const input = expectTensor(operation, given);
    needNumeric(operation, input.dtype);
    for (const bound of [lowest, highest]) toElement(operation, bound, input.dtype);
    return saturate([input], [lowest, highest]);
  };
}

type Configurable = (input: unknown, options: Options<string>) => RawTensor;

export const leakyRelu: Configurable = (input, options) => leakyReluWith("leakyRelu", options)(input);
export const elu: Configurable = (input, options) => eluWith("elu", options)(input);
export const softplus: Configurable = (input, options) => softplusWith("softplus", options)(input);
export const hardtanh: Configurable = (input, options) => hardtanhWith("hardtanh", options)(input);
export const relu6: Rectifier = hardtanhWith("relu6", { minVal: 0, maxVal: 6 });
export const selu: Rectifier = onFloats("selu", (input) =>
  mul(exponentialBelowZero(input, SELU_ALPHA), SELU_SCALE),
);
export const mish: Rectifier = onFloats("mish", (input) => mul(input, tanh(logOnePlusExp([input]))));
export const hardsigmoid: Rectifier = onFloats("hardsigmoid", (input) =>
  div(add(saturate([input], [-3, 3]), 3), 6),
);
export const hardswish: Rectifier = onFloats("hardswish", (input) => mul(input, hardsigmoid(input)));

export function glu(given: unknown, givenAxis: unknown = -1, operation = "glu"): RawTensor {
  const input = expectFloats(operation, given);
  const axis = resolveRealAxis(operation, input.layout.shape, givenAxis);
  const half = gluSize(operation, input.layout.shape, axis);
  return withTemporaries(() => mul(narrow(input, axis, 0, half), sigmoid(narrow(input, axis, half, half))));
}
