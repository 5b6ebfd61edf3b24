import fc from "fast-check";
import { expect, test } from "vitest";
import { expectAgreement, judge } from "../../support/agreement.js";

test("the slice rule agrees with its twin", async () => {
  const unreadable = (text: string) =>
    `slice: cannot read '${text}'. Each argument is a number, 'start:stop:step', '...' or null`;
  await expectAgreement({
    "zeros([3, 3]).slice(0)": 'Tensor<[3], "float32">',
    "zeros([3, 3]).slice(':2')": 'Tensor<[2, 3], "float32">',
    "zeros([3, 3]).slice(':', 0)": 'Tensor<[3], "float32">',
    "zeros([3, 3]).slice(':', ':2')": 'Tensor<[3, 2], "float32">',
    "zeros([4]).slice('-3:-5:-1')": 'Tensor<[2], "float32">',
    "zeros([4]).slice('1:99')": 'Tensor<[3], "float32">',
    "zeros([4]).slice(' 1 : 3 : ')": 'Tensor<[2], "float32">',
    "zeros([4, 2, 2]).slice('2:3').reshape([2, 2])": 'Tensor<[2, 2], "float32">',
    "zeros([2], { dtype: 'bool' }).slice()": 'Tensor<[2], "bool">',
    "zeros([4]).slice(4)": "slice: index 4 is out of range for size 4 in [4]",
    "zeros([4]).slice(0.5)": "slice: an index must be a whole number; got 0.5",
    "zeros([4]).slice(0, ':')": "slice: more indices than axes in [4]",
    "zeros([4]).slice('...', '...')": "slice: only one argument can be '...'",
    "zeros([4]).slice('::0')": "slice: the step cannot be 0 in '::0'",
    [`zeros([4]).slice(${Array(16).fill("null").join(", ")})`]: "slice: a tensor has at most 16 axes",
    ...Object.fromEntries(
      ["", "1", "a:b", "1:2,3", "0:1.5", "-:", "1 2:", ":::"].map((text) => [
        `zeros([4]).slice('${text}')`,
        unreadable(text),
      ]),
    ),
  });
});

test("random slices give the same shape, or the same message, compiled and run", async () => {
  const bound = fc.option(fc.integer({ min: -14, max: 14 }), { nil: "", freq: 3 });
  const range = fc
    .tuple(bound, bound, fc.constantFrom("", ":2", ":5", ":-1", ":-3"))
    .map(([start, stop, step]) => `'${start}:${stop}${step}'`);
  const index = fc.oneof(range, range, fc.integer({ min: -5, max: 5 }), fc.constantFrom("null", "'...'"));
  const calls = fc.sample(
    fc.tuple(
      fc.array(fc.nat(12), { minLength: 1, maxLength: 4 }),
      fc.array(index, { minLength: 1, maxLength: 4 }),
    ),
    { seed: 1, numRuns: 200 },
  );
  const verdicts = await judge(
    calls.map(([shape, indices]) => `zeros([${shape.join(", ")}]).slice(${indices.join(", ")})`),
  );
  for (const { expression, compiled, ran } of verdicts) expect.soft(compiled, expression).toEqual(ran);
  expect(verdicts.filter(({ ran }) => ran.type).length).toBeGreaterThan(100);
  expect(verdicts.filter(({ ran }) => ran.messages).length).toBeGreaterThan(20);
});
