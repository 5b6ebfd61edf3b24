import { expectTypeOf } from "expect-type";
import {
  type AnyTensor,
  type Dim,
  type Flatten as Flattened,
  randn,
  type Shape,
  type ShapeMismatch,
  type Tensor,
  type Times,
  zeros,
} from "shapewise";
import {
  AvgPool2d,
  BatchNorm2d,
  buffer,
  Conv1d,
  Conv2d,
  Dropout,
  Embedding,
  Flatten,
  GELU,
  type KeepsShape,
  GroupNorm,
  LayerNorm,
  Linear,
  MaxPool2d,
  Module,
  MultiheadAttention,
  parameter,
  ReLU,
  RMSNorm,
  Sequential,
  type ShapeRule,
} from "shapewise/nn";
import { Adam, AdamW, clipGradNorm_, type Optimizer, SGD } from "shapewise/optim";
import { test } from "vitest";

declare function some<S extends Shape>(): Tensor<S>;
declare const size: number;

test("Linear keeps whatever leads up to the last axis", () => {
  const layer = new Linear(768, 3072);
  expectTypeOf(layer.weight).toEqualTypeOf<Tensor<[3072, 768]>>();
  expectTypeOf(layer.forward(some<[Dim<"batch">, number]>())).toEqualTypeOf<Tensor<[Dim<"batch">, 3072]>>();
  expectTypeOf(layer.forward(some<Shape>())).toEqualTypeOf<Tensor<[...Shape, 3072]>>();
  expectTypeOf(layer.forward(some<[2, 768] | [768]>())).toEqualTypeOf<Tensor<[2, 3072]> | Tensor<[3072]>>();
  // @ts-expect-error one member of the union does not fit
  layer.forward(some<[2, 768] | [2, 767]>());

  function lead<Lead extends Shape>(x: Tensor<[...Lead, 768]>): Tensor<[...Lead, 3072]> {
    // @ts-expect-error 3072 is not 768
    layer.forward(layer.forward(x));
    return layer.forward(x);
  }
  expectTypeOf(lead(randn([2, 5, 768]))).toEqualTypeOf<Tensor<[2, 5, 3072]>>();
});

test("layers take symbolic sizes", () => {
  class Residual<Width extends number, Hidden extends number> extends Module {
    norm: LayerNorm<Width>;
    up: Linear<Width, Hidden>;
    down: Linear<Hidden, Width>;
    attention: MultiheadAttention<Width>;
    activation = new GELU();

    constructor(width: Width, hidden: Hidden) {
      super();
      this.norm = new LayerNorm(width);
      this.up = new Linear(width, hidden);
      this.down = new Linear(hidden, width);
      this.attention = new MultiheadAttention(width, 4);
      // @ts-expect-error the sizes are the wrong way round
      this.up = new Linear(hidden, width);
    }

    forward<B extends number, T extends number>(x: Tensor<[B, T, Width]>): Tensor<[B, T, Width]> {
      // @ts-expect-error Width is not Hidden
      this.down.forward(x);
      // @ts-expect-error T is not Width
      this.norm.forward(x.mT);
      const scaled: Tensor<[B, T, Width]> = x.mul(this.norm.weight);
      const hidden: Tensor<[B, T, Hidden]> = this.activation.forward(
        this.up.forward(this.norm.forward(scaled)),
      );
      return this.attention.forward(x.add(this.down.forward(hidden)), { isCausal: true });
    }
  }
  expectTypeOf(new Residual(8, 32).forward(randn([2, 3, 8]))).toEqualTypeOf<Tensor<[2, 3, 8]>>();

  function convolve<N extends number, In extends number, Out extends number, H extends number>(
    x: Tensor<[N, In, H, 8]>,
    out: Out,
  ) {
    const convolved: Tensor<[N, Out, H, 8]> = new Conv2d(x.size(1), out, 3, { padding: 1 }).forward(x);
    const normalized: Tensor<[N, Out, H, 8]> = new BatchNorm2d(out).forward(convolved);
    // @ts-expect-error In is not Out
    new BatchNorm2d(out).forward(x);
    return normalized;
  }
  expectTypeOf(convolve(randn([2, 3, 5, 8]), 4)).toEqualTypeOf<Tensor<[2, 4, 5, 8]>>();

  function embed<Lead extends Shape>(ids: Tensor<Lead, "int64">): Tensor<[...Lead, 16]> {
    return new Embedding(100, 16).forward(ids);
  }
  expectTypeOf(embed(zeros([2, 3], { dtype: "int64" }))).toEqualTypeOf<Tensor<[2, 3, 16]>>();
});

