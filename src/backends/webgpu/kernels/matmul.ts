import type { Operand } from "../../kernels.js";
import { transposed } from "../../operands.js";
import { batchOf } from "../../plan.js";
import { type Factor, queueProduct } from "./product.js";

/** A batch of matrices, whose rows are the factor's lines. */
export function factorOfRows(operand: Operand, batchShape: readonly number[]): Factor {
  const { layout } = operand;
  const [lineStep, depthStep] = layout.strides.slice(-2);
  return {
    isAlongDepth: Math.abs(depthStep) <= Math.abs(lineStep) || layout.shape.at(-2) === 1,
    element(shader) {
      const start = shader.locator(batchOf(layout).broadcastTo(batchShape))("batch");
      return `return ${shader.reads(operand)(`${start} + line * ${shader.int(lineStep)} + at * ${shader.int(depthStep)}`)};`;
    },
  };
}

/** Also `affine` and `compactProduct`. */
export function matmul(out: Operand, left: Operand, right: Operand, bias?: Operand): void {
  const { shape } = out.layout;
  const [batchShape, [rows, columns]] = [shape.slice(0, -2), shape.slice(-2)];
  const [depth] = left.layout.shape.slice(-1);
  const factors = {
    left: factorOfRows(left, batchShape),
    right: factorOfRows(transposed(right), batchShape),
  };
  queueProduct(out, { rows, columns, depth, bias, ...factors });
}
