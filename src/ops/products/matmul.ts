import type { Shape } from "../../../types/shape.js";
import { defineOp } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/index.js";
import type { Operand } from "../../backends/kernels.js";
import { Layout } from "../../core/layout.js";
import { promote } from "../../core/rules/promote.js";
import { elementCount } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { expectTensor } from "../arguments.js";
import { to } from "../copy/copy.js";
import { matrixTranspose, permute } from "../view/axes.js";
import { reshape, reshapeTo } from "../view/reshape.js";
import { bmmShape, matmulShape, rankedMatmulShape } from "./rules/matmul.js";

/** The layout with an axis of size 1 at `position`. */
function withUnitAxis({ shape, strides, offset }: Layout, position: number): Layout {
  return new Layout(shape.toSpliced(position, 0, 1), strides.toSpliced(position, 0, 0), offset);
}

/** The layouts of `left @ right = result`, where a vector on the left is a row and one on the right a column. */
function asMatrices(left: Layout, right: Layout, result: Layout): [Layout, Layout, Layout] {
  if (right.shape.length === 1) {
    return asMatrices(left, withUnitAxis(right, 1), withUnitAxis(result, result.shape.length));
  }
  if (left.shape.length === 1) {
    return [withUnitAxis(left, 0), right, withUnitAxis(result, result.shape.length - 1)];
  }
  return [left, right, result];
}

/** A batch of matrices as one tall matrix, if its rows are evenly spaced. */
function stackRows({ shape, strides, offset }: Layout): Layout | undefined {
  const last = shape.length - 1;
  let rows = 1;
  let rowStride = 0;
  for (let axis = last - 1; axis >= 0; axis--) {
    if (rows === 1) rowStride = strides[axis];
    else if (shape[axis] !== 1 && strides[axis] !== rows * rowStride) return undefined;
    rows *= shape[axis];
  }
  return new Layout([rows, shape[last]], [rowStride, strides[last]], offset);
}

/** `left @ right`, plus any contiguous `bias` of one row, in a result of `shape`. It records nothing. */
export function multiply(left: Operand, right: Operand, shape: Shape, bias?: Operand): RawTensor {
  const out = RawTensor.allocate(shape, left.storage.dtype);
  let [rows, columns, result] = asMatrices(left.layout, right.layout, out.layout);
  // One large product is faster than many small ones by the same matrix.
  const sharesMatrix = rows.shape.length > 2 && columns.shape.slice(0, -2).every((size) => size === 1);
  const tall = sharesMatrix ? stackRows(rows) : undefined;
  if (tall !== undefined) {
    const rank = columns.shape.length;
    rows = tall;
    columns = columns.pickAxes([rank - 2, rank - 1]);
    result = Layout.rowMajor([rows.shape[0], columns.shape[1]]);
  }
  const target = { storage: out.storage, layout: result };
  const [first, second] = [
    { storage: left.storage, layout: rows },
    { storage: right.storage, layout: columns },
  ];
  if (bias === undefined) kernels.matmul(target, first, second);
  else kernels.affine(target, first, second, bias);
  return out;
}

/**
 * `left @ right`, summed over the batch axes that `target` lacks. Those axes join the inner one, so that the
 * product does the summing and no matrix is made for each member of the batch.
 */
function multiplyAndSum(left: RawTensor, right: RawTensor, target: Shape): RawTensor {
  const rank = Math.max(left.ndim, right.ndim);
  const padded = (shape: Shape): Shape => [...Array.from({ length: rank - shape.length }, () => 1), ...shape];
  const [leftShape, rightShape, targetShape] = [left.layout.shape, right.layout.shape, target].map(padded);
  const [rowAxis, columnAxis] = [rank - 2, rank - 1];
  const batch = Array.from({ length: rank - 2 }, (_, axis) => axis);
  const summed = batch.filter((axis) => targetShape[axis] === 1);
  if (summed.length === 0) return matmul(left, right);
  const kept = batch.filter((axis) => targetShape[axis] !== 1);
  const inner = elementCount(summed.map((axis) => leftShape[axis])) * leftShape[columnAxis];
  const wide = reshape(permute(reshape(left, leftShape), [...kept, rowAxis, ...summed, columnAxis]), [
    ...kept.map((axis) => leftShape[axis]),
    leftShape[rowAxis],
    inner,
  ]);
  const tall = reshape(permute(reshape(right, rightShape), [...kept, ...summed, rowAxis, columnAxis]), [
    ...kept.map((axis) => rightShape[axis]),
    inner,
    rightShape[columnAxis],
  ]);
  return matmul(wide, tall);
}

const product = defineOp<[RawTensor, RawTensor], Shape>({
  name: "matmul",
  forward: ([left, right], shape) => multiply(left, right, shape),
  save: ({ inputs: [left, right], needs }) => [needs[1] && left, needs[0] && right],
  gradient(grad, { saved: [left, right], needs, shapes }) {
    const layouts = asMatrices(Layout.rowMajor(shapes[0]), Layout.rowMajor(shapes[1]), grad.layout);
    const [leftShape, rightShape, resultShape] = layouts.map(({ shape }) => shape);
    const outer = reshapeTo([grad], resultShape);
    const turned = (factor: RawTensor, shape: Shape): RawTensor =>
      matrixTranspose(reshapeTo([factor], shape));
    return [
      needs[0] && reshapeTo([multiplyAndSum(outer, turned(right, rightShape), leftShape)], shapes[0]),
      needs[1] && reshapeTo([multiplyAndSum(turned(left, leftShape), outer, rightShape)], shapes[1]),
    ];
  },
});

function promotedProduct(
  operation: string,
  first: unknown,
  second: unknown,
  rule: (left: Shape, right: Shape) => Shape,
): RawTensor {
  const [left, right] = [expectTensor(operation, first), expectTensor(operation, second)];
  const shape = rule(left.layout.shape, right.layout.shape);
  const dtype = promote(left.dtype, right.dtype);
  if (left.dtype === right.dtype) return product([left, right], shape);
  return withTemporaries(() => product([to(left, dtype), to(right, dtype)], shape));
}

export function matmul(left: RawTensor, right: RawTensor): RawTensor {
  return promotedProduct("matmul", left, right, (...shapes) => matmulShape("matmul", ...shapes));
}

export function bmm(left: RawTensor, right: RawTensor): RawTensor {
  return promotedProduct("bmm", left, right, (...shapes) => bmmShape("bmm", ...shapes));
}

export function mm(left: RawTensor, right: RawTensor): RawTensor {
  return promotedProduct("mm", left, right, (...shapes) => rankedMatmulShape("mm", ...shapes, 2, 2));
}

export function mv(left: RawTensor, right: RawTensor): RawTensor {
  return promotedProduct("mv", left, right, (...shapes) => rankedMatmulShape("mv", ...shapes, 2, 1));
}

export function dot(left: RawTensor, right: RawTensor): RawTensor {
  return promotedProduct("dot", left, right, (...shapes) => rankedMatmulShape("dot", ...shapes, 1, 1));
}