test("sizes known only at run time are unknown in the result", () => {
  expectTypeOf(new Linear(size, size).forward(randn([2, 3]))).toEqualTypeOf<Tensor<[2, number]>>();
  expectTypeOf(new Conv2d(3, 4, size).forward(randn([2, 3, 8, 8]))).toEqualTypeOf<
    Tensor<[2, 4, number, number]>
  >();
  const widened = { stride: 2 };
  expectTypeOf(new Conv1d(3, 4, 3, widened).forward(randn([2, 3, 8]))).toEqualTypeOf<
    Tensor<[2, 4, number]>
  >();
  const perhaps = size > 0 ? ({ stride: 1 } as const) : undefined;
  expectTypeOf(new AvgPool2d(2, perhaps).forward(randn([3, 8, 8]))).toEqualTypeOf<
    Tensor<[3, number, number]>
  >();
  const sized = [
    new Embedding(2, 3),
    new BatchNorm2d(2),
    new LayerNorm(2),
    new MultiheadAttention(4, 2),
  ] as const;
  const bare: readonly [Embedding, BatchNorm2d, LayerNorm, MultiheadAttention] = sized;
  expectTypeOf(bare[0].weight).toEqualTypeOf<Tensor<[number, number]>>();
  const loose: Linear = new Linear(2, 3);
  expectTypeOf(loose.forward(randn([5, 2]))).toEqualTypeOf<Tensor<[5, number]>>();
});

test("an annotation cannot change what a layer does", () => {
  const unseen = new Conv2d(1, 8, 3, { padding: 1, stride: 2 });
  // @ts-expect-error the options are missing
  const padded: Conv2d<1, 8, 3, { padding: 1 }> = new Conv2d(1, 8, 3);
  // @ts-expect-error the options are not in the type
  const plain: Conv2d<1, 8, 3> = new Conv2d(1, 8, 3, { padding: 1 });
  // @ts-expect-error the bounds are missing
  const flatten: Flatten<0, 1> = new Flatten();
  // @ts-expect-error the stride is not in the type
  const pool: MaxPool2d<2> = new MaxPool2d(2, { stride: 1 });
  // @ts-expect-error the type lacks the stride
  const strided: Conv2d<1, 8, 3, { padding: 1 }> = unseen;
  // @ts-expect-error the channels differ
  const channels: Conv2d<2, 8, 3> = plain;
  // @ts-expect-error the widths differ
  const norm: LayerNorm<4> = new LayerNorm<5>(5);
  const same: Conv2d<1, 8, 3, { padding: 1; stride: 2 }> = unseen;
  // @ts-expect-error an option is misspelt
  new Conv2d(1, 8, 3, { padding: 1, strides: 2 });
  expectTypeOf([padded, plain, flatten, pool, strided, channels, norm, same]).toExtend<Module[]>();
});

test("weights have their shapes", () => {
  expectTypeOf(new Conv2d(6, 4, [3, 5], { groups: 2 }).weight).toEqualTypeOf<Tensor<[4, 3, 3, 5]>>();
  expectTypeOf(new Conv1d(6, 4, 3, { groups: size }).weight).toEqualTypeOf<Tensor<[4, number, 3]>>();
  expectTypeOf(new LayerNorm([3, 2]).weight).toEqualTypeOf<Tensor<[3, 2]>>();
  expectTypeOf(new MultiheadAttention(8, 2).in_proj_weight).toEqualTypeOf<Tensor<[24, 8]>>();
  expectTypeOf(parameter(randn([2]))).toEqualTypeOf<Tensor<[2]>>();
  expectTypeOf(buffer(zeros([], { dtype: "int64" }))).toEqualTypeOf<Tensor<[], "int64">>();
  const head = new Linear(16, 100);
  head.weight = new Embedding(100, 16).weight;
  // @ts-expect-error only weights of one shape can be tied
  head.weight = new Embedding(16, 100).weight;
});

