import { randomInt } from "node:crypto";
import { manualSeed } from "shapewise";
import { requestGpu } from "shapewise/webgpu";
import { describe, type Description } from "./config.js";
import { continuation } from "./continue.js";
import { loadModel } from "./load.js";
import type { Options } from "./options.js";
import { loadVocabulary, textOf, type Vocabulary } from "./text.js";

export interface Terminal {
  /** The result. */
  print(text: string): void;
  /** A remark on the side, which replaces the one before. */
  remark(text: string): void;
}

async function readPrompt({ folder, prompt }: Options): Promise<{ ids: number[]; vocabulary?: Vocabulary }> {
  if (typeof prompt !== "string") return { ids: prompt };
  const vocabulary = await loadVocabulary(folder);
  return { ids: vocabulary.encode(prompt), vocabulary };
}

/** Comes before the weights, which may take long to load. */
function checkPrompt(
  ids: readonly number[],
  newTokens: number,
  { architecture, context }: Description,
): void {
  const { vocabulary } = architecture.config;
  const unknown = ids.find((id) => id >= vocabulary);
  if (unknown !== undefined)
    throw new Error(`the model has ${vocabulary} tokens, so there is no token ${unknown}`);
  if (ids.length === 0) throw new Error("the prompt has no tokens");
  // The last token is never read. Rotary positions go on past the context, though the text gets worse.
  if (architecture.kind === "gpt2" && ids.length + newTokens - 1 > context) {
    throw new Error(
      `the model has ${context} positions: too few for a prompt of ${ids.length} and --tokens ${newTokens}`,
    );
  }
}

export async function generate(options: Options, { print, remark }: Terminal): Promise<void> {
  const description = await describe(options.folder, options.ignored);
  const { ids, vocabulary } = await readPrompt(options);
  const newTokens = options.newTokens ?? description.tokensAfter(ids.length);
  checkPrompt(ids, newTokens, description);
  const gpu = options.usesGpu ? await requestGpu() : undefined;
  const reader = await loadModel(options.folder, description.architecture, {
    encoding: options.encoding,
    onProgress: ({ loaded, total = loaded }) => remark(`Loading: ${Math.floor((100 * loaded) / total)}%`),
  });
  remark("");

  manualSeed(options.seed ?? randomInt(2 ** 32));
  const sampling = { ...description.sampling, ...options.sampling };
  const { stopTokens } = description;
  const tokens = continuation(reader, ids, { newTokens, stopTokens, sampling, runStep: gpu?.run });
  print(String(options.prompt));
  if (vocabulary) for await (const text of textOf(vocabulary, ids, tokens)) print(text);
  else for await (const token of tokens) print(`,${token}`);
  print("\n");
  gpu?.dispose();
}
