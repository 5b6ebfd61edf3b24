// Each core rule beside its run-time twin: the same result, or the same words.
import { test } from "vitest";
import { expectAgreement } from "../support/agreement.js";

const float = (sizes: string) => `Tensor<${sizes}, "float32">`;

test("matmul and bmm", () =>
  expectAgreement({
    "zeros([2, 4, 10]).matmul(zeros([10, 20]))": float("[2, 4, 20]"),
    "zeros([3]).matmul(zeros([3]))": float("[]"),
    "zeros([3]).matmul(zeros([5, 3, 2]))": float("[5, 2]"),
    "zeros([1, 2, 3]).matmul(zeros([3, 4]))": float("[1, 2, 4]"),
    "zeros([7, 1, 2, 0]).matmul(zeros([5, 0, 4]))": float("[7, 5, 2, 4]"),
    "zeros([2, 3], { dtype: 'int32' }).matmul(zeros([3], { dtype: 'float64' }))": 'Tensor<[2], "float64">',
    "zeros([2, 4, 10]).matmul(zeros([20, 10]))":
      "matmul: inner sizes differ (10 and 20): [2, 4, 10] @ [20, 10]. Transpose the second operand?",
    "zeros([2, 3]).matmul(zeros([4]))": "matmul: inner sizes differ (3 and 4): [2, 3] @ [4]",
    "zeros([2, 2, 3]).matmul(zeros([5, 3, 1]))":
      "matmul: batch sizes differ (2 and 5): [2, 2, 3] @ [5, 3, 1]",
    "zeros([]).matmul(zeros([3]))": "matmul: operands need at least one axis: [] @ [3]. Use mul for a scalar",
    "zeros([5, 2, 3]).bmm(zeros([5, 3, 4]))": float("[5, 2, 4]"),
    "zeros([5, 2, 3]).bmm(zeros([1, 3, 4]))": "bmm: batch sizes differ (5 and 1): [5, 2, 3] @ [1, 3, 4]",
    "zeros([5, 2, 3]).bmm(zeros([3, 4]))":
      "bmm: operands must have 3 and 3 axes: [5, 2, 3] @ [3, 4]. Use matmul for other ranks",
  }));

test("broadcasting and promotion", () =>
  expectAgreement({
    "zeros([3, 1]).add(zeros([1, 4]))": float("[3, 4]"),
    "zeros([0]).mul(zeros([2, 1]))": float("[2, 0]"),
    "zeros([2], { dtype: 'uint8' }).sub(zeros([], { dtype: 'int8' }))": 'Tensor<[2], "int16">',
    "zeros([2], { dtype: 'int64' }).div(zeros([2], { dtype: 'bool' }))": float("[2]"),
    "zeros([2, 3]).add(zeros([2, 4]))":
      "add: cannot broadcast (3 and 4): [2, 3] with [2, 4]. Aligned from the right, sizes must be equal or 1",
    "zeros([3]).add_(zeros([2, 3]))": "add_: cannot broadcast [2, 3] to [3], whose shape is fixed",
  }));

test("reshape, flatten and expand", () =>
  expectAgreement({
    "zeros([8]).reshape([4, -1])": float("[4, 2]"),
    "zeros([1]).expand([8, 1024, 50257]).reshape([-1, 50257])": float("[8192, 50257]"),
    "zeros([0, 3]).reshape([-1, 7])": float("[0, 7]"),
    "zeros([]).view([-1])": float("[1]"),
    "zeros([8]).reshape([3, 3])": "reshape: element counts differ (8 and 9): [8] to [3, 3]",
    "zeros([8]).view([3, -1])": "view: no size fits -1 (8 is not a multiple of 3): [8] to [3, -1]",
    "zeros([8]).reshape([-1, -1])": "reshape: only one size can be -1: [8] to [-1, -1]",
    "zeros([0]).reshape([0, -1])": "reshape: a size of 0 makes -1 ambiguous: [0] to [0, -1]",
    "zeros([8]).reshape([-2, -4])": "reshape: a size must be a whole number, 0 or more; got -2",
    "zeros([2.5])": "zeros: a size must be a whole number, 0 or more; got 2.5",
    [`zeros([${Array(17).fill(1).join(", ")}])`]: "zeros: a tensor has at most 16 axes",
    "zeros([2, 3, 4]).flatten(-2)": float("[2, 12]"),
    "zeros([]).flatten()": float("[1]"),
    "zeros([2, 3, 4]).flatten(2, 1)": "flatten: start axis 2 comes after end axis 1 in [2, 3, 4]",
    "zeros([3, 1]).expand([2, -1, 0])": float("[2, 3, 0]"),
    "zeros([3, 2]).expand([3, 4])": "expand: only a size of 1 can grow (2 and 4): [3, 2] to [3, 4]",
    "zeros([3]).expand([-1, 3])": "expand: a new axis cannot be -1: [3] to [-1, 3]",
    "zeros([1, 3]).expand([3])": "expand: the target has fewer axes: [1, 3] to [3]",
  }));

test("moving, adding and dropping axes", () =>
  expectAgreement({
    "zeros([2, 4, 20]).permute([-1, 0, 1])": float("[20, 2, 4]"),
    "zeros([2, 3]).permute([0])": "permute: the order must list every axis once: [0] for [2, 3]",
    "zeros([2, 3]).permute([1, -1])": "permute: axis 1 appears twice in [1, -1]",
    "zeros([2, 3]).permute([0, 2])": "permute: axis 2 is out of range (-2 to 1) for [2, 3]",
    "zeros([2, 3, 4]).transpose(0, -1)": float("[4, 3, 2]"),
    "zeros([2, 3]).transpose(0.5, 1)": "transpose: axis 0.5 is out of range (-2 to 1) for [2, 3]",
    "zeros([2, 3, 4]).T": float("[4, 3, 2]"),
    "zeros([2, 3, 4]).mT": float("[2, 4, 3]"),
    "zeros([1, 2, 1, 3]).squeeze()": float("[2, 3]"),
    "zeros([2, 1, 3]).squeeze(-2)": float("[2, 3]"),
    "zeros([2, 3]).squeeze(1)": "squeeze: axis 1 has size 3, not 1, in [2, 3]",
    "zeros([2, 3]).unsqueeze(-1)": float("[2, 3, 1]"),
    "zeros([2, 3]).unsqueeze(3)": "unsqueeze: axis 3 is out of range (-3 to 2) for [2, 3]",
  }));

test("shape patterns", () =>
  expectAgreement({
    "zeros([2, 3]).assertShape([null, 3], 'float32')": float("[2, 3]"),
    "zeros([2, 3]).assertShape([null, 4])":
      "assertShape: sizes differ (4 and 3): expected [?, 4], got [2, 3]",
    "zeros([2, 3]).assertShape(['n'])": "assertShape: ranks differ: expected [n], got [2, 3]",
    "zeros([2, 3]).assertShape(['n', 'n'])":
      "assertShape: one name, n, has two sizes (2 and 3): expected [n, n], got [2, 3]",
    "zeros([2]).assertShape([2], 'int32')": "assertShape: expected dtype int32, got float32",
  }));
