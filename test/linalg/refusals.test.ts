import * as sw from "shapewise";
import * as linalg from "shapewise/linalg";
import { expect, it } from "vitest";

const untyped: any = linalg;
const singular = sw.tensor([
  [1, 2],
  [2, 4],
]);
const spoilt = sw.tensor([
  [1, 0],
  [NaN, 1],
]);
const variable = (...shape: number[]): any => sw.randn(shape).requiresGrad_();

it.each([
  [() => linalg.inv(singular), "inv: the matrix is singular: pivot 1 is 0"],
  [
    () => linalg.solve(sw.stack([sw.eye(2), singular]).unsqueeze(0), sw.ones([2])),
    "solve: matrix [0, 1] of the batch is singular",
  ],
  [() => linalg.matrixPower(singular, -1), "matrixPower: the matrix is singular"],
  [
    () => linalg.cholesky(singular),
    "cholesky: the matrix is not positive definite: its leading 2 × 2 block is not",
  ],
  [() => linalg.cholesky(spoilt), "cholesky: the matrix is not positive definite"],
  [() => linalg.svd(spoilt), "svd: the matrix has NaN or an infinity"],
  [() => linalg.eigh(spoilt), "eigh: the matrix has NaN or an infinity"],
  [() => linalg.lstsq(spoilt, sw.ones([2])), "lstsq: the matrix has NaN or an infinity"],
])("a LinAlgError names the matrix and leaves nothing behind: %#", (compute, message) => {
  const before = sw.memoryUsage().undisposed;
  expect(() => sw.scope(compute)).toThrow(linalg.LinAlgError);
  expect(() => sw.scope(compute)).toThrow(message);
  expect(sw.memoryUsage().undisposed).toBe(before);
});

it("NaN spreads through what does not iterate, as in PyTorch", () => {
  for (const result of [
    linalg.det(spoilt),
    linalg.inv(spoilt),
    linalg.qr(spoilt).R,
    linalg.matrixExp(spoilt),
  ])
    expect(result.isnan().any().item()).toBe(true);
});

it.each([
  [() => untyped.inv([[1]]), /inv: .*tensor/],
  [() => untyped.solveTriangular(singular, singular), "solveTriangular: say which half to read"],
  [() => untyped.solve(singular, singular, { left: false }), "{ left } would be ignored"],
  [() => untyped.svd(singular, { full_matrices: false }), 'svd: unknown option "full_matrices"'],
  [() => untyped.qr(singular, { mode: "r" }), /qr: mode is "/],
  [() => untyped.matrixNorm(singular, { ord: 3 }), /matrixNorm: ord is "/],
  [() => untyped.pinv(singular, { rtol: -1 }), /pinv: rtol/],
  [
    () => linalg.qr(variable(3, 2), { mode: "complete" }).Q.sum().backward(),
    "qr: a tall matrix has many complete forms",
  ],
  [
    () => linalg.svd(variable(3, 2)).U.sum().backward(),
    "svd: the vectors beyond the singular values have no gradient",
  ],
  [() => linalg.svd(sw.zeros([1]).expand([100_000, 1])), /svd: .*100000, 100000/],
])("a bad call names its cause: %#", (compute, message) => {
  expect(compute).toThrow(message);
});
