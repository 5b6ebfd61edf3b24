// Broadcasting arithmetic of two operands, either of which may be a number, a row each.
import type { DType } from "../../../types/dtype.js";
import { zeroGradients } from "../../autograd/derived-rules.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { copyAs } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import { isFloat } from "../../core/dtype.js";
import { needFloat } from "../../core/rules/dtype-needs.js";
import { checkNotBool, toFloat } from "../../core/rules/promote.js";
import { withTemporaries } from "../../core/scope.js";
import type { Value } from "../arguments.js";
import { keepWhere, zeroWhere } from "./choose.js";
import { eq, ge, gt, isnan, le, logicalOr, lt } from "./compare.js";
import { type BinaryForms, bothOperands, defineBinary } from "./define-binary.js";
import { commonDType, layoutOf } from "./operands.js";

export function anyDType(_operation: string, left: Value, right: Value): DType {
  return commonDType(left, right);
}

export function floatDType(_operation: string, left: Value, right: Value): DType {
  return toFloat(commonDType(left, right));
}

export function onlyFloatDType(operation: string, left: Value, right: Value): DType {
  return needFloat(operation, commonDType(left, right));
}

/** Integers have no infinity or NaN for a division by zero to give. */
export function divisionDType(operation: string, dividend: Value, divisor: Value): DType {
  const dtype = checkNotBool(operation, commonDType(dividend, divisor));
  if (isFloat(dtype) || layoutOf(dividend).numel === 0) return dtype;
  const refusal = (): Error => new RangeError(`${operation}: integer division by zero`);
  if (typeof divisor === "object") withTemporaries(() => kernels.checkRange(eq(divisor, 0), 0, 0, refusal));
  else if (Number(divisor) === 0) throw refusal();
  return dtype;
}

export const [add, add_]: BinaryForms = defineBinary("add", {
  dtype: anyDType,
  kernel: "add",
  gradient: (grad) => [grad, grad],
});

export const [sub, sub_]: BinaryForms = defineBinary("sub", {
  dtype: (operation, left, right) => {
    if (typeof left === "object" && typeof right === "object") {
      checkNotBool(operation, left.dtype);
      checkNotBool(operation, right.dtype);
    }
    return commonDType(left, right);
  },
  kernel: "sub",
  gradient: (grad, { needs }) => [grad, needs[1] && mul(grad, -1)],
});

export const [mul, mul_]: BinaryForms = defineBinary("mul", {
  dtype: anyDType,
  kernel: "mul",
  save: ({ inputs: [left, right], needs }) => [needs[1] && left, needs[0] && right],
  gradient: (grad, { saved: [left, right], needs }) => [
    needs[0] && mul(grad, right),
    needs[1] && mul(grad, left),
  ],
});

export const [div, div_]: BinaryForms = defineBinary("div", {
  dtype: floatDType,
  kernel: "div",
  save: ({ inputs: [dividend, divisor], needs }) => [needs[1] && dividend, divisor],
  gradient: (grad, { saved: [dividend, divisor], needs }) => [
    needs[0] && div(grad, divisor),
    // Dividing twice avoids the square of the divisor, which overflows sooner.
    needs[1] && mul(mul(grad, div(div(dividend, divisor), divisor)), -1),
  ],
});

export const [remainder, remainder_]: BinaryForms = defineBinary("remainder", {
  dtype: divisionDType,
  kernel: "remainder",
  save: ({ inputs, needs }) => (needs[1] ? inputs : []),
  gradient: (grad, { saved: [dividend, divisor], needs }) => [
    grad,
    needs[1] && mul(mul(grad, floorDivide(dividend, divisor)), -1),
  ],
});

export const [floorDivide, floorDivide_]: BinaryForms = defineBinary("floorDivide", {
  dtype: divisionDType,
  kernel: "floorDivide",
  gradient: zeroGradients,
});

/** The winner takes the gradient, and a tie splits it. */
function defineExtreme(
  name: "maximum" | "minimum",
  loses: (own: RawTensor, other: RawTensor) => RawTensor,
): BinaryForms {
  return defineBinary(name, {
    dtype: anyDType,
    kernel: name,
    save: bothOperands,
    gradient(grad, { saved: [left, right], needs }) {
      const share = div(grad, add(copyAs(eq(left, right), grad.dtype), 1));
      return [
        needs[0] && zeroWhere(loses(left, right), share),
        needs[1] && zeroWhere(loses(right, left), share),
      ];
    },
  });
}

export const [maximum, maximum_]: BinaryForms = defineExtreme("maximum", lt);
export const [minimum, minimum_]: BinaryForms = defineExtreme("minimum", gt);

/** An extreme that passes over NaN. The left operand takes the whole gradient of a tie. */
function defineNumericExtreme(name: "fmax" | "fmin", wins: typeof ge): BinaryForms {
  return defineBinary(name, {
    dtype: anyDType,
    kernel: name,
    save: bothOperands,
    gradient(grad, { saved: [left, right], needs }) {
      const isLeft = logicalOr(wins(left, right), isnan(right));
      return [needs[0] && keepWhere(isLeft, grad), needs[1] && zeroWhere(isLeft, grad)];
    },
  });
}

export const [fmax, fmax_]: BinaryForms = defineNumericExtreme("fmax", ge);
export const [fmin, fmin_]: BinaryForms = defineNumericExtreme("fmin", le);

/** `x` times a number, with no pass over it for the usual 1. */
export function scaled(x: RawTensor, factor: number): RawTensor {
  return factor === 1 ? x : mul(x, factor);
}
