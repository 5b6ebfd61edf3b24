// Elementwise functions of one tensor, a row each: the formula's name, the result's dtype, and the derivative.
import { checkNotBool } from "../../core/rules/promote.js";
import { add, div, mul, sub } from "./arithmetic.js";
import { zeroWhere } from "./choose.js";
import { le } from "./compare.js";
import {
  activationGradient,
  asFloat,
  defineUnary,
  FLAT,
  fromInput,
  fromOutput,
  type UnaryForms,
} from "./define-unary.js";

const TWO_OVER_ROOT_PI = 2 / Math.sqrt(Math.PI);

export const [neg, neg_]: UnaryForms = defineUnary("neg", checkNotBool, { gradient: (grad) => [neg(grad)] });
export const [abs, abs_]: UnaryForms = defineUnary(
  "abs",
  checkNotBool,
  fromInput((grad, x) => mul(grad, sign(x))),
);
export const [sign, sign_]: UnaryForms = defineUnary("sign", (_, dtype) => dtype, FLAT);
export const [square, square_]: UnaryForms = defineUnary(
  "square",
  (_, dtype) => (dtype === "bool" ? "int64" : dtype),
  fromInput((grad, x) => mul(grad, mul(x, 2))),
);
export const [relu, relu_]: UnaryForms = defineUnary("relu", checkNotBool, {
  ...fromOutput((grad, y) => zeroWhere(le(y, 0), grad)),
  fusedGradient: activationGradient("relu"),
});
export const [floor, floor_]: UnaryForms = defineUnary("floor", checkNotBool, FLAT);
export const [ceil, ceil_]: UnaryForms = defineUnary("ceil", checkNotBool, FLAT);
export const [round, round_]: UnaryForms = defineUnary("round", checkNotBool, FLAT);
export const [trunc, trunc_]: UnaryForms = defineUnary("trunc", checkNotBool, FLAT);
export const [exp, exp_]: UnaryForms = defineUnary(
  "exp",
  asFloat,
  fromOutput((grad, y) => mul(grad, y)),
);
export const [expm1, expm1_]: UnaryForms = defineUnary(
  "expm1",
  asFloat,
  fromOutput((grad, y) => mul(grad, add(y, 1))),
);
export const [log, log_]: UnaryForms = defineUnary(
  "log",
  asFloat,
  fromInput((grad, x) => div(grad, x)),
);
export const [log1p, log1p_]: UnaryForms = defineUnary(
  "log1p",
  asFloat,
  fromInput((grad, x) => div(grad, add(x, 1))),
);
export const [log2, log2_]: UnaryForms = defineUnary(
  "log2",
  asFloat,
  fromInput((grad, x) => div(grad, mul(x, Math.LN2))),
);
export const [sqrt, sqrt_]: UnaryForms = defineUnary(
  "sqrt",
  asFloat,
  fromOutput((grad, y) => div(grad, mul(y, 2))),
);
export const [rsqrt, rsqrt_]: UnaryForms = defineUnary(
  "rsqrt",
  asFloat,
  fromOutput((grad, y) => mul(mul(grad, -0.5), mul(square(y), y))),
);
export const [reciprocal, reciprocal_]: UnaryForms = defineUnary(
  "reciprocal",
  asFloat,
  fromOutput((grad, y) => mul(neg(grad), square(y))),
);
export const [sin, sin_]: UnaryForms = defineUnary(
  "sin",
  asFloat,
  fromInput((grad, x) => mul(grad, cos(x))),
);
export const [cos, cos_]: UnaryForms = defineUnary(
  "cos",
  asFloat,
  fromInput((grad, x) => mul(grad, neg(sin(x)))),
);
export const [tanh, tanh_]: UnaryForms = defineUnary(
  "tanh",
  asFloat,
  fromOutput((grad, y) => mul(grad, sub(1, square(y)))),
);
export const [sigmoid, sigmoid_]: UnaryForms = defineUnary(
  "sigmoid",
  asFloat,
  fromOutput((grad, y) => mul(mul(grad, sub(1, y)), y)),
);
export const [erf, erf_]: UnaryForms = defineUnary(
  "erf",
  asFloat,
  fromInput((grad, x) => mul(grad, mul(exp(neg(square(x))), TWO_OVER_ROOT_PI))),
);
