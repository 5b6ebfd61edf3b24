import type { Checked } from "../../../../types/core/fail.js";
import type { CheckSynchronous } from "../../../../types/rules/values/synchronous.js";
import * as ops from "../gradients.js";
import { call } from "../../seam.js";

/**
 * Runs `compute` without recording gradients, and returns its result. Use it for inference, and to change
 * parameters in place. An async function is refused, since its later part would be recorded after all.
 *
 * @example
 * ```ts
 * const weight = randn([3]).requiresGrad_();
 * const doubled = noGrad(() => weight.mul(2)); // Tensor<[3], "float32">
 * doubled.requiresGrad; // false
 * ```
 */
export function noGrad<Returned, Gate = unknown>(
  compute: Checked<CheckSynchronous<"noGrad", Returned, Gate>, () => Returned>,
): Returned {
  return call(ops.noGrad, compute);
}
