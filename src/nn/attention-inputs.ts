// Reads the further arguments of attention, under the names that the calling layer gives them.
import type { RawTensor } from "../autograd/raw-tensor.js";
import { elementCount } from "../core/rules/sizes.js";
import { expectTensor } from "../ops/arguments.js";
import { zeros } from "../ops/create/create.js";
import { add } from "../ops/elementwise/arithmetic.js";
import { maskedFill } from "../ops/index/masks.js";
import { unflatten, unsqueeze } from "../ops/view/reshape.js";
import { expectInput } from "./layers/common.js";
import { checkAttentionMaskDType, checkCompanion } from "./rules/attention.js";

/** An argument, and its name. */
type Named = readonly [name: string, value: unknown];

export function readContext(layer: string, input: RawTensor, [name, value]: Named): RawTensor {
  const context = expectInput(layer, value, input);
  checkCompanion(layer, name, context.shape, [...input.shape.slice(0, -2), undefined, input.shape.at(-1)]);
  return context;
}

interface Attending {
  readonly layer: string;
  readonly input: RawTensor;
  readonly context: RawTensor;
  readonly heads: number;
}

/** Checks a mask of the scores and one of padding, and gives them. */
export function checkMasks(
  { layer, input, context, heads }: Attending,
  pairs: Named,
  padding: Named,
): (RawTensor | undefined)[] {
  const scores = [input, context].map(({ shape }) => shape[shape.length - 2]);
  return [pairs, padding].map(([name, value], index) => {
    if (value === undefined) return undefined;
    const mask = expectTensor(layer, value);
    const isPerHead = index === 0 && mask.ndim === 3;
    const expected = index === 1 ? context.shape.slice(0, -1) : isPerHead ? [undefined, ...scores] : scores;
    checkCompanion(layer, name, mask.shape, expected);
    if (isPerHead)
      checkCompanion(layer, name, mask.shape, [elementCount(input.shape.slice(0, -2)) * heads, ...scores]);
    checkAttentionMaskDType(layer, name, mask.dtype, input.dtype);
    return mask;
  });
}

/** The masks that `checkMasks` gave, as one amount to add to the scores, `[..., heads, length, keys]`. */
export function combineMasks(
  { input, heads }: Attending,
  masks: readonly (RawTensor | undefined)[],
): RawTensor | undefined {
  const [pairs, padding] = masks.map((mask) =>
    mask?.dtype === "bool" ? maskedFill(zeros(mask.shape, { dtype: input.dtype }), mask, -Infinity) : mask,
  );
  const perPair = pairs?.ndim === 3 ? unflatten(pairs, 0, [...input.shape.slice(0, -2), heads]) : pairs;
  const perKey = padding && unsqueeze(unsqueeze(padding, -2), -2);
  return perPair && perKey ? add(perPair, perKey) : (perPair ?? perKey);
}
