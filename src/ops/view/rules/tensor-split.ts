import { checkAtLeast, checkWholeNumber } from "./select.js";
import { checkPartCount } from "./split.js";

/** Where each part of `tensorSplit` starts, and its length: for so many parts, or for cuts at these indices. */
export function tensorSplitSpans(total: number, parts: unknown): [start: number, length: number][] {
  const operation = "tensorSplit";
  const count = Array.isArray(parts) ? parts.length + 1 : checkAtLeast(operation, "the count", parts, 1);
  const edge = (part: number): number => {
    if (part === 0 || part === count) return part && total;
    if (!Array.isArray(parts)) return part * Math.floor(total / count) + Math.min(part, total % count);
    const index = checkWholeNumber(operation, "an index", parts[part - 1]);
    return index < 0 ? Math.max(total + index, 0) : Math.min(index, total);
  };
  return Array.from({ length: checkPartCount(operation, count) }, (_, part) => [
    edge(part),
    Math.max(edge(part + 1) - edge(part), 0),
  ]);
}
