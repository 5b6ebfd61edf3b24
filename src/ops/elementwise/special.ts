// Logarithms and the special functions of statistics, a row each.
import type { RawTensor } from "../../autograd/raw-tensor.js";
import type { BinaryOp } from "../../backends/kernels.js";
import { checkStorable } from "../../core/rules/destination.js";
import { toFloat } from "../../core/rules/promote.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectAmount } from "../arguments.js";
import { to } from "../copy/copy.js";
import { add, div, floatDType, mul, onlyFloatDType, sub } from "./arithmetic.js";
import { zeroWhere } from "./choose.js";
import { clamp } from "./clamp.js";
import { eq, le, logicalAnd } from "./compare.js";
import { type BinaryForms, bothOperands, defineBinary } from "./define-binary.js";
import { asFloat, defineSmooth, defineUnary, fromOutput, type UnaryForms } from "./define-unary.js";
import { exp, neg, sigmoid, sqrt, square } from "./unary.js";
import { writeInPlace } from "./write.js";

const HALF_ROOT_PI = Math.sqrt(Math.PI) / 2;

export const [exp2, exp2_]: UnaryForms = defineUnary(
  "exp2",
  asFloat,
  fromOutput((grad, y) => mul(grad, mul(y, Math.LN2))),
);
export const [log10, log10_]: UnaryForms = defineSmooth("log10", (grad, x) => div(grad, mul(x, Math.LN10)));
export const [erfc, erfc_]: UnaryForms = defineSmooth("erfc", (grad, x) =>
  mul(grad, div(exp(neg(square(x))), -HALF_ROOT_PI)),
);
export const [erfinv, erfinv_]: UnaryForms = defineUnary(
  "erfinv",
  asFloat,
  fromOutput((grad, y) => mul(grad, mul(exp(square(y)), HALF_ROOT_PI))),
);

/** A family of functions with an order, where the derivative of each is the next times a `factor`. */
function defineOrders(name: BinaryOp, factor: (x: RawTensor, order: RawTensor) => RawTensor): BinaryForms[0] {
  const [apply]: BinaryForms = defineBinary(name, {
    dtype: floatDType,
    kernel: name,
    save: bothOperands,
    gradient: (grad, { saved: [x, order] }) => [mul(grad, mul(factor(x, order), apply(x, add(order, 1))))],
  });
  return apply;
}

const zeta = defineOrders("hurwitzZeta", (_, order) => neg(order));
const bessel = defineOrders("sincOfOrder", (x) => mul(x, -(Math.PI ** 2)));

export const [lgamma, lgamma_]: UnaryForms = defineSmooth("lgamma", (grad, x) => mul(grad, digamma(x)));
export const [digamma, digamma_]: UnaryForms = defineSmooth("digamma", (grad, x) => mul(grad, zeta(x, 2)));
export const [sinc, sinc_]: UnaryForms = defineSmooth("sinc", (grad, x) =>
  mul(grad, mul(mul(x, -(Math.PI ** 2)), bessel(x, 1))),
);

// The root, squared, makes the gradient NaN wherever the value is.
const [logOfOdds, logOfOdds_] = defineSmooth("logit", (grad, x) =>
  div(grad, square(sqrt(mul(x, sub(1, x))))),
);

/** The options of `logit`. */
export interface LogitOptions {
  /** Clamps each element to between `eps` and `1 - eps` first, so that the result is finite. */
  readonly eps?: number | undefined;
}

function keptInside(operation: string, x: RawTensor, given: unknown): RawTensor {
  const eps = expectAmount(operation, "eps", given, 0.5);
  return clamp(to(x, toFloat(x.dtype)), eps, 1 - eps);
}

export function logit(x: RawTensor, options?: LogitOptions & { readonly out?: unknown }): RawTensor {
  checkOptions("logit", options, ["eps", "out"]);
  const { eps, ...rest } = options ?? {};
  return withTemporaries(() => logOfOdds(eps === undefined ? x : keptInside("logit", x, eps), rest));
}

export function logit_(x: RawTensor, options?: LogitOptions): RawTensor {
  checkOptions("logit_", options, ["eps"]);
  if (options?.eps === undefined) return logOfOdds_(x);
  checkStorable("logit_", toFloat(x.dtype), x.dtype);
  return writeInPlace("logit_", x, [], {
    compute: (previous) => logOfOdds(keptInside("logit_", previous, options.eps)),
  });
}

export const [logaddexp, logaddexp_]: BinaryForms = defineBinary("logaddexp", {
  dtype: onlyFloatDType,
  kernel: "logaddexp",
  save: bothOperands,
  gradient(grad, { saved: [left, right], needs, settings: dtype }) {
    const lead = sub(to(left, dtype), to(right, dtype));
    return [needs[0] && mul(grad, sigmoid(lead)), needs[1] && mul(grad, sigmoid(neg(lead)))];
  },
});

export const [xlogy, xlogy_]: BinaryForms = defineBinary("xlogy", {
  dtype: floatDType,
  kernel: "xlogy",
  save: bothOperands,
  gradient: (grad, { saved: [x, y], needs }) => [
    needs[0] && zeroWhere(logicalAnd(eq(x, 0), le(y, 0)), xlogy(grad, y)),
    needs[1] && div(mul(grad, x), y),
  ],
});
