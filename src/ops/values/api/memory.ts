import type { Checked } from "../../../../types/core/fail.js";
import type { CheckSynchronous } from "../../../../types/rules/values/synchronous.js";
import * as threads from "../../../backends/threads.js";
import * as ops from "../memory.js";
import * as usage from "../../../core/usage.js";
import { call } from "../../seam.js";

export type { MemoryUsage } from "../../../core/usage.js";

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

/**
 * A snapshot of the memory that the library manages.
 *
 * @example
 * ```ts
 * const before = memoryUsage().undisposed;
 * scope(() => randn([100]).exp().sum().item());
 * memoryUsage().undisposed - before; // 0
 * ```
 */
export function memoryUsage(): usage.MemoryUsage {
  return usage.memoryUsage();
}

/**
 * Sets how many threads a large operation may use, the caller's included: from 1, which turns workers off, to 32.
 * The default is one for each core, up to 8. Results do not depend on it.
 *
 * @example
 * ```ts
 * setThreads(1);
 * ```
 */
export function setThreads(count: number): void {
  threads.setThreads(count);
}
