import { defineOp } from "../../autograd/define-op.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/index.js";
import { checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { promote } from "../../core/rules/promote.js";
import { withTemporaries } from "../../core/scope.js";
import {
  checkOptions,
  expectAmount,
  expectFloats,
  expectPartner,
  expectTensor,
  readChoice,
  readFlag,
  readNumber,
} from "../arguments.js";
import { to } from "../copy/copy.js";
import { add, div, mul, sub } from "../elementwise/arithmetic.js";
import { keepWhere } from "../elementwise/choose.js";
import { clamp } from "../elementwise/clamp.js";
import { lt } from "../elementwise/compare.js";
import { logOnePlusExp } from "../elementwise/rectifiers.js";
import { xlogy } from "../elementwise/special.js";
import { abs, exp, log, log1p, neg, square } from "../elementwise/unary.js";
import { where } from "../index/masks.js";
import { mean, sum } from "../reduce/totals.js";
import { checkTargetShape } from "./rules/loss.js";
import { LOSS_OPTIONS } from "./options.js";

export interface LossOptions {
  readonly reduction?: unknown;
}

export type Reduction = "mean" | "sum" | "none";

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
  checkOptions("mseLoss", options, LOSS_OPTIONS.mseLoss);
  return elementwiseLoss("mseLoss", expectFloats("mseLoss", prediction), target, options, (left, right) =>
    square(sub(left, right)),
  );
}

/** A caller's factors for each loss, if there are any. */
function optionalFactors(
  operation: string,
  role: string,
  value: unknown,
  prediction: RawTensor,
): RawTensor | undefined {
  if (value === undefined) return undefined;
  const factors = expectPartner(operation, role, value, prediction);
  checkBroadcastsTo(operation, factors.layout.shape, prediction.layout.shape);
  return factors;
}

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
  checkOptions(operation, options, LOSS_OPTIONS.binaryCrossEntropyWithLogits);
  const prediction = expectFloats(operation, givenLogits);
  const weight = optionalFactors(operation, "weight", options?.weight, prediction);
  const posWeight = optionalFactors(operation, "posWeight", options?.posWeight, prediction);
  return elementwiseLoss(operation, prediction, givenTarget, options, (logits, target) => {
    // A term for each class. Written as one, a small loss or gradient would be the difference of two large ones.
    const ifNegative = mul(sub(1, target), logOnePlusExp([logits]));
    const ifPositive = mul(posWeight ? mul(target, posWeight) : target, logOnePlusExp([neg(logits)]));
    const losses = add(ifNegative, ifPositive);
    return weight ? mul(losses, weight) : losses;
  });
}

export function l1Loss(prediction: unknown, target: unknown, options?: LossOptions): RawTensor {
  checkOptions("l1Loss", options, LOSS_OPTIONS.l1Loss);
  return elementwiseLoss("l1Loss", expectFloats("l1Loss", prediction), target, options, (left, right) =>
    abs(sub(left, right)),
  );
}

/** Half the squared error over `bend` where the error is below that, and beyond it a line with a slope of 1. */
function roundedError(prediction: RawTensor, target: RawTensor, bend: number): RawTensor {
  const error = sub(prediction, target);
  const distance = abs(error);
  if (bend === 0) return distance;
  const isNear = lt(distance, bend);
  return where(isNear, div(square(keepWhere(isNear, error)), 2 * bend), sub(distance, bend / 2));
}

export function smoothL1Loss(
  prediction: unknown,
  target: unknown,
  options?: LossOptions & { readonly beta?: unknown },
): RawTensor {
  const operation = "smoothL1Loss";
  checkOptions(operation, options, LOSS_OPTIONS.smoothL1Loss);
  const beta = expectAmount(operation, "beta", options?.beta ?? 1);
  return elementwiseLoss(operation, expectFloats(operation, prediction), target, options, (left, right) =>
    roundedError(left, right, beta),
  );
}

export function huberLoss(
  prediction: unknown,
  target: unknown,
  options?: LossOptions & { readonly delta?: unknown },
): RawTensor {
  const operation = "huberLoss";
  checkOptions(operation, options, LOSS_OPTIONS.huberLoss);
  const delta = readNumber(operation, "delta", options?.delta, 1);
  if (delta <= 0) throw new RangeError(`${operation}: delta must be above 0; got ${delta}`);
  return elementwiseLoss(operation, expectFloats(operation, prediction), target, options, (left, right) =>
    mul(roundedError(left, right, delta), delta),
  );
}

export function klDiv(
  given: unknown,
  givenTarget: unknown,
  options?: LossOptions & { readonly logTarget?: unknown },
): RawTensor {
  const operation = "klDiv";
  checkOptions(operation, options, LOSS_OPTIONS.klDiv);
  const prediction = expectFloats(operation, given);
  const isLog = readFlag(operation, "logTarget", options?.logTarget);
  const reduction = readChoice(operation, "reduction", options?.reduction, [
    "mean",
    "batchmean",
    "sum",
    "none",
  ]);
  const reduced = (how: Reduction): RawTensor =>
    elementwiseLoss(operation, prediction, givenTarget, { reduction: how }, (logs, target) =>
      isLog ? mul(exp(target), sub(target, logs)) : sub(xlogy(target, target), mul(target, logs)),
    );
  if (reduction !== "batchmean") return reduced(reduction);
  return withTemporaries(() => div(reduced("sum"), prediction.layout.shape[0] ?? 1));
}

/** The logarithms of a probability and of its complement. PyTorch's floor of -100 keeps a loss finite. */
function flooredLogs(probability: RawTensor): RawTensor[] {
  return [log(probability), log1p(neg(probability))].map((logarithm) => clamp(logarithm, -100));
}

/** It is not composed, because the floor would leave a certain and wrong prediction with no gradient. */
const binarySurprisal = defineOp<[probability: RawTensor, target: RawTensor]>({
  name: "binaryCrossEntropy",
  forward([probability, target]) {
    const [ofYes, ofNo] = flooredLogs(probability);
    return sub(mul(sub(target, 1), ofNo), mul(target, ofYes));
  },
  save: ({ inputs }) => inputs,
  gradient: (grad, { saved: [probability, target], needs }) => [
    needs[0] &&
      div(
        mul(grad, sub(probability, target)),
        clamp(mul(sub(1, probability), probability), Math.fround(1e-12)),
      ),
    needs[1] &&
      mul(
        grad,
        flooredLogs(probability).reduce((ofYes, ofNo) => sub(ofNo, ofYes)),
      ),
  ],
});

export function binaryCrossEntropy(
  given: unknown,
  givenTarget: unknown,
  options?: BinaryCrossEntropyOptions,
): RawTensor {
  const operation = "binaryCrossEntropy";
  checkOptions(operation, options, LOSS_OPTIONS.binaryCrossEntropy);
  const prediction = expectFloats(operation, given);
  const weight = optionalFactors(operation, "weight", options?.weight, prediction);
  return elementwiseLoss(operation, prediction, givenTarget, options, (probability, target) => {
    const refusal = (role: string, hint: string) => (value: number | bigint) =>
      new RangeError(`${operation}: a ${role} must be from 0 to 1; got ${value}${hint}`);
    kernels.checkRange(probability, 0, 1, refusal("prediction", `. For logits, use ${operation}WithLogits`));
    kernels.checkRange(target, 0, 1, refusal("target", ""));
    const losses = binarySurprisal([probability, target]);
    return weight ? mul(losses, weight) : losses;
  });
}
