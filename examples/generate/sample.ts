// Chooses a token from logits, with the steps of `transformers` in its order.
import { multinomial, tensor, where } from "shapewise";
import type { Logits } from "./reader.js";

export interface Sampling {
  /** If not, the likeliest token is taken, and only `repetitionPenalty` counts. */
  readonly isRandom: boolean;
  /** Divides the logits. At 0 the likeliest token is taken. */
  readonly temperature: number;
  /** Keeps so many of the likeliest tokens, or with 0 all of them. */
  readonly topK: number;
  /** Keeps the fewest of those whose probabilities reach this sum. */
  readonly topP: number;
  /** Above 1, makes the tokens that have appeared less likely. */
  readonly repetitionPenalty: number;
}

function penalized(logits: Logits, seen: readonly number[], penalty: number): Logits {
  if (penalty === 1) return logits;
  const ids = tensor([...new Set(seen)], { dtype: "int64" });
  const scores = logits.indexSelect(0, ids);
  return logits.indexCopy(0, ids, where(scores.lt(0), scores.mul(penalty), scores.div(penalty)));
}

export function chooseToken(logits: Logits, seen: readonly number[], sampling: Sampling): number {
  const { isRandom, temperature, topK, topP, repetitionPenalty } = sampling;
  const scores = penalized(logits, seen, repetitionPenalty);
  if (scores.max().isnan().item()) throw new Error("the model gave NaN. Are its weights damaged?");
  if (!isRandom || temperature === 0) return scores.argmax().item();
  const { values, indices } = scores.topk(Math.min(topK || Infinity, scores.numel));
  const chances = values.sub(values.max()).div(temperature).softmax(0);
  const isBeyond = chances.cumsum(0).sub(chances).gt(topP);
  return indices.select(0, multinomial(chances.maskedFill(isBeyond, 0), 1).item()).item();
}
