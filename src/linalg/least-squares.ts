// What follows from the singular values that count: ranks, pseudoinverses and least squares.
import { defineOp } from "../autograd/define-op.js";
import type { RawTensor } from "../autograd/raw-tensor.js";
import { withTemporaries } from "../core/scope.js";
import { checkOptions, expectAmount } from "../ops/arguments.js";
import { to } from "../ops/copy/copy.js";
import { add, maximum, mul, sub } from "../ops/elementwise/arithmetic.js";
import { keepWhere } from "../ops/elementwise/choose.js";
import { gt } from "../ops/elementwise/compare.js";
import { reciprocal, square } from "../ops/elementwise/unary.js";
import { detach } from "../ops/gradients/gradients.js";
import { matmul } from "../ops/products/matmul.js";
import { sum } from "../ops/reduce/totals.js";
import { matrixTranspose } from "../ops/view/axes.js";
import { narrow } from "../ops/view/parts.js";
import { unsqueeze } from "../ops/view/reshape.js";
import { chained, expectMatrices, sidesOf } from "./batch.js";
import { findSingular } from "./spectra.js";
import { readSystem } from "./systems.js";

/** Which singular values count as zero: those no larger than either tolerance. */
export interface RankOptions {
  /** An absolute tolerance; 0 by default. */
  readonly atol?: number | undefined;
  /** A share of the largest. Unless `atol` is given, it is the dtype's precision times the longer side by default. */
  readonly rtol?: number | undefined;
}

type Cutoff = Readonly<Record<"atol" | "rtol", number>>;

function readCutoff(operation: string, matrices: RawTensor, options: RankOptions | undefined): Cutoff {
  const atol = expectAmount(operation, "atol", options?.atol ?? 0);
  const precision = matrices.dtype === "float32" ? 2 ** -23 : Number.EPSILON;
  return {
    atol,
    rtol: expectAmount(
      operation,
      "rtol",
      options?.rtol ?? (atol > 0 ? 0 : precision * Math.max(...sidesOf(matrices))),
    ),
  };
}

function countingValues(values: RawTensor, { atol, rtol }: Cutoff): RawTensor {
  const largest = narrow(values, -1, 0, Math.min(1, values.layout.shape[values.ndim - 1]));
  return gt(values, maximum(mul(largest, rtol), atol));
}

export function matrixRank(given: RawTensor, options?: RankOptions): RawTensor {
  checkOptions("matrixRank", options, ["atol", "rtol"]);
  const matrices = expectMatrices("matrixRank", given);
  const cutoff = readCutoff("matrixRank", matrices, options);
  return withTemporaries(() => sum(countingValues(findSingular(matrices, "none")[0], cutoff), -1));
}

/** The singular values, and two factors of the pseudoinverse: `V × S⁺` and `Uᵀ`. They are float64, and not recorded. */
function inverseFactors(matrices: RawTensor, cutoff: Cutoff): RawTensor[] {
  const [values, left, right] = findSingular(to(matrices, "float64"), "thin");
  const inverses = keepWhere(countingValues(values, cutoff), reciprocal(values));
  return [values, mul(matrixTranspose(right), unsqueeze(inverses, -2)), matrixTranspose(left)];
}

/** The gradient of a pseudoinverse, for a rank that stays as it is. No product is larger than the matrix. */
function pseudoinverseGradient(grad: RawTensor, matrices: RawTensor, inverse: RawTensor): RawTensor {
  const [rows, columns] = sidesOf(matrices);
  if (rows < columns)
    return matrixTranspose(
      pseudoinverseGradient(matrixTranspose(grad), matrixTranspose(matrices), matrixTranspose(inverse)),
    );
  const [turnedGrad, turned] = [matrixTranspose(grad), matrixTranspose(inverse)];
  const outside = matmul(turnedGrad, matmul(inverse, turned));
  const across = matmul(turned, matmul(inverse, turnedGrad));
  return add(
    sub(sub(outside, matmul(matrices, matmul(inverse, outside))), matmul(turned, matmul(grad, turned))),
    sub(across, matmul(across, matmul(inverse, matrices))),
  );
}

const pseudoinverse = defineOp<[RawTensor], Cutoff>({
  name: "pinv",
  forward: ([matrices], cutoff) => to(chained(...inverseFactors(matrices, cutoff).slice(1)), matrices.dtype),
  save: ({ inputs: [matrices], output }) => [matrices, output],
  gradient: (grad, { saved: [matrices, inverse] }) => [pseudoinverseGradient(grad, matrices, inverse)],
});

export function pinv(given: RawTensor, options?: RankOptions): RawTensor {
  checkOptions("pinv", options, ["atol", "rtol"]);
  const matrices = expectMatrices("pinv", given);
  return withTemporaries(() => pseudoinverse([matrices], readCutoff("pinv", matrices, options)));
}

/** The shortest best solution, and the singular values, which have no gradient here. */
const bestFit = defineOp<[matrices: RawTensor, right: RawTensor], Cutoff, RawTensor[]>({
  name: "lstsq",
  forward([matrices, right], cutoff) {
    const [values, scaled, turned] = inverseFactors(matrices, cutoff);
    // In this order the residual stays small however ill-conditioned the matrix is.
    return [matmul(scaled, matmul(turned, to(right, "float64"))), values].map((result) =>
      to(result, matrices.dtype),
    );
  },
  save: ({ inputs }) => inputs,
  gradient([grad], { saved: [matrices, right], needs, settings: cutoff }) {
    if (grad === undefined) return [];
    const inverse = pseudoinverse([matrices], cutoff);
    return [
      needs[0] && pseudoinverseGradient(matmul(grad, matrixTranspose(right)), matrices, inverse),
      needs[1] && matmul(matrixTranspose(inverse), grad),
    ];
  },
});

/** The options of `lstsq`. */
export interface LstsqOptions {
  /** Singular values up to this share of the largest count as zero. The default is that of `matrixRank`. */
  readonly rcond?: number | undefined;
}

type Fit = Record<"solution" | "residuals" | "rank" | "singularValues", RawTensor>;

export function lstsq(given: RawTensor, givenRight: RawTensor, options?: LstsqOptions): Fit {
  checkOptions("lstsq", options, ["rcond"]);
  const matrices = expectMatrices("lstsq", given);
  const rtol = options?.rcond === undefined ? undefined : expectAmount("lstsq", "rcond", options.rcond);
  const cutoff = readCutoff("lstsq", matrices, { rtol });
  return withTemporaries(() => {
    const system = readSystem("lstsq", matrices, givenRight);
    const [solution, values] = bestFit([system.matrices, system.right], cutoff);
    return {
      solution: system.restore(solution),
      residuals: system.restore(sum(square(sub(matmul(system.matrices, solution), system.right)), -2)),
      rank: sum(countingValues(values, cutoff), -1),
      singularValues: detach(values),
    };
  });
}
