import { defineOp } from "../../autograd/define-op.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { isFloat } from "../../core/dtype.js";
import { withTemporaries } from "../../core/scope.js";
import { showValue } from "../../core/show.js";
import {
  checkOptions,
  expectAmount,
  expectFloats,
  expectPartner,
  expectTensor,
  optionalParameter,
} from "../arguments.js";
import { add, div, mul, mul_ } from "../elementwise/arithmetic.js";
import { keepWhere } from "../elementwise/choose.js";
import { ne } from "../elementwise/compare.js";
import { exp, neg } from "../elementwise/unary.js";
import { detach } from "../gradients/gradients.js";
import { expectIndex } from "../index/indexing.js";
import { checkedPositions, gatherAlong, scatterAlong, scatterInto, takeSlices } from "../index/selection.js";
import { logSoftmax } from "../reduce/softmax.js";
import { sum } from "../reduce/totals.js";
import { flatten, reshape, unsqueeze } from "../view/reshape.js";
import { type LossOptions, readLossReduction, reduceLosses, type Reduction } from "./losses.js";
import { checkClassIndices, checkProbabilities, classAxis } from "./rules/loss.js";
import { LOSS_OPTIONS } from "./options.js";

const OPERATION = "crossEntropy";

export interface CrossEntropyOptions extends LossOptions {
  readonly weight?: unknown;
  readonly ignoreIndex?: unknown;
  readonly labelSmoothing?: unknown;
}

interface Problem {
  readonly operation: string;
  readonly logits: RawTensor;
  /** Where the classes are. */
  readonly axis: number;
  readonly classes: number;
  readonly weight: RawTensor | undefined;
  readonly smoothing: number;
}

/**
 * Minus the log-probability of the chosen classes, with the class axis at size 1. The gradient goes straight to the
 * logits, which takes two passes where going by way of their log-softmax would take five.
 */
const surprisal = defineOp<[logits: RawTensor, logProbabilities: RawTensor, positions: RawTensor], number>({
  name: OPERATION,
  forward: ([, logProbabilities, positions], axis) => neg(gatherAlong([logProbabilities, positions], axis)),
  save: ({ inputs }) => inputs.slice(1),
  gradient: (grad, { saved: [logProbabilities, positions], settings: axis }) => [
    scatterAlong([mul(exp(logProbabilities), grad), positions, neg(grad)], { axis, combine: "add" }),
  ],
  fusedGradient: (grad, { saved: [logProbabilities, positions], settings: axis }) => [
    scatterInto(mul_(exp(logProbabilities), grad), positions, neg(grad), { axis, combine: "add" }),
  ],
});

/** The surprisal of every class, times its weight. */
function weightedSurprisals({ logits, axis, weight }: Problem): RawTensor {
  const surprisals = neg(logSoftmax(logits, axis));
  if (weight === undefined) return surprisals;
  return mul(
    surprisals,
    reshape(
      weight,
      logits.layout.shape.map((size, other) => (other === axis ? size : 1)),
    ),
  );
}

function lossesForProbabilities(problem: Problem, target: RawTensor): RawTensor {
  const { axis, classes, smoothing } = problem;
  const smoothed = smoothing === 0 ? target : add(mul(target, 1 - smoothing), smoothing / classes);
  return sum(mul(weightedSurprisals(problem), smoothed), axis);
}

function readIgnoreIndex(operation: string, value: unknown): number {
  const index = value ?? -100;
  if (typeof index === "number" && Number.isSafeInteger(index)) return index;
  throw new TypeError(`${operation}: ignoreIndex must be a whole number; got ${showValue(index)}`);
}

/** `surprisalAt` takes positions along the class axis, which has size 1 in them and in its result. */
function lossForIndices(
  problem: Problem,
  target: RawTensor,
  ignoreIndex: number,
  reduction: Reduction,
  surprisalAt: (positions: RawTensor) => RawTensor,
): RawTensor {
  const { operation, logits, axis, classes, weight, smoothing } = problem;
  const { shape } = expectIndex(operation, target).layout;
  checkClassIndices(operation, logits.layout.shape, shape);
  const counts = ne(target, ignoreIndex);
  const positions = checkedPositions(
    operation,
    keepWhere(counts, target),
    classes,
    () => `${classes} classes`,
  );
  let losses = reshape(surprisalAt(unsqueeze(positions, axis)), shape);
  const weights = weight && reshape(takeSlices(weight, 0, flatten(positions)), shape);
  if (weights) losses = mul(losses, weights);
  if (smoothing > 0) {
    losses = add(
      mul(losses, 1 - smoothing),
      mul(sum(weightedSurprisals(problem), axis), smoothing / classes),
    );
  }
  losses = keepWhere(counts, losses);
  if (reduction !== "mean") return reduceLosses(losses, reduction);
  return div(sum(losses), sum(weights ? keepWhere(counts, weights) : counts));
}

export function crossEntropy(
  givenLogits: unknown,
  givenTarget: unknown,
  options?: CrossEntropyOptions,
): RawTensor {
  checkOptions(OPERATION, options, LOSS_OPTIONS.crossEntropy);
  const logits = expectFloats(OPERATION, givenLogits);
  const target = expectTensor(OPERATION, givenTarget);
  const { shape } = logits.layout;
  const axis = classAxis(OPERATION, shape);
  const weight = optionalParameter(OPERATION, "weight", options?.weight, [shape[axis]], logits);
  const smoothing = expectAmount(OPERATION, "labelSmoothing", options?.labelSmoothing ?? 0, 1);
  const reduction = readLossReduction(OPERATION, options);
  const ignoreIndex = readIgnoreIndex(OPERATION, options?.ignoreIndex);
  return withTemporaries(() => {
    const problem = {
      operation: OPERATION,
      logits,
      axis,
      classes: shape[axis],
      weight: weight && detach(weight),
      smoothing,
    };
    if (isFloat(target.dtype)) {
      checkProbabilities(OPERATION, shape, target.layout.shape);
      if (ignoreIndex >= 0) throw new TypeError(`${OPERATION}: ignoreIndex needs a target of class indices`);
      return reduceLosses(
        lossesForProbabilities(problem, expectPartner(OPERATION, "target", target, logits)),
        reduction,
      );
    }
    return lossForIndices(problem, target, ignoreIndex, reduction, (positions) =>
      surprisal([logits, logSoftmax(logits, axis), positions], axis),
    );
  });
}

export function nllLoss(given: unknown, givenTarget: unknown, options?: CrossEntropyOptions): RawTensor {
  const operation = "nllLoss";
  checkOptions(operation, options, LOSS_OPTIONS.nllLoss);
  const logits = expectFloats(operation, given);
  const target = expectTensor(operation, givenTarget);
  const axis = classAxis(operation, logits.layout.shape);
  const classes = logits.layout.shape[axis];
  const weight = optionalParameter(operation, "weight", options?.weight, [classes], logits);
  const reduction = readLossReduction(operation, options);
  const ignoreIndex = readIgnoreIndex(operation, options?.ignoreIndex);
  return withTemporaries(() => {
    const problem = { operation, logits, axis, classes, weight: weight && detach(weight), smoothing: 0 };
    return lossForIndices(problem, target, ignoreIndex, reduction, (positions) =>
      neg(gatherAlong([logits, positions], axis)),
    );
  });
}