test("a bias is there unless the options may turn it off", () => {
  expectTypeOf(new Linear(4, 8).bias.zero_()).toEqualTypeOf<Tensor<[8]>>();
  expectTypeOf(new Linear(4, 8, { bias: true }).bias).toEqualTypeOf<Tensor<[8]>>();
  expectTypeOf(new Conv2d(4, 8, 3, { padding: 1 }).bias).toEqualTypeOf<Tensor<[8]>>();
  expectTypeOf(new LayerNorm(4, { eps: 1e-6 }).bias).toEqualTypeOf<Tensor<[4]>>();
  expectTypeOf(new MultiheadAttention(4, 2).in_proj_bias).toEqualTypeOf<Tensor<[12]>>();
  expectTypeOf(new Linear(4, 8, { bias: size > 0 }).bias).toEqualTypeOf<Tensor<[8]> | undefined>();
  expectTypeOf(new Conv1d(4, 8, 3, { bias: false }).bias).toEqualTypeOf<Tensor<[8]> | undefined>();
  expectTypeOf(new MultiheadAttention(4, 2, { bias: false }).out_proj.bias).toEqualTypeOf<
    Tensor<[4]> | undefined
  >();
  // @ts-expect-error the type promises a bias
  const _promised: Linear<4, 8, undefined> = new Linear(4, 8, { bias: false });
});

test("Sequential carries symbols, leads and dtypes", () => {
  const images = new Sequential(
    new Conv2d(1, 8, 3, { padding: 1 }),
    new ReLU(),
    new MaxPool2d(2),
    new Flatten(),
    new Linear(128, 10),
  );
  function classify<N extends number>(x: Tensor<[N, 1, 8, 8]>): Tensor<[N, 10]> {
    // @ts-expect-error layer 4 does not fit
    images.forward(x.repeat([1, 1, 2, 2]));
    return images.forward(x);
  }
  expectTypeOf(classify(randn([5, 1, 8, 8]))).toEqualTypeOf<Tensor<[5, 10]>>();
  expectTypeOf(images.layers[4]).toEqualTypeOf<Linear<128, 10, undefined>>();

  function build<Lead extends Shape, Width extends number>(
    x: Tensor<[...Lead, Width]>,
    width: Width,
  ): Tensor<[...Lead, 2]> {
    return new Sequential(new Linear(width, 4), new Sequential(new Dropout(), new Linear(4, 2))).forward(x);
  }
  expectTypeOf(build(randn([3, 5, 7]), 7)).toEqualTypeOf<Tensor<[3, 5, 2]>>();

  const ids = zeros([2, 3], { dtype: "int64" });
  expectTypeOf(new Sequential(new Flatten(0)).forward(ids)).toEqualTypeOf<Tensor<[6], "int64">>();
  expectTypeOf(new Sequential().forward(ids)).toEqualTypeOf<Tensor<[2, 3], "int64">>();
  expectTypeOf(new Sequential(new Embedding(9, 4), new Flatten()).forward(ids)).toEqualTypeOf<
    Tensor<[2, 12]>
  >();
});

test("Sequential takes spread arrays, and promises only what holds for any length", () => {
  const squares = Array.from({ length: size }, () => new Linear(8, 8));
  const deep = new Sequential(new Linear(4, 8), ...squares, new Linear(8, 2));
  expectTypeOf(deep.forward(randn([5, 4]))).toEqualTypeOf<Tensor<[5, 2]>>();
  // @ts-expect-error the last layer does not fit
  new Sequential(...squares, new Linear(7, 2)).forward(randn([5, 8]));
  const mixed = [new Linear(4, 8), new ReLU()];
  expectTypeOf(new Sequential(...mixed).forward(randn([5, 4]))).toEqualTypeOf<Tensor>();
  const anyModel: Sequential = deep;
  expectTypeOf(anyModel.layers).toExtend<readonly Module[]>();
  expectTypeOf(anyModel.forward(randn([5, 4]))).toEqualTypeOf<AnyTensor>();
});

