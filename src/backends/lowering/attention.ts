// Attention as matrix products, for a block of queries at a time. That bounds the memory of the scores, and causal
// queries skip the keys after them.
import { kernels } from "../dispatch.js";
import type { AttentionOperands, AttentionSettings, Operand } from "../kernels.js";
import { narrowed, throughContiguous, transposed, withBuffer, withConstant } from "../operands.js";

const QUERY_BLOCK = 128;

interface QueryBlock {
  /** Its rows of anything that has a row for each query. */
  readonly queryRows: (whole: Operand) => Operand;
  /** The rows that it sees of anything that has a row for each key. */
  readonly keyRows: (whole: Operand) => Operand;
  readonly scaledQueries: Operand;
  readonly weights: Operand;
  /** Spare room, in the shape of the weights. */
  readonly spare: Operand;
}

function scaleInto(out: Operand, input: Operand, scale: number): void {
  withConstant(out.storage.dtype, scale, (factor) => kernels.binary("mul", out, input, factor));
}

function forEachQueryBlock(
  { query, key }: AttentionOperands,
  bias: Operand | undefined,
  { scale, isCausal }: AttentionSettings,
  visit: (block: QueryBlock) => void,
): void {
  const batch = query.layout.shape.slice(0, -2);
  const [[queries, width], [keys]] = [query.layout.shape.slice(-2), key.layout.shape.slice(-2)];
  for (let first = 0; first < queries; first += QUERY_BLOCK) {
    const count = Math.min(QUERY_BLOCK, queries - first);
    const seen = isCausal ? Math.min(first + count, keys) : keys;
    const queryRows = (whole: Operand): Operand => narrowed(whole, -2, first, count);
    const keyRows = (whole: Operand): Operand => narrowed(whole, -2, 0, seen);
    withBuffer(query, [...batch, count, width], (scaledQueries) =>
      withBuffer(query, [...batch, count, seen], (scores) =>
        withBuffer(query, [...batch, count, seen], (weights) => {
          scaleInto(scaledQueries, queryRows(query), scale);
          kernels.matmul(scores, scaledQueries, transposed(keyRows(key)));
          if (bias !== undefined)
            kernels.binary("add", scores, scores, narrowed(queryRows(bias), -1, 0, seen));
          kernels.attentionWeights(weights, scores, isCausal ? first + 1 : keys);
          visit({ queryRows, keyRows, scaledQueries, weights, spare: scores });
        }),
      ),
    );
  }
}

export function attention(
  out: Operand,
  inputs: AttentionOperands,
  bias: Operand | undefined,
  settings: AttentionSettings,
): void {
  forEachQueryBlock(inputs, bias, settings, ({ queryRows, keyRows, weights }) =>
    throughContiguous(queryRows(out), (rows) => kernels.matmul(rows, weights, keyRows(inputs.value))),
  );
}

function addProduct(total: Operand, left: Operand, right: Operand): void {
  withBuffer(total, total.layout.shape, (term) => {
    kernels.matmul(term, left, right);
    kernels.binary("add", total, total, term);
  });
}

/** The weights are computed again, since keeping them would take memory for every pair of positions. */
export function attentionGradient(
  out: AttentionOperands,
  grad: Operand,
  inputs: AttentionOperands,
  bias: Operand | undefined,
  settings: AttentionSettings,
): void {
  kernels.fill(out.key, 0);
  kernels.fill(out.value, 0);
  forEachQueryBlock(inputs, bias, settings, ({ queryRows, keyRows, scaledQueries, weights, spare }) => {
    addProduct(keyRows(out.value), transposed(weights), queryRows(grad));
    kernels.matmul(spare, queryRows(grad), transposed(keyRows(inputs.value)));
    withBuffer(grad, weights.layout.shape, (scoreGrads) => {
      kernels.softmaxGradient(scoreGrads, weights, spare);
      addProduct(keyRows(out.key), transposed(scoreGrads), scaledQueries);
      kernels.matmul(scaledQueries, scoreGrads, keyRows(inputs.key));
      scaleInto(queryRows(out.query), scaledQueries, settings.scale);
    });
  });
}
