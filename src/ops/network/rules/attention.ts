import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { stretch } from "../../../core/rules/broadcast.js";
import { checkLimits } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";

/**
 * Queries `[...batch, queries, width]`, keys `[...batch, keys, width]` and values `[...batch, keys, out]` give
 * `[...batch, queries, out]`, by way of scores of `[...batch, queries, keys]`. If `isGrouped`, the last batch axis
 * holds heads, and the keys and values may have fewer.
 */
export function attentionShapes(
  operation: string,
  query: Shape,
  key: Shape,
  value: Shape,
  isGrouped = false,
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
  const [queryBatch, keyBatch, valueBatch] = [query, key, value].map((shape) => shape.slice(0, -2));
  if (isGrouped) {
    const [heads, groups, valueGroups] = [queryBatch, keyBatch, valueBatch].map((sizes) => sizes.at(-1));
    if (heads === undefined || groups === undefined || valueGroups === undefined) {
      throw refuse("with enableGqa, query, key and value need an axis of heads");
    }
    if (groups !== valueGroups) throw refuse(`key and value heads differ (${groups} and ${valueGroups})`);
    if (heads !== groups && heads % groups !== 0)
      throw refuse(`${groups} key heads do not divide ${heads} query heads`);
    for (const sizes of [keyBatch, valueBatch]) sizes[sizes.length - 1] = heads;
  }
  const batch = broadcast(queryBatch, keyBatch);
  return {
    scores: [...batch, queries, keys],
    result: checkLimits(operation, [...broadcast(batch, valueBatch), queries, out]),
  };
}
