import { tensor, zeros } from "shapewise";
import { LabelEncoder, Preprocessor, Table, TensorDataset } from "shapewise/data";
import { toImageData } from "shapewise/io";
import { expect, test } from "vitest";
import { compile, ruleMessage } from "../support/compile.js";

const scaler = Preprocessor.fit(Table.fromRecords([{ x: 1 }]), { numeric: ["x"] });
const labels = LabelEncoder.fit(Table.fromRecords([{ x: 1 }]), "x");

const preamble = `import { tensor, zeros } from "shapewise"; import { toImageData } from "shapewise/io";
import { type LabelEncoder, type Preprocessor, type Table, TensorDataset } from "shapewise/data";
declare const scaler: Preprocessor<1, 1>, labels: LabelEncoder, table: Table;`;

test("the compiler and the runtime refuse in the same words", () => {
  const cases = [
    ["new TensorDataset(zeros([3, 2]), zeros([4]))", () => new TensorDataset(zeros([3, 2]), zeros([4]))],
    ["new TensorDataset(zeros([3]), tensor(1))", () => new TensorDataset(zeros([3]), tensor(1))],
    ["scaler.inverseTransform(zeros([3, 2]))", () => scaler.inverseTransform(zeros([3, 2]))],
    ["scaler.inverseTransform(zeros([3]))", () => scaler.inverseTransform(zeros([3]))],
    ["scaler.inverseTransform(tensor([[1n]]))", () => scaler.inverseTransform(tensor([[1n]]))],
    ["labels.decode(tensor([[0n]]))", () => labels.decode(tensor([[0n]]))],
    ["labels.decode(zeros([2]))", () => labels.decode(zeros([2]))],
    ["toImageData(zeros([3, 8, 8]))", () => toImageData(zeros([3, 8, 8]))],
    ["toImageData(tensor([[1n]]))", () => toImageData(tensor([[1n]]))],
  ];
  const { errors } = compile([preamble, ...cases.map(([source]) => source)].join(";\n"));
  expect(errors).toHaveLength(cases.length);
  cases.forEach(([, act], index) => {
    expect(act).toThrow(expect.objectContaining({ message: ruleMessage(errors[index].message) }));
  });
});

test("training features with test labels are named as such, on the labels", () => {
  const { errors } = compile(`${preamble}
    const [train, test] = table.split({ test: 0.2 });
    new TensorDataset(scaler.transform(train), labels.transform(test));`);
  expect(errors.map(({ at, message }) => [at, ruleMessage(message)])).toEqual([
    ["labels.transform(test)", "TensorDataset: row counts differ (train and test): [train, 1] and [test]"],
  ]);
});
