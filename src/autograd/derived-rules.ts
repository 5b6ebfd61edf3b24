// Ways to get a `gradient` for `defineOp` without writing one in recorded operations.
import { gradientsFor } from "./backward.js";
import { alias } from "./basic-ops.js";
import { type Defined, defineOp, type Gradient } from "./define-op.js";
import { makeLeaf, nodeOf } from "./history.js";
import { isRecording, withoutRecording, withRecording } from "./mode.js";
import { RawTensor } from "./raw-tensor.js";
import { copyAs, filledWith } from "./unrecorded.js";

/** The gradient of a step function, or of a random draw. */
export const zeroGradients: Gradient<unknown> = (grad, { needs }) =>
  needs.map((isNeeded) => isNeeded && filledWith([], grad.dtype, 0));

/** The same values with a node of their own, at which a backward pass can stop. Call it while recording. */
export function asVariable(tensor: RawTensor): RawTensor {
  return nodeOf(tensor) === undefined ? makeLeaf(tensor.withLayout(tensor.layout)) : alias([tensor]);
}

/**
 * The gradient of a fused operation, found by differentiating `composed`, which computes the same from recorded
 * operations. The operation must save all its inputs, in order.
 */
export function differentiating<Settings>(
  composed: (inputs: readonly RawTensor[], settings: Settings) => RawTensor,
): Gradient<Settings> {
  return (grad, { saved, needs, settings }) => {
    const createGraph = isRecording();
    return withRecording(true, () => {
      const inputs = saved.map((input, index) => (needs[index] ? asVariable(input) : input));
      const targets = inputs.flatMap((input, index) => (needs[index] && nodeOf(input)) || []);
      const root = nodeOf(composed(inputs, settings));
      const pass = { caller: "backward", createGraph, retainGraph: createGraph };
      const found = root ? gradientsFor(root, grad, targets, pass) : [];
      return needs.map((isNeeded) => isNeeded && found.shift());
    });
  };
}

/** Its first input, as something that depends on the rest and throws a message if it is differentiated. */
export const deadEnd: Defined<readonly RawTensor[], string> = defineOp({
  name: "backward",
  forward: ([values]) => copyAs(values, values.dtype),
  gradient(_, { settings: message }) {
    throw new Error(message);
  },
});

/** A rule that is not written in recorded operations. A second derivative through it is an error, not a zero. */
export function onlyOnce<Settings, Output>(
  operation: string,
  rule: Gradient<Settings, Output>,
): Gradient<Settings, Output> {
  return (grad, context) => {
    if (!isRecording()) return rule(grad, context);
    const causes = [grad, context.saved].flat().filter((cause) => cause instanceof RawTensor);
    return withoutRecording(() => rule(grad, context)).map((term) => {
      if (!term) return term;
      if (!(term instanceof RawTensor)) throw new Error(`The gradient of ${operation} must be whole tensors`);
      return deadEnd([term, ...causes], `${operation}: its gradient cannot be differentiated again`);
    });
  };
}
