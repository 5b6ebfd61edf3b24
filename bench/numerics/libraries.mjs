// Each JavaScript library's way to do each job, in float64. A job gives a function that computes, and `digest` turns
// its result into a number on which all must agree.
import { defaultDevice, init, numpy as np } from "@jax-js/jax";
import FFT from "fft.js";
import * as ml from "ml-matrix";
import * as sw from "../../dist/index.js";
import * as fft from "../../dist/fft.js";
import * as linalg from "../../dist/linalg.js";

// jax-js names this type, which Node 20 lacks, on its way to float64.
globalThis.Float16Array ??= class extends Uint16Array {};
await init("wasm");
defaultDevice("wasm");

const total = (values) => values.reduce((sum, value) => sum + Math.abs(value), 0);

function shapewise(backend) {
  return {
    name: `shapewise, ${backend}`,
    enter: () => sw.setBackend(backend),
    load: (data, shape) => sw.tensor(data, { shape }),
    digest: (result) => total(result.toTypedArray()),
    jobs: {
      solve: (matrix, vector) => () => linalg.solve(matrix, vector),
      cholesky: (matrix) => () => linalg.cholesky(matrix),
      qr: (matrix) => () => linalg.qr(matrix).R,
      eigh: (matrix) => () => linalg.eigh(matrix).eigenvalues,
      svd: (matrix) => () => linalg.svd(matrix).S,
      fft: (real, imag) => () => fft.fft({ real, imag }).real,
    },
  };
}

const mlMatrix = {
  name: "ml-matrix",
  load: (data, [rows, columns = 1]) => ml.Matrix.from1DArray(rows, columns, data),
  digest: (result) => total(Array.isArray(result) ? result : result.to1DArray()),
  jobs: {
    solve: (matrix, vector) => () => ml.solve(matrix, vector),
    cholesky: (matrix) => () => new ml.CholeskyDecomposition(matrix).lowerTriangularMatrix,
    qr: (matrix) => () => {
      const factors = new ml.QrDecomposition(matrix);
      return [factors.orthogonalMatrix, factors.upperTriangularMatrix][1];
    },
    eigh: (matrix) => () => new ml.EigenvalueDecomposition(matrix, { assumeSymmetric: true }).realEigenvalues,
    svd: (matrix) => () => new ml.SingularValueDecomposition(matrix).diagonal,
  },
};

const fftJs = {
  name: "fft.js",
  load: (data) => data,
  digest: (result) => total(result.filter((_, at) => at % 2 === 0)),
  jobs: {
    fft(real, imag) {
      if (!Number.isInteger(Math.log2(real.length))) return undefined;
      const plan = new FFT(real.length);
      const input = new Float64Array(2 * real.length).map((_, at) => (at % 2 ? imag : real)[at >> 1]);
      const out = new Float64Array(input.length);
      return () => (plan.transform(out, input), out);
    },
  },
};

/** Results are lazy. The first one is the answer. */
async function finished(...results) {
  const [answer] = await Promise.all(results.map((result) => result.data()));
  return answer;
}

const jaxJs = {
  name: "jax-js",
  load: (data, shape) => np.array(data, { shape, dtype: np.float64 }),
  digest: total,
  jobs: {
    solve: (matrix, vector) => () => finished(np.linalg.solve(matrix.ref, vector.ref)),
    cholesky: (matrix) => () => finished(np.linalg.cholesky(matrix.ref)),
    eigh: (matrix) => () => finished(...np.linalg.eigh(matrix.ref)),
    svd: (matrix) => () => {
      const [left, values, right] = np.linalg.svd(matrix.ref, { fullMatrices: false });
      return finished(values, left, right);
    },
    fft(real, imag) {
      if (!Number.isInteger(Math.log2(real.size))) return undefined;
      return () => finished(...Object.values(np.fft.fft({ real: real.ref, imag: imag.ref })));
    },
  },
};

export const OURS = ["native", "wasm"].map(shapewise);
export const PEERS = [mlMatrix, fftJs, jaxJs];
