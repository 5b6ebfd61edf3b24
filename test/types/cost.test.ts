// Budgets for the work that the types cost a user's compiler. Instantiation counts are deterministic.
import { afterAll, expect, test } from "vitest";
import { Consumer, tscOf } from "../support/consumer.js";

const user = new Consumer({ noEmit: true }).addBuild();
afterAll(() => user.remove());

function instantiations(lines: string[], compiler = "typescript") {
  user.write(
    "main.ts",
    [
      'import { type AnyTensor, type Broadcast, div, type MatMul, type Shape, type Tensor, type Times, where, zeros } from "shapewise";',
      ...lines,
    ].join("\n"),
  );
  const report = user.node(tscOf(compiler), "--extendedDiagnostics");
  return Number(/Instantiations:\s+(\d+)/.exec(report)?.[1]);
}

/** A chain at GPT-2's sizes in which no shape repeats, so that the compiler's cache hides nothing. */
function chain(operations: number, withPlaceholder = false) {
  const steps: string[] = [];
  let [tokens, width] = [1024, 768];
  while (steps.length < operations) {
    const wide = 792 + (24 * steps.length) / 5;
    steps.push(
      `matmul(zeros([${width}, ${wide}]))`,
      `add(zeros([${wide}]))`,
      `reshape([8, ${tokens}, 12, ${withPlaceholder ? -1 : wide / 12}])`,
      "permute([0, 2, 1, 3])",
    );
    [tokens, width] = tokens === 1024 ? [512, wide * 2] : [1024, wide / 2];
    steps.push(`reshape([8, ${tokens}, ${width}])`);
  }
  return [
    "const x0 = zeros([8, 1024, 768]);",
    ...steps.map((step, index) => `const x${index + 1} = x${index}.${step};`),
    `const exact: readonly [8, ${tokens}, ${width}] = x${operations}.shape;`,
    `// @ts-expect-error unless the chain has collapsed to any or never\nconst loose: "no" = x${operations}.shape;`,
  ];
}

test("200 operations stay in budget, and 1,000 cost no more than 5.5 times as much", () => {
  const short = instantiations(chain(200));
  expect(short).toBeLessThan(100_000);
  expect(instantiations(chain(1000))).toBeLessThan(5.5 * short);
});

test("200 operations stay in budget when reshape works out -1", () => {
  expect(instantiations(chain(200, true))).toBeLessThan(118_000);
});

test("widening 40 tensors stays in budget", () => {
  const widened = Array.from(
    { length: 40 },
    (_, index) =>
      `const x${index}: ${index % 2 ? "AnyTensor" : "Tensor<[number, number]>"} = zeros([${index + 2}, ${index + 50}]);`,
  );
  expect(instantiations(widened)).toBeLessThan(50_000);
});

test("assigning a layer does not make the compiler explore its rule", () => {
  const assigned = [
    'import { Conv2d, LayerNorm } from "shapewise/nn";',
    "const conv: Conv2d<number, 8, 3, { padding: 1 }> = new Conv2d(3, 8, 3, { padding: 1 });",
    "const norm: LayerNorm<8> = new LayerNorm(8);",
  ];
  expect(instantiations(assigned, "typescript-7")).toBeLessThan(20_000);
});

test("annotations and nested calls do not make the compiler explore a rule", () => {
  const annotated = [
    'function hide<Lead extends Shape>(x: Tensor<[...Lead, 4]>, mask: Tensor<[4], "bool">): Tensor<[...Lead, 4]> {',
    "  return where(mask, x.matmul(zeros([4, 4])), 0.5);",
    "}",
    "const invert = <T extends number>(x: Tensor<[T]>, t: T) => div(t, x.div(t));",
    "declare function affine<X extends Shape, W extends Shape>(): Tensor<Broadcast<MatMul<X, W>, X>>;",
  ];
  expect(instantiations(annotated)).toBeLessThan(40_000);
});

/** Ten lines in which every size is a type parameter, so that no block can use the work of another. */
const attentionBlock = (index: number) => `
  export function attend${index}<B extends number, T extends number, H extends number, D extends number>(
    x: Tensor<[B, T, Times<H, D>]>, weight: Tensor<[Times<H, D>, Times<H, D>]>, h: H, d: D,
  ): Tensor<[B, T, Times<H, D>]> {
    const [b, t] = x.shape;
    const query = x.matmul(weight).reshape([b, t, h, d]).transpose(1, 2);
    const key = x.matmul(weight).reshape([b, t, h, -1]).transpose(1, 2);
    const scores = query.matmul(key.mT).div(8).softmax(-1);
    const merged = scores.matmul(key).transpose(1, 2).flatten(2);
    return x.add(merged.matmul(weight));
  }`;

test("200 generic attention blocks stay in budget", () => {
  // TypeScript 7 counts as the others do, in a fraction of the time.
  const blocks = Array.from({ length: 200 }, (_, index) => attentionBlock(index));
  expect(instantiations(blocks, "typescript-7")).toBeLessThan(2_050_000);
});
