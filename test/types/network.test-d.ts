import { expectTypeOf } from "expect-type";
import {
  type AnyTensor,
  avgPool2d,
  batchNorm,
  conv1d,
  conv2d,
  type ConvOptions,
  crossEntropy,
  type Dim,
  dropout,
  embedding,
  type FloatDType,
  gelu,
  layerNorm,
  linear,
  type LossOptions,
  maxPool2d,
  mseLoss,
  type Plus,
  scaledDotProductAttention,
  type Shape,
  silu,
  type Tensor,
  type Times,
} from "shapewise";
import { test } from "vitest";

declare const images: Tensor<[8, 3, 32, 32]>;
declare const filters: Tensor<[16, 3, 3, 3]>;
declare const weight: Tensor<[32, 16]>;
declare const row: Tensor<[16]>;
declare const anyRank: Tensor;
declare const anything: AnyTensor;
declare const count: number;
declare const flag: boolean;

test("layers keep any leading axes", () => {
  function feedForward<Lead extends Shape>(x: Tensor<[...Lead, 16]>, ids: Tensor<Lead, "int64">) {
    const normalized: Tensor<[...Lead, 16]> = layerNorm(x, [16], { weight: row, bias: row });
    const hidden: Tensor<[...Lead, 32]> = dropout(silu(gelu(linear(normalized, weight))), 0.1);
    const embedded: Tensor<[...Lead, 16]> = embedding(ids, weight);
    // @ts-expect-error the hidden width is 32
    linear(hidden, weight);
    // @ts-expect-error the same
    layerNorm(hidden, [16]);
    return { hidden, embedded };
  }
  expectTypeOf(feedForward<[2, 5]>).returns.toEqualTypeOf<{
    hidden: Tensor<[2, 5, 32]>;
    embedded: Tensor<[2, 5, 16]>;
  }>();
});

test("generic widths and dtypes", () => {
  function project<In extends number, Out extends number, Element extends FloatDType>(
    x: Tensor<[4, In], Element>,
    matrix: Tensor<[Out, In], Element>,
    bias: Tensor<[Out], Element> | undefined,
    gain: Tensor<[In], Element>,
    width: In,
  ) {
    const result: Tensor<[4, Out], Element> = linear(layerNorm(x, [width], { weight: gain }), matrix, bias);
    const loss: Tensor<[], Element> = mseLoss(result, result);
    // @ts-expect-error In is not Out
    linear(result, matrix);
    // @ts-expect-error the bias has one element for each output
    linear(x, matrix, gain);
    // @ts-expect-error In is not Out
    mseLoss(result, x);
    return loss;
  }
  expectTypeOf(project<3, 5, "float64">).returns.toEqualTypeOf<Tensor<[], "float64">>();
});

test("symbolic image sizes survive where the settings keep them", () => {
  function features<Batch extends number, Height extends number, Channels extends number>(
    x: Tensor<[Batch, 3, Height, Times<Height, 2>]>,
    wide: Tensor<[Channels, 3, 3, 3]>,
    bias: Tensor<[Channels]>,
    stride: Height,
  ) {
    const same: Tensor<[Batch, Channels, Height, Times<Height, 2>]> = conv2d(x, wide, { padding: 1, bias });
    const named: Tensor<[Batch, 16, Height, Times<Height, 2>]> = conv2d(x, filters, { padding: "same" });
    const grown: Tensor<[Batch, 16, Plus<Height, 2>, number]> = conv2d(x, filters, { padding: [2, 0] });
    const halved: Tensor<[Batch, 3, number, Height]> = maxPool2d(x, 2);
    const unknown: Tensor<[Batch, 16, number, number]> = conv2d(x, filters, { stride });
    const pooled: Tensor<[Batch, 3, number, number]> = avgPool2d(x, stride);
    // @ts-expect-error without padding the height shrinks
    const shrunk: Tensor<[Batch, 16, Height, number]> = conv2d(x, filters);
    // @ts-expect-error half of the height is not the height
    const unhalved: Tensor<[Batch, 3, Height, Height]> = maxPool2d(x, 2);
    // @ts-expect-error Channels is not 3
    conv2d(same, filters);
    return [batchNorm(same, bias, bias), named, grown, halved, unknown, pooled, shrunk, unhalved] as const;
  }
  expectTypeOf<ReturnType<typeof features<8, 5, 4>>[0]>().toEqualTypeOf<Tensor<[8, 4, 5, 10]>>();
});

