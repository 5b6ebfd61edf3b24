import { arange, manualSeed, rand, scope, zeros } from "shapewise";
import { DataLoader, TensorDataset } from "shapewise/data";
import { expect, test } from "vitest";

const dataset = new TensorDataset(arange(10));
const epoch = (loader) => Array.from(loader, ([x]) => x.toArray());

test("the last batch is short, or dropped", () => {
  const [all, full] = [false, true].map((dropLast) => new DataLoader(dataset, { batchSize: 4, dropLast }));
  expect([all.length, epoch(all)]).toEqual([
    3,
    [
      [0, 1, 2, 3],
      [4, 5, 6, 7],
      [8, 9],
    ],
  ]);
  expect([full.length, epoch(full)]).toEqual([
    2,
    [
      [0, 1, 2, 3],
      [4, 5, 6, 7],
    ],
  ]);
  expect(epoch(new DataLoader(new TensorDataset(zeros([0, 3]))))).toEqual([]);
});

test("a seed gives PyTorch's order in each epoch", () => {
  const loader = new DataLoader(dataset, { batchSize: 4, shuffle: true, seed: 7 });
  expect(epoch(loader).flat()).toEqual([1, 3, 5, 7, 9, 4, 6, 2, 8, 0]);
  expect(epoch(loader).flat()).toEqual([5, 1, 6, 0, 9, 7, 8, 4, 3, 2]);
});

test("without one, the order and the draws after it follow manualSeed as in PyTorch", () => {
  manualSeed(7);
  const loader = new DataLoader(dataset, { batchSize: 4, shuffle: true });
  expect(epoch(loader).flat()).toEqual([3, 2, 7, 8, 6, 1, 5, 9, 0, 4]);
  expect(epoch(loader).flat()).toEqual([1, 3, 5, 2, 8, 9, 6, 7, 4, 0]);
  expect(rand([1]).item()).toBeCloseTo(0.3653, 4);
});

test("rows stay paired, and a batch is a copy that a scope may free", () => {
  const x = arange(12).reshape([2, 6]).T;
  const loader = new DataLoader(new TensorDataset(x, arange(6).to("int64")), {
    batchSize: 4,
    shuffle: true,
    seed: 0,
  });
  for (let pass = 0; pass < 2; pass++) {
    scope(() => {
      for (const [features, labels] of loader) {
        expect(features.toArray()).toEqual(labels.toArray().map((row) => [row, row + 6]));
        features.fill_(0);
      }
    });
  }
});

test.each([
  [() => new TensorDataset(), "at least one tensor"],
  [() => new TensorDataset([1, 2]), "expected a tensor"],
  [() => new DataLoader(zeros([3])), "expected a TensorDataset"],
  [() => new DataLoader(dataset, { batchSize: 0 }), "batchSize is a whole number, 1 or more"],
  [() => new DataLoader(dataset, { batchSize: 11, dropLast: true }), "10 rows give no batch of 11"],
  [() => new DataLoader(dataset, { shuffle: "no" }), "shuffle is true or false"],
  [() => new DataLoader(dataset, { batch_size: 2 }), 'unknown option "batch_size"'],
])("refuses case %#", (act, message) => expect(act).toThrow(message));
