import { test } from "vitest";
import { expectAgreement } from "../../support/agreement.js";

test("products get the same shape, dtype or error from the compiler as at run time", () =>
  expectAgreement({
    'matmul(ones([2, 3], { dtype: "int32" }), ones([3, 4], { dtype: "float64" }))':
      'Tensor<[2, 4], "float64">',
    "mm(ones([2, 3]), ones([3, 4]))": 'Tensor<[2, 4], "float32">',
    "mv(ones([2, 3]), ones([3]))": 'Tensor<[2], "float32">',
    "dot(ones([3]), ones([3]))": 'Tensor<[], "float32">',
    "bmm(ones([5, 2, 3]), ones([5, 3, 4]))": 'Tensor<[5, 2, 4], "float32">',
    "outer(ones([2]), ones([0]))": 'Tensor<[2, 0], "float32">',
    'ones([2, 3], { dtype: "int32" }).trace()': 'Tensor<[], "int64">',
    "cosineSimilarity(ones([2, 3]), ones([3]))": 'Tensor<[2], "float32">',
    'ones([2, 3], { dtype: "int32" }).cosineSimilarity(ones([2, 3]), { eps: 0.1 })': 'Tensor<[2], "float32">',
    "ones([5, 1, 3]).cosineSimilarity(ones([7, 3]), -1)": 'Tensor<[5, 7], "float32">',
    "cosineSimilarity(ones([3]), ones([3]), 0)": 'Tensor<[], "float32">',
    "matmul(ones([2, 3]), ones([2, 3]))":
      "matmul: inner sizes differ (3 and 2): [2, 3] @ [2, 3]. Transpose the second operand?",
    "ones([2, 3]).mv(ones([2, 3]))":
      "mv: operands must have 2 and 1 axes: [2, 3] @ [2, 3]. Use matmul for other ranks",
    "ones([2]).dot(ones([3]))": "dot: inner sizes differ (2 and 3): [2] @ [3]",
    "ones([2, 3]).outer(ones([3]))": "outer: operands must be vectors: [2, 3] with [3]",
    "ones([3]).trace()": "trace: needs 2 axes; got [3]",
    'ones([2, 3], { dtype: "bool" }).trace()':
      "trace: needs a numeric dtype; got bool. Convert with to(dtype)",
    "cosineSimilarity(ones([3]), ones([3]))": "cosineSimilarity: axis 1 is out of range (-1 to 0) for [3]",
    "cosineSimilarity(ones([2, 3]), ones([2, 3]), 2)":
      "cosineSimilarity: axis 2 is out of range (-2 to 1) for [2, 3]",
    "cosineSimilarity(ones([2, 3]), ones([2]), 0)":
      "cosineSimilarity: cannot broadcast (3 and 2): [2, 3] with [2]. Aligned from the right, sizes must be equal or 1",
    'ones([2, 3], { dtype: "int32" }).cosineSimilarity(ones([2, 3], { dtype: "int32" }))':
      "cosineSimilarity: needs a float dtype; got int32. Convert with to(dtype)",
  }));
