import { expect, test } from "vitest";
import { expectAgreement } from "../../support/agreement.js";
import { compile } from "../../support/compile.js";

const float = (shape: string) => `Tensor<${shape}, "float32">`;

test("the rules of the views agree with their twins", async () => {
  await expectAgreement({
    "zeros([2, 6]).unflatten(-1, [-1, 3])": float("[2, 2, 3]"),
    "zeros([2, 6]).unflatten(1, [4, 2])": "unflatten: element counts differ (6 and 8): [6] to [4, 2]",
    "zeros([2, 6]).unflatten(1, [])": "unflatten: needs at least one size",
    "zeros([]).unflatten(0, [1])": "unflatten: needs at least 1 axis; got []",
    "zeros([2]).expandDims(2)": "expandDims: axis 2 is out of range (-2 to 1) for [2]",
    "zeros([2]).broadcastTo([3])": "broadcastTo: only a size of 1 can grow (2 and 3): [2] to [3]",
    "zeros([2]).view([3])": "view: element counts differ (2 and 3): [2] to [3]",

    "zeros([2, 3, 4, 5]).movedim([0, 3], [2, 0])": float("[5, 3, 2, 4]"),
    "zeros([]).movedim(0, -1)": float("[]"),
    "zeros([2, 3]).movedim([0, 1], 0)": "movedim: each axis needs one destination: [0, 1] to [0]",
    "zeros([2, 3]).movedim([0, 1], [0, -2])": "movedim: axis 0 appears twice in [0, -2]",
    "zeros([2, 3]).flip([0, -1])": float("[2, 3]"),
    "zeros([2, 3]).flip(2)": "flip: axis 2 is out of range (-2 to 1) for [2, 3]",

    "zeros([3, 7, 4]).diagonal(-2, -1, 0)": float("[7, 2]"),
    "zeros([3, 4]).diagonal(9)": float("[0]"),
    "zeros([3]).diagonal()": "diagonal: needs at least 2 axes; got [3]",
    "zeros([3, 3]).diagonal(0.5)": "diagonal: the offset must be a whole number; got 0.5",
    "zeros([3, 3]).diagonal(0, 1)": "diagonal: axis 1 appears twice in [1, 1]",
    "zeros([3, 3]).diagonal(0, 0, 2)": "diagonal: axis 2 is out of range (-2 to 1) for [3, 3]",

    "zeros([2, 4]).narrow(-1, -3, 3)": float("[2, 3]"),
    "zeros([2, 4]).narrow(1, 3, 2)": "narrow: length 2 from 3 does not fit size 4 in [2, 4]",
    "zeros([2, 4]).narrow(1, -5, 1)": "narrow: length 1 from -5 does not fit size 4 in [2, 4]",
    "zeros([2, 4]).narrow(1, 0.5, 1)": "narrow: the start must be a whole number; got 0.5",
    "zeros([2, 4]).narrow(1, 1, -1)": "narrow: a size must be a whole number, 0 or more; got -1",
    "zeros([2, 4], { dtype: 'int8' }).select(1, -4)": 'Tensor<[2], "int8">',
    "zeros([2, 4]).select(0, 2)": "select: index 2 is out of range for size 2 in [2, 4]",
    "zeros([0]).select(0, -1)": "select: index -1 is out of range for size 0 in [0]",

    "zeros([2, 7]).split(3, 1)[2]": float("[2, 1]"),
    "zeros([0]).split(0)[0]": float("[0]"),
    "zeros([4]).split([1, 2])[0]": "split: the parts do not add up to the axis (3 and 4): [1, 2] of [4]",
    "zeros([4]).split([-1, 5])[0]": "split: a size must be a whole number, 0 or more; got -1",
    "zeros([4]).split(0)[0]": "split: parts of size 0 cannot cover an axis of [4]",
    "zeros([]).split(1)[0]": "split: needs at least 1 axis; got []",
    "zeros([13]).chunk(6)[4]": float("[1]"),
    "zeros([0]).chunk(3)[2]": float("[0]"),
    "zeros([4]).chunk(0)[0]": "chunk: the count must be a whole number, 1 or more; got 0",
    "zeros([2, 3]).unbind(-1)[2]": float("[2]"),
    "zeros([]).unbind()[0]": "unbind: needs at least 1 axis; got []",
  });
});

test("a mistake gives one error, on the argument at fault", () => {
  const mistakes = {
    "x.split(2, 5)[0]": "5",
    "x.split([1, 2], 1)[0]": "[1, 2]",
    "x.chunk(2, -4)[0]": "-4",
    "x.narrow(3, 0, 1)": "3",
    "x.narrow(0, 1, 2)": "2",
    "x.select(3, 0)": "3",
    "x.unflatten(3, [2, 2])": "3",
    "x.movedim(3, 0)": "3",
    "x.movedim(0, 3)": "3",
    "x.transpose(0, 3)": "3",
    "x.diagonal(0, 1, 3)": "3",
    "x.slice(0, 4, ':')": "4",
    "x.slice(':', '::0', 0)": "'::0'",
    "x.slice(0, 0, 0, 1)": "1",
    "rearrange(x, 'a b c -> a b')": "'a b c -> a b'",
    "rearrange(x, 'a (h d) c -> a h d c', { g: 2 })": "{ g: 2 }",
    "rearrange(x, 'a (h d) c -> a h d c', { h: -2 })": "{ h: -2 }",
    "reduce(x, 'a b c -> a', 'sum', { d: 2 })": "{ d: 2 }",
  };
  const nextLine =
    "rearrange(result.slice(0, '1:').select(0, 0).chunk(2)[0].unflatten(0, [1, -1]), 'a b -> b a')";
  const { errors } = compile(
    [
      'import { rearrange, reduce, type Tensor } from "shapewise"; declare const x: Tensor<[2, 4, 6]>;',
      ...Object.keys(mistakes).map(
        (mistake) => `{ const result = ${mistake}; const next: Tensor<[9]> = ${nextLine}; }`,
      ),
    ].join("\n"),
  );
  expect(errors.map(({ at }) => at)).toEqual(Object.values(mistakes));
});
