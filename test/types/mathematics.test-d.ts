import { expectTypeOf } from "expect-type";
import {
  addmm,
  type AnyTensor,
  cdist,
  cross,
  type Dim,
  type Drop,
  type FloatDType,
  type FloorDiv,
  type IntDType,
  kron,
  lerp,
  meshgrid,
  type Min,
  type Minus,
  type Plus,
  searchsorted,
  type Shape,
  type Tensor,
  tensordot,
  type TensorIndex,
  type Times,
} from "shapewise";
import { test } from "vitest";

declare const matrix: Tensor<[2, 3]>;
declare const rows: Tensor<[5], "int64">;
declare const count: number;
declare const flag: boolean;

test("a symbol gives a formula", () => {
  function formulas<B extends number, T extends number, W extends number>(
    x: Tensor<[B, T]>,
    line: Tensor<[T]>,
    w: W,
  ) {
    const steps: Tensor<[B, Drop<T, 1>]> = x.diff();
    const tiled: Tensor<[Times<B, 2>, Times<T, W>]> = x.tile([2, w]);
    const heads: Tensor<[Times<B, W>, T]> = x.repeatInterleave(w, 0);
    const flat: Tensor<[Times<Times<B, T>, 2>]> = x.repeatInterleave(2);
    const frames: Tensor<[B, Plus<FloorDiv<Minus<T, W>, 2>, 1>, W]> = x.unfold(1, w, 2);
    const blocks: Tensor<[Times<B, 2>, Times<T, 3>]> = kron(x, matrix);
    const band: Tensor<[Plus<T, 1>, Plus<T, 1>]> = line.diag(-1);
    const main: Tensor<[Min<B, T>]> = x.diag();
    const stacked: Tensor<[B, T, T]> = x.diagEmbed();
    const halves: [Tensor<[B, FloorDiv<Plus<T, 1>, 2>]>, Tensor<[B, FloorDiv<T, 2>]>] = x.tensorSplit(2, 1);
    const cut: [Tensor<[Min<B, W>, T]>, Tensor<[Drop<B, W>, T]>] = x.tensorSplit([w]);
    const histogram: Tensor<[W]> = x.histc({ bins: w });
    const promised: Tensor<[W, T]> = x.repeatInterleave(x.argmax(1), 0, { outputSize: w });
    const shorter: Tensor<[Drop<B, W>, T]> = x.diff(0, { n: w });
    // @ts-expect-error the differences are one short
    x.add(x.diff());
    return {
      steps,
      tiled,
      heads,
      flat,
      frames,
      blocks,
      band,
      main,
      stacked,
      halves,
      cut,
      histogram,
      promised,
      shorter,
    };
  }
  expectTypeOf(formulas({} as Tensor<[3, 9]>, {} as Tensor<[9]>, 4).frames).toEqualTypeOf<
    Tensor<[3, 3, 4]>
  >();
});

test("indices of symbolic sizes", () => {
  function pick<B extends number, T extends number>(
    x: Tensor<[B, T, 8]>,
    each: Tensor<[B], "int64">,
    keep: Tensor<[B, T], "bool">,
    t: T,
  ) {
    const last: Tensor<[B, 8]> = x.index([each, each]);
    const apart: Tensor<[B, T]> = x.index([each, ":", each]);
    const ranged: Tensor<[5, T, 4]> = x.index([rows, `:${t}`, "::2"]);
    const kept: Tensor<[number, 8]> = x.index([keep]);
    // @ts-expect-error the mask's axes are swapped
    x.index([keep.T]);
    // @ts-expect-error B and 5 do not broadcast
    x.index([each, rows]);
    // @ts-expect-error there are only three axes
    x.index([each, 0, 0, 0]);
    return { last, apart, ranged, kept, cleared: x.indexPut([each, t], last), spread: x.sum(2).cov() };
  }
  expectTypeOf(
    pick({} as Tensor<[2, 3, 8]>, {} as Tensor<[2], "int64">, {} as Tensor<[2, 3], "bool">, 3).spread,
  ).toEqualTypeOf<Tensor<[2, 2]>>();
});

