import { expect, test } from "vitest";
import { expectAgreement } from "../../support/agreement.js";
import { compile, ruleMessage } from "../../support/compile.js";

test("einsum gets the same shape, dtype or error from the compiler as at run time", () =>
  expectAgreement({
    'einsum("ij,jk->ik", ones([2, 3]), ones([3, 4]))': 'Tensor<[2, 4], "float32">',
    'einsum(" i j , j k ", ones([2, 3]), ones([3, 4]))': 'Tensor<[2, 4], "float32">',
    'einsum("ij,jk", ones([2, 1]), ones([3, 4]))': 'Tensor<[2, 4], "float32">',
    'einsum("ba", ones([2, 3]))': 'Tensor<[3, 2], "float32">',
    'einsum("aB", ones([2, 3]))': 'Tensor<[3, 2], "float32">',
    'einsum("a...", ones([2, 3]))': 'Tensor<[3, 2], "float32">',
    'einsum("ii->i", ones([3, 3]))': 'Tensor<[3], "float32">',
    'einsum("ii", ones([3, 3]))': 'Tensor<[], "float32">',
    'einsum(",", ones([]), ones([]))': 'Tensor<[], "float32">',
    'einsum("...ij,...jk->i...k", ones([5, 1, 2, 3]), ones([6, 3, 4]))': 'Tensor<[2, 5, 6, 4], "float32">',
    'einsum("...i->i", ones([2, 3, 4]))': 'Tensor<[4], "float32">',
    'einsum("i...j->j...i", ones([2, 3]))': 'Tensor<[3, 2], "float32">',
    'einsum("ij->...j", ones([2, 3], { dtype: "int32" }))': 'Tensor<[3], "int32">',
    'einsum("ij,ij,j->i", ones([2, 3], { dtype: "int32" }), ones([2, 3], { dtype: "bool" }), ones([3], { dtype: "float64" }))':
      'Tensor<[2], "float64">',
    'einsum("ij,kj", ones([2, 3], { dtype: "bool" }), ones([2, 3], { dtype: "bool" }))':
      'Tensor<[2, 2], "bool">',
    'einsum("ij,jk", ones([2, 3]))': "einsum: terms and operands differ in number (2 and 1) in 'ij,jk'",
    'einsum("i1", ones([2, 3]))': "einsum: the label '1' is not a letter in 'i1'",
    'einsum("i..j", ones([2, 3]))': "einsum: the label '.' is not a letter in 'i..j'",
    'einsum("ij->i->j", ones([2, 3]))': "einsum: the label '-' is not a letter in 'ij->i->j'",
    'einsum("...i...", ones([2, 3]))': "einsum: a term has '...' twice in '...i...'",
    'einsum("ijk", ones([2, 3]))': "einsum: the term 'ijk' does not match the axes of [2, 3] in 'ijk'",
    'einsum("i", ones([2, 3]))': "einsum: the term 'i' does not match the axes of [2, 3] in 'i'",
    'einsum("i...jk", ones([2, 3]))':
      "einsum: the term 'i...jk' does not match the axes of [2, 3] in 'i...jk'",
    'einsum("ij,jk", ones([2, 3]), ones([2, 3]))':
      "einsum: sizes differ for 'j' (3 and 2): [2, 3] in 'ij,jk'",
    'einsum("ii", ones([2, 1]))': "einsum: sizes differ for 'i' (2 and 1): [2, 1] in 'ii'",
    'einsum("...i,...", ones([2, 3]), ones([2, 3]))':
      "einsum: sizes differ for '...' (2 and 3): [2, 3] in '...i,...'",
    'einsum("ij->ii", ones([2, 3]))': "einsum: the output repeats 'i' in 'ij->ii'",
    'einsum("ij->k", ones([2, 3]))': "einsum: no operand has the output's 'k' in 'ij->k'",
  }));

test("the error underlines the operand at fault, or else the string", () => {
  const { errors } = compile(`
    import { einsum, ones } from "shapewise";
    einsum("ij,jk,kl", ones([2, 3]), ones([4, 5]), ones([5, 6]));
    einsum("ij->k", ones([2, 3]));
  `);
  expect(errors.map(({ at }) => at)).toEqual(["ones([4, 5])", '"ij->k"']);
});

test("an error in generic code names the label and the type parameters, and has no sequel", () => {
  const { errors } = compile(`
    import { einsum, type Tensor } from "shapewise";
    export const score = <B extends number, T extends number>(x: Tensor<[B, T, 8]>) =>
      einsum("bid,ibd->b", x, x).add(x);
  `);
  expect(errors.map(({ message }) => ruleMessage(message))).toEqual([
    "einsum: sizes differ for 'i' (${T} and ${B}): [${B}, ${T}, 8] in 'bid,ibd->b'",
  ]);
});
