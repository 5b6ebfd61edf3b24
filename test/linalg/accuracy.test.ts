// Backward errors on hard matrices, at sizes that cross the blocks of each factorisation. The bounds are small
// multiples of the precision, as LAPACK's are.
import * as sw from "shapewise";
import * as linalg from "shapewise/linalg";
import { assertClose } from "shapewise/testing";
import { describe, expect, it } from "vitest";

const float64 = { dtype: "float64" } as const;
const random = (...shape: number[]): any =>
  sw.randn(shape, { ...float64, generator: new sw.Generator(shape[0]) });
const eye = (size: number): any => sw.eye(size, float64);
const matrix = (rows): any => sw.tensor(rows, float64);
const largest = (values) => (values.numel === 0 ? 0 : values.abs().amax().item());
const orthogonal = (size: number): any => linalg.qr(random(size, size)).Q;

function hilbert(size: number): any {
  const index = sw.arange(size, float64);
  return index.unsqueeze(1).add(index).add(1).reciprocal();
}

function withSpectrum(values: number[]): any {
  const basis = orthogonal(values.length);
  return basis.mul(matrix(values)).matmul(basis.T);
}

const listOf = (length: number, valueAt) => Array.from({ length }, (_, index) => valueAt(index));

function expectTiny(error, scale: number, size: number) {
  expect(largest(error)).toBeLessThanOrEqual(16 * Math.sqrt(size + 4) * Number.EPSILON * scale);
}

function expectOrthonormal(columns) {
  expectTiny(columns.T.matmul(columns).sub(eye(columns.shape[1])), 1, columns.shape[0]);
}

function tridiagonal(diagonal: number[], besideAt): any {
  const beside = matrix(listOf(diagonal.length - 1, besideAt)).diag(1);
  return matrix(diagonal).diag().add(beside).add(beside.T);
}

const wilkinson = (index: number) => Math.abs((index % 21) - 10);
const outerSquare = (values: number[]) => matrix(values).unsqueeze(1).mul(matrix(values));

const SYMMETRIC: Record<string, () => any> = {
  "a Hilbert matrix": () => hilbert(70),
  "repeated eigenvalues": () => withSpectrum(listOf(90, (index) => [1, 1, 2, -3][index % 4])),
  "eigenvalues a rounding apart": () => withSpectrum(listOf(50, (index) => 1 + index * 1e-16)),
  "graded eigenvalues": () => withSpectrum(listOf(40, (index) => 10 ** -index)),
  "Wilkinson's matrix": () =>
    tridiagonal(
      listOf(41, (row) => Math.abs(20 - row)),
      () => 1,
    ),
  "Wilkinson's matrices, barely joined": () =>
    tridiagonal(listOf(105, wilkinson), (at) => (at % 21 === 20 ? 1e-10 : 1)),
  "halves with the same eigenvalues": () =>
    tridiagonal(
      listOf(100, () => 2),
      () => -1,
    ),
  "a band of zeros and ones": () =>
    tridiagonal(
      listOf(77, (row) => +(row % 5 === 0)),
      (at) => +(at % 7 > 1),
    ),
  "a band that fades to nothing": () =>
    tridiagonal(
      listOf(70, (row) => 1e-5 ** row),
      (at) => 1e-5 ** at,
    ),
  "ones, whose reduction underflows": () => outerSquare(listOf(100, () => 1)),
  "rank 1 with subnormal entries": () => outerSquare(listOf(64, (index) => 1e-5 ** index)),
  "rank 3": () => random(80, 3).matmul(random(80, 3).T),
  zeros: () => eye(35).mul(0),
  "the identity": () => eye(35),
  "huge entries": () => withSpectrum(listOf(9, (index) => index - 4)).mul(1e300),
  "tiny entries": () => withSpectrum(listOf(9, (index) => index - 4)).mul(1e-300),
  "one element": () => matrix([[-2]]),
  "no element": () => eye(0),
  "a random matrix": () => random(131, 131).add(random(131, 131).T),
};

