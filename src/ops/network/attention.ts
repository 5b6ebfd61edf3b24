import { primitive } from "../../autograd/primitive.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { networkKernels } from "../../backends/network-dispatch.js";
import { attentionShapes } from "./rules/attention.js";
import { checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { checkParameterDType } from "../../core/rules/parameter.js";
import { showValue } from "../../core/show.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectTensor, readFlag } from "../arguments.js";
import { add, mul } from "../elementwise/arithmetic.js";
import { matrixTranspose } from "../view/axes.js";
import { allocateLike, asTensor } from "../elementwise/operands.js";
import { cat } from "../copy/join.js";
import { where } from "../index/masks.js";
import { matmul } from "../products/matmul.js";
import { narrow } from "../view/parts.js";
import { expand } from "../view/reshape.js";
import { dense, expectAmount, expectFloats, expectPartner } from "./arguments.js";
import { dropout } from "./dropout.js";

/** Queries go this many at a time. That bounds the scores' memory, and causal ones skip the keys after them. */
const QUERY_BLOCK = 128;

export interface AttentionOptions {
  readonly mask?: unknown;
  readonly isCausal?: unknown;
  readonly scale?: unknown;
  readonly dropoutP?: unknown;
}

const attentionWeights = primitive<[RawTensor], number>({
  name: "scaledDotProductAttention",
  forward([scores], visible) {
    const out = allocateLike(scores.layout, scores.dtype);
    networkKernels.attentionWeights(out, scores, visible);
    return out;
  },
  gradient({ output, save }) {
    const savedOutput = save(output);
    return (grad) => {
      const out = allocateLike(grad.layout, grad.dtype);
      networkKernels.softmaxGradient(out, savedOutput(), dense(grad));
      return out;
    };
  },
});

/** A mask as what it adds to the scores. */
function additive(operation: string, mask: RawTensor, query: RawTensor): RawTensor {
  if (mask.dtype === "bool") return where(mask, asTensor(operation, 0, query.dtype), -Infinity);
  checkParameterDType(operation, "mask", mask.dtype, query.dtype);
  return mask;
}

/** `tensor` itself if the range covers the axis, which spares the backward pass a copy. */
function range(tensor: RawTensor, axis: number, start: number, length: number): RawTensor {
  return length === tensor.layout.shape.at(axis) ? tensor : narrow(tensor, axis, start, length);
}

export function scaledDotProductAttention(
  givenQuery: unknown,
  givenKey: unknown,
  givenValue: unknown,
  options?: AttentionOptions,
  operation = "scaledDotProductAttention",
): RawTensor {
  checkOptions(operation, options, ["mask", "isCausal", "scale", "dropoutP"]);
  const query = expectFloats(operation, givenQuery);
  const key = expectPartner(operation, "key", givenKey, query);
  const value = expectPartner(operation, "value", givenValue, query);
  const shapes = attentionShapes(operation, query.layout.shape, key.layout.shape, value.layout.shape);
  const [queries, keys] = shapes.scores.slice(-2);
  const mask = options?.mask === undefined ? undefined : expectTensor(operation, options.mask);
  if (mask !== undefined) checkBroadcastsTo(operation, mask.layout.shape, shapes.scores);
  const isCausal = readFlag(operation, "isCausal", options?.isCausal);
  const dropoutP = expectAmount(operation, "dropoutP", options?.dropoutP ?? 0, 1);
  const scale = options?.scale ?? 1 / Math.sqrt(query.layout.shape[query.ndim - 1] || 1);
  if (typeof scale !== "number")
    throw new TypeError(`${operation}: scale must be a number; got ${showValue(scale)}`);

  return withTemporaries(() => {
    const bias =
      mask && expand(additive(operation, mask, query), [...mask.layout.shape.slice(0, -2), queries, keys]);
    const attend = (first: number, count: number, seen: number): RawTensor =>
      withTemporaries(() => {
        const scaled = mul(range(query, -2, first, count), scale);
        const products = matmul(scaled, matrixTranspose(range(key, -2, 0, seen)));
        const scores = bias ? add(products, range(range(bias, -2, first, count), -1, 0, seen)) : products;
        const weights = attentionWeights([scores], isCausal ? first + 1 : keys);
        return matmul(dropout(weights, dropoutP), range(value, -2, 0, seen));
      });
    // Dropout draws over the whole matrix at once, as PyTorch's does.
    if (dropoutP > 0) return attend(0, queries, keys);
    const blocks = Array.from({ length: Math.ceil(queries / QUERY_BLOCK) || 1 }, (_, block) => {
      const first = block * QUERY_BLOCK;
      const count = Math.min(QUERY_BLOCK, queries - first);
      return attend(first, count, isCausal ? Math.min(first + count, keys) : keys);
    });
    return blocks.length === 1 ? blocks[0] : cat(blocks, -2);
  });
}
