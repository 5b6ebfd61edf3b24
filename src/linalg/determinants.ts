import { defineOp } from "../autograd/define-op.js";
import type { RawTensor } from "../autograd/raw-tensor.js";
import { mul, sub } from "../ops/elementwise/arithmetic.js";
import { sum } from "../ops/reduce/totals.js";
import { matrixTranspose } from "../ops/view/axes.js";
import { chained, expectSquare, mapMatrices, perMatrix, sidesOf } from "./batch.js";
import { LuFactors } from "./dense/lu.js";
import { Matrix, normalizeScale, withProduct } from "./dense/matrix.js";
import { diagonalizeTall } from "./dense/singular.js";
import { inverted } from "./systems.js";

/** The product of the pivots. Their powers of two are kept apart, so it overflows only if the answer does. */
function determinantOf({ pivots, parity }: LuFactors): number {
  let [product, power] = [parity, 0];
  for (const pivot of pivots) {
    product *= pivot;
    if (!Number.isFinite(product) || product === 0) continue;
    const excess = Math.floor(Math.log2(Math.abs(product)));
    product /= 2 ** excess;
    power += excess;
  }
  return product * 2 ** (power >> 1) * 2 ** (power - (power >> 1)) + 0;
}

/** The determinant of each minor, with its sign: `det × inverseᵀ`, which a singular matrix has too. */
function fillCofactors(matrix: Matrix, out: Matrix): void {
  const size = matrix.rows;
  const factors = new LuFactors(Matrix.copyOf(matrix));
  const [left, right] = [Matrix.zeros(size, size), Matrix.zeros(size, size)];
  const scaleRows = (target: Matrix, factorOf: (row: number) => number): void => {
    const values = target.values();
    for (let row = 0; row < size; row++) {
      const factor = factorOf(row);
      for (let at = target.at(row, 0); at < target.at(row, size); at++) values[at] *= factor;
    }
  };
  if (!factors.pivots.includes(0) || Number.isNaN(determinantOf(factors))) {
    const determinant = determinantOf(factors);
    factors.solveInto(left, Matrix.identity(size));
    scaleRows(left, () => determinant);
    return out.assign(left.transposed);
  }
  // With U S Vᵀ, each singular value gives way to the product of the others.
  const scale = normalizeScale(matrix);
  const singular = diagonalizeTall(matrix, { left, right });
  const [leftSign, rightSign] = [left, right].map((side) =>
    Math.sign(determinantOf(new LuFactors(Matrix.copyOf(side)))),
  );
  scaleRows(right, (row) =>
    singular.reduce(
      (product, value, other) => (other === row ? product : product * value * scale),
      leftSign * rightSign,
    ),
  );
  withProduct(left.transposed, right, (product) => out.assign(product));
}

const cofactors = defineOp<[RawTensor]>({
  name: "det",
  forward: (inputs) =>
    mapMatrices(inputs, [sidesOf(inputs[0])], ([matrix], [out]) => fillCofactors(matrix, out))[0],
  save: ({ inputs: [matrices], output }) => [matrices, output],
  gradient(grad, { saved: [matrices, output] }) {
    const turned = matrixTranspose(inverted([matrices]));
    return [
      sub(
        mul(sum(mul(grad, output), [-2, -1], { keepdim: true }), turned),
        chained(turned, matrixTranspose(grad), output),
      ),
    ];
  },
});

function setScalar(out: Matrix, value: number): void {
  out.values()[out.offset] = value;
}

const determinants = defineOp<[RawTensor]>({
  name: "det",
  forward: (inputs) =>
    mapMatrices(inputs, [[]], ([matrix], [out]) => setScalar(out, determinantOf(new LuFactors(matrix))))[0],
  save: ({ inputs }) => inputs,
  gradient: (grad, { saved: [matrices] }) => [mul(perMatrix(grad), cofactors([matrices]))],
});

export function det(matrices: RawTensor): RawTensor {
  return determinants([expectSquare("det", matrices)]);
}

const signsAndLogs = defineOp<[RawTensor], void, RawTensor[]>({
  name: "slogdet",
  forward: (inputs) =>
    mapMatrices(inputs, [[], []], ([matrix], [signs, logs]) => {
      const { pivots, parity } = new LuFactors(matrix);
      setScalar(signs, pivots.reduce((product, pivot) => product * Math.sign(pivot), parity) || 0);
      setScalar(
        logs,
        pivots.reduce((total, pivot) => total + Math.log(Math.abs(pivot)), 0),
      );
    }),
  save: ({ inputs }) => inputs,
  // As in PyTorch, the sign is in the graph but passes nothing back.
  gradient: ([, grad], { saved: [matrices] }) => [
    grad && mul(perMatrix(grad), matrixTranspose(inverted([matrices]))),
  ],
});

export function slogdet(matrices: RawTensor): { sign: RawTensor; logabsdet: RawTensor } {
  const [sign, logabsdet] = signsAndLogs([expectSquare("slogdet", matrices)]);
  return { sign, logabsdet };
}
