// Recurrent and transformer layers, and layers in float64, in generic code.
import { type FloatDType, randn, type Tensor, type Times, zeros } from "shapewise";
import * as nn from "shapewise/nn";
import { expectTypeOf, test } from "vitest";

test("a recurrent layer keeps symbols, and doubles a width that it reads both ways", () => {
  function read<B extends number, T extends number, H extends number>(x: Tensor<[B, T, 4]>, hidden: H) {
    const lstm = new nn.LSTM(4, hidden, { bidirectional: true, numLayers: 3 });
    const first = lstm.forward(x);
    const output: Tensor<[B, T, Times<2, H>]> = first.output;
    const cell: Tensor<[6, B, H]> = lstm.forward(x, first).cell;
    // @ts-expect-error the batch of the state is T
    lstm.forward(x.transpose(0, 1), first);
    // @ts-expect-error an LSTM starts from a cell too
    lstm.forward(x, { hidden: first.hidden });
    return { output, cell };
  }
  expectTypeOf(read(randn([2, 5, 4]), 7).output).toEqualTypeOf<Tensor<[2, 5, 14]>>();
});

test("options that are not known give every size that they may", () => {
  const both = (bidirectional: boolean, numLayers: number) =>
    new nn.GRU(4, 3, { bidirectional, numLayers }).forward(zeros([5, 4]));
  expectTypeOf(both(true, 1).output.size(1)).toEqualTypeOf<3 | 6>();
  expectTypeOf(both(true, 1).hidden).toEqualTypeOf<Tensor<[number, 3]>>();
});

test("a decoder does not confuse its two lengths", () => {
  function decode<S extends number, T extends number>(x: Tensor<[2, T, 8]>, memory: Tensor<[2, S, 8]>) {
    const layer = new nn.TransformerDecoderLayer(8, 2);
    const isPadding = memory.select(2, 0).eq(0);
    // @ts-expect-error the mask is that of the memory
    layer.forward(x, memory, { tgtKeyPaddingMask: isPadding });
    return layer.forward(x, memory, { memoryKeyPaddingMask: isPadding });
  }
  expectTypeOf(decode(zeros([2, 3, 8]), zeros([2, 5, 8]))).toEqualTypeOf<Tensor<[2, 3, 8]>>();
});

test("a layer's dtype is in its type", () => {
  function project<D extends FloatDType>(x: Tensor<[2, 4], D>, dtype: D): Tensor<[2, 3], D> {
    // @ts-expect-error the weights are float32
    new nn.Linear(4, 3).forward(x);
    return new nn.Linear(4, 3, { dtype }).forward(x);
  }
  expectTypeOf(project(zeros([2, 4], { dtype: "float64" }), "float64").dtype).toEqualTypeOf<"float64">();
  expectTypeOf(new nn.Embedding(5, 3, { dtype: "float64" }).weight).toEqualTypeOf<
    Tensor<[5, 3], "float64">
  >();
  // @ts-expect-error a bare annotation means float32
  const plain: nn.Linear<4, 3> = new nn.Linear(4, 3, { dtype: "float64" });
  expectTypeOf(plain.weight.dtype).toEqualTypeOf<"float32">();
});

test("summary takes what forward does", () => {
  const model = new nn.Sequential(new nn.Linear(4, 3));
  expectTypeOf(nn.summary(model, zeros([2, 4]))).toBeString();
});

test("a transformer layer takes a generic dtype", () => {
  function run<Element extends FloatDType, Width extends number, Heads extends number, Inner extends number>(
    x: Tensor<[5, Width], Element>,
    heads: Heads,
    dimFeedforward: Inner,
  ): typeof x {
    const options = { dtype: x.dtype, dimFeedforward };
    const memory = new nn.TransformerEncoderLayer(x.size(1), heads, options).forward(x);
    // @ts-expect-error a width of 8 does not divide into 3 heads
    new nn.TransformerEncoderLayer(8, 3, options);
    return new nn.TransformerDecoderLayer(x.size(1), heads, { dtype: x.dtype }).forward(x, memory);
  }
  expectTypeOf(run(zeros([5, 8], { dtype: "float64" }), 2, 16)).toEqualTypeOf<Tensor<[5, 8], "float64">>();
});

test("a transformer layer knows the width of its feed-forward network", () => {
  function build<Inner extends number>(dimFeedforward: Inner) {
    const layer = new nn.TransformerDecoderLayer(8, 2, { dimFeedforward, dtype: "float64" });
    const weight: Tensor<[Inner, 8], "float64"> = layer.linear1.weight;
    return weight;
  }
  expectTypeOf(build(5)).toEqualTypeOf<Tensor<[5, 8], "float64">>();
  const layer = new nn.TransformerEncoderLayer(8, 2, { dimFeedforward: 32, dropout: 0 });
  expectTypeOf(layer.linear2.weight).toEqualTypeOf<Tensor<[8, 32]>>();
  const anyInner: nn.TransformerEncoderLayer<8, 2> = layer;
  expectTypeOf(anyInner.linear2.weight).toEqualTypeOf<Tensor<[8, number]>>();
  const unsure = (options?: nn.TransformerLayerOptions) => new nn.TransformerEncoderLayer(8, 2, options);
  expectTypeOf(unsure().linear1.weight).toEqualTypeOf<Tensor<[number, 8]>>();

  type WithInner<Inner extends number> = nn.TransformerEncoderLayer<
    8,
    2,
    nn.TransformerLayerOptions | undefined,
    Inner
  >;
  const usual: WithInner<2048> = new nn.TransformerEncoderLayer(8, 2);
  // @ts-expect-error without options it is 2048
  const bare: WithInner<32> = new nn.TransformerEncoderLayer(8, 2);
  // @ts-expect-error so it is without that option
  const silent: WithInner<32> = new nn.TransformerEncoderLayer(8, 2, { dropout: 0 });
  // @ts-expect-error it is 32
  const other: WithInner<16> = layer;
  // @ts-expect-error there is no such option
  new nn.TransformerEncoderLayer(8, 2, { dimFeedforward: 32, droput: 0 });
  return [usual, bare, silent, other];
});
