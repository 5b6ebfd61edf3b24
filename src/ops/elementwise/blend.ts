// Arithmetic of three operands, composed of that of two.
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { toElement } from "../../core/dtype.js";
import { broadcastShape, checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { checkStorable } from "../../core/rules/destination.js";
import { needFloat } from "../../core/rules/dtype-needs.js";
import { checkNotBool, promote, promoteWithNumber } from "../../core/rules/promote.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectTensor, expectValue, readNumber, type Value } from "../arguments.js";
import { to } from "../copy/copy.js";
import { where } from "../index/masks.js";
import { add, div, mul, scaled, sub } from "./arithmetic.js";
import { ge } from "./compare.js";
import type { DTypeRule } from "./define-unary.js";
import { asTensor, layoutOf } from "./operands.js";
import { abs } from "./unary.js";
import { readOut, writeInPlace } from "./write.js";

/** The options of `addcmul` and `addcdiv`. */
export interface ScaleOptions {
  /** What the product or quotient is multiplied by before it is added. The default is 1. */
  readonly value?: number | undefined;
}

type Blend = (
  x: RawTensor,
  second: RawTensor,
  third: Value,
  options?: ScaleOptions & { readonly out?: unknown },
) => RawTensor;
type Operands = readonly [RawTensor, RawTensor, RawTensor];

interface BlendRow {
  /** The dtype of the result, given that in which the operands meet. */
  readonly dtype: DTypeRule;
  readonly options: readonly string[];
  /** Gets operands of the result's dtype. */
  readonly compute: (operands: Operands, scale: number) => RawTensor;
}

function defineBlend(name: string, row: BlendRow, isInPlace = false): Blend {
  return (givenX, givenSecond, givenThird, options) => {
    const [x, second] = [givenX, givenSecond].map((given) => expectTensor(name, given));
    const third = expectValue(name, givenThird);
    checkOptions(name, options, isInPlace ? row.options : [...row.options, "out"]);
    const shape = [second, third].reduce((soFar, operand) => {
      if (isInPlace) checkBroadcastsTo(name, layoutOf(operand).shape, soFar);
      return broadcastShape(name, soFar, layoutOf(operand).shape);
    }, x.layout.shape);
    const pair = promote(x.dtype, second.dtype);
    const dtype = row.dtype(
      name,
      typeof third === "object" ? promote(pair, third.dtype) : promoteWithNumber(pair),
    );
    if (isInPlace) checkStorable(name, dtype, x.dtype);
    const out = isInPlace ? x : readOut(name, { out: options?.out }, shape, dtype);
    const scale = readNumber(name, "value", options?.value, 1);
    toElement(name, scale, dtype);
    return withTemporaries(() => {
      const operands: Operands = [x, second, asTensor(name, third, dtype)];
      const compute = (_: unknown, [one, two, three]: Operands): RawTensor =>
        row.compute([to(one, dtype), to(two, dtype), to(three, dtype)], scale);
      return out === undefined ? compute(x, operands) : writeInPlace(name, out, operands, { compute });
    });
  };
}

const LERP: BlendRow = {
  dtype: needFloat,
  options: [],
  compute([start, end, weight]) {
    // Going from the nearer end makes both ends exact.
    const isFar = ge(abs(weight), 0.5);
    return add(where(isFar, end, start), mul(sub(weight, to(isFar, weight.dtype)), sub(end, start)));
  },
};

const ADDCMUL: BlendRow = {
  dtype: checkNotBool,
  options: ["value"],
  compute: ([x, left, right], scale) => add(x, mul(scaled(left, scale), right)),
};

const ADDCDIV: BlendRow = {
  dtype: needFloat,
  options: ["value"],
  compute: ([x, left, right], scale) => add(x, div(scaled(left, scale), right)),
};

export const lerp: Blend = defineBlend("lerp", LERP);
export const lerp_: Blend = defineBlend("lerp_", LERP, true);
export const addcmul: Blend = defineBlend("addcmul", ADDCMUL);
export const addcmul_: Blend = defineBlend("addcmul_", ADDCMUL, true);
export const addcdiv: Blend = defineBlend("addcdiv", ADDCDIV);
export const addcdiv_: Blend = defineBlend("addcdiv_", ADDCDIV, true);
