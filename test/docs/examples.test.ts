// Every ```ts fence in the README, the manual and the JSDoc must compile, run and be true:
//
// - A fence without imports has every export of every entry in scope. One marked `no-run` is only compiled.
// - A trailing comment that opens with a type or a literal is checked. Decimals may be rounded. After a tensor,
//   a bare list is its shape.
// - Text after a `@ts-expect-error` quotes the compiler, with `…` for what is left out. That statement is not run.
//   In JSDoc the directive follows `//` without a space, or the compiler takes it for a tag and ends the example.
// - There are no casts, `!` included.
//
// To check one file: DOCS=docs/testing.md npx vitest run test/docs/examples
import { beforeAll, describe, expect, test } from "vitest";
import { execute } from "./execute.js";
import { type Fence, findFences, projectFences, showProblem } from "./fences.js";
import { inspect, type Inspected } from "./inspect.js";
import { compileFences } from "./program.js";

const MATMUL = "zeros([2, 3]).matmul(zeros([4, 5]));";

/** Faulty examples, each with the one complaint that it must draw. */
const FAULTY: [code: string, complaint: string][] = [
  [MATMUL, "does not compile"],
  ['import { zeros } from "shapewise";\nones([2]);', "Cannot find name 'ones'"],
  ['zeros([2, 3]); // Tensor<[3, 2], "float32">', 'the type is Tensor<[2, 3], "float32">'],
  ['const x = zeros([2]); // Tensor<[2], "int32">, with a remark', "the type is"],
  ["zeros([2]).gt(0); // Tensor<[2]>", "the type is"],
  ["zeros([2]); // Tensor<[2]", "the type is"],
  ["zeros([2, 3])\n  .sum(0) // [2]\n  .sum();", "states Tensor<[2]"],
  ["type Product = MatMul<[2, 3], [3, 4]>; // [2, 3]", "the type is [2, 4]"],
  ['const x: Tensor<[3]> = JSON.parse("1");\nx; // Tensor<[3]>', "the value is 1"],
  ["tensor([1, 2]).toArray(); // [1, 3]", "the value is [ 1, 2 ]"],
  ["tensor([1, 2]).toArray(); // [1]", "the value is"],
  ["console.log(tensor(1).exp().item()); // 2.7182", "the value is 2.71828"],
  ["tensor(1.2).item(); // 1", "the value is"],
  ['zeros([2]).dtype; // "int32"', "the value is 'float32'"],
  ["const later = () => {\n  zeros([2]).numel; // 2\n};", "never runs"],
  ["// @ts-expect-error\nzeros([2]);", "the next line compiles"],
  [`// @ts-expect-error matmul: outer sizes differ\n${MATMUL}`, "the compiler says"],
  ["zeros([2]) as AnyTensor;", "has a cast"],
  ["zeros([2]).grad!;", "has a cast"],
  [`// @ts-ignore\nif (false) ${MATMUL}`, "silences the compiler"],
  ["const size: number = 3;\nzeros([size]).add(zeros([4]));", "throws ShapeError"],
];

const SOUND = `
const ones = zeros([2, 3]).add(1); // Tensor<[2, 3], "float32">, which hides an export
ones.sum(0); // [3]
ones.exp().select(0, 0).toArray(); // [2.7183, 2.7183, 2.7183]
ones.neg(); // prose
// @ts-expect-error matmul: inner sizes differ … [4, 5]
${MATMUL}
await loadNpy(encodeNpy(ones), { shape: [2, 3], dtype: "float32" }); // Tensor<[2, 3]>`;

const plant = (code: string, flag = ""): Fence => ({ file: "planted", line: 1, code, flag });
const faulty = FAULTY.map(([code]) => plant(code));
const [sound, notRun] = [plant(SOUND), plant('throw new Error("ran");', "no-run")];
const real = projectFences().filter(({ file }) => file.startsWith(process.env.DOCS ?? ""));

const examples = new Map<Fence, Inspected>();
const problemsOf = (fence: Fence) => examples.get(fence)!.problems.map(showProblem);

beforeAll(async () => {
  const fences = [...real, ...faulty, sound, notRun];
  const { program, files } = compileFences(fences);
  fences.forEach((fence, index) => examples.set(fence, inspect(fence, files[index], program)));
  await execute([...examples.values()].filter(({ fence, problems }) => !fence.flag && problems.length === 0));
});

describe("the examples in", () => {
  test.each([...new Set(real.map(({ file }) => file))])("%s", (name) => {
    expect(real.filter(({ file }) => file === name).flatMap(problemsOf)).toEqual([]);
  });
});

describe("the checker", () => {
  test.each(FAULTY.map(([code, complaint], index) => ({ code, complaint, index })))(
    "refuses $code",
    ({ complaint, index }) => expect(problemsOf(faulty[index])).toEqual([expect.stringContaining(complaint)]),
  );

  test("accepts what is true, and does not run a no-run fence", () => {
    expect([sound, notRun].flatMap(problemsOf)).toEqual([]);
  });

  test("finds fences and their lines", () => {
    expect(findFences("a.md", "# A\n```sh\nls\n```\n```ts no-run\none;\n```\n")).toEqual([
      { file: "a.md", line: 6, code: "one;\n", flag: "no-run" },
    ]);
    expect(findFences("a.ts", "/**\n * @example\n * ```ts\n * if (a)\n *   b;\n * ```\n */")).toEqual([
      { file: "a.ts", line: 4, code: "if (a)\n  b;\n", flag: "" },
    ]);
    expect(real).not.toEqual([]);
  });
});
