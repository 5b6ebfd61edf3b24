// Circular and hyperbolic functions, a row each. `sin`, `cos` and `tanh` are among the basic ones in `unary.ts`.
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { add, div, floatDType, mul, onlyFloatDType, sub } from "./arithmetic.js";
import { eq, logicalAnd } from "./compare.js";
import { type BinaryForms, bothOperands, defineBinary } from "./define-binary.js";
import { asFloat, defineSmooth, defineUnary, fromOutput, type UnaryForms } from "./define-unary.js";
import { neg, rsqrt, square } from "./unary.js";

/** 1 - x², in factors, which keep its digits near ±1. */
function oneLessSquare(x: RawTensor): RawTensor {
  return mul(sub(1, x), add(x, 1));
}

export const [tan, tan_]: UnaryForms = defineUnary(
  "tan",
  asFloat,
  fromOutput((grad, y) => mul(grad, add(square(y), 1))),
);
export const [asin, asin_]: UnaryForms = defineSmooth("asin", (grad, x) =>
  mul(grad, rsqrt(oneLessSquare(x))),
);
export const [acos, acos_]: UnaryForms = defineSmooth("acos", (grad, x) =>
  mul(neg(grad), rsqrt(oneLessSquare(x))),
);
export const [atan, atan_]: UnaryForms = defineSmooth("atan", (grad, x) => div(grad, add(square(x), 1)));
export const [sinh, sinh_]: UnaryForms = defineSmooth("sinh", (grad, x) => mul(grad, cosh(x)));
export const [cosh, cosh_]: UnaryForms = defineSmooth("cosh", (grad, x) => mul(grad, sinh(x)));
export const [asinh, asinh_]: UnaryForms = defineSmooth("asinh", (grad, x) =>
  mul(grad, rsqrt(add(square(x), 1))),
);
export const [acosh, acosh_]: UnaryForms = defineSmooth("acosh", (grad, x) =>
  mul(grad, rsqrt(sub(0, oneLessSquare(x)))),
);
export const [atanh, atanh_]: UnaryForms = defineSmooth("atanh", (grad, x) => div(grad, oneLessSquare(x)));
export const [deg2rad, deg2rad_]: UnaryForms = defineUnary("deg2rad", asFloat, {
  gradient: (grad) => [deg2rad(grad)],
});
export const [rad2deg, rad2deg_]: UnaryForms = defineUnary("rad2deg", asFloat, {
  gradient: (grad) => [rad2deg(grad)],
});

export const [hypot, hypot_]: BinaryForms = defineBinary("hypot", {
  dtype: onlyFloatDType,
  kernel: "hypot",
  save: ({ inputs, output }) => [...inputs, output],
  gradient: (grad, { saved, needs }) =>
    needs.map((isNeeded, side) => isNeeded && mul(grad, div(saved[side], saved[2]))),
});

export const [atan2, atan2_]: BinaryForms = defineBinary("atan2", {
  dtype: floatDType,
  kernel: "atan2",
  save: bothOperands,
  gradient(grad, { saved: [y, x], needs }) {
    // As in PyTorch, the gradient at the origin is 0.
    const length = hypot(y, add(x, logicalAnd(eq(x, 0), eq(y, 0))));
    const scale = div(grad, length);
    return [needs[0] && mul(scale, div(x, length)), needs[1] && mul(neg(scale), div(y, length))];
  },
});
