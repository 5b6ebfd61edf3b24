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

export interface HardtanhOptions {
  readonly minVal?: unknown;
  readonly maxVal?: unknown;
}

const SELU_ALPHA = 1.6732632423543772;
const SELU_SCALE = 1.0507009873554805;

export function leakyRelu(
  given: unknown,
  options?: { readonly negativeSlope?: unknown },
  operation = "leakyRelu",
): RawTensor {
  checkOptions(operation, options, ["negativeSlope"]);
  const input = expectFloats(operation, given);
  const slope = readNumber(operation, "negativeSlope", options?.negativeSlope, 0.01);
  return withTemporaries(() => where(gt(input, 0), input, mul(input, slope)));
}

export function elu(given: unknown, options?: { readonly alpha?: unknown }, operation = "elu"): RawTensor {
  checkOptions(operation, options, ["alpha"]);
  const input = expectFloats(operation, given);
  const alpha = readNumber(operation, "alpha", options?.alpha, 1);
  return withTemporaries(() => {
    const isPositive = gt(input, 0);
    // The side that is not chosen must not overflow, or its gradient would be 0 × Infinity.
    return where(isPositive, input, mul(expm1(zeroWhere(isPositive, input)), alpha));
  });
}

export function selu(input: unknown): RawTensor {
  return withTemporaries(() => mul(elu(input, { alpha: SELU_ALPHA }, "selu"), SELU_SCALE));
}

/** log(1 + e^x) without overflow. It is not composed, because its parts would give a slope of 0 at 0. */
export const logOnePlusExp: Defined<[RawTensor]> = defineOp({
  name: "softplus",
  forward: ([input]) => add(relu(input), log1p(exp(neg(abs(input))))),
  save: ({ inputs }) => inputs,
  gradient: (grad, { saved: [input] }) => [mul(grad, sigmoid(input))],
});

export function softplus(
  given: unknown,
  options?: { readonly beta?: unknown; readonly threshold?: unknown },
  operation = "softplus",
): RawTensor {
  checkOptions(operation, options, ["beta", "threshold"]);
  const input = expectFloats(operation, given);
  const beta = readNumber(operation, "beta", options?.beta, 1);
  const threshold = readNumber(operation, "threshold", options?.threshold, 20);
  return withTemporaries(() => {
    const steepened = mul(input, beta);
    return where(gt(steepened, threshold), input, div(logOnePlusExp([steepened]), beta));
  });
}

export function mish(given: unknown): RawTensor {
  const input = expectFloats("mish", given);
  return withTemporaries(() => mul(input, tanh(logOnePlusExp([input]))));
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

export function hardtanh(given: unknown, options?: HardtanhOptions, operation = "hardtanh"): RawTensor {
  checkOptions(operation, options, ["minVal", "maxVal"]);
  const input = expectTensor(operation, given);
  needNumeric(operation, input.dtype);
  const lowest = readNumber(operation, "minVal", options?.minVal, -1);
  const highest = readNumber(operation, "maxVal", options?.maxVal, 1);
  if (lowest > highest) throw new RangeError(`${operation}: minVal ${lowest} is above maxVal ${highest}`);
  for (const bound of [lowest, highest]) toElement(operation, bound, input.dtype);
  return saturate([input], [lowest, highest]);
}

export function relu6(input: unknown): RawTensor {
  return hardtanh(input, { minVal: 0, maxVal: 6 }, "relu6");
}

export function hardsigmoid(given: unknown): RawTensor {
  const input = expectFloats("hardsigmoid", given);
  return withTemporaries(() => div(add(saturate([input], [-3, 3]), 3), 6));
}

export function hardswish(given: unknown): RawTensor {
  const input = expectFloats("hardswish", given);
  return withTemporaries(() => mul(input, hardsigmoid(input)));
}

export function glu(given: unknown, givenAxis: unknown = -1, operation = "glu"): RawTensor {
  const input = expectFloats(operation, given);
  const axis = resolveRealAxis(operation, input.layout.shape, givenAxis);
  const half = gluSize(operation, input.layout.shape, axis);
  return withTemporaries(() => mul(narrow(input, axis, 0, half), sigmoid(narrow(input, axis, half, half))));
}
