import type { TensorLike } from "../../types/core/tensor-like.js";
import { peekGrad } from "../autograd/history.js";
import { withoutRecording } from "../autograd/mode.js";
import { isTensor, type RawTensor } from "../autograd/raw-tensor.js";
import { kernels } from "../backends/index.js";
import { withTemporaries } from "../core/scope.js";
import { checkOptions, expectAmount, readFlag } from "../ops/arguments.js";
import { to } from "../ops/copy/copy.js";
import { stack } from "../ops/copy/join.js";
import { zeros } from "../ops/create/create.js";
import { add, div, minimum, mul_ } from "../ops/elementwise/arithmetic.js";
import { checkWritable } from "../ops/elementwise/write.js";
import { norm } from "../ops/reduce/norm.js";
import { typed } from "../ops/seam.js";
import type { Tensor } from "../tensor/tensor.js";
import { readParameters } from "./groups.js";

/** Options for `clipGradNorm_`. */
export interface ClipOptions {
  /** The order of the norm; 2 by default. `Infinity` takes the largest element. */
  readonly normType?: number | undefined;
  /** Throws if the norm is infinite or NaN, which otherwise spreads to the gradients. Off by default. */
  readonly errorIfNonfinite?: boolean | undefined;
}

/** The norm of all the elements together, which is the norm of the tensors' norms. */
function totalNorm(grads: readonly RawTensor[], order: number): RawTensor {
  const norms = grads.filter(({ numel }) => numel > 0).map((grad) => norm(grad, { p: order }));
  return norms.length === 0 ? zeros([]) : norm(stack(norms), { p: order });
}

/**
 * Scales the gradients of `parameters` in place, so that their norm, taken all together, is at most `maxNorm`.
 * Call it between `backward()` and `step()`. It returns the norm from before, as `float32`.
 *
 * @example
 * ```ts
 * const model = new Linear(4, 2);
 * model.forward(randn([8, 4])).sum().backward();
 * clipGradNorm_(model.parameters(), 1); // Tensor<[], "float32">
 * ```
 */
export function clipGradNorm_(
  parameters: TensorLike | Iterable<TensorLike>,
  maxNorm: number,
  options?: ClipOptions,
): Tensor<[]> {
  const name = "clipGradNorm_";
  checkOptions(name, options, ["normType", "errorIfNonfinite"]);
  expectAmount(name, "maxNorm", maxNorm);
  const order = expectAmount(name, "normType", options?.normType ?? 2);
  const mustBeFinite = readFlag(name, "errorIfNonfinite", options?.errorIfNonfinite);
  const listed = readParameters(name, isTensor(parameters) ? [parameters] : parameters);
  const grads = [...new Set(listed.flatMap((parameter) => peekGrad(parameter) ?? []))];
  for (const grad of grads) checkWritable(name, grad);

  const clip = (): RawTensor => {
    const total = totalNorm(grads, order);
    const refusal = (value: unknown): Error => new RangeError(`${name}: the gradients' norm is ${value}`);
    if (mustBeFinite) kernels.checkRange(total, 0, Number.MAX_VALUE, refusal);
    const scale = minimum(div(maxNorm, add(total, 1e-6)), 1);
    for (const grad of grads) mul_(grad, to(scale, grad.dtype));
    return to(total, "float32");
  };
  return typed(withoutRecording(() => withTemporaries(clip)));
}
