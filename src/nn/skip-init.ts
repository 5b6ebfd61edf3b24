import type { Checked } from "../../types/core/fail.js";
import type { CheckSynchronous } from "../../types/rules/values/synchronous.js";
import { chainOf, kernels, useKernels } from "../backends/dispatch.js";
import { operandsAmong } from "../backends/operands.js";
import type { Storage } from "../core/storage.js";
import { checkNotPromised, checkSynchronous } from "../ops/arguments.js";

/**
 * Takes the call of a kernel that draws, or reads what was not drawn, and leaves its results without values. Weights
 * often start as zeros that a draw then replaces, so those wait in `zeroed`, and get memory only if they are needed.
 */
function skipKernel(name: string, values: readonly unknown[], zeroed: Set<Storage>): boolean {
  const storages = operandsAmong(values).map(({ storage }) => storage);
  // A kernel's first operand is an output. Any other output is new.
  const [out] = storages;
  if (name === "draw" || storages.some(({ isVacant }) => isVacant)) {
    zeroed.delete(out);
    for (const each of storages) if (each === out || (each.isUntouched && !zeroed.has(each))) each.vacate();
    return true;
  }
  if (name === "fill" && Object.is(values[1], 0) && out.isUntouched) {
    zeroed.add(out);
    return true;
  }
  for (const storage of storages) if (zeroed.delete(storage)) storage.elements();
  return false;
}

/**
 * Builds a model for `loadStateDict` to fill, in next to no time and memory. Whatever `build` draws at random, or
 * computes from such draws, has its shape but no values, and throws if it is read before it is loaded or wholly
 * overwritten. All else is computed as usual. The random stream does not move.
 *
 * @example
 * ```ts
 * const bytes = encodeSafetensors({ weight: randn([8, 64]).compact("bfloat16") });
 * const layer = skipInit(() => new Linear(64, 8, { bias: false }));
 * layer.loadStateDict(await loadSafetensors(bytes, undefined, { compact: true }));
 * layer.weight.encoding; // "bfloat16"
 * ```
 */
export function skipInit<Model, Gate = unknown>(
  build: Checked<CheckSynchronous<"skipInit", Model, Gate>, () => Model>,
): Model;
export function skipInit(build: () => unknown): unknown {
  checkSynchronous("skipInit", build);
  const [usual, zeroed] = [kernels, new Set<Storage>()];
  const skipping = Object.keys(usual).map((name) => [
    name,
    (...values: unknown[]) => skipKernel(name, values, zeroed),
  ]);
  useKernels(chainOf([Object.fromEntries(skipping)], usual));
  try {
    return checkNotPromised("skipInit", build());
  } finally {
    useKernels(usual);
    for (const storage of zeroed) storage.elements();
  }
}
