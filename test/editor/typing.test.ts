// What an editor offers while a call is being written: completions and signature help.
import { zeros } from "shapewise";
import { expect, test } from "vitest";
import { inEachEditor } from "./setup.js";

const dtypes = ["bool", "float32", "float64", "int16", "int32", "int64", "int8", "uint8"];

inEachEditor(({ editor, type }) => {
  test("after a dot come only members that a tensor has, each with its documentation", async () => {
    // The compiler offers `Symbol` itself, for `[Symbol.iterator]`.
    const members = (await editor().completions(type("x.‸"))).filter(({ name }) => name !== "Symbol");
    const names = members.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(["shape", "T", "matmul", "sum", "add_", "grad", "dispose"]));
    const real = zeros([1]);
    expect(names.filter((name) => !(name in real))).toEqual([]);
    expect(names.filter((name) => ["storage", "layout"].includes(name))).toEqual([]);
    for (const member of members) expect.soft(await member.documentation(), member.name).toMatch(/\w.*\./s);
  });

  test("a type guard adds no member", async () => {
    const names = async (marked: string) =>
      (await editor().completions(type(marked))).map(({ name }) => name).sort();
    expect(await names("if (x.hasShape([2, 4, 10])) x.‸")).toEqual(await names("x.‸"));
  });

  test.each([
    ['zeros([2], { dtype: "‸" })', dtypes],
    ['arange(5, { dtype: "‸" })', dtypes],
    ['x.to("‸")', dtypes],
    ['x.assertShape([2, 4, 10], "‸")', dtypes],
    ["zeros([2], { ‸ })", ["dtype", "requiresGrad"]],
    ["tensor([1], { ‸ })", ["dtype", "requiresGrad", "shape"]],
    ["x.add(1, { ‸ })", ["out"]],
    ["x.sum({ ‸ })", ["keepdim"]],
    ["x.std(0, { ‸ })", ["correction", "keepdim"]],
    ["x.sort({ ‸ })", ["descending", "stable"]],
    ["x.topk(2, { ‸ })", ["largest", "sorted"]],
    ['x.pad([1, 1], { mode: "‸" })', ["circular", "constant", "reflect", "replicate"]],
    ["new Linear(10, 3, { ‸ })", ["bias", "dtype"]],
    ['rearrange(x, "b t (h d) -> b h t d", { ‸ })', ["b", "d", "h", "t"]],
    ['rearrange(x, "b t (h d) -> b h t d", { h: 5, ‸ })', ["b", "d", "t"]],
    ['reduce(x, "b t c -> b", "‸")', ["all", "any", "max", "mean", "min", "prod", "sum"]],
  ])("completions at %s", async (marked, expected) => {
    const offered = await editor().completions(type(marked));
    expect(offered.map(({ name }) => name.replace(/\?$/, "")).sort()).toEqual(expected);
  });

  test.each([
    ["x.matmul(‸)", "other: TensorLike"],
    ["x.matmul(randn([10, 3])‸)", 'other: Tensor<[10, 3], "float32">'],
    ["x.reshape(‸)", "shape: Shape"],
    ["x.add(‸)", "other: TensorOrNumber"],
    ["x.transpose(0, ‸)", "second: number"],
    ["x.sum(0, ‸)", "options: ReduceOptions | undefined"],
    ["zeros(‸)", "shape: Shape"],
    ["cat(‸)", "tensors: readonly TensorLike[]"],
    ["rearrange(x, ‸)", "pattern: string"],
    ["new Linear(10, 3).forward(x‸)", 'x: Tensor<[2, 4, 10], "float32">'],
  ])("signature help at %s is short, documented and free of rules", async (marked, expected) => {
    const { label, parameter, documentation } = await editor().signatureHelp(type(marked));
    expect(parameter).toBe(expected);
    expect(label).not.toMatch(/Checked|Result|Rule|Box|Self|Gate|extends/);
    expect(label.length).toBeLessThan(200);
    expect(documentation).not.toBe("");
  });
});
