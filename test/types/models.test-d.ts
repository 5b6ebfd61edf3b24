// The shapes of real models, generic over their sizes, with no cast.
import {
  arange,
  cat,
  crossEntropy,
  dims,
  type Dims,
  type Div,
  exactDiv,
  type FloorDiv,
  maxPool2d,
  minus,
  type MultipleOf,
  ones,
  plus,
  type Plus,
  randn,
  rearrange,
  reduce,
  repeat,
  scaledDotProductAttention,
  type Tensor,
  times,
  zeros,
} from "shapewise";
import {
  BatchNorm2d,
  Conv2d,
  Embedding,
  LayerNorm,
  Linear,
  MaxPool2d,
  Module,
  MultiheadAttention,
  parameter,
  ReLU,
  Sequential,
} from "shapewise/nn";
import { expectTypeOf, test } from "vitest";

test("Llama's attention: named sizes, grouped keys, rotary halves and a cache", () => {
  type Config = Dims<"vocabulary" | "width" | "heads" | "keyHeads">;
  type Width = Config["width"];
  type Cache<B extends number, T extends number> = Record<
    "keys" | "values",
    Tensor<[B, Config["keyHeads"], T, Div<Width, Config["heads"]>]>
  >;

  function rotate<B extends number, H extends number, T extends number, D extends number>(
    x: Tensor<[B, H, T, D]>,
    start: number,
  ): Tensor<[B, H, T, D]> {
    const [, , t, d] = x.shape;
    const angles = arange(t)
      .add(start)
      .outer(
        arange(0, d, 2)
          .mul(-Math.log(1e4) / d)
          .exp(),
      );
    const [a, b] = x.unflatten(-1, [2, -1]).unbind(-2);
    return cat(
      [a.mul(angles.cos()).sub(b.mul(angles.sin())), b.mul(angles.cos()).add(a.mul(angles.sin()))],
      -1,
    );
  }

  class Attention extends Module {
    readonly query;
    readonly keyValue;
    constructor(readonly config: Config) {
      super();
      const { width, heads, keyHeads } = config;
      this.query = new Linear(width, width);
      this.keyValue = new Linear(width, times(2, times(keyHeads, exactDiv(width, heads))));
    }

    forward<B extends number, T extends number, Past extends number>(
      x: Tensor<[B, T, Width]>,
      past: Cache<B, Past>,
    ): [Tensor<[B, T, Width]>, Cache<B, Plus<Past, T>>] {
      const { heads, keyHeads } = this.config;
      const [t, p] = [x.size(1), past.keys.size(2)];
      const query = rotate(this.query.forward(x).unflatten(2, [heads, -1]).transpose(1, 2), p);
      const [key, value] = rearrange(this.keyValue.forward(x), "b t (n h d) -> n b h t d", {
        n: 2,
        h: keyHeads,
      }).unbind();
      const [keys, values] = [cat([past.keys, rotate(key, p)], 2), cat([past.values, value], 2)];
      const shared = (each: typeof keys) =>
        repeat(each, "b h t d -> b (h g) t d", { g: exactDiv(heads, keyHeads) });
      const mask = ones([t, plus(p, t)], { dtype: "bool" }).tril(p);
      // @ts-expect-error there are fewer heads of keys than of queries
      scaledDotProductAttention(query, keys, values, { mask });
      // @ts-expect-error the mask forgets the cache
      scaledDotProductAttention(query, shared(keys), shared(values), {
        mask: ones([t, t], { dtype: "bool" }),
      });
      const mixed = scaledDotProductAttention(query, shared(keys), shared(values), { mask });
      return [mixed.transpose(1, 2).flatten(2), { keys, values }];
    }
  }

  const config = dims({ vocabulary: 100, width: 32, heads: 4, keyHeads: 2 });
  const [tokens, attention] = [new Embedding(config.vocabulary, config.width), new Attention(config)];
  const empty = zeros([1, config.keyHeads, 0, exactDiv(config.width, config.heads)]);

  function loss<T extends number>(ids: Tensor<[1, T], "int64">) {
    const [hidden] = attention.forward(tokens.forward(ids), { keys: empty, values: empty });
    const logits = hidden.matmul(tokens.weight.T);
    // @ts-expect-error the targets are not shifted
    crossEntropy(logits.slice(":", ":-1").flatten(0, 1), ids.flatten());
    return crossEntropy(logits.slice(":", ":-1").flatten(0, 1), ids.slice(":", "1:").flatten());
  }
  expectTypeOf(loss<8>).returns.toEqualTypeOf<Tensor<[]>>();

  const [, prompted] = attention.forward(randn([1, 3, config.width]), { keys: empty, values: empty });
  expectTypeOf(attention.forward(randn([1, 1, config.width]), prompted)[1].keys.size(2)).toEqualTypeOf<4>();
  let cache: Cache<1, number> = prompted;
  for (let step = 0; step < 3; step++) [, cache] = attention.forward(randn([1, 1, config.width]), cache);
});

