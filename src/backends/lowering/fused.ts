// Steps of a network that some back ends do in one pass.
import { Layout } from "../../core/layout.js";
import { kernels } from "../dispatch.js";
import type { Activation, Operand } from "../kernels.js";
import { withBuffer, withConstant, withTemporary } from "../operands.js";

export function affine(out: Operand, left: Operand, right: Operand, bias: Operand): void {
  kernels.matmul(out, left, right);
  kernels.binary("add", out, out, bias);
}

export function subtractProduct(target: Operand, left: Operand, right: Operand): void {
  withBuffer(target, target.layout.shape, (product) => {
    kernels.matmul(product, left, right);
    kernels.binary("sub", target, target, product);
  });
}

export function activationGradient(op: Activation, out: Operand, input: Operand, grad: Operand): void {
  if (op !== "relu") {
    kernels.unary(`${op}Slope`, out, input);
    return kernels.binary("mul", out, out, grad);
  }
  withConstant(out.storage.dtype, 0, (zero) =>
    withTemporary("bool", Layout.rowMajor(out.layout.shape), (isOff) => {
      kernels.compare("le", isOff, input, zero);
      kernels.where(out, isOff, zero, grad);
    }),
  );
}

export function rmsNorm(out: Operand, input: Operand, weight: Operand, eps: number): void {
  const { shape } = input.layout;
  const { dtype } = input.storage;
  withBuffer(input, shape.with(-1, 1), (scales) => {
    kernels.binary("mul", out, input, input);
    kernels.reduce("sum", scales, out, [shape.length - 1]);
    withConstant(dtype, shape[shape.length - 1], (length) => kernels.binary("div", scales, scales, length));
    withConstant(dtype, eps, (floor) => kernels.binary("add", scales, scales, floor));
    kernels.unary("rsqrt", scales, scales);
    kernels.binary("mul", out, input, scales);
    kernels.binary("mul", out, out, weight);
  });
}

export function layerNormWeightGradient(out: Operand, input: Operand, grad: Operand, eps: number): void {
  const { shape } = input.layout;
  withBuffer(input, shape, (terms) =>
    withBuffer(out, out.layout.shape, (zeros) => {
      kernels.fill(out, 1);
      kernels.fill(zeros, 0);
      kernels.layerNorm(terms, input, out, zeros, eps);
      kernels.binary("mul", terms, terms, grad);
      kernels.reduce("sum", out, terms, [...shape.keys()].slice(0, -1));
    }),
  );
}
