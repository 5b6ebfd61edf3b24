// shapewise/linalg and shapewise/fft on symbols, unknown sizes and unknown ranks.
import {
  type FloatDType,
  type FloorDiv,
  type Min,
  type Minus,
  type Plus,
  type Shape,
  type Tensor,
  type Times,
  zeros,
} from "shapewise";
import {
  type Complex,
  fft,
  fft2,
  fftfreq,
  fftshift,
  hannWindow,
  ifft,
  irfft,
  rfft,
  rfftfreq,
  stft,
} from "shapewise/fft";
import {
  det,
  eigh,
  inv,
  lstsq,
  matrixNorm,
  pinv,
  qr,
  solve,
  solveTriangular,
  svd,
  vectorNorm,
} from "shapewise/linalg";
import { expectTypeOf, test } from "vitest";

declare const flag: boolean;
declare const count: number;

test("factors of symbols are formulas", () => {
  function factor<M extends number, N extends number, D extends FloatDType>(
    x: Tensor<[M, N], D>,
    y: Tensor<[M], D>,
  ) {
    const { U, S, Vh } = svd(x, { fullMatrices: false });
    const values: Tensor<[Min<N, M>], D> = S;
    const again: Tensor<[M, N], D> = U.mul(S).matmul(Vh);
    const { Q, R } = qr(x);
    const product: Tensor<[M, N], D> = Q.matmul(R);
    const fits: Tensor<[N], D>[] = [lstsq(x, y).solution, pinv(x).mv(y), solve(x.T.matmul(x), x.T.mv(y))];
    const spread: Tensor<[N], D> = eigh(x.T.matmul(x)).eigenvalues;
    // @ts-expect-error M and N may differ
    inv(x);
    // @ts-expect-error y has M rows
    solve(x.T.matmul(x), y);
    return { values, again, product, fits, spread };
  }
  expectTypeOf(factor(zeros([9, 4]), zeros([9])).values).toEqualTypeOf<Tensor<[4]>>();
});

test("a generic batch survives", () => {
  return function batched<Lead extends Shape, N extends number, S extends Shape>(
    x: Tensor<[...Lead, N, N]>,
    vectors: Tensor<[...Lead, N]>,
    columns: Tensor<[...Lead, N, 5]>,
    anything: Tensor<S>,
  ) {
    const scalars: Tensor<Lead>[] = [det(x), matrixNorm(x)];
    const solved: Tensor<[...Lead, N]> = solve(x, vectors);
    const several: Tensor<[...Lead, N, 5]>[] = [
      solve(x, columns),
      solveTriangular(x, columns, { upper: true }),
    ];
    const kept: Tensor<[...Lead, N, 1]> = vectorNorm(x, { dim: -1, keepdim: true });
    const same: Tensor<S>[] = [inv(anything), fft(anything).real, fft2(anything).imag, fftshift(anything)];
    const half: Tensor<[...Lead, N, 3]> = rfft(columns).real;
    return { scalars, solved, several, kept, same, half };
  };
});

test("what only the run time can tell is a union", () => {
  const [batch, square] = [zeros([count, 3, 3]), zeros([3, 3])];
  expectTypeOf(solve(batch, square)).toEqualTypeOf<Tensor<[number, 3, 3]> | Tensor<[number, 3]>>();
  expectTypeOf(solve(batch, square.unsqueeze(0))).toEqualTypeOf<Tensor<[number, 3, 3]>>();
  expectTypeOf(solve(batch, zeros([3, 4]))).toEqualTypeOf<Tensor<[number, 3, 4]>>();
  expectTypeOf(solve(batch, zeros([5, 3]))).toEqualTypeOf<Tensor<[number, 3]>>();
  expectTypeOf(svd(zeros([5, 2]), { fullMatrices: flag }).U).toEqualTypeOf<Tensor<[5, 5]> | Tensor<[5, 2]>>();
  expectTypeOf(qr(zeros([5, 2]), flag ? { mode: "complete" } : undefined).Q).toEqualTypeOf<
    Tensor<[5, 5]> | Tensor<[5, 2]>
  >();
  expectTypeOf(fft(zeros([5]), { n: flag ? 8 : undefined }).real).toEqualTypeOf<Tensor<[number]>>();
  expectTypeOf(rfft(zeros([4, 6]), { dim: count }).real).toEqualTypeOf<Tensor<[number, number]>>();
  expectTypeOf(fft(zeros([4, 6]), { dim: count }).real).toEqualTypeOf<Tensor<[4, 6]>>();
});

test("a square matrix takes the better known of its sizes", () => {
  expectTypeOf(inv(zeros([count, 3]))).toEqualTypeOf<Tensor<[3, 3]>>();
  expectTypeOf(solve(zeros([count, count]), zeros([3]))).toEqualTypeOf<Tensor<[3]>>();
});

test("lengths of transforms are formulas", () => {
  function analyse<T extends number, N extends number>(x: Tensor<[2, T]>, t: T, n: N) {
    type Bins = Plus<FloorDiv<T, 2>, 1>;
    const spectrum: Complex<[2, Bins]> = rfft(x);
    const weighted: Tensor<[2, Bins]> = spectrum.real.mul(rfftfreq(t));
    const back: Tensor<[2, T]>[] = [irfft(spectrum, { n: t }), ifft(fft(x)).real.mul(fftfreq(t))];
    const even: Tensor<[2, Times<2, FloorDiv<T, 2>>]> = irfft(spectrum);
    const longer: Tensor<[2, Minus<Times<2, T>, 2>]> = irfft(x);
    const padded: Complex<[N, N]> = fft2(x, { s: [n, n] });
    const frames: Complex<[2, 201, Plus<FloorDiv<T, 160>, 1>]> = stft(x, 400, {
      hopLength: 160,
      window: hannWindow(400),
    });
    const anyFrame = stft(x, n, { hopLength: 2, window: hannWindow(n) }).real;
    // @ts-expect-error an odd length does not come back
    const wrong: Tensor<[2, T]> = irfft(spectrum);
    // @ts-expect-error the window is not as long as the frame
    stft(x, n, { window: hannWindow(t) });
    return { weighted, back, even, longer, padded, frames, anyFrame, wrong };
  }
  expectTypeOf(analyse(zeros([2, 101]), 101, 16).anyFrame).toEqualTypeOf<Tensor<[2, 9, 51]>>();
});

test("one mistake gives one error", () => {
  // @ts-expect-error not square
  const failed = inv(zeros([2, 3]));
  const later: Tensor<[7]>[] = [
    det(failed),
    solve(failed, zeros([4])),
    rfft(failed).real,
    svd(failed).S,
    stft(failed, 8).imag,
  ];
  // @ts-expect-error a misspelt option
  svd(zeros([2, 3]), { fullMatrices: false, driver: "gesvd" });
  return later;
});
