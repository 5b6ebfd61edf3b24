import type { Checked } from "../../../types/core/fail.js";
import type { CheckSynchronous } from "../../../types/rules/synchronous.js";
import * as ops from "../../ops/memory.js";
import { call } from "../seam.js";

/**
 * Runs `compute`, then frees the tensors that it made. Never required, but a hot loop runs faster with it.
 *
 * It keeps what `compute` returns, also inside arrays, maps, sets and objects' own public fields, and it keeps
 * parameters, gradients and optimizer state. A tensor that leaves by another way, such as a closure or an outer
 * variable, throws `DisposedError` when used. An async function is refused.
 *
 * @example
 * ```ts
 * const x = randn([256, 256]);
 * const total = scope(() => x.matmul(x).relu().sum()); // Tensor<[], "float32">
 * ```
 */
export function scope<Returned, Gate = unknown>(
  compute: Checked<CheckSynchronous<"scope", Returned, Gate>, () => Returned>,
): Returned {
  return call(ops.scope, compute);
}