test("a generic rank keeps its lead", () => {
  function open<Lead extends Shape, D extends FloatDType>(
    x: Tensor<[...Lead, 4, 3], D>,
    y: Tensor<[3, 2], D>,
  ) {
    const steps: Tensor<[...Lead, 4, 2], D> = x.diff();
    const middle: Tensor<[...Lead, 4], D> = x.median(-1).values;
    const tiled: Tensor<[...Lead, 4, 6], D> = x.tile([2]);
    const picked: Tensor<[...Lead, 5, 3], D> = x.index(["...", rows, ":"]);
    const frames: Tensor<[...Lead, 3, 3, 2], D> = x.unfold(-2, 2, 1);
    const squares: Tensor<[...Lead, 4, 3, 3], D> = x.diagEmbed();
    const turned: Tensor<[...Lead, 3, 4], D> = x.rot90(1, [-2, -1]);
    const distances: Tensor<[...Lead, 4, 2], D> = cdist(x, y.T);
    const summed: Tensor<[...Lead, 4, 2], D> = tensordot(x, y, 1);
    const normals: Tensor<[...Lead, 4, 3], D> = cross(x, x);
    const sorted: Tensor<[...Lead, 4, 3], D> = x.takeAlongDim(x.argsort(-1), -1);
    return { steps, middle, tiled, picked, frames, squares, turned, distances, summed, normals, sorted };
  }
  expectTypeOf(open({} as Tensor<[7, 4, 3]>, {} as Tensor<[3, 2]>).picked).toEqualTypeOf<Tensor<[7, 5, 3]>>();

  function same<S extends Shape, D extends FloatDType, I extends IntDType>(
    x: Tensor<S, D>,
    bits: Tensor<S, I>,
  ) {
    const floats: Tensor<S, D>[] = [
      x.tan().frac(),
      x.hypot(x),
      lerp(x, x, 0.5),
      x.addcdiv(x, x),
      x.cumprod(0),
      x.flatten().reshapeAs(x),
      matrix.to(x.dtype).sum().expandAs(x),
    ];
    const whole: Tensor<S, I> = bits.bitwiseAnd(bits).bitwiseNot().bitwiseRightShift(1);
    const places: Tensor<S, "int64"> = searchsorted(rows, x);
    return { floats, whole, places };
  }
  expectTypeOf(same(matrix, matrix.to("int8")).whole).toEqualTypeOf<Tensor<[2, 3], "int8">>();
});

test("what is not known widens only its own part", () => {
  expectTypeOf(matrix.rot90(count)).toEqualTypeOf<Tensor<[2, 3]> | Tensor<[3, 2]>>();
  expectTypeOf(matrix.repeatInterleave(count, 1)).toEqualTypeOf<Tensor<[2, number]>>();
  expectTypeOf(matrix.tensorSplit(count, 1)).toEqualTypeOf<Tensor<[2, number]>[]>();
  expectTypeOf(matrix.unfold(count, 2, 1)).toEqualTypeOf<Tensor<[number, number, 2]>>();
  expectTypeOf(matrix.diff(count)).toEqualTypeOf<Tensor<[number, number]>>();
  expectTypeOf(matrix.index([count, rows])).toEqualTypeOf<Tensor<[5]>>();
  expectTypeOf(matrix.index([] as TensorIndex[])).toEqualTypeOf<Tensor>();
  expectTypeOf(matrix.index([{} as AnyTensor])).toEqualTypeOf<Tensor>();
  expectTypeOf(tensordot(matrix, matrix, [[count], [0]])).toEqualTypeOf<Tensor<[number, number]>>();
  expectTypeOf(meshgrid([] as Tensor<[3]>[])).toEqualTypeOf<Tensor[]>();
  expectTypeOf(matrix.unique({ returnCounts: flag })).toEqualTypeOf<
    Tensor<[number]> | { values: Tensor<[number]>; counts: Tensor<[number], "int64"> }
  >();
  const named = {} as Tensor<[Dim<"n">, 3]>;
  expectTypeOf(addmm(matrix.sum(), named, named.T)).toEqualTypeOf<Tensor<[Dim<"n">, Dim<"n">]>>();
});

test("every operation takes a tensor of unknown rank", () => {
  const x = {} as Tensor;
  const ranked: Tensor<[number]>[] = [
    x.unique(),
    x.histc(),
    x.repeatInterleave(2),
    x.takeAlongDim(x.argsort()),
    x.to("int64").bincount({ weights: x }),
  ];
  const unranked: Tensor[] = [
    x.diff(0),
    x.kthvalue(1).values,
    x.quantile(x, 0),
    x.cov(),
    x.tile([2]),
    x.unfold(0, 2, 1),
    x.rot90(),
    x.diag(),
    x.diagEmbed(1, 0, 1),
    x.tensorSplit(2)[0],
    x.index([rows, 0]),
    x.indexPut([rows], x),
    x.indexAdd(0, rows, x),
    x.takeAlongDim(x.argsort(), 0),
    addmm(x, x, x),
    x.baddbmm(x, x),
    kron(x, x),
    tensordot(x, x),
    cross(x, x, 0),
    cdist(x, x),
    ...meshgrid([x, x]),
  ];
  expectTypeOf([ranked, unranked]).not.toBeAny();
});

test("misspelt options are refused", () => {
  // @ts-expect-error
  matrix.unique({ returnCount: true });
  // @ts-expect-error
  matrix.histc({ bins: 3, maximum: 1 });
  // @ts-expect-error
  matrix.quantile(0.5, 0, { keepdim: true, method: "lower" });
  // @ts-expect-error
  matrix.addcmul(matrix, matrix, { alpha: 2 });
});
