import { expect, test } from "vitest";
import { expectAgreement } from "../../support/agreement.js";
import { compile } from "../../support/compile.js";

const ragged = (shapes: string) =>
  `tensor: the data is ragged: ${shapes}. Items of one list must have the same shape`;
const badSize = (operation: string, size: number) =>
  `${operation}: a size must be a whole number, 0 or more; got ${size}`;
const notFloat = (operation: string) =>
  `${operation}: needs a float dtype; got int64. Convert with to(dtype)`;

test("types and values agree", async () => {
  await expectAgreement({
    "tensor(1)": 'Tensor<[], "float32">',
    "tensor([])": 'Tensor<[0], "float32">',
    "tensor([[], []])": 'Tensor<[2, 0], "float32">',
    "tensor([[1, 2], [3, 4]])": 'Tensor<[2, 2], "float32">',
    "tensor([[[true], [false]]])": 'Tensor<[1, 2, 1], "bool">',
    "tensor([[0.5, -1e-7], [NaN, 1e30]])": 'Tensor<[2, 2], "float32">',
    'tensor([-32768, 32767], { dtype: "int16" })': 'Tensor<[2], "int16">',
    'tensor(128, { dtype: "int8" })': "tensor: int8 cannot hold 128 (-128 to 127)",
    'tensor(32768, { dtype: "int16" })': "tensor: int16 cannot hold 32768 (-32768 to 32767)",
    'tensor(2147483648, { dtype: "int32" })':
      "tensor: int32 cannot hold 2147483648 (-2147483648 to 2147483647)",
    "tensor([1n, 2n])": 'Tensor<[2], "int64">',
    'tensor([1, 2], { dtype: "int64" })': 'Tensor<[2], "int64">',
    'tensor([-128, 127], { dtype: "int8" })': 'Tensor<[2], "int8">',
    "tensor([1, 2, 3, 4, 5, 6], { shape: [-1, 2] })": 'Tensor<[3, 2], "float32">',
    "tensor(new Int16Array(6), { shape: [2, 3] })": 'Tensor<[2, 3], "int16">',
    "tensor([[1, 2], [3]])": ragged("[2] beside [1]"),
    "tensor([[1, 2], [3], [4, 5, 6]], { shape: [6] })": ragged("[2] beside [1]"),
    "tensor([1, [2]])": ragged("[] beside [1]"),
    "tensor([[[1], [2]], [[3], [4, 5]]])": ragged("[1] beside [2]"),
    'tensor([1, 2, 3.5], { dtype: "int8" })': "tensor: int8 cannot hold 3.5. Use a float dtype",
    'tensor([[1, 2], [256, 0.5]], { dtype: "uint8" })': "tensor: uint8 cannot hold 256 (0 to 255)",
    "tensor([1, 2, 3], { shape: [2, 2] })": "tensor: element counts differ (3 and 4): [3] to [2, 2]",

    "zeros([2, 0])": 'Tensor<[2, 0], "float32">',
    'ones([], { dtype: "bool" })': 'Tensor<[], "bool">',
    "empty([2, -1])": badSize("empty", -1),
    "full([2], 0.5)": 'Tensor<[2], "float32">',
    "full([2], 1n)": 'Tensor<[2], "int64">',
    'full([2], -1, { dtype: "uint8" })': "full: uint8 cannot hold -1 (0 to 255)",
    'onesLike(zeros([2]), { dtype: "int8" })': 'Tensor<[2], "int8">',
    "fullLike(tensor([1n]), 0.5)": "fullLike: int64 cannot hold 0.5. Use a float dtype",
    "eye(2)": 'Tensor<[2, 2], "float32">',
    'eye(2, { dtype: "bool" })': 'Tensor<[2, 2], "bool">',
    'eye(2, 3, { dtype: "int8" })': 'Tensor<[2, 3], "int8">',
    "eye(2, 1.5)": badSize("eye", 1.5),

    "arange(0)": 'Tensor<[0], "float32">',
    'arange(50257, { dtype: "int32" })': 'Tensor<[50257], "int32">',
    "arange(-2, 3, { requiresGrad: true })": 'Tensor<[5], "float32">',
    "arange(2, 10, 2)": 'Tensor<[4], "float32">',
    'arange(10, 0, -3, { dtype: "int64" })': 'Tensor<[4], "int64">',
    "arange(-1)": "arange: a step of 1 does not lead from 0 to -1",
    "arange(0, 4, -1)": "arange: a step of -1 does not lead from 0 to 4",
    "arange(0, 4, 0)": "arange: the step cannot be 0",
    "linspace(0, 1, 5)": 'Tensor<[5], "float32">',
    "linspace(0, 1, 0.1)": badSize("linspace", 0.1),

    "tensor(zeros([1, 1]).item())": 'Tensor<[], "float32">',
    "tensor(zeros([1, 2]).item())": "item: the tensor must have one element: [1, 2]. Use toArray()",
    "zeros([zeros([2, 3]).size(-1)])": 'Tensor<[3], "float32">',
    "zeros([zeros([2, 3]).size(2)])": "size: axis 2 is out of range (-2 to 1) for [2, 3]",
    "zeros([zeros([]).size(0)])": "size: needs at least 1 axis; got []",
    "[...zeros([2, 3, 4])][1]": 'Tensor<[3, 4], "float32">',

    'randn([2], { dtype: "float64" })': 'Tensor<[2], "float64">',
    'randLike(randperm(3), { dtype: "float32" })': 'Tensor<[3], "float32">',
    "randnLike(randperm(3))": notFloat("randnLike"),
    "randint(5, [2])": 'Tensor<[2], "int64">',
    'randint(5, [2], { dtype: "int8" })': 'Tensor<[2], "int8">',
    'randint(1, 5, [2, 3], { dtype: "uint8" })': 'Tensor<[2, 3], "uint8">',
    "randint(5, [-2])": badSize("randint", -2),
    "randint(1, 5, [-2])": badSize("randint", -2),
    "randint(1, 5, {})": "randint: a shape is an array of sizes, such as [2, 3]; got an object",
    "randperm(3).uniform_()": notFloat("uniform_"),
    "randperm(3).normal_()": notFloat("normal_"),
    "bernoulli(randperm(2))": notFloat("bernoulli"),
    "randperm(3).bernoulli_(rand([1]))": 'Tensor<[3], "int64">',
    "rand([3]).bernoulli_(rand([2]))": "bernoulli_: cannot broadcast [2] to [3], whose shape is fixed",
    "ones([4, 3]).multinomial(3)": 'Tensor<[4, 3], "int64">',
    "multinomial(ones([3]), 5, { replacement: true })": 'Tensor<[5], "int64">',
    "multinomial(ones([3]), 5)":
      "multinomial: more samples than categories (5 and 3): [3]. Pass { replacement: true }?",
    "multinomial(ones([3]), 0)": "multinomial: needs at least 1 sample",
    "multinomial(ones([1, 2, 3]), 1)": "multinomial: the weights must have 1 or 2 axes: [1, 2, 3]",
    "randperm(3).multinomial(1)": notFloat("multinomial"),
  });
});

test("long literals are inferred, and a mistake in one is never 'excessively deep'", () => {
  const list = (length: number, item: (index: number) => string) =>
    `[${Array.from({ length }, (_, index) => item(index))}]`;
  const { errors, types } = compile(`import { tensor } from "shapewise";
    const flat = tensor(${list(1500, String)}, { dtype: "int32" });
    const table = tensor(${list(1100, (row) => list(4, (column) => `${row}.${column}`))});
    tensor(${list(399, (row) => list(row === 398 ? 1 : 2, () => String(row)))});
    tensor(${list(399, (index) => (index > 396 ? `${index}.5` : "1"))}, { dtype: "int32" });
    tensor(${list(1100, (row) => list(row === 1050 ? 1 : 2, () => String(row)))});`);
  expect(types).toEqual({ flat: 'Tensor<[1500], "int32">', table: 'Tensor<[1100, 4], "float32">' });
  expect(errors.map(({ line, message }) => [line, /tensor: [^.]*/.exec(message)?.[0]])).toEqual([
    [4, "tensor: the data is ragged: [2] beside [1]"],
    [5, "tensor: int32 cannot hold 397"],
  ]);
});
