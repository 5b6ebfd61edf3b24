// Square systems: solutions, inverses and Cholesky factors.
import { type Defined, defineOp } from "../autograd/define-op.js";
import type { RawTensor } from "../autograd/raw-tensor.js";
import { withTemporaries } from "../core/scope.js";
import { checkOptions, expectPartner, readFlag } from "../ops/arguments.js";
import { contiguous } from "../ops/copy/copy.js";
import { tril, triu } from "../ops/copy/triangle.js";
import { add, mul } from "../ops/elementwise/arithmetic.js";
import { neg } from "../ops/elementwise/unary.js";
import { matmul } from "../ops/products/matmul.js";
import { matrixTranspose } from "../ops/view/axes.js";
import { squeeze, unsqueeze } from "../ops/view/reshape.js";
import { chained, expectSquare, inBatch, mapMatrices, type Refuse, sidesOf } from "./batch.js";
import { factorCholesky } from "./dense/cholesky.js";
import { LuFactors } from "./dense/lu.js";
import { Matrix } from "./dense/matrix.js";
import { solveTriangle, type Triangle } from "./dense/triangular.js";
import { holdsVectors, systemBatch } from "./rules/systems.js";

function factorRegular(matrix: Matrix, refuse: Refuse): LuFactors {
  const factors = new LuFactors(matrix);
  const zero = factors.pivots.indexOf(0);
  if (zero >= 0)
    throw refuse(`is singular: pivot ${zero} is 0. For a least-squares answer, use lstsq or pinv`);
  return factors;
}

/** Both have the same leading axes. */
const solved: Defined<[matrices: RawTensor, right: RawTensor]> = defineOp({
  name: "solve",
  forward: (inputs) =>
    mapMatrices(inputs, [sidesOf(inputs[1])], ([matrix, right], [out], refuse) =>
      factorRegular(matrix, refuse).solveInto(out, right),
    )[0],
  save: ({ inputs: [matrices], output, needs }) => [matrices, needs[0] && output],
  gradient(grad, { saved: [matrices, solution], needs }) {
    const forRight = solved([matrixTranspose(matrices), grad]);
    return [needs[0] && neg(matmul(forRight, matrixTranspose(solution))), forRight];
  },
});

/** Matrices and right-hand sides with the same leading axes, where vectors have become columns. */
interface System {
  readonly matrices: RawTensor;
  readonly right: RawTensor;
  /** Drops the last axis of a result again, if the right-hand side was vectors. */
  readonly restore: (result: RawTensor) => RawTensor;
}

export function readSystem(operation: string, matrices: RawTensor, givenRight: unknown): System {
  const right = expectPartner(operation, "right-hand side", givenRight, matrices);
  const isVectors = holdsVectors(matrices.layout.shape, right.layout.shape);
  const batch = systemBatch(operation, matrices.layout.shape, right.layout.shape, isVectors);
  return {
    matrices: inBatch(matrices, batch),
    right: inBatch(isVectors ? unsqueeze(right, -1) : right, batch),
    restore: (result) => (isVectors ? squeeze(result, -1) : result),
  };
}

export function solve(given: RawTensor, givenRight: RawTensor): RawTensor {
  return withTemporaries(() => {
    const { matrices, right, restore } = readSystem("solve", expectSquare("solve", given), givenRight);
    return restore(solved([matrices, right]));
  });
}

export const inverted: Defined<[RawTensor]> = defineOp({
  name: "inv",
  forward: (inputs) =>
    mapMatrices(inputs, [sidesOf(inputs[0])], ([matrix], [out], refuse) =>
      factorRegular(matrix, refuse).solveInto(out, Matrix.identity(matrix.rows)),
    )[0],
  save: ({ output }) => [output],
  gradient: (grad, { saved: [inverse] }) => [
    neg(chained(matrixTranspose(inverse), grad, matrixTranspose(inverse))),
  ],
});

