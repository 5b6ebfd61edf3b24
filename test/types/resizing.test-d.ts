// The formulas that resizing and grouping give for symbols, and what stays true where an option is not known.
import { expectTypeOf } from "expect-type";
import * as sw from "shapewise";
import type { Div, FloorDiv, Minus, Plus, Shape, Tensor, Times } from "shapewise";
import { Conv1d, Conv3d, DenseBlock, Linear } from "shapewise/nn";

export function images<B extends number, C extends number, H extends number, R extends number>(
  x: Tensor<[B, C, H, 8]>,
  weight: Tensor<[C, 3, 4, 4]>,
  factor: R,
) {
  const doubled: Tensor<[B, 3, Times<2, H>, 16]> = sw.convTranspose2d(x, weight, { stride: 2, padding: 1 });
  const grown: Tensor<[B, 3, Plus<H, 3>, 11]> = sw.convTranspose2d(x, weight);
  const restored: Tensor<[B, C, H, 8]> = sw.conv2d(grown, weight);
  const scaled: Tensor<[B, C, Times<H, R>, Times<8, R>]> = sw.interpolate(x, { scaleFactor: factor });
  const halved: Tensor<[B, C, FloorDiv<H, 2>, 12]> = sw.interpolate(x, {
    scaleFactor: [0.5, 1.5],
    mode: "bicubic",
  });
  const back: typeof x = sw.interpolate(halved, { size: [x.size(2), 8] });
  const shuffled: Tensor<[B, Div<C, 4>, Times<H, 2>, 16]> = sw.pixelShuffle(x, 2);
  const gated: Tensor<[B, C, H, 8]> = sw.glu(sw.cat([x, x], 1), 1);
  const pooled: Tensor<[B, C, R, R]> = sw.adaptiveMaxPool2d(x, factor);
  const normed: typeof x = sw.groupNorm(sw.instanceNorm(sw.normalize(x)), factor);
  // @ts-expect-error cannot broadcast
  doubled.add(grown);
  // @ts-expect-error cannot halve the odd size
  sw.glu(sw.cat([x, x], 1).pad([0, 0, 0, 0, 0, 1]), 1);
  return [restored, scaled, back, shuffled, gated, pooled, normed];
}

export function heads<Lead extends Shape, H extends number, G extends number, T extends number>(
  query: Tensor<[...Lead, H, T, 8]>,
  shared: Tensor<[...Lead, G, 5, 8]>,
) {
  const attended: typeof query = sw.scaledDotProductAttention(query, shared, shared, { enableGqa: true });
  // @ts-expect-error batch sizes differ
  sw.scaledDotProductAttention(query, shared, shared);
  const normed: typeof query = sw.rmsNorm(attended, [8]);
  return normed;
}

export function bags<N extends number, B extends number>(
  ids: Tensor<[N], "int64">,
  offsets: Tensor<[B], "int64">,
) {
  const each: Tensor<[B, 4]> = sw.embeddingBag(ids, sw.zeros([9, 4]), { offsets });
  const between: Tensor<[Minus<B, 1>, 4]> = sw.embeddingBag(ids, sw.zeros([9, 4]), {
    offsets,
    includeLastOffset: true,
  });
  return [each, between];
}

export function dense<C extends number, G extends number, N extends number, T extends number>(
  x: Tensor<[2, C, T]>,
  growth: G,
  count: N,
) {
  const block = new DenseBlock(
    x.size(1),
    growth,
    count,
    (seen) => new Conv1d(seen, growth, 3, { padding: 1 }),
  );
  const grown: Tensor<[2, Plus<C, Times<G, N>>, T]> = block.forward(x);
  // @ts-expect-error only its first layer would fit
  new DenseBlock(x.size(1), growth, count, () => new Conv1d(x.size(1), growth, 1));
  // @ts-expect-error its layers give another number of channels
  new DenseBlock(x.size(1), growth, count, (seen) => new Conv1d(seen, count, 1));
  // The rank of the input is not known yet, and any will do.
  new DenseBlock(4, growth, count, (seen) => new Linear(seen, growth));
  new DenseBlock(4, growth, count, (seen) => new Conv3d(seen, growth, 3, { dtype: "float64" }));
  const inputs: C = block.inChannels;
  return [grown, inputs];
}

declare const image: Tensor<[2, 4, 10, 10]>;
declare const unranked: Tensor;
declare const [amount, flag, maybe]: [number, boolean, 5 | undefined];
declare const options: sw.InterpolateOptions;

expectTypeOf(sw.interpolate(image, { scaleFactor: 0.3 }).shape).toEqualTypeOf<
  readonly [2, 4, number, number]
>();
expectTypeOf(sw.interpolate(image, { scaleFactor: amount }).shape).toEqualTypeOf<
  readonly [2, 4, number, number]
>();
expectTypeOf(sw.interpolate(image, { size: maybe }).shape).toEqualTypeOf<readonly [2, 4, number, number]>();
expectTypeOf(sw.interpolate(image, options).shape).toEqualTypeOf<readonly [2, 4, number, number]>();
expectTypeOf(sw.interpolate(unranked, { size: 3, mode: "bilinear" }).shape).toEqualTypeOf<
  readonly [number, number, 3, 3]
>();
expectTypeOf(sw.interpolate(unranked, { size: 3 })).toEqualTypeOf<Tensor>();
expectTypeOf(sw.gridSample(unranked, sw.zeros([2, 5, 6, 2])).shape).toEqualTypeOf<
  readonly [2, number, 5, 6]
>();
expectTypeOf(
  sw.scaledDotProductAttention(image, image.narrow(1, 0, 2), image.narrow(1, 0, 2), { enableGqa: flag }),
).toEqualTypeOf(image);
