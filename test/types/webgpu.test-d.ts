import { expectTypeOf } from "expect-type";
import { randn, type Tensor } from "shapewise";
import { Linear } from "shapewise/nn";
import { type Gpu, requestGpu } from "shapewise/webgpu";
import { test } from "vitest";

declare const gpu: Gpu;

test("a run keeps the types of what it returns", async () => {
  const model = new Linear(4, 2);
  const result = await gpu.run(() => ({ logits: model.forward(randn([8, 4])), count: 8 }));
  expectTypeOf(result).toEqualTypeOf<{ logits: Tensor<[8, 2]>; count: number }>();
  expectTypeOf(result.logits.location).toEqualTypeOf<"cpu" | "gpu">();
  expectTypeOf(await gpu.read(model)).toEqualTypeOf<typeof model>();
  expectTypeOf(await gpu.read()).toEqualTypeOf<undefined>();
  expectTypeOf(await requestGpu()).toEqualTypeOf<Gpu>();
});

test("it does so in generic code", () => {
  const doubled = <Rows extends number>(x: Tensor<[Rows, 4]>): Promise<Tensor<[Rows, 4]>> =>
    gpu.run(() => x.mul(2));
  expectTypeOf(doubled(randn([3, 4]))).toEqualTypeOf<Promise<Tensor<[3, 4]>>>();
});

test("its function is synchronous", () => {
  // @ts-expect-error run: the function must be synchronous
  void gpu.run(async () => randn([2]));
});