const GENERAL: Record<string, () => any> = {
  ...SYMMETRIC,
  tall: () => random(150, 67),
  wide: () => random(33, 140),
  "one column": () => random(40, 1),
  "no rows": () => random(0, 3),
  "repeated and zero columns": () => sw.cat([random(60, 20), sw.zeros([60, 5], float64), random(60, 20)], 1),
  "rows of very different scales": () => random(30, 30).mul(matrix(listOf(30, (row) => [100 ** -row]))),
  "a shift, which is nilpotent": () => eye(60).roll(1, 1).triu(),
  "subnormal columns": () => random(30, 30).mul(matrix(listOf(30, (column) => (column % 3 ? 1e-320 : 1)))),
};

/** An upper bound of the largest singular value that does not overflow. */
const scaleOf = (values) =>
  values.numel === 0 ? 0 : largest(values.abs().sum(0)) + largest(values.abs().sum(1));

describe.each(Object.entries(GENERAL))("on %s", (_, make) => {
  it.each(["reduced", "complete"] as const)("qr (%s) is orthonormal, triangular and exact", (mode) => {
    const given = make();
    const { Q, R } = linalg.qr(given, { mode }) as any;
    expectOrthonormal(Q);
    expect(largest(R.tril(-1))).toBe(0);
    expectTiny(Q.matmul(R).sub(given), scaleOf(given), given.shape[0]);
  });

  it.each([true, false])("svd (full: %s) is orthonormal, sorted and exact", (fullMatrices) => {
    const given = make();
    const { U, S, Vh } = linalg.svd(given, { fullMatrices }) as any;
    expectOrthonormal(U);
    expectOrthonormal(Vh.T);
    expect(S.toArray()).toEqual(S.abs().sort({ descending: true }).values.toArray());
    const product = U.narrow(1, 0, S.numel)
      .mul(S)
      .matmul(Vh.narrow(0, 0, S.numel));
    expectTiny(product.sub(given), scaleOf(given), S.numel);
    expectTiny(linalg.svdvals(given).sub(S), scaleOf(given), S.numel);
  });
});

it.each(Object.entries(SYMMETRIC))("eigh is orthonormal, sorted and exact on %s", (_, make) => {
  const given = make();
  const { eigenvalues, eigenvectors } = linalg.eigh(given) as any;
  expectOrthonormal(eigenvectors);
  expect(eigenvalues.toArray()).toEqual(eigenvalues.sort().values.toArray());
  expectTiny(given.matmul(eigenvectors).sub(eigenvectors.mul(eigenvalues)), scaleOf(given), given.shape[0]);
  expectTiny(linalg.eigvalsh(given).sub(eigenvalues), scaleOf(given), given.shape[0]);
});

it.each([
  ["a Hilbert matrix", hilbert(12)],
  ["a matrix that needs its pivots", eye(70).flip(0).add(random(70, 70).mul(1e-20))],
  ["a random matrix", random(203, 203)],
])("solve leaves a tiny residual on %s", (_, given) => {
  const right = random(given.shape[0], 5);
  const solution = linalg.solve(given, right);
  expectTiny(given.matmul(solution).sub(right), scaleOf(given) * largest(solution), given.shape[0]);
});

it.each([
  ["a Hilbert matrix", hilbert(11)],
  ["a covariance", random(203, 300).matmul(random(203, 300).T)],
])("cholesky is exact on %s, and reads one triangle", (_, given) => {
  const lower: any = linalg.cholesky(given.tril().add(sw.fullLike(given, NaN).triu(1)));
  expect(largest(lower.triu(1))).toBe(0);
  expectTiny(lower.matmul(lower.T).sub(given), largest(given), given.shape[0]);
});

