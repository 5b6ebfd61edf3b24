import { test } from "vitest";
import { expectAgreement } from "../../support/agreement.js";

const index = (shape: string) => `zeros(${shape}, { dtype: "int64" })`;
const mask = (shape: string) => `zeros(${shape}, { dtype: "bool" })`;
const matrix = "zeros([2, 3])";

test("the rules of indices and masks agree with their twins", () =>
  expectAgreement({
    [`${matrix}.indexSelect(-1, ${index("[5]")})`]: 'Tensor<[2, 5], "float32">',
    [`${matrix}.indexSelect(0, ${index("[]")})`]: 'Tensor<[1, 3], "float32">',
    [`${matrix}.indexSelect(2, ${index("[5]")})`]: "indexSelect: axis 2 is out of range (-2 to 1) for [2, 3]",
    [`${matrix}.indexSelect(0, ${index("[1, 1]")})`]:
      "indexSelect: the index must have 1 axis; got [1, 1]. Use gather, or flatten it",
    [`${matrix}.indexSelect(0, zeros([1]))`]:
      "indexSelect: the index must have an integer dtype; got float32. Convert it with to('int64')",
    [`${matrix}.gather(1, ${index("[1, 9]")})`]: 'Tensor<[1, 9], "float32">',
    [`${matrix}.gather(0, ${index("[1, 9]")})`]:
      "gather: the index is larger than the tensor (9 and 3): [1, 9] into [2, 3]",
    [`${matrix}.gather(0, ${index("[2]")})`]:
      "gather: the index must have as many axes as the tensor: [2] into [2, 3]",
    [`zeros([]).gather(0, ${index("[]")})`]: "gather: needs at least 1 axis; got []",
    [`${matrix}.scatter(1, ${index("[2, 1]")}, ones([4, 4]))`]: 'Tensor<[2, 3], "float32">',
    [`${matrix}.scatter_(1, ${index("[2, 2]")}, ones([2, 1]))`]:
      "scatter_: the index is larger than the source (2 and 1): [2, 2] into [2, 1]",
    [`${matrix}.scatterAdd(1, ${index("[2, 1]")}, ${index("[2, 1]")})`]:
      "scatterAdd: the source must have the tensor's dtype, float32; got int64",
    [`${index("[2]")}.scatterAdd_(0, ${index("[2]")}, 0.5)`]:
      "scatterAdd_: int64 cannot hold 0.5. Use a float dtype",
    [`oneHot(${index("[2, 3]")}, 4)`]: 'Tensor<[2, 3, 4], "int64">',
    [`oneHot(${index("[2]")}, -1)`]: "oneHot: a size must be a whole number, 0 or more; got -1",
    [`oneHot(${mask("[2]")}, 2)`]:
      "oneHot: the index must have an integer dtype; got bool. Convert it with to('int64')",
    [`where(${mask("[4, 1, 1]")}, ${index("[2, 1]")}, zeros([3]))`]: 'Tensor<[4, 2, 3], "float32">',
    [`where(${mask("[2]")}, 1, ${index("[]")})`]: 'Tensor<[2], "int64">',
    [`where(${mask("[2]")}, 1, 0)`]: 'Tensor<[2], "float32">',
    [`where(${mask("[2]")}, 0.5, ${index("[]")})`]: "where: int64 cannot hold 0.5. Use a float dtype",
    [`where(${mask("[3]")}, zeros([2, 1]), zeros([2]))`]:
      "where: cannot broadcast (3 and 2): [2, 3] with [2]. Aligned from the right, sizes must be equal or 1",
    [`where(${matrix}, 1, 0)`]:
      "where: the mask must be bool; got float32. Make one with a comparison, such as ne(0)",
    [`zeros([3]).maskedFill(${mask("[2, 1]")}, ${index("[]")})`]: 'Tensor<[2, 3], "float32">',
    [`${mask("[3]")}.maskedFill_(${mask("[3]")}, true)`]: 'Tensor<[3], "bool">',
    [`zeros([3]).maskedFill_(${mask("[2, 1]")}, 0)`]:
      "maskedFill_: cannot broadcast [2, 1] to [3], whose shape is fixed",
    [`${matrix}.maskedFill(${mask("[3]")}, zeros([3]))`]:
      "maskedFill: the value must have rank 0, not [3]. Use where for several values",
    [`${matrix}.maskedSelect(${mask("[2]")})`]:
      "maskedSelect: cannot broadcast (3 and 2): [2, 3] with [2]. Aligned from the right, sizes must be equal or 1",
  }));
