import { noGrad, scope } from "shapewise";
import { expect, it } from "vitest";
import { expectAgreement } from "../../support/agreement.js";
import { compile, ruleMessage } from "../../support/compile.js";

it("checks gradients in the same words at compile time and at run time", async () => {
  await expectAgreement({
    "zeros([2]).requiresGrad_().exp().retainGrad().detach()": 'Tensor<[2], "float32">',
    "zeros([2], { dtype: 'int32' }).requiresGrad_()": "requiresGrad_: only floats have gradients; got int32",
    "zeros([2], { dtype: 'int64' }).backward()": "backward: only floats have gradients; got int64",
    "zeros([2, 1]).requiresGrad_().backward()":
      "backward: [2, 1] is not a scalar. Reduce it with sum() or mean(), or pass a seed of its shape",
    "zeros([2, 1]).requiresGrad_().backward(zeros([2]))":
      "backward: a gradient has the shape of its tensor: [2] given for [2, 1]",
  });
});

it("refuses an async function in the same words", () => {
  const { errors } = compile(
    `import * as sw from "shapewise"; sw.scope(async () => 1); sw.noGrad(async () => 1);`,
  );
  const [fromScope, fromNoGrad] = errors.map(({ message }) => new TypeError(ruleMessage(message)));
  expect(() => scope(async () => 1)).toThrow(fromScope);
  expect(() => noGrad(async () => 1)).toThrow(fromNoGrad);
  expect(errors).toHaveLength(2);
});
