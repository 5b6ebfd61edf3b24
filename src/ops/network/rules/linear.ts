import type { Shape } from "../../../../types/shape.js";
import { wrongAxes } from "../../../core/rules/parameter.js";
import { checkLimits, sameShape } from "../../../core/rules/sizes.js";

/** Refuses an input that does not end in `sizes`. */
export function checkEndsWith(operation: string, input: Shape, sizes: Shape): void {
  if (input.length < sizes.length || !sameShape(input.slice(input.length - sizes.length), sizes)) {
    throw wrongAxes(operation, "input", `[..., ${sizes.join(", ")}]`, input);
  }
}

/** `[..., in]` and a weight of `[out, in]` give `[..., out]`. */
export function linearShape(operation: string, input: Shape, weight: Shape): Shape {
  if (weight.length !== 2) throw wrongAxes(operation, "weight", "[out, in]", weight);
  checkEndsWith(operation, input, [weight[1]]);
  return checkLimits(operation, input.with(-1, weight[0]));
}

/** Indices of any shape and a weight of `[count, width]` give `[..., width]`. */
export function embeddingShape(operation: string, indices: Shape, weight: Shape): Shape {
  if (weight.length !== 2) throw wrongAxes(operation, "weight", "[count, width]", weight);
  return checkLimits(operation, [...indices, weight[1]]);
}

/** A bag for each row of the indices, or for each offset into a vector of them, gives `[bags, width]`. */
export function embeddingBagShape(
  operation: string,
  indices: Shape,
  weight: Shape,
  offsets: Shape | undefined,
  hasEnd: boolean,
): Shape {
  if (indices.length !== (offsets ? 1 : 2)) {
    throw wrongAxes(operation, "indices", "[bags, length], or [length] with offsets", indices);
  }
  if (offsets === undefined) return embeddingShape(operation, [indices[0]], weight);
  if (offsets.length !== 1 || (hasEnd && offsets[0] === 0)) {
    throw wrongAxes(operation, "offsets", hasEnd ? "[bags + 1]" : "[bags]", offsets);
  }
  return embeddingShape(operation, [offsets[0] - Number(hasEnd)], weight);
}
