import { scope } from "shapewise";
import type { Logits, Reader } from "./reader.js";
import { chooseToken, type Sampling } from "./sample.js";

/** A long prompt is read in pieces, so that what attention holds grows only with its length. */
const PROMPT_PIECE = 256;

export interface Plan {
  readonly newTokens: number;
  readonly stopTokens: readonly number[];
  readonly sampling: Sampling;
  /** Runs one step of the model. The default calls it here, on the CPU. */
  readonly runStep?: ((step: () => Logits) => Logits | Promise<Logits>) | undefined;
}

/** The tokens that follow `prompt`, up to and including any stop token. */
export async function* continuation(
  reader: Reader,
  prompt: readonly number[],
  { newTokens, stopTokens, sampling, runStep = (step) => step() }: Plan,
): AsyncGenerator<number> {
  const ids = [...prompt];
  reader.forget();
  for (let read = 0; ids.length < prompt.length + newTokens;) {
    const piece = ids.slice(read, read + PROMPT_PIECE);
    const logits = await runStep(() => reader.read(piece));
    read += piece.length;
    if (read < ids.length) continue;
    const token = scope(() => chooseToken(logits, ids, sampling));
    ids.push(token);
    yield token;
    if (stopTokens.includes(token)) return;
  }
}
