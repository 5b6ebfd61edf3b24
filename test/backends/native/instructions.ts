import { getAddon } from "../../../src/backends/native/addon.js";

export const addon = getAddon()!;

/** Those that this processor runs, with the fastest last, so that a loop over them leaves it chosen. */
export const INSTRUCTION_SETS = ["neon", "avx2", "avx512"].filter((name) => addon?.useInstructions(name));

/** For `checkRow`. */
export const NATIVE_CHOICES = INSTRUCTION_SETS.map(
  (name) => () => (addon.useInstructions(name), "native" as const),
);

export function onEachSet<Result>(compute: () => Result): Result[] {
  return INSTRUCTION_SETS.map((name) => (addon.useInstructions(name), compute()));
}