test("a user's layer is checked by its rule, or else by its signature", () => {
  interface MergeRule extends ShapeRule {
    output: Flattened<this["input"], -2>;
  }
  interface PoolRule extends ShapeRule {
    output: this["input"] extends [infer Batch extends number, unknown, infer Width extends number]
      ? [Batch, Width]
      : ShapeMismatch<"Pool: needs 3 axes">;
  }
  class Declared<Rule> extends Module {
    declare readonly shapeRule: Rule;
    declare forward: (x: Tensor) => Tensor;
  }
  class Undeclared extends Module {
    declare forward: <B extends number>(x: Tensor<[B, 8]>) => Tensor<[B, 4]>;
  }

  function generic<B extends number, T extends number>(x: Tensor<[B, T, 8]>) {
    const merged: Tensor<[B, Times<T, 8>]> = new Sequential(new Declared<MergeRule>()).forward(x);
    const model = new Sequential(new Declared<KeepsShape>(), new Declared<PoolRule>(), new Linear(8, 2));
    const pooled: Tensor<[B, 2]> = model.forward(x);
    // @ts-expect-error layer 1 needs 3 axes
    model.forward(pooled);
    return { merged, pooled };
  }
  expectTypeOf(generic(randn([2, 3, 8]))).toEqualTypeOf<{
    merged: Tensor<[2, 24]>;
    pooled: Tensor<[2, 2]>;
  }>();

  const model = new Sequential(new Undeclared(), new Linear(4, 2));
  expectTypeOf(model.forward(randn([5, 8]))).toEqualTypeOf<Tensor<[5, 2]>>();
  // @ts-expect-error its forward takes a width of 8
  model.forward(randn([5, 7]));
  // @ts-expect-error its forward takes float32
  model.forward(zeros([5, 8], { dtype: "int32" }));
  // @ts-expect-error a layer has a forward method
  new Sequential(new Module());
});

test("attention checks its context and masks in generic code", () => {
  const attention = new MultiheadAttention(8, 2);
  function attend<B extends number, T extends number, Keys extends number>(
    x: Tensor<[B, T, 8]>,
    context: Tensor<[B, Keys, 8]>,
    attnMask: Tensor<[T, Keys], "bool">,
    keyPaddingMask: Tensor<[B, Keys], "bool">,
  ): Tensor<[B, T, 8]> {
    // @ts-expect-error without the context, there are T keys
    attention.forward(x, { keyPaddingMask });
    // @ts-expect-error the mask is transposed
    attention.forward(x, { context, attnMask: attnMask.T });
    return attention.forward(x, { context, attnMask, keyPaddingMask });
  }
  expectTypeOf(attend<2, 3, 4>).returns.toEqualTypeOf<Tensor<[2, 3, 8]>>();
});

test("optimizers take parameters or groups, and know their own options", () => {
  const model = new Linear(2, 2);
  expectTypeOf(new SGD([model.weight], { lr: 0.1, momentum: 0.9 })).toExtend<Optimizer>();
  expectTypeOf(new AdamW([{ params: model.parameters(), weightDecay: 0 }]).paramGroups[0].eps).toBeNumber();
  expectTypeOf(clipGradNorm_(model.parameters(), 1)).toEqualTypeOf<Tensor<[]>>();
  // @ts-expect-error Adam has no momentum
  new Adam(model.parameters(), { momentum: 0.9 });
  // @ts-expect-error a model is not its parameters
  new Adam(model);
});

test("a norm that is not affine has no weights, and one that may not be may have none", () => {
  expectTypeOf(new GroupNorm(2, 4).bias).toEqualTypeOf<Tensor<[4]>>();
  expectTypeOf(new GroupNorm(2, 4, { eps: 1 }).weight).toEqualTypeOf<Tensor<[4]>>();
  expectTypeOf(new GroupNorm(2, 4, { affine: false }).bias).toEqualTypeOf<undefined>();
  expectTypeOf(new RMSNorm(4, { dtype: "float64" }).weight).toEqualTypeOf<Tensor<[4], "float64">>();
  expectTypeOf(new RMSNorm(4, { elementwiseAffine: false }).weight).toEqualTypeOf<undefined>();
  expectTypeOf(new LayerNorm(4, { elementwiseAffine: false }).bias).toEqualTypeOf<undefined>();
  const unsure = (affine?: boolean) => ({
    group: new GroupNorm(2, 4, { affine }).weight,
    rms: new RMSNorm(4, { elementwiseAffine: affine }).weight,
    layer: new LayerNorm(4, { elementwiseAffine: affine }).weight,
  });
  expectTypeOf(unsure()).toEqualTypeOf<Record<"group" | "rms" | "layer", Tensor<[4]> | undefined>>();

  const either: RMSNorm<4, "float32", boolean> = new RMSNorm(4, { elementwiseAffine: false });
  // @ts-expect-error the annotation promises a weight
  const rms: RMSNorm<4> = new RMSNorm(4, { elementwiseAffine: false });
  // @ts-expect-error so does this
  const layer: LayerNorm<4> = new LayerNorm(4, { eps: 1, elementwiseAffine: false });
  // @ts-expect-error it is affine by default
  const group: GroupNorm<4, "float32", false> = new GroupNorm(2, 4);
  return [either, rms, layer, group];
});
