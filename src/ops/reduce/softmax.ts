import { primitive } from "../../autograd/primitive.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import { resolveAxis } from "../../core/rules/axis.js";
import { needFloat } from "../../core/rules/dtype-needs.js";
import { toFloat } from "../../core/rules/promote.js";
import { withTemporaries } from "../../core/scope.js";
import { withAnAxis } from "./along.js";
import { add, mul, sub } from "../elementwise/arithmetic.js";
import { isinf } from "../elementwise/compare.js";
import { to } from "../copy/copy.js";
import { zeroWhere } from "../elementwise/operands.js";
import { sum } from "./totals.js";
import {
  type Axes,
  readReduction,
  reducedCount,
  type ReduceOptions,
  type Reduction,
  restoreAxes,
  runReduction,
} from "./request.js";
import { exp, log } from "../elementwise/unary.js";

function runSoftmax(input: RawTensor, axis: number, logarithm: boolean): RawTensor {
  const out = RawTensor.allocate(input.layout.shape, input.dtype);
  kernels.softmax(withAnAxis(out), withAnAxis(input), axis, logarithm);
  return out;
}

const probabilities = primitive<[RawTensor], number>({
  name: "softmax",
  forward: ([input], axis) => runSoftmax(input, axis, false),
  gradient: ({ settings: axis, output, save }) => {
    const savedOutput = save(output);
    return (grad) => {
      // One buffer serves all three steps, since attention makes these tensors large.
      const work = mul(grad, savedOutput());
      kernels.binary("sub", work, grad, sum(work, axis, { keepdim: true }));
      kernels.binary("mul", work, work, savedOutput());
      return work;
    };
  },
});

export function softmax(input: RawTensor, axis: number): RawTensor {
  needFloat("softmax", input.dtype);
  return probabilities([input], resolveAxis("softmax", input.layout.shape, axis));
}

const logProbabilities = primitive<[RawTensor], number>({
  name: "logSoftmax",
  forward: ([input], axis) => runSoftmax(input, axis, true),
  gradient: ({ settings: axis, output, save }) => {
    const savedOutput = save(output);
    return (grad) => {
      const work = exp(savedOutput());
      kernels.binary("mul", work, work, sum(grad, axis, { keepdim: true }));
      kernels.binary("sub", work, grad, work);
      return work;
    };
  },
});

export function logSoftmax(input: RawTensor, axis: number): RawTensor {
  needFloat("logSoftmax", input.dtype);
  return logProbabilities([input], resolveAxis("logSoftmax", input.layout.shape, axis));
}

const logOfSummedExp = primitive<[RawTensor], Reduction>({
  name: "logsumexp",
  forward: ([input], reduction) =>
    withTemporaries(() => {
      if (reducedCount(input, reduction) === 0) return log(runReduction("sum", input, reduction));
      const largest = runReduction("max", input, reduction);
      // Shifting by an infinity would turn an infinite result into NaN.
      const shift = zeroWhere(isinf(largest), largest);
      return add(log(runReduction("sum", exp(sub(input, restoreAxes(shift, reduction))), reduction)), shift);
    }),
  gradient: ({ inputs: [input], settings: reduction, output, save }) => {
    const [savedInput, savedOutput] = [save(input), save(output)];
    return (grad) =>
      mul(restoreAxes(grad, reduction), exp(sub(savedInput(), restoreAxes(savedOutput(), reduction))));
  },
});

export function logsumexp(input: RawTensor, axis?: Axes | ReduceOptions, options?: ReduceOptions): RawTensor {
  const reduction = readReduction("logsumexp", input, axis, options);
  return withTemporaries(() => logOfSummedExp([to(input, toFloat(input.dtype))], reduction));
}
