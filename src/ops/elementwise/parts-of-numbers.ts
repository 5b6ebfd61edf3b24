// Operations on the sign, the fraction or the bits of each element, a row each.
import { zeroGradients } from "../../autograd/derived-rules.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { filledWith } from "../../autograd/unrecorded.js";
import type { BinaryOp } from "../../backends/kernels.js";
import { isFloat } from "../../core/dtype.js";
import { needBits, needFloat } from "../../core/rules/dtype-needs.js";
import { checkNotBool } from "../../core/rules/promote.js";
import { withTemporaries } from "../../core/scope.js";
import { div, divisionDType, floatDType, mul } from "./arithmetic.js";
import { zeroWhere } from "./choose.js";
import { eq, lt } from "./compare.js";
import { type BinaryForms, defineBinary } from "./define-binary.js";
import { defineUnary, type DTypeRule, type UnaryForms } from "./define-unary.js";
import { asTensor, commonDType } from "./operands.js";
import { neg, trunc } from "./unary.js";
import { checkWritable, readOut } from "./write.js";

export const [frac, frac_]: UnaryForms = defineUnary("frac", needFloat, { gradient: (grad) => [grad] });

export const [fmod, fmod_]: BinaryForms = defineBinary("fmod", {
  dtype: divisionDType,
  kernel: "fmod",
  save: ({ inputs, needs }) => (needs[1] ? inputs : []),
  gradient: (grad, { saved: [dividend, divisor], needs }) => [
    grad,
    needs[1] && mul(neg(grad), trunc(div(dividend, divisor))),
  ],
});

export const [copysign, copysign_]: BinaryForms = defineBinary("copysign", {
  dtype: floatDType,
  kernel: "copysign",
  save: ({ inputs: [magnitude], output }) => [magnitude, output],
  gradient: (grad, { saved: [magnitude, result] }) => [
    mul(grad, zeroWhere(eq(magnitude, 0), div(result, magnitude))),
    filledWith([], grad.dtype, 0),
  ],
});

export function signbit(x: RawTensor): RawTensor {
  return withTemporaries(() => lt(copysign(1, x), 0));
}

/** Refuses floats. Beside a number, `bool` becomes `int64`. */
function defineBitwise(name: BinaryOp, check: DTypeRule = (_, dtype) => dtype): BinaryForms {
  return defineBinary(name, {
    dtype(operation, ...operands) {
      for (const operand of operands) if (typeof operand === "object") needBits(operation, operand.dtype);
      const dtype = commonDType(...operands);
      return check(operation, isFloat(dtype) ? "int64" : dtype);
    },
    kernel: name,
    gradient: zeroGradients,
  });
}

export const [bitwiseAnd, bitwiseAnd_]: BinaryForms = defineBitwise("bitwiseAnd");
export const [bitwiseOr, bitwiseOr_]: BinaryForms = defineBitwise("bitwiseOr");
export const [bitwiseXor, bitwiseXor_]: BinaryForms = defineBitwise("bitwiseXor");
export const [bitwiseLeftShift, bitwiseLeftShift_]: BinaryForms = defineBitwise(
  "bitwiseLeftShift",
  checkNotBool,
);
export const [bitwiseRightShift, bitwiseRightShift_]: BinaryForms = defineBitwise(
  "bitwiseRightShift",
  checkNotBool,
);

/** What flips every bit of a tensor. */
function allOnes(operation: string, { dtype }: RawTensor): RawTensor {
  return asTensor(operation, needBits(operation, dtype) === "uint8" ? 255 : -1, dtype);
}

export function bitwiseNot(x: RawTensor, options?: unknown): RawTensor {
  return withTemporaries(() => {
    const ones = allOnes("bitwiseNot", x);
    return bitwiseXor(x, ones, { out: readOut("bitwiseNot", options, x.layout.shape, x.dtype) });
  });
}

export function bitwiseNot_(x: RawTensor): RawTensor {
  checkWritable("bitwiseNot_", x);
  return withTemporaries(() => bitwiseXor_(x, allOnes("bitwiseNot_", x)));
}
