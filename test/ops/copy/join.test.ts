import { cat, stack, tensor } from "shapewise";
import { expect, test } from "vitest";
import { counting, elements, expectRefusal, gradientOf } from "../view/helpers.js";

test("cat joins two and three 3×3 tensors along each axis", () => {
  const first = tensor([
    [1, 2, 3],
    [4, 5, 6],
    [7, 8, 9],
  ]);
  const [second, third] = [first.add(10), first.add(20)];
  const rows = [...first.toArray(), ...second.toArray(), ...third.toArray()];
  const columns = [
    [1, 2, 3, 11, 12, 13, 21, 22, 23],
    [4, 5, 6, 14, 15, 16, 24, 25, 26],
    [7, 8, 9, 17, 18, 19, 27, 28, 29],
  ];
  expect(cat([first, second], 0).toArray()).toEqual(rows.slice(0, 6));
  expect(cat([first, second, third]).toArray()).toEqual(rows);
  expect(cat([first, second], 1).toArray()).toEqual(columns.map((row) => row.slice(0, 6)));
  expect(cat([first, second, third], -1).toArray()).toEqual(columns);
});

test("cat promotes, skips empty parts, and always copies", () => {
  expect(cat([tensor([true]), tensor([2n]), counting([0]).to("int8")]).toTypedArray()).toEqual(
    new BigInt64Array([1n, 2n]),
  );
  const only = counting([2]);
  cat([only]).fill_(9);
  expect(elements(only)).toEqual([0, 1]);
});

test("stack makes a new axis anywhere", () => {
  expect(stack([tensor(1), tensor(2)]).toArray()).toEqual([1, 2]);
  expect(stack([tensor([1, 2]), tensor([3, 4])], -1).toArray()).toEqual([
    [1, 3],
    [2, 4],
  ]);
});

test("a tensor that appears twice gets both gradients", () => {
  expect(gradientOf([2, 1], (input) => cat([input, counting([2, 2]), input], 1))).toEqual([5, 13]);
  expect(gradientOf([2], (input) => stack([input, input], 1))).toEqual([3, 7]);
});

test("a long list is no trouble", () => {
  expect(
    stack(Array.from({ length: 200_000 }, () => tensor(1)))
      .sum()
      .item(),
  ).toBe(200_000);
});

test("refusals", () => {
  const matrix = counting([2, 3]);
  expectRefusal(
    () => cat([matrix, counting([2, 4])]),
    "cat: sizes differ (3 and 4): [2, 3] with [2, 4]. Only the joined axis may differ",
  );
  expectRefusal(
    () => stack([matrix, counting([1, 3])]),
    "stack: sizes differ (2 and 1): [2, 3] with [1, 3]. Use cat to join along an existing axis",
  );
  expectRefusal(() => cat([matrix, counting([3])]), "cat: ranks differ: [2, 3] with [3]");
  expectRefusal(() => cat([counting([])]), "cat: needs at least 1 axis; got []");
  expectRefusal(() => stack([matrix].slice(1)), "stack: needs at least 1 tensor");
  // @ts-expect-error
  expect(() => cat(matrix, matrix)).toThrow(/expected an array of tensors/);
});
