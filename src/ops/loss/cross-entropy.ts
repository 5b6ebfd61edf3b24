import { withoutRecording } from "../../autograd/mode.js";
import { primitive } from "../../autograd/primitive.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { selectElements } from "../../backends/selection.js";
import { checkClassIndices, checkProbabilities, classAxis } from "./rules/loss.js";
import { showValue } from "../../core/show.js";
import { isFloat } from "../../core/dtype.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectTensor } from "../arguments.js";
import { add, div, mul, mul_ } from "../elementwise/arithmetic.js";
import { eq, logicalNot } from "../elementwise/compare.js";
import { to } from "../copy/copy.js";
import { anyTrue } from "../elementwise/operands.js";
import { detach } from "../gradients/gradients.js";
import { expectIndex, readIndices } from "../index/indexing.js";
import { maskedFill } from "../index/masks.js";
import { sum } from "../reduce/totals.js";
import { reshape, unsqueeze } from "../view/reshape.js";
import { type Choice, putInto, take, takeSlices } from "../index/selection.js";
import { logSoftmax } from "../reduce/softmax.js";
import { exp, neg } from "../elementwise/unary.js";
import { expectAmount, expectFloats, expectPartner, optionalParameter } from "../network/arguments.js";
import { type LossOptions, readReduction, reduceLosses } from "./losses.js";

const OPERATION = "crossEntropy";

export interface CrossEntropyOptions extends LossOptions {
  readonly weight?: unknown;
  readonly ignoreIndex?: unknown;
  readonly labelSmoothing?: unknown;
}

interface Problem {
  readonly logits: RawTensor;
  /** Where the classes are. */
  readonly axis: number;
  readonly classes: number;
  readonly weight: RawTensor | undefined;
  readonly smoothing: number;
}

/** Minus the log-probability of the chosen classes. Its gradient takes two passes where its parts take five. */
const surprisal = primitive<[RawTensor], { axis: number; chosen: Choice; logProbabilities: RawTensor }>({
  name: OPERATION,
  forward: (_, { chosen, logProbabilities }) => neg(take([logProbabilities], chosen)),
  gradient({ settings: { axis, chosen, logProbabilities }, save }) {
    const saved = save(logProbabilities);
    return (grad) => putInto(mul_(exp(saved()), unsqueeze(grad, axis)), chosen, neg(grad), true);
  },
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

/** The losses, and how much each counts toward a mean if they do not all count alike. */
function lossesForIndices(
  problem: Problem,
  target: RawTensor,
  ignoreIndex: number,
): [RawTensor, RawTensor | undefined] {
  const { logits, axis, classes, weight, smoothing } = problem;
  const { shape } = target.layout;
  const indices = to(target, "int64");
  const marks = eq(indices, ignoreIndex);
  const ignored = anyTrue(marks) ? marks : undefined;
  const unlessIgnored = (values: RawTensor): RawTensor => (ignored ? maskedFill(values, ignored, 0) : values);
  const positions = readIndices(OPERATION, unlessIgnored(indices), classes, () => `${classes} classes`);
  const chosen: Choice = {
    shape,
    locate: (whole) => selectElements(whole, axis, shape.toSpliced(axis, 0, 1), positions),
  };
  const logProbabilities = withoutRecording(() => logSoftmax(logits, axis));
  let losses = surprisal([logits], { axis, chosen, logProbabilities });
  const weights = weight && reshape(takeSlices(weight, 0, positions), shape);
  if (weights) losses = mul(losses, weights);
  if (smoothing > 0) {
    losses = add(
      mul(losses, 1 - smoothing),
      mul(sum(weightedSurprisals(problem), axis), smoothing / classes),
    );
  }
  return [unlessIgnored(losses), weights ? unlessIgnored(weights) : ignored && logicalNot(ignored)];
}

export function crossEntropy(
  givenLogits: unknown,
  givenTarget: unknown,
  options?: CrossEntropyOptions,
): RawTensor {
  checkOptions(OPERATION, options, ["weight", "ignoreIndex", "reduction", "labelSmoothing"]);
  const logits = expectFloats(OPERATION, givenLogits);
  const target = expectTensor(OPERATION, givenTarget);
  const { shape } = logits.layout;
  const axis = classAxis(OPERATION, shape);
  const weight = optionalParameter(OPERATION, "weight", options?.weight, [shape[axis]], logits);
  const smoothing = expectAmount(OPERATION, "labelSmoothing", options?.labelSmoothing ?? 0, 1);
  const reduction = readReduction(OPERATION, options);
  const ignoreIndex = options?.ignoreIndex ?? -100;
  if (typeof ignoreIndex !== "number" || !Number.isSafeInteger(ignoreIndex)) {
    throw new TypeError(`${OPERATION}: ignoreIndex must be a whole number; got ${showValue(ignoreIndex)}`);
  }
  return withTemporaries(() => {
    const problem = { logits, axis, classes: shape[axis], weight: weight && detach(weight), smoothing };
    if (isFloat(target.dtype)) {
      checkProbabilities(OPERATION, shape, target.layout.shape);
      if (ignoreIndex >= 0) throw new TypeError(`${OPERATION}: ignoreIndex needs a target of class indices`);
      return reduceLosses(
        lossesForProbabilities(problem, expectPartner(OPERATION, "target", target, logits)),
        reduction,
      );
    }
    checkClassIndices(OPERATION, shape, expectIndex(OPERATION, target).layout.shape);
    const [losses, counts] = lossesForIndices(problem, target, ignoreIndex);
    return reduction === "mean" && counts ? div(sum(losses), sum(counts)) : reduceLosses(losses, reduction);
  });
}
