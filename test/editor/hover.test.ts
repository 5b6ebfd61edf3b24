import { expect, test } from "vitest";
import { inEachEditor } from "./setup.js";

inEachEditor(({ editor, type }) => {
  const hover = (marked: string) => editor().hover(type(marked));

  test.each([
    ["const ‸y = x.matmul(randn([10, 20]))", 'Tensor<[2, 4, 20], "float32">'],
    ["const ‸y = x.permute([2, 0, 1]).reshape([10, -1])", 'Tensor<[10, 8], "float32">'],
    ["const ‸y = x.mT", 'Tensor<[2, 10, 4], "float32">'],
    ["const ‸y = x.gt(0).sum(-1, { keepdim: true })", 'Tensor<[2, 4, 1], "int64">'],
    ['const ‸y = x.slice(":", "1:3", 0)', 'Tensor<[2, 2], "float32">'],
    ['const ‸y = rearrange(x, "b t (h d) -> b h t d", { h: 5 })', 'Tensor<[2, 5, 4, 2], "float32">'],
    ["const ‸y = tensor([[1n, 2n]])", 'Tensor<[1, 2], "int64">'],
    ["const ‸y = x.max(1).indices", 'Tensor<[2, 10], "int64">'],
    ["const ‸y = x.grad", 'Tensor<[2, 4, 10], "float32"> | undefined'],
    ["const ‸y = x.shape", "readonly [2, 4, 10]"],
    ["const ‸y = zeros([Date.now(), 3]).T", 'Tensor<[3, number], "float32">'],
    ['const ‸y = zeros([dim("batch", 2), 3])', 'Tensor<[Dim<"batch">, 3], "float32">'],
    ["const ‸y = new Linear(10, 3).forward(x)", 'Tensor<[2, 4, 3], "float32">'],
    [
      "<B extends number, T extends number>(z: Tensor<[B, T, 8]>) => { const ‸y = z.flatten(0, 1); }",
      'Tensor<[Times<B, T>, 8], "float32">',
    ],
    [
      "<C extends number, H extends number>(z: Tensor<[C]>, h: H) => { const ‸y = z.reshape([h, -1]); }",
      'Tensor<[H, Div<C, H>], "float32">',
    ],
    [
      '<T extends number>(z: Tensor<[T, T]>) => { const ‸y = z.slice("::2", ":8").slice("::2", ":4"); }',
      'Tensor<[FloorDiv<Plus<T, 3>, 4>, Min<T, 4>], "float32">',
    ],
    ['const ‸y = zeros([dim("time", 2)]).slice("1:")', 'Tensor<[DimDrop<Dim<"time">, 1>], "float32">'],
    [
      "<Lead extends Shape>(z: Tensor<[...Lead, 8]>) => { const ‸y = z.matmul(zeros([8, 2])); }",
      'Tensor<[...Lead, 2], "float32">',
    ],
  ])("hover on %s", async (marked, expected) => {
    expect((await hover(marked)).text).toBe(`const y: ${expected}`);
  });

  test.each([
    ["x.‸matmul(randn([10, 3]))", 'Tensor<[2, 4, 3], "float32">', "The matrix product"],
    ["x.‸reshape([8, 10])", 'Tensor<[8, 10], "float32">', "The same elements"],
    ["x.‸sum(0)", 'Tensor<[4, 10], "float32">', "Adds elements"],
    ["x.‸std(0, { keepdim: true })", 'Tensor<[1, 4, 10], "float32">', "deviation"],
    ["x.‸argmax()", 'Tensor<[], "int64">', "first largest"],
    ['‸zeros([2], { dtype: "int8" })', 'Tensor<[2], "int8">', "A tensor of zeros"],
    ["‸mseLoss(x, x)", 'Tensor<[], "float32">', "squared"],
    ["‸zeros([2])", 'Tensor<[2], "float32">', "A tensor of zeros"],
  ])("hover on the call %s has its result and its documentation", async (marked, result, opening) => {
    const { text, documentation } = await hover(marked);
    expect(text).toMatch(/\)(:| =>) Tensor</);
    expect(text.slice(text.lastIndexOf("Tensor<"))).toContain(result);
    expect(documentation).toContain(opening);
  });

  test("inlay hints show each shape", async () => {
    type(`const hidden = x.matmul(randn([10, 20]));
      function rows<B extends number>(z: Tensor<[B, 4]>) {
        const scaled = z.mul(2).to("int32");
        return scaled.flatten();
      }`);
    expect(await editor().inlayHints()).toEqual([
      ': Tensor<[2, 4, 10], "float32">',
      ': Tensor<[2, 4, 20], "float32">',
      ': Tensor<[Times<B, 4>], "int32">',
      ': Tensor<[B, 4], "int32">',
    ]);
  });
});
