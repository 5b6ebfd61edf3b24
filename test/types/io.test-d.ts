import { expectTypeOf } from "expect-type";
import type { AnyTensor, Dim, DType, Shape, Tensor } from "shapewise";
import {
  encodeNpz,
  fromImageData,
  loadNpy,
  loadNpz,
  loadSafetensors,
  saveSafetensors,
  toImageData,
} from "shapewise/io";
import type { Expected, ExpectedRecord } from "shapewise/io";
import { test } from "vitest";

declare const image: ImageData;
declare const anything: AnyTensor;
declare const expected: Expected;
declare const record: ExpectedRecord;

test("without an expectation, nothing is known", async () => {
  expectTypeOf(await loadNpy("x.npy")).toEqualTypeOf<AnyTensor>();
  expectTypeOf(await loadNpy("x.npy", undefined, { onProgress() {} })).toEqualTypeOf<AnyTensor>();
  expectTypeOf(await loadNpy("x.npy", expected)).toEqualTypeOf<AnyTensor>();
  expectTypeOf(await loadNpz("x.npz")).toEqualTypeOf<Record<string, AnyTensor>>();
  expectTypeOf(await loadNpz("x.npz", record)).toEqualTypeOf<Record<string, AnyTensor>>();
  // @ts-expect-error an annotation is no check
  const _claimed: Tensor<[2]> = await loadNpy("x.npy");
  // @ts-expect-error nor is it for a record
  const _named: { x: AnyTensor } = await loadNpz("x.npz");
});

test("an expectation types the result as far as it goes", async () => {
  expectTypeOf(await loadNpy("x.npy", { shape: [2, 3], dtype: "int32" })).toEqualTypeOf<
    Tensor<[2, 3], "int32">
  >();
  expectTypeOf(await loadNpy("x.npy", { shape: ["n", null, 3] })).toEqualTypeOf<
    Tensor<[Dim<"n">, number, 3], DType>
  >();
  expectTypeOf(await loadNpy("x.npy", { dtype: "float32" })).toEqualTypeOf<Tensor<Shape>>();
  expectTypeOf(await loadNpy("x.npy", { shape: [], dtype: "bool" })).toEqualTypeOf<Tensor<[], "bool">>();
  // @ts-expect-error half precision loads as float32
  await loadNpy("x.npy", { dtype: "float16" });
});

declare const perhaps: { shape: [2]; dtype: "float32" } | undefined;

test("an expectation that may be absent promises nothing", async () => {
  // @ts-expect-error the file may not have been checked
  const _claimed: Tensor<[2]> = await loadNpy("x.npy", perhaps);
});

test("a record gives its own names", async () => {
  const loaded = await loadSafetensors("model.safetensors", {
    "h.0.weight": { shape: [4, 2], dtype: "float32" },
    step: { shape: [], dtype: "int64" },
  });
  expectTypeOf(loaded).toEqualTypeOf<{ "h.0.weight": Tensor<[4, 2]>; step: Tensor<[], "int64"> }>();
  await saveSafetensors("copy.safetensors", loaded);
});

test("a size or a dtype may be a type parameter", () => {
  function load<Width extends number, Element extends DType>(width: Width, dtype: Element) {
    const loading: Promise<Tensor<[number, Width], Element>> = loadNpy("x.npy", {
      shape: [null, width],
      dtype,
    });
    return loading;
  }
  expectTypeOf(load(3, "int8")).toEqualTypeOf<Promise<Tensor<[number, 3], "int8">>>();
});

test("what is saved may be an interface, a record or a Map of tensors", () => {
  interface Weights {
    weight: AnyTensor;
  }
  const weights: Weights = { weight: anything };
  expectTypeOf(encodeNpz(weights)).toExtend<BlobPart>();
  encodeNpz(new Map([["weight", anything]]));
  // @ts-expect-error a number is no tensor
  encodeNpz({ weight: anything, step: 3 });
  // @ts-expect-error a lone tensor has no name
  encodeNpz(anything);
});

test("images", () => {
  expectTypeOf(fromImageData(image)).toEqualTypeOf<Tensor<[number, number, 4], "uint8">>();
  expectTypeOf(fromImageData(image, { channels: 3 })).toEqualTypeOf<Tensor<[number, number, 3], "uint8">>();
  expectTypeOf(toImageData(fromImageData(image))).toEqualTypeOf<ImageData>();
  toImageData(anything);
});
