import { expect, test } from "vitest";
import { compile, ruleMessage } from "../support/compile.js";

test("each planted bug is one error, on the argument at fault, and the next line gets none", () => {
  const { errors } = compile(`import { dim, type Tensor, zeros } from "shapewise";
    export function attend<B extends number, T extends number>(x: Tensor<[B, T, 768]>): Tensor<[B, T, 768]> {
      const [b, t] = x.shape;
      const heads = x.reshape([b, t, 12, 64]).transpose(1, 2);
      const scores = heads.matmul(heads);
      const mixed = scores.softmax(-1).matmul(heads).transpose(1, 2).flatten(2);
      const narrow = x.reshape([b, t, 12, 60]);
      const [batch] = narrow.sum(0).shape;
      return x.add(mixed).mul(batch);
    }
    zeros([dim("batch", 2), 3]).add(zeros([dim("time", 2), 1]));`);
  expect(errors.map(({ line, at, message }) => [line, at, ruleMessage(message)])).toEqual([
    [
      5,
      "heads",
      "matmul: inner sizes differ (64 and ${T}): [${B}, 12, ${T}, 64] @ [${B}, 12, ${T}, 64]. Transpose the second operand?",
    ],
    [
      7,
      "[b, t, 12, 60]",
      "reshape: element counts differ (${B}*${T}*768 and ${B}*${T}*720): [${B}, ${T}, 768] to [${B}, ${T}, 12, 60]",
    ],
    [
      11,
      'zeros([dim("time", 2), 1])',
      "add: cannot broadcast (batch and time): [batch, 3] with [time, 1]. Aligned from the right, sizes must be equal or 1",
    ],
  ]);
});
