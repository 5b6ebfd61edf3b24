// Sends each kernel call down a chain of back ends, until one takes it.
import type { Attempts, Kernels } from "./kernels.js";

/** Never `undefined` once `index.ts` has run. Kernels that are made of other kernels call them through it. */
export let kernels: Kernels;

type Link = (...values: never[]) => unknown;

function firstThat(attempt: Link, rest: Link): Link {
  return (...values) => attempt(...values) || rest(...values);
}

/** Kernels that try each of `attempts` in order, and then `last`. The links are made here, not on each call. */
export function chainOf(attempts: readonly Attempts[], last: Kernels): Kernels {
  const links: Record<string, Link> = { ...last };
  for (const attempted of attempts.toReversed()) {
    for (const [name, attempt] of Object.entries(attempted)) links[name] = firstThat(attempt, links[name]);
  }
  return { ...last, ...links };
}

export function useKernels(chain: Kernels): void {
  kernels = chain;
}