export function inv(matrices: RawTensor): RawTensor {
  return inverted([expectSquare("inv", matrices)]);
}

/** Both have the same leading axes. */
export const substituted: Defined<[triangles: RawTensor, right: RawTensor], Triangle> = defineOp({
  name: "solveTriangular",
  forward: (inputs, form) =>
    mapMatrices(inputs, [sidesOf(inputs[1])], ([triangle, right], [out]) => {
      out.assign(right);
      solveTriangle(triangle, out, form);
    })[0],
  save: ({ inputs: [triangles], output, needs }) => [triangles, needs[0] && output],
  gradient(grad, { saved: [triangles, solution], needs, settings: form }) {
    const forRight = substituted([matrixTranspose(triangles), grad], { ...form, isUpper: !form.isUpper });
    if (!needs[0]) return [undefined, forRight];
    const [whole, edge] = [neg(matmul(forRight, matrixTranspose(solution))), Number(form.hasUnitDiagonal)];
    return [form.isUpper ? triu(whole, edge) : tril(whole, -edge), forRight];
  },
});

export const UPPER: Triangle = { isUpper: true, hasUnitDiagonal: false };

/** `values × triangles⁻ᵀ`, for upper triangles. */
export function overTransposed(values: RawTensor, triangles: RawTensor): RawTensor {
  return matrixTranspose(substituted([triangles, matrixTranspose(values)], UPPER));
}

/** The options of `solveTriangular`. */
export interface TriangularOptions {
  /** Which half of the matrix to read. */
  readonly upper: boolean;
  /** Takes the diagonal to be ones. Off by default. */
  readonly unitriangular?: boolean | undefined;
}

export function solveTriangular(
  given: RawTensor,
  givenRight: RawTensor,
  options: TriangularOptions,
): RawTensor {
  const name = "solveTriangular";
  checkOptions(name, options, ["upper", "unitriangular"]);
  const triangles = expectSquare(name, given);
  const right = expectPartner(name, "right-hand side", givenRight, triangles);
  if (options?.upper === undefined)
    throw new TypeError(`${name}: say which half to read, with { upper: true } or { upper: false }`);
  const form = {
    isUpper: readFlag(name, "upper", options.upper),
    hasUnitDiagonal: readFlag(name, "unitriangular", options.unitriangular),
  };
  const batch = systemBatch(name, triangles.layout.shape, right.layout.shape, false);
  return withTemporaries(() => substituted([inBatch(triangles, batch), inBatch(right, batch)], form));
}

/** The upper factor, from the upper triangle. */
const upperRoot = defineOp<[RawTensor]>({
  name: "cholesky",
  forward: (inputs) =>
    mapMatrices(inputs, [sidesOf(inputs[0])], ([matrix], [out], refuse) => {
      const done = factorCholesky(matrix);
      if (done < matrix.rows)
        throw refuse(`is not positive definite: its leading ${done + 1} × ${done + 1} block is not`);
      matrix.keepUpper();
      out.assign(matrix);
    })[0],
  save: ({ output }) => [output],
  // As in PyTorch this is symmetric, since the input is taken to be.
  gradient(grad, { saved: [upper] }) {
    const half = triu(matmul(grad, matrixTranspose(upper)));
    const middle = mul(add(half, matrixTranspose(triu(half, 1))), 0.5);
    return [overTransposed(substituted([upper, middle], UPPER), upper)];
  },
});

/** The options of `cholesky`. */
export interface CholeskyOptions {
  /** Reads the upper triangle and gives the upper factor. Off by default. */
  readonly upper?: boolean | undefined;
}

export function cholesky(given: RawTensor, options?: CholeskyOptions): RawTensor {
  checkOptions("cholesky", options, ["upper"]);
  const matrices = expectSquare("cholesky", given);
  if (readFlag("cholesky", "upper", options?.upper)) return upperRoot([matrices]);
  return withTemporaries(() => contiguous(matrixTranspose(upperRoot([matrixTranspose(matrices)]))));
}
