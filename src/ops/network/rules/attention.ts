import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { stretch } from "../../../core/rules/broadcast.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/**
 * Queries `[...batch, queries, width]`, keys `[...batch, keys, width]` and values `[...batch, keys, out]` give
 * `[...batch, queries, out]`, by way of scores of `[...batch, queries, keys]`.
 */
export function attentionShapes(
  operation: string,
  query: Shape,
  key: Shape,
  value: Shape,
): { scores: Shape; result: Shape } {
  const refuse = (problem: string): ShapeError =>
    new ShapeError(`${operation}: ${problem}: ${[query, key, value].map(showShape).join(", ")}`);
  const broadcast = (left: Shape, right: Shape): Shape => {
    const sizes = stretch(left, right);
    if (!Array.isArray(sizes)) throw refuse(`batch sizes differ (${sizes.clash.join(" and ")})`);
    return sizes;
  };
  if (Math.min(query.length, key.length, value.length) < 2) {
    throw refuse("query, key and value need at least 2 axes");
  }
  const [[queries, width], [keys, keyWidth], [values, out]] = [query, key, value].map((shape) =>
    shape.slice(-2),
  );
  if (width !== keyWidth) throw refuse(`query and key widths differ (${width} and ${keyWidth})`);
  if (keys !== values) throw refuse(`key and value lengths differ (${keys} and ${values})`);
  const batch = broadcast(query.slice(0, -2), key.slice(0, -2));
  return {
    scores: [...batch, queries, keys],
    result: checkLimits(operation, [...broadcast(batch, value.slice(0, -2)), queries, out]),
  };
}
