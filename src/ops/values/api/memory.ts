import type { Checked } from "../../../../types/core/fail.js";
import type { CheckSynchronous } from "../../../../types/rules/values/synchronous.js";
import { call } from "../../seam.js";
import * as backends from "../../../backends/index.js";
import * as threads from "../../../backends/threads.js";
import * as ops from "../memory.js";
import * as usage from "../../../core/usage.js";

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
): Returned;
export function scope(...values: unknown[]): unknown {
  return call<typeof scope>("scope", ops.scope, values);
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
 * The default is one for each core, but at most 8 for WebAssembly. Results do not depend on it.
 *
 * @example
 * ```ts
 * setThreads(1);
 * ```
 */
export function setThreads(count: number): void {
  threads.setThreads(count);
}

export type { BackendName, BackendStatus } from "../../../backends/index.js";

/**
 * The fastest back end in use, and why no faster one is. What it does not cover goes to the slower ones.
 *
 * @example
 * ```ts
 * const { name, reason } = backend();
 * console.log(reason === undefined ? name : `${name}, because ${reason}`);
 * ```
 */
export function backend(): backends.BackendStatus {
  return backends.backend();
}

/**
 * Uses no back end faster than `name` from now on. It throws if that one cannot run here. In Node, the variable
 * `SHAPEWISE_BACKEND` sets the same limit from the start.
 *
 * @example
 * ```ts
 * const before = backend().name;
 * setBackend("js");
 * backend().name; // "js"
 * setBackend(before);
 * ```
 */
export function setBackend(name: backends.BackendName): void {
  backends.setBackend(name);
}
