import type { TensorLike } from "../../types/core/tensor-like.js";
import { withoutRecording } from "../autograd/mode.js";
import { isTensor, type RawTensor } from "../autograd/raw-tensor.js";
import { checkOptions, readFlag } from "../ops/arguments.js";
import { tensor } from "../ops/create/create.js";
import { peekGrad } from "../ops/gradients/gradients.js";
import { mul_ } from "../ops/elementwise/overwrite.js";
import { expectAmount } from "../ops/network/arguments.js";
import { norm } from "../ops/reduce/norm.js";
import { item } from "../ops/values/read.js";
import { checkWritable } from "../ops/elementwise/write.js";
import { withTemporaries } from "../core/scope.js";
import { call } from "../ops/seam.js";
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
function totalNorm(grads: readonly RawTensor[], order: number): number {
  const normOf = (values: RawTensor): number =>
    values.numel === 0 ? 0 : Number(item(norm(values, { p: order })));
  return normOf(tensor(grads.map(normOf), { dtype: "float64" }));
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

  const clip = (): number => {
    const total = totalNorm(grads, order);
    if (mustBeFinite && !Number.isFinite(total))
      throw new RangeError(`${name}: the gradients' norm is ${total}`);
    const scale = Math.min(maxNorm / (total + 1e-6), 1);
    if (scale !== 1) for (const grad of grads) mul_(grad, scale);
    return total;
  };
  return call(
    tensor,
    withoutRecording(() => withTemporaries(clip)),
  );
}
