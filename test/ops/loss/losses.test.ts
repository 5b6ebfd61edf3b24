import { binaryCrossEntropyWithLogits, full, tensor } from "shapewise";
import { assertClose } from "shapewise/testing";
import { it } from "vitest";

it.each([
  [0, -1],
  [1, 1],
])("binaryCrossEntropyWithLogits keeps a tiny loss and gradient for a sure target of %i", (target, side) => {
  const logits = tensor([17, 20, 60]).mul(side).requiresGrad_();
  const losses = binaryCrossEntropyWithLogits(logits, full([3], target), { reduction: "none" });
  losses.sum().backward();
  const tails = tensor([-17, -20, -60].map(Math.exp));
  assertClose(losses, tails, { rtol: 1e-5, atol: 0 });
  assertClose(logits.grad, tails.mul(-side), { rtol: 1e-5, atol: 0 });
});
