// Between text and tokens, with the folder's own tokenizer.
import { Tokenizer } from "@huggingface/tokenizers";
import { readJson } from "./settings.js";

export interface Vocabulary {
  encode(text: string): number[];
  decode(ids: number[]): string;
}

export async function loadVocabulary(folder: string): Promise<Vocabulary> {
  const definition = await readJson(folder, "tokenizer.json");
  if (definition === undefined) {
    throw new Error(`${folder} has no tokenizer.json, which --prompt needs. Tokens can be given with --ids`);
  }
  const tokenizer = new Tokenizer(definition, (await readJson(folder, "tokenizer_config.json")) ?? {});
  const options = { skip_special_tokens: true, clean_up_tokenization_spaces: false };
  return {
    encode: (text) => tokenizer.encode(text).ids,
    decode(ids) {
      // A model may have more rows than its tokenizer has tokens.
      const known = ids.filter((id) => tokenizer.id_to_token(id) !== undefined);
      return known.length === 0 ? "" : tokenizer.decode(known, options);
    },
  };
}

/**
 * The text of each token as it comes. How a token is spelt depends on those before it, and it may end inside a
 * character. So it is decoded after the last text that was shown, and held back until its characters are whole.
 */
export async function* textOf(
  { decode }: Vocabulary,
  prompt: readonly number[],
  tokens: AsyncIterable<number>,
): AsyncGenerator<string> {
  let shown = [...prompt];
  let held: number[] = [];
  const heldText = (): string => decode([...shown, ...held]).slice(decode(shown).length);
  for await (const token of tokens) {
    held.push(token);
    const text = heldText();
    if (text === "" || text.endsWith("\uFFFD")) continue;
    yield text;
    [shown, held] = [held, []];
  }
  yield heldText();
}
