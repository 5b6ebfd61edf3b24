// Broadcasting arithmetic of two operands, either of which may be a number.
import type { DType } from "../../../types/dtype.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import type { BinaryOp, Operand, UnaryOp } from "../../backends/kernels.js";
import { DTypeError } from "../../core/errors.js";
import { checkNotBool, toFloat } from "../../core/rules/promote.js";
import { isFloat } from "../../core/dtype.js";
import { withTemporaries } from "../../core/scope.js";
import { binaryForms, type BinaryForms } from "./binary.js";
import { eq, ge, gt, logicalAnd, lt } from "./compare.js";
import {
  allocateLike,
  anyTrue,
  commonDType,
  compactCopy,
  filledLike,
  layoutOf,
  runUnary,
  zeroWhere,
  type PairKernel,
  type Value,
} from "./operands.js";

function kernelOf(op: BinaryOp): PairKernel {
  return (out, left, right) => kernels.binary(op, out, left, right);
}

function anyDType(_operation: string, left: Value, right: Value): DType {
  return commonDType(left, right);
}

export const { apply: add, inPlace: add_ }: BinaryForms = binaryForms({
  name: "add",
  dtype: anyDType,
  kernel: kernelOf("add"),
  gradient: () => (grad) => grad,
});

export const { apply: sub, inPlace: sub_ }: BinaryForms = binaryForms({
  name: "sub",
  dtype: (operation, left, right) => {
    if (typeof left === "object" && typeof right === "object") {
      checkNotBool(operation, left.dtype);
      checkNotBool(operation, right.dtype);
    }
    return commonDType(left, right);
  },
  kernel: kernelOf("sub"),
  gradient: ({ index }) => (index === 0 ? (grad) => grad : (grad) => mul(grad, -1)),
});

export const { apply: mul, inPlace: mul_ }: BinaryForms = binaryForms({
  name: "mul",
  dtype: anyDType,
  kernel: kernelOf("mul"),
  gradient: ({ inputs, index, save }) => {
    const other = save(inputs[1 - index]);
    return (grad) => mul(grad, other());
  },
});

export const { apply: div, inPlace: div_ }: BinaryForms = binaryForms({
  name: "div",
  dtype: (_operation, left, right) => toFloat(commonDType(left, right)),
  kernel: kernelOf("div"),
  gradient: ({ inputs, index, save }) => {
    const divisor = save(inputs[1]);
    if (index === 0) return (grad) => div(grad, divisor());
    const dividend = save(inputs[0]);
    // Dividing twice avoids the square of the divisor, which overflows sooner.
    return (grad) => mul(mul(grad, div(div(dividend(), divisor()), divisor())), -1);
  },
});

/** Exponents that have a cheaper kernel. PyTorch takes the same short cuts, so edge values agree. */
const POWER_SHORT_CUTS = new Map<unknown, UnaryOp>([
  [2, "square"],
  [0.5, "sqrt"],
  [-0.5, "rsqrt"],
  [-1, "reciprocal"],
]);

function powerKernel(out: Operand, base: Operand, exponent: Operand): void {
  const { dtype } = out.storage;
  const isOneFloat = exponent.layout.shape.length === 0 && isFloat(dtype);
  const value = isOneFloat ? exponent.storage.elements()[exponent.layout.offset] : undefined;
  const shortCut = POWER_SHORT_CUTS.get(value);
  if (shortCut !== undefined) return kernels.unary(shortCut, out, base);
  if (value === 1) return kernels.copy(out, base);
  if (value !== 3) return kernels.binary("pow", out, base, exponent);
  const squared = allocateLike(out.layout, dtype);
  kernels.unary("square", squared, base);
  kernels.binary("mul", out, squared, base);
  squared.dispose();
}

export const { apply: pow, inPlace: pow_ }: BinaryForms = binaryForms({
  name: "pow",
  dtype: (operation, base, exponent) => {
    const dtype = checkNotBool(operation, commonDType(base, exponent));
    if (typeof exponent !== "object" && exponent < 0 && !isFloat(dtype)) {
      throw new DTypeError(
        `${operation}: ${dtype} cannot be raised to a negative power (${exponent}). Use a float dtype`,
      );
    }
    return dtype;
  },
  kernel: powerKernel,
  // The masks give the limit, 0, where the formulas would give 0 × infinity.
  gradient: ({ inputs, settings: dtype, output, index, save }) => {
    const [base, exponent] = [save(inputs[0]), save(inputs[1])];
    if (index === 0) {
      return (grad) => {
        const power = compactCopy(exponent(), dtype);
        return zeroWhere(eq(power, 0), mul(grad, mul(power, pow(base(), sub(power, 1)))));
      };
    }
    const result = save(output);
    return (grad) => {
      const logarithm = runUnary("log", allocateLike(base().layout, dtype), base());
      return mul(grad, zeroWhere(logicalAnd(eq(base(), 0), ge(exponent(), 0)), mul(result(), logarithm)));
    };
  },
});

/** Integers have no infinity or NaN for a division by zero to give. */
function divisionDType(operation: string, dividend: Value, divisor: Value): DType {
  const dtype = checkNotBool(operation, commonDType(dividend, divisor));
  if (!isFloat(dtype) && layoutOf(dividend).numel > 0 && hasZero(divisor)) {
    throw new RangeError(`${operation}: integer division by zero`);
  }
  return dtype;
}

function hasZero(value: Value): boolean {
  return typeof value === "object" ? withTemporaries(() => anyTrue(eq(value, 0))) : Number(value) === 0;
}

export const { apply: remainder, inPlace: remainder_ }: BinaryForms = binaryForms({
  name: "remainder",
  dtype: divisionDType,
  kernel: kernelOf("remainder"),
  gradient: ({ inputs, index, save }) => {
    if (index === 0) return (grad) => grad;
    const [dividend, divisor] = [save(inputs[0]), save(inputs[1])];
    return (grad) => mul(mul(grad, floorDivide(dividend(), divisor())), -1);
  },
});

export const { apply: floorDivide, inPlace: floorDivide_ }: BinaryForms = binaryForms({
  name: "floorDivide",
  dtype: divisionDType,
  kernel: kernelOf("floorDivide"),
  gradient: () => (grad) => filledLike(grad.layout, grad.dtype, 0),
});

/** The winner takes the gradient, and a tie splits it. */
function extremeForms(name: BinaryOp, loses: (own: RawTensor, other: RawTensor) => RawTensor): BinaryForms {
  return binaryForms({
    name,
    dtype: anyDType,
    kernel: kernelOf(name),
    gradient: ({ inputs, index, save }) => {
      const [own, other] = [save(inputs[index]), save(inputs[1 - index])];
      return (grad) => zeroWhere(loses(own(), other()), div(grad, add(eq(own(), other()), 1)));
    },
  });
}

export const { apply: maximum, inPlace: maximum_ }: BinaryForms = extremeForms("maximum", lt);
export const { apply: minimum, inPlace: minimum_ }: BinaryForms = extremeForms("minimum", gt);
