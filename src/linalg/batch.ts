// Runs a factorisation on each matrix of a batch. It is done on the host and in float64, whatever the dtype.
import type { Shape } from "../../types/shape.js";
import { expandTo } from "../autograd/basic-ops.js";
import type { RawTensor } from "../autograd/raw-tensor.js";
import { copyAs, filledWith } from "../autograd/unrecorded.js";
import { calledOperation } from "../core/caller.js";
import { checkLimits, elementCount } from "../core/rules/sizes.js";
import { withTemporaries } from "../core/scope.js";
import { showShape } from "../core/show.js";
import { expectFloats } from "../ops/arguments.js";
import { eye } from "../ops/create/create.js";
import { matmul } from "../ops/products/matmul.js";
import { reshapeTo } from "../ops/view/reshape.js";
import { Matrix } from "./dense/matrix.js";
import { LinAlgError } from "./errors.js";
import { checkMatrixAxes, checkSquare } from "./rules/matrices.js";

/** Makes the error for a problem with the matrix in hand. */
export type Refuse = (problem: string) => LinAlgError;

function placeInBatch(batch: Shape, index: number): Shape {
  return batch.map((size, axis) => Math.floor(index / elementCount(batch.slice(axis + 1))) % size);
}

/**
 * `inputs` share their leading axes. `compute` gets a private copy of a matrix from each, and fills a matrix of zeros
 * for each of `resultShapes`, where a vector or a scalar is one row.
 */
export function mapMatrices(
  inputs: readonly RawTensor[],
  resultShapes: readonly Shape[],
  compute: (matrices: Matrix[], results: Matrix[], refuse: Refuse) => void,
): RawTensor[] {
  const batch = inputs[0].layout.shape.slice(0, -2);
  const operation = calledOperation() ?? "backward";
  const matrixOf = ({ storage, layout }: RawTensor, index: number): Matrix => {
    const [rows, columns] = [1, 1, ...layout.shape.slice(batch.length)].slice(-2);
    return new Matrix(storage, rows, columns, index * rows * columns);
  };
  return withTemporaries(() => {
    const shapes = resultShapes.map((shape) => checkLimits(operation, [...batch, ...shape]));
    const copies = inputs.map((input) => copyAs(input, "float64"));
    const results = shapes.map((shape) => filledWith(shape, "float64", 0));
    for (let index = 0; index < elementCount(batch); index++) {
      const refuse: Refuse = (problem) =>
        new LinAlgError(
          `${operation}: ${batch.length === 0 ? "the matrix" : `matrix ${showShape(placeInBatch(batch, index))} of the batch`} ${problem}`,
        );
      withTemporaries(() =>
        compute(
          copies.map((copy) => matrixOf(copy, index)),
          results.map((result) => matrixOf(result, index)),
          refuse,
        ),
      );
    }
    return inputs[0].dtype === "float64" ? results : results.map((result) => copyAs(result, inputs[0].dtype));
  });
}

/** The rows and columns of each matrix. */
export function sidesOf({ layout }: RawTensor): Shape {
  return layout.shape.slice(-2);
}

/** `matrices` with the leading axes `batch`. */
export function inBatch(matrices: RawTensor, batch: Shape): RawTensor {
  return expandTo([matrices], [...batch, ...sidesOf(matrices)]);
}

/** An identity to broadcast against square `matrices`. */
export function identityLike(matrices: RawTensor): RawTensor {
  return eye(sidesOf(matrices)[1], { dtype: matrices.dtype });
}

/** The product of several, from the left. */
export function chained(...factors: RawTensor[]): RawTensor {
  return factors.reduce((product, factor) => matmul(product, factor));
}

/** A number for each matrix, as something to broadcast against them. */
export function perMatrix(values: RawTensor): RawTensor {
  return reshapeTo([values], [...values.layout.shape, 1, 1]);
}

export function expectMatrices(operation: string, value: unknown): RawTensor {
  const matrices = expectFloats(operation, value);
  checkMatrixAxes(operation, matrices.layout.shape);
  return matrices;
}

export function expectSquare(operation: string, value: unknown): RawTensor {
  const matrices = expectMatrices(operation, value);
  checkSquare(operation, matrices.layout.shape);
  return matrices;
}