it("gives NumPy's values for a Hilbert matrix", () => {
  const values = matrix([
    1.6959389969219496, 0.29812521131693076, 0.026212843578119035, 0.0014676881177418468,
    5.436943369751136e-5, 1.294332091878701e-6, 1.7988737458704716e-8, 1.1115389781915039e-10,
  ]);
  assertClose(linalg.svdvals(hilbert(8)), values, { rtol: 0, atol: 1e-15 });
  assertClose(linalg.eigvalsh(hilbert(8)), values.flip(0), { rtol: 0, atol: 1e-15 });
  expect(linalg.matrixRank(hilbert(20)).item()).toBe(13);
  // The inverse has whole entries.
  expect(linalg.inv(hilbert(4)).round().toArray()[3]).toEqual([-140, 1680, -4200, 2800]);
});

describe("with a deficient rank", () => {
  const given = random(40, 3).matmul(random(3, 7));

  it("pinv meets the four conditions of Moore and Penrose", () => {
    const inverse: any = linalg.pinv(given);
    const [left, right] = [given.matmul(inverse), inverse.matmul(given)];
    for (const error of [
      left.matmul(given).sub(given),
      right.matmul(inverse).sub(inverse),
      left.sub(left.T),
      right.sub(right.T),
    ])
      expect(largest(error)).toBeLessThan(1e-13);
  });

  it("lstsq gives the shortest best solution, and the rank", () => {
    const target = random(40);
    const { solution, residuals, rank } = linalg.lstsq(given, target) as any;
    const error = given.matmul(solution).sub(target);
    expect(rank.item()).toBe(3);
    expect(largest(given.T.matmul(error))).toBeLessThan(1e-12);
    expect(largest(linalg.svd(given).Vh.slice("3:").matmul(solution))).toBeLessThan(1e-14);
    assertClose(residuals, error.square().sum());
  });

  it("float32 has a tolerance of its own", () => {
    expect(linalg.matrixRank(given.to("float32")).item()).toBe(3);
    expect(linalg.matrixRank(given.to("float32"), { rtol: 0 }).item()).toBe(7);
  });

  it("det is 0, and its gradient is the cofactors", () => {
    const singular = matrix([
      [1, 2],
      [2, 4],
    ]).requiresGrad_();
    const determinant = linalg.det(singular);
    determinant.backward();
    expect(determinant.item()).toBe(0);
    assertClose(
      singular.grad,
      matrix([
        [4, -2],
        [-2, 1],
      ]),
    );
    expect(Object.values(linalg.slogdet(singular)).map((part) => part.item())).toEqual([0, -Infinity]);
  });
});

it("det overflows only if its answer does", () => {
  expect(linalg.det(eye(4).mul(matrix([1e200, 1e200, 1e-200, -1e-200]))).item()).toBeCloseTo(-1, 14);
  expect(linalg.slogdet(eye(400).mul(10)).logabsdet.item()).toBeCloseTo(400 * Math.LN10, 9);
});

it("matrixExp turns by any angle, and each matrix of a batch by its own", () => {
  const angles = [0, 1e-9, 1, 300];
  const turns = linalg.matrixExp(
    matrix(
      angles.map((angle) => [
        [0, -angle],
        [angle, 0],
      ]),
    ),
  );
  const wanted = angles.map((angle) => [
    [Math.cos(angle), -Math.sin(angle)],
    [Math.sin(angle), Math.cos(angle)],
  ]);
  assertClose(turns, matrix(wanted), { rtol: 0, atol: 1e-13 });
});

it("the sign of slogdet is in the graph but gives no gradient, as in PyTorch", () => {
  const given = random(3, 3).requiresGrad_();
  const { sign } = linalg.slogdet(given);
  expect(sign.requiresGrad).toBe(true);
  sign.backward();
  expect(given.grad).toBeUndefined();
  assertClose(
    sw.jacobian((x: any) => linalg.slogdet(x).sign, given),
    eye(3).mul(0),
  );
});
