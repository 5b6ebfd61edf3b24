import { defineOp } from "../../autograd/define-op.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { promote } from "../../core/rules/promote.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectFloats, expectPartner, expectTensor, readChoice } from "../arguments.js";
import { to } from "../copy/copy.js";
import { add, mul, sub } from "../elementwise/arithmetic.js";
import { abs, exp, log1p, neg, relu, sigmoid, square } from "../elementwise/unary.js";
import { mean, sum } from "../reduce/totals.js";
import { checkTargetShape } from "./rules/loss.js";

export interface LossOptions {
  readonly reduction?: unknown;
}

type Reduction = "mean" | "sum" | "none";

export function readLossReduction(operation: string, options: LossOptions | undefined): Reduction {
  return readChoice(operation, "reduction", options?.reduction, ["mean", "sum", "none"]);
}

export function reduceLosses(losses: RawTensor, reduction: Reduction): RawTensor {
  if (reduction === "none") return losses;
  return reduction === "sum" ? sum(losses) : mean(losses);
}

/** Checks a prediction and its target, and reduces what `compare` makes of them in their common dtype. */
function elementwiseLoss(
  operation: string,
  prediction: RawTensor,
  givenTarget: unknown,
  options: LossOptions | undefined,
  compare: (prediction: RawTensor, target: RawTensor) => RawTensor,
): RawTensor {
  const target = expectTensor(operation, givenTarget);
  checkTargetShape(operation, prediction.layout.shape, target.layout.shape);
  const reduction = readLossReduction(operation, options);
  const dtype = promote(prediction.dtype, target.dtype);
  return withTemporaries(() => reduceLosses(compare(to(prediction, dtype), to(target, dtype)), reduction));
}

export function mseLoss(prediction: unknown, target: unknown, options?: LossOptions): RawTensor {
  checkOptions("mseLoss", options, ["reduction"]);
  return elementwiseLoss("mseLoss", expectFloats("mseLoss", prediction), target, options, (left, right) =>
    square(sub(left, right)),
  );
}

/** log(1 + e^x) without overflow. It is not composed, because its parts would give a slope of 0 at 0. */
const logOnePlusExp = defineOp<[RawTensor]>({
  name: "binaryCrossEntropyWithLogits",
  forward: ([input]) => add(relu(input), log1p(exp(neg(abs(input))))),
  save: ({ inputs }) => inputs,
  gradient: (grad, { saved: [input] }) => [mul(grad, sigmoid(input))],
});

export interface BinaryCrossEntropyOptions extends LossOptions {
  readonly weight?: unknown;
  readonly posWeight?: unknown;
}

export function binaryCrossEntropyWithLogits(
  givenLogits: unknown,
  givenTarget: unknown,
  options?: BinaryCrossEntropyOptions,
): RawTensor {
  const operation = "binaryCrossEntropyWithLogits";
  checkOptions(operation, options, ["weight", "posWeight", "reduction"]);
  const prediction = expectFloats(operation, givenLogits);
  const [weight, posWeight] = (["weight", "posWeight"] as const).map((role) => {
    if (options?.[role] === undefined) return undefined;
    const factors = expectPartner(operation, role, options[role], prediction);
    checkBroadcastsTo(operation, factors.layout.shape, prediction.layout.shape);
    return factors;
  });
  return elementwiseLoss(operation, prediction, givenTarget, options, (logits, target) => {
    // A term for each class. Written as one, a small loss or gradient would be the difference of two large ones.
    const ifNegative = mul(sub(1, target), logOnePlusExp([logits]));
    const ifPositive = mul(posWeight ? mul(target, posWeight) : target, logOnePlusExp([neg(logits)]));
    const losses = add(ifNegative, ifPositive);
    return weight ? mul(losses, weight) : losses;
  });
}
