import type { Shape } from "../../../types/shape.js";
import { expandTo } from "../../autograd/basic-ops.js";
import { defineOp } from "../../autograd/define-op.js";
import { differentiating } from "../../autograd/derived-rules.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { allocateLike } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { AttentionSettings } from "../../backends/kernels.js";
import { checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { checkParameterDType } from "../../core/rules/parameter.js";
import { sameShape } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { showValue } from "../../core/show.js";
import {
  checkOptions,
  expectAmount,
  expectFloats,
  expectPartner,
  expectTensor,
  readFlag,
} from "../arguments.js";
import { add, mul } from "../elementwise/arithmetic.js";
import { asTensor } from "../elementwise/operands.js";
import { where } from "../index/masks.js";
import { matmul } from "../products/matmul.js";
import { softmaxRules } from "../reduce/softmax.js";
import { matrixTranspose } from "../view/axes.js";
import { reshapeTo, unflatten, unsqueeze } from "../view/reshape.js";
import { dropout } from "./dropout.js";
import { attentionShapes } from "./rules/attention.js";

export interface AttentionOptions {
  readonly mask?: unknown;
  readonly isCausal?: unknown;
  readonly scale?: unknown;
  readonly dropoutP?: unknown;
  readonly enableGqa?: unknown;
}

const NAME = "scaledDotProductAttention";

/** The softmax of scores, of which the first row sees a given number and each later row one more. */
const visibleShares = defineOp<[RawTensor], number>({
  name: NAME,
  forward([scores], visible) {
    const out = allocateLike(scores.layout, scores.dtype);
    kernels.attentionWeights(out, scores, visible);
    return out;
  },
  ...softmaxRules(() => -1),
});

/** From recorded operations, on the whole matrix of scores. Takes the query, key, value and any bias. */
function attendInSteps(
  [query, key, value, bias]: readonly RawTensor[],
  { scale, isCausal }: AttentionSettings,
  dropoutP = 0,
): RawTensor {
  const products = matmul(mul(query, scale), matrixTranspose(key));
  const weights = visibleShares(
    [bias ? add(products, bias) : products],
    isCausal ? 1 : key.layout.shape[key.ndim - 2],
  );
  return matmul(dropout(weights, dropoutP), value);
}

const gradientInSteps = differentiating(attendInSteps);

/** The same inputs, expanded to one batch. */
const attendFused = defineOp<readonly RawTensor[], AttentionSettings>({
  name: NAME,
  forward([query, key, value, bias], settings) {
    const out = RawTensor.allocate(
      query.layout.shape.with(-1, value.layout.shape[value.ndim - 1]),
      query.dtype,
    );
    kernels.attention(out, { query, key, value }, bias, settings);
    return out;
  },
  save: ({ inputs }) => inputs,
  gradient: gradientInSteps,
  fusedGradient(grad, context) {
    // The gradient of the bias is as large as the whole matrix in any case.
    if (context.needs[3]) return gradientInSteps(grad, context);
    const [query, key, value, bias] = context.saved;
    const grads = [query, key, value].map(({ layout, dtype }) => allocateLike(layout, dtype));
    const out = { query: grads[0], key: grads[1], value: grads[2] };
    kernels.attentionGradient(out, grad, { query, key, value }, bias, context.settings);
    return grads;
  },
});

/** A mask as what it adds to the scores. */
function additive(operation: string, mask: RawTensor, query: RawTensor): RawTensor {
  if (mask.dtype === "bool") return where(mask, asTensor(operation, 0, query.dtype), -Infinity);
  checkParameterDType(operation, "mask", mask.dtype, query.dtype);
  return mask;
}

function expandedTo(tensor: RawTensor, shape: Shape): RawTensor {
  return sameShape(tensor.layout.shape, shape) ? tensor : expandTo([tensor], shape);
}

/** Takes the query, key, value and any bias, whose leading axes broadcast to `batch`. */
function attendInBatch(
  inputs: readonly RawTensor[],
  batch: Shape,
  settings: AttentionSettings,
  dropoutP: number,
): RawTensor {
  // Dropout draws over the whole matrix at once, as PyTorch's does.
  if (dropoutP > 0) return attendInSteps(inputs, settings, dropoutP);
  const [query, key, value] = inputs.map(({ layout }) => layout.shape.slice(-2));
  const matrices = [query, key, value, [query[0], key[0]]];
  return attendFused(
    inputs.map((input, slot) => expandedTo(input, [...batch, ...matrices[slot]])),
    settings,
  );
}

export function scaledDotProductAttention(
  givenQuery: unknown,
  givenKey: unknown,
  givenValue: unknown,
  options?: AttentionOptions,
  operation: string = NAME,
): RawTensor {
  checkOptions(operation, options, ["mask", "isCausal", "scale", "dropoutP", "enableGqa"]);
  const query = expectFloats(operation, givenQuery);
  const key = expectPartner(operation, "key", givenKey, query);
  const value = expectPartner(operation, "value", givenValue, query);
  const isGrouped = readFlag(operation, "enableGqa", options?.enableGqa);
  const shapes = attentionShapes(
    operation,
    query.layout.shape,
    key.layout.shape,
    value.layout.shape,
    isGrouped,
  );
  const mask = options?.mask === undefined ? undefined : expectTensor(operation, options.mask);
  if (mask !== undefined) checkBroadcastsTo(operation, mask.layout.shape, shapes.scores);
  const isCausal = readFlag(operation, "isCausal", options?.isCausal);
  const dropoutP = expectAmount(operation, "dropoutP", options?.dropoutP ?? 0, 1);
  const scale = options?.scale ?? 1 / Math.sqrt(query.layout.shape[query.ndim - 1] || 1);
  if (typeof scale !== "number")
    throw new TypeError(`${operation}: scale must be a number; got ${showValue(scale)}`);

  return withTemporaries(() => {
    const bias = mask === undefined ? [] : [additive(operation, mask, query)];
    const settings = { scale, isCausal };
    const [heads, groups] = [query, key].map(({ layout }) => layout.shape.at(-3) ?? 1);
    if (isGrouped && groups < heads && !isCausal && shapes.result.at(-2) === 1) {
      // One query for each head, as in decoding: a group's are the rows of one matrix, and read their keys once.
      const asRows = (tensor: RawTensor): RawTensor =>
        reshapeTo([tensor], tensor.layout.shape.toSpliced(-3, 2, groups, heads / groups));
      const inputs = [
        asRows(query),
        key,
        value,
        ...bias.map((added) => asRows(expandedTo(added, shapes.scores))),
      ];
      const batch = [...shapes.result.slice(0, -3), groups];
      return reshapeTo([attendInBatch(inputs, batch, settings, dropoutP)], shapes.result);
    }
    if (!isGrouped || groups === heads || groups === 1) {
      return attendInBatch([query, key, value, ...bias], shapes.result.slice(0, -2), settings, dropoutP);
    }
    // Each group of queries gets an axis of its own, along which its keys and values broadcast without a copy.
    const grouping = [groups, heads / groups];
    const inputs = [
      unflatten(query, -3, grouping),
      ...[key, value].map((shared) => unsqueeze(shared, -3)),
      ...bias.map((added) => unflatten(expandedTo(added, shapes.scores), -3, grouping)),
    ];
    const batch = [...shapes.result.slice(0, -3), ...grouping];
    return reshapeTo([attendInBatch(inputs, batch, settings, dropoutP)], shapes.result);
  });
}
