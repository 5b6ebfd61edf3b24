import { expectTypeOf } from "expect-type";
import { type Dim, type Encoding, type Plus, randn, type Tensor, zeros } from "shapewise";
import { loadSafetensors } from "shapewise/io";
import { Linear, skipInit } from "shapewise/nn";
import { test } from "vitest";
import type { Cache, Llama } from "../../examples/models/llama.js";

test("a compact tensor keeps its type", async () => {
  expectTypeOf(randn([2, 3]).compact("int8")).toEqualTypeOf<Tensor<[2, 3]>>();
  expectTypeOf(randn([2]).encoding).toEqualTypeOf<Encoding | undefined>();
  const shrink = <N extends number>(weight: Tensor<[N, 4]>): Tensor<[N, 4]> => weight.compact("bfloat16");
  expectTypeOf(shrink(randn([5, 4]))).toEqualTypeOf<Tensor<[5, 4]>>();
  const { w } = await loadSafetensors("file", { w: { shape: [2], dtype: "float32" } }, { compact: true });
  expectTypeOf(w).toEqualTypeOf<Tensor<[2]>>();
  // @ts-expect-error only float32 has encodings
  zeros([2], { dtype: "float64" }).compact("int8");
  // @ts-expect-error there is no such encoding
  zeros([2]).compact("int4");
});

test("skipInit gives what it builds, and is synchronous", () => {
  expectTypeOf(skipInit(() => new Linear(4, 2)).weight).toEqualTypeOf<Tensor<[2, 4]>>();
  // @ts-expect-error the function must be synchronous
  void skipInit(async () => new Linear(4, 2));
});

test("a cache grows by the tokens that are read", () => {
  const read = <Past extends number>(model: Llama, past: Cache<2, Past>, ids: Tensor<[2, 3], "int64">) => {
    const cache: Cache<2, Plus<Past, 3>> = model.forward(ids, past).cache;
    // @ts-expect-error the cache is that of another batch
    model.forward(ids, model.emptyCache(5));
    return model.forward(ids, cache).hidden;
  };
  expectTypeOf(read).returns.toEqualTypeOf<Tensor<[2, 3, Dim<"width">]>>();
});
