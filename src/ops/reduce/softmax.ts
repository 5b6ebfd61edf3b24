import { defineOp, type Differentiable, type Gradient } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { allocateLike, dense } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import { resolveAxis } from "../../core/rules/axis.js";
import { needFloat } from "../../core/rules/dtype-needs.js";
import { toFloat } from "../../core/rules/promote.js";
import { withTemporaries } from "../../core/scope.js";
import { to } from "../copy/copy.js";
import { add, mul, mul_, sub } from "../elementwise/arithmetic.js";
import { zeroWhere } from "../elementwise/choose.js";
import { isinf } from "../elementwise/compare.js";
import { exp, log } from "../elementwise/unary.js";
import { withAnAxis } from "./along.js";
import {
  type Axes,
  readReduction,
  reducedCount,
  type ReduceOptions,
  type Reduction,
  restoreAxes,
  runReduction,
} from "./request.js";
import { sum } from "./totals.js";

function runSoftmax(input: RawTensor, axis: number, logarithm: boolean): RawTensor {
  const out = RawTensor.allocate(input.layout.shape, input.dtype);
  kernels.softmax(withAnAxis(out), withAnAxis(input), axis, logarithm);
  return out;
}

/** The gradient of an operation whose result is a softmax along the axis that `axisOf` gives. */
export function softmaxRules(axisOf: (settings: number) => number): Differentiable<[RawTensor], number> {
  const gradient: Gradient<number> = (grad, { saved: [shares], settings }) => [
    mul(shares, sub(grad, sum(mul(grad, shares), axisOf(settings), { keepdim: true }))),
  ];
  return {
    save: ({ output }) => [output],
    gradient,
    fusedGradient(grad, context) {
      const [axis, [shares]] = [axisOf(context.settings), context.saved];
      if (axis !== -1 && axis !== shares.ndim - 1) return gradient(grad, context);
      const out = allocateLike(shares.layout, shares.dtype);
      kernels.softmaxGradient(out, shares, dense(grad));
      return [out];
    },
  };
}

const probabilities = defineOp<[RawTensor], number>({
  name: "softmax",
  forward: ([input], axis) => runSoftmax(input, axis, false),
  ...softmaxRules((axis) => axis),
});

export function softmax(input: RawTensor, axis: number): RawTensor {
  needFloat("softmax", input.dtype);
  return probabilities([input], resolveAxis("softmax", input.layout.shape, axis));
}

const logProbabilities = defineOp<[RawTensor], number>({
  name: "logSoftmax",
  forward: ([input], axis) => runSoftmax(input, axis, true),
  save: ({ output }) => [output],
  gradient: (grad, { saved: [output], settings: axis }) => [
    sub(grad, mul(exp(output), sum(grad, axis, { keepdim: true }))),
  ],
  fusedGradient(grad, { saved: [output], settings: axis }) {
    // One buffer serves all three steps, since a vocabulary makes these tensors large.
    const work = mul_(exp(output), sum(grad, axis, { keepdim: true }));
    return [sub(grad, work, { out: work })];
  },
});

export function logSoftmax(input: RawTensor, axis: number): RawTensor {
  needFloat("logSoftmax", input.dtype);
  return logProbabilities([input], resolveAxis("logSoftmax", input.layout.shape, axis));
}

const logOfSummedExp = defineOp<[RawTensor], Reduction>({
  name: "logsumexp",
  forward: ([input], reduction) =>
    withTemporaries(() => {
      if (reducedCount(input, reduction) === 0) return log(runReduction("sum", input, reduction));
      const largest = runReduction("max", input, reduction);
      // Shifting by an infinity would turn an infinite result into NaN.
      const shift = zeroWhere(isinf(largest), largest);
      return add(log(runReduction("sum", exp(sub(input, restoreAxes(shift, reduction))), reduction)), shift);
    }),
  save: ({ inputs: [input], output }) => [input, output],
  gradient: (grad, { saved: [input, output], settings: reduction }) => [
    mul(restoreAxes(grad, reduction), exp(sub(input, restoreAxes(output, reduction)))),
  ],
});

export function logsumexp(input: RawTensor, axis?: Axes | ReduceOptions, options?: ReduceOptions): RawTensor {
  const reduction = readReduction("logsumexp", input, axis, options);
  return withTemporaries(() => logOfSummedExp([to(input, toFloat(input.dtype))], reduction));
}
