// shapewise/linalg and shapewise/fft. Vectors are squared where their sign is free.
import * as fft from "shapewise/fft";
import * as linalg from "shapewise/linalg";
import { each, type Family, fn, type Input, type Rows } from "./row.js";

const byName: any = { ...linalg, ...fft };

/** Well-conditioned, with singular values that lie apart. */
function regular(t: Input, batch: number, rows: number, columns = rows) {
  const values = t(batch, rows, columns).sub(1.2);
  const steps = fn.arange(2, columns + 2, { dtype: values.dtype });
  return values.div(Math.max(rows, columns)).add(fn.eye(rows, columns, { dtype: values.dtype }).mul(steps));
}

const symmetric = (matrices) => matrices.add(matrices.mT);
const complex = (t: Input, ...shape: number[]) => ({ real: t(...shape), imag: t(...shape) });
const joined = (...parts) => fn.cat(parts.map((part) => part.flatten()));
const bothParts = ({ real, imag }) => joined(real, imag);

function signFree({ U, S, Vh }) {
  return joined(U.square(), S, Vh.square());
}

// prettier-ignore
const onTheHost: Rows = {
  ...each("inv pinv svdvals", (name) => (t, { a, b }) => byName[name](regular(t, a, b))),
  ...each("det matrixExp", (name) => (t, { a, c }) => byName[name](regular(t, a, c + 1).div(c))),
  ...each("cholesky eigvalsh", (name) => (t, { a, b }) => byName[name](symmetric(regular(t, a, b)))),
  "cholesky, upper": (t, { a, b }) => linalg.cholesky(symmetric(regular(t, a, b)), { upper: true }),
  slogdet: (t, { a, b }) => linalg.slogdet(regular(t, a, b)).logabsdet,
  solve: (t, { a, b, c }) => linalg.solve(regular(t, a, b), t(1, b, c)),
  "solve, for a vector": (t, { a, b }) => linalg.solve(regular(t, a, b), t(b)),
  solveTriangular: (t, { a, b, c }) => linalg.solveTriangular(regular(t, a, b), t(b, c), { upper: true }),
  "solveTriangular, with a unit diagonal": (t, { a, b, c }) =>
    linalg.solveTriangular(regular(t, a, b), t(b, c), { upper: false, unitriangular: true }),
  eigh(t, { a, b }) {
    const { eigenvalues, eigenvectors } = linalg.eigh(symmetric(regular(t, a, b)));
    return joined(eigenvalues, eigenvectors.square());
  },
  qr: (t, { a, b, c }) => joined(...Object.values(linalg.qr(regular(t, a, b, c)))),
  "qr, of a wide matrix": (t, { a, b, c }) => joined(...Object.values(linalg.qr(regular(t, a, c, b)))),
  svd: (t, { a, b, c }) => signFree(linalg.svd(regular(t, a, b, c), { fullMatrices: false })),
  "svd, of a wide matrix": (t, { a, b, c }) => signFree(linalg.svd(regular(t, a, c, b), { fullMatrices: false })),
  "pinv, of a wide matrix": (t, { a, b, c }) => linalg.pinv(regular(t, a, c, b)),
  lstsq(t, { a, b, c }) {
    const { solution, residuals } = linalg.lstsq(regular(t, a, b, c), t(a, b, 2));
    return joined(solution, residuals);
  },
  "matrixPower, negative": (t, { a, b }) => linalg.matrixPower(regular(t, a, b), -3),
  "matrixNorm, nuclear": (t, { a, b, c }) => linalg.matrixNorm(regular(t, a, b, c), { ord: "nuc" }),
  ...each("fft ifft fft2 ifft2", (name) => (t, { a, b, c }) => bothParts(byName[name](complex(t, a, c, b)))),
  "fft, padded": (t, { a, b, c }) => bothParts(fft.fft(t(a, b, c), { dim: 1, n: b + 3, norm: "ortho" })),
  rfft: (t, { a, b }) => bothParts(fft.rfft(t(a, 2 * b))),
  "rfft, of an odd length": (t, { a, b }) => bothParts(fft.rfft(t(a, b))),
  irfft: (t, { a, b }) => fft.irfft(complex(t, a, b)),
  "irfft, to an odd length": (t, { a, b }) => fft.irfft(complex(t, a, b), { n: 2 * b - 1 }),
  stft: (t, { a, b }) => bothParts(fft.stft(t(a, b + 2), 4, { hopLength: 2, window: t(4) })),
};

const plain: Rows = { matrixRank: (t, { a, b, c }) => linalg.matrixRank(regular(t, a, b, c)) };

export const numerics: Family = {
  differentiable: {
    ...onTheHost,
    ...each(
      "vectorNorm matrixNorm",
      (name) =>
        (t, { a, b, c }) =>
          byName[name](t(a, b, c), { ord: 1 }),
    ),
    ...each(
      "fftshift ifftshift",
      (name) =>
        (t, { a, b }) =>
          byName[name](t(a, b)),
    ),
    matrixPower: (t, { a, b }) => linalg.matrixPower(regular(t, a, b), 5),
  },
  plain,
  reading: Object.keys({ ...onTheHost, ...plain }),
};
