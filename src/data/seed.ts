import { Generator } from "../ops/random/generator.js";
import { showValue } from "../core/show.js";

/** A generator for a caller's seed, or undefined to stand for the default one. */
export function seeded(operation: string, seed: unknown): Generator | undefined {
  if (seed === undefined) return undefined;
  if (typeof seed === "bigint" || (typeof seed === "number" && Number.isInteger(seed)))
    return new Generator(seed);
  throw new RangeError(`${operation}: seed is a whole number; got ${showValue(seed)}`);
}