test("ResNet: a block generic over its stride, at any height and width", () => {
  class Block<In extends number, Out extends number, Stride extends number> extends Module {
    readonly main;
    readonly shortcut;
    constructor(inputs: In, outputs: Out, stride: Stride) {
      super();
      this.main = new Sequential(
        new Conv2d(inputs, outputs, 3, { stride, padding: 1, bias: false }),
        new BatchNorm2d(outputs),
        new ReLU(),
        new Conv2d(outputs, outputs, 3, { padding: 1, bias: false }),
      );
      this.shortcut = new Conv2d(inputs, outputs, 1, { stride });
    }
    forward<B extends number, H extends number, W extends number>(x: Tensor<[B, In, H, W]>) {
      // @ts-expect-error the shortcut is missing
      this.main.forward(x).add(x);
      return this.main.forward(x).add(this.shortcut.forward(x)).relu();
    }
  }

  const features = new Sequential(
    new Conv2d(3, 64, 7, { stride: 2, padding: 3 }),
    new MaxPool2d(3, { stride: 2, padding: 1 }),
    new Block(64, 64, 1),
    new Block(64, 128, 2),
    new Block(128, 256, 2),
    new Block(256, 512, 2),
  );
  const generic = <H extends number>(
    x: Tensor<[2, 3, H, 225]>,
  ): Tensor<[2, 512, FloorDiv<Plus<H, 31>, 32>, 8]> => features.forward(x);
  expectTypeOf(generic(randn([2, 3, 224, 225]))).toEqualTypeOf<Tensor<[2, 512, 7, 8]>>();
});

test("a depthwise convolution of any number of channels", () => {
  function depthwise<C extends number>(channels: C) {
    const layer = new Conv2d(channels, times(channels, 6), 3, { groups: channels, stride: 2, padding: 1 });
    const perGroup: 1 = layer.weight.size(1);
    return layer.forward(randn([perGroup, channels, 9, 9]));
  }
  expectTypeOf(depthwise(4)).toEqualTypeOf<Tensor<[1, 24, 5, 5]>>();
});

test("U-Net: skips line up by padding, or because the size is a multiple", () => {
  const conv = <In extends number, Out extends number>(inputs: In, outputs: Out) =>
    new Sequential(new Conv2d(inputs, outputs, 3, { padding: 1 }), new ReLU());
  const up = <C extends number, H extends number, W extends number>(x: Tensor<[C, H, W]>) =>
    repeat(x, "c h w -> c (h 2) (w 2)");

  class UNet<C extends number> extends Module {
    readonly down;
    readonly middle;
    readonly merge;
    constructor(channels: C) {
      super();
      this.down = conv(3, channels);
      this.middle = conv(channels, times(2, channels));
      this.merge = conv(times(3, channels), channels);
    }
    padded<H extends number, W extends number>(x: Tensor<[3, H, W]>): Tensor<[C, H, W]> {
      const skip = this.down.forward(x);
      const deep = up(this.middle.forward(maxPool2d(skip, 2)));
      // @ts-expect-error an odd size loses a row
      cat([skip, deep]);
      const [rows, columns] = [minus(x.size(1), deep.size(1)), minus(x.size(2), deep.size(2))];
      return this.merge.forward(cat([skip, deep.pad([0, columns, 0, rows])]));
    }
    even<H extends number, W extends number>(
      x: Tensor<[3, MultipleOf<H, 2>, MultipleOf<W, 2>]>,
    ): Tensor<[C, H, W]> {
      const skip = this.down.forward(x);
      const deep = up(this.middle.forward(reduce(skip, "c (h 2) (w 2) -> c h w", "max")));
      return this.merge.forward(cat([skip, deep]));
    }
  }
  expectTypeOf(new UNet(8).padded(randn([3, 15, 16]))).toEqualTypeOf<Tensor<[8, 15, 16]>>();
  expectTypeOf(new UNet(8).even(randn([3, 14, 16]))).toEqualTypeOf<Tensor<[8, 14, 16]>>();
  // @ts-expect-error 15 is not a multiple of 2
  new UNet(8).even(randn([3, 15, 16]));
});

test("ViT: patches as quotients, and windows there and back", () => {
  class ViT<Side extends number, Patch extends number, Width extends number> extends Module {
    readonly embed;
    readonly token;
    readonly positions;
    readonly norm;
    readonly attention;
    constructor(side: MultipleOf<Side, Patch>, patch: Patch, width: Width) {
      super();
      const across = exactDiv(side, patch);
      this.embed = new Conv2d(3, width, patch, { stride: patch });
      this.token = parameter(zeros([1, 1, width]));
      this.positions = parameter(randn([plus(times(across, across), 1), width]));
      this.norm = new LayerNorm(width);
      this.attention = new MultiheadAttention(width, 4);
    }
    forward<B extends number>(x: Tensor<[B, 3, Side, Side]>) {
      const patches = this.embed.forward(x).flatten(2).mT;
      // @ts-expect-error the class token is missing
      patches.add(this.positions);
      const tokens = cat([this.token.expand([x.size(0), -1, -1]), patches], 1).add(this.positions);
      return tokens.add(this.attention.forward(this.norm.forward(tokens)));
    }
  }
  expectTypeOf(new ViT(32, 4, 16).forward(randn([2, 3, 32, 32]))).toEqualTypeOf<Tensor<[2, 65, 16]>>();
  // @ts-expect-error 30 is not a multiple of 4
  new ViT(30, 4, 16);

  function windowed<B extends number, H extends number, W extends number, M extends number>(
    x: Tensor<[B, H, W, 8]>,
    m: M,
  ): Tensor<[B, H, W, 8]> {
    const windows = rearrange(x, "b (h m) (w n) c -> (b h w) (m n) c", { m, n: m });
    const sizes = { m, n: m, h: exactDiv(x.size(1), m), w: exactDiv(x.size(2), m) };
    return rearrange(
      new MultiheadAttention(8, 2).forward(windows),
      "(b h w) (m n) c -> b (h m) (w n) c",
      sizes,
    );
  }
  expectTypeOf(windowed(randn([2, 8, 12, 8]), 4)).toEqualTypeOf<Tensor<[2, 8, 12, 8]>>();
});