test("Dims and unknown sizes", () => {
  const batch = {} as Tensor<[Dim<"batch">, number, Dim<"height">, number]>;
  expectTypeOf(conv2d(batch, filters, { padding: 1 })).toEqualTypeOf<
    Tensor<[Dim<"batch">, 16, Dim<"height">, number]>
  >();
  expectTypeOf(conv2d(anyRank, filters)).toEqualTypeOf<Tensor<[...number[], 16, number, number]>>();
  expectTypeOf(conv2d(images, anyRank)).toEqualTypeOf<Tensor<[8, number, number, number]>>();
  expectTypeOf(conv1d(anything, anything).dtype).toEqualTypeOf<AnyTensor["dtype"]>();
  expectTypeOf(maxPool2d(anyRank, 2)).toEqualTypeOf<Tensor<[...number[], number, number, number]>>();
  expectTypeOf(linear(anyRank, weight)).toEqualTypeOf<Tensor<[...number[], 32]>>();
  expectTypeOf(crossEntropy(anyRank, anything)).toEqualTypeOf<Tensor<[]>>();
});

test("settings that the type does not know give unknown sizes", () => {
  type Unknown = Tensor<[8, 16, number, number]>;
  const options: ConvOptions = { stride: 2 };
  expectTypeOf(conv2d(images, filters, { stride: count })).toEqualTypeOf<Unknown>();
  expectTypeOf(conv2d(images, filters, { stride: flag ? 1 : 2 })).toEqualTypeOf<Unknown>();
  expectTypeOf(conv2d(images, filters, options)).toEqualTypeOf<Unknown>();
  expectTypeOf(conv2d(images, filters, flag ? { stride: 2 } : undefined)).toEqualTypeOf<Unknown>();
  expectTypeOf(conv2d(images, filters, { stride: [count, 2] })).toEqualTypeOf<Tensor<[8, 16, number, 15]>>();
  expectTypeOf(maxPool2d(images, 3, { ceilMode: flag })).toEqualTypeOf<Tensor<[8, 3, number, number]>>();
  const lossOptions: LossOptions = {};
  expectTypeOf(mseLoss(row, row, lossOptions)).toEqualTypeOf<Tensor<[]> | Tensor<[16]>>();
  // @ts-expect-error a misspelt option
  conv2d(images, filters, { padding: 1, strides: 2 });
  // @ts-expect-error only maxPool2d dilates
  avgPool2d(images, 2, { stride: 1, dilation: 2 });
});

test("attention and its loss", () => {
  function attend<Lead extends Shape, Queries extends number, Keys extends number>(
    query: Tensor<[...Lead, Queries, 64]>,
    key: Tensor<[...Lead, Keys, 64]>,
    value: Tensor<[...Lead, Keys, 32]>,
    mask: Tensor<[Queries, Keys], "bool">,
  ) {
    const result: Tensor<[...Lead, Queries, 32]> = scaledDotProductAttention(query, key, value, { mask });
    // @ts-expect-error there is one value for each key
    scaledDotProductAttention(query, key, result);
    // @ts-expect-error the mask is transposed
    scaledDotProductAttention(query, key, value, { mask: mask.T });
    return result;
  }
  expectTypeOf(attend<[2, 12], 5, 7>).returns.toEqualTypeOf<Tensor<[2, 12, 5, 32]>>();

  function nextTokenLoss<Batch extends number, Length extends number>(
    logits: Tensor<[Batch, Length, 100]>,
    targets: Tensor<[Batch, Length], "int64">,
  ) {
    const each: Tensor<[Batch, Length]> = crossEntropy(logits.transpose(1, 2), targets, {
      reduction: "none",
    });
    // @ts-expect-error the classes are on axis 1
    crossEntropy(logits, targets);
    return crossEntropy(logits.flatten(0, 1), targets.flatten()).add(each);
  }
  expectTypeOf(nextTokenLoss<2, 5>).returns.toEqualTypeOf<Tensor<[2, 5]>>();
});
