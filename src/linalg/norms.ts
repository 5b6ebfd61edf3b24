import type { RawTensor } from "../autograd/raw-tensor.js";
import { ShapeError } from "../core/errors.js";
import { withTemporaries } from "../core/scope.js";
import { showShape } from "../core/show.js";
import { checkOptions, expectFloats, readChoice, readFlag, readNumber } from "../ops/arguments.js";
import { abs } from "../ops/elementwise/unary.js";
import { norm, normOver } from "../ops/reduce/norm.js";
import { readReduction, type ReduceOptions } from "../ops/reduce/request.js";
import { amax, amin, sum } from "../ops/reduce/totals.js";
import { expectMatrices, perMatrix } from "./batch.js";
import { svdvals } from "./spectra.js";

/** The options of `vectorNorm`. */
export interface VectorNormOptions extends ReduceOptions {
  /** The order, 2 by default. 0 counts the elements that are not 0, and `Infinity` takes the largest magnitude. */
  readonly ord?: number | undefined;
  /** The axis or axes that make a vector; all of them by default. */
  readonly dim?: number | readonly number[] | undefined;
}

export function vectorNorm(given: RawTensor, options?: VectorNormOptions): RawTensor {
  const name = "vectorNorm";
  checkOptions(name, options, ["ord", "dim", "keepdim"]);
  const input = expectFloats(name, given);
  const reduction = readReduction(name, input, options?.dim, { keepdim: options?.keepdim });
  return normOver(name, input, reduction, readNumber(name, "ord", options?.ord, 2));
}

/** The options of `matrixNorm`. */
export interface MatrixNormOptions extends ReduceOptions {
  /**
   * `"fro"` by default. `"nuc"` sums the singular values and 2 takes the largest; 1 takes the largest sum of a column's
   * magnitudes and `Infinity` of a row's. A negative order takes the smallest instead.
   */
  readonly ord?: "fro" | "nuc" | number | undefined;
}

export function matrixNorm(given: RawTensor, options?: MatrixNormOptions): RawTensor {
  const name = "matrixNorm";
  checkOptions(name, options, ["ord", "keepdim"]);
  const matrices = expectMatrices(name, given);
  const order = readChoice(name, "ord", options?.ord, ["fro", "nuc", 1, -1, 2, -2, Infinity, -Infinity]);
  const keepdim = readFlag(name, "keepdim", options?.keepdim);
  const find = (): RawTensor => {
    if (order === "fro") return norm(matrices, [-2, -1]);
    if (order === "nuc") return sum(svdvals(matrices), -1);
    const candidates =
      Math.abs(order) === 2 ? svdvals(matrices) : sum(abs(matrices), Math.abs(order) === 1 ? -2 : -1);
    if (candidates.layout.shape.at(-1) !== 0) return (order > 0 ? amax : amin)(candidates, -1);
    if (order > 0) return sum(candidates, -1);
    throw new ShapeError(
      `${name}: an empty matrix has no norm of order ${order}: ${showShape(matrices.layout.shape)}`,
    );
  };
  return withTemporaries(() => (keepdim ? perMatrix(find()) : find()));
}
