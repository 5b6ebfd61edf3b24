// Loads GPT-2's weights from a safetensors file that has Hugging Face's names and layout.
import type { AnyTensor } from "shapewise";
import { loadSafetensors } from "shapewise/io";
import { GPT } from "./model.js";

const LAYER_NAMES: Partial<Record<string, string>> = {
  wte: "tokens",
  wpe: "positions",
  ln_f: "norm",
  lm_head: "head",
  ln_1: "attentionNorm",
  ln_2: "feedForwardNorm",
  "attn.c_proj": "attention.output",
  "mlp.c_fc": "feedForward.expand",
  "mlp.c_proj": "feedForward.project",
};

/** What `attn.c_attn` holds, side by side. */
const FUSED_LAYERS = ["query", "key", "value"];

/** One entry of the file as entries of our model. An unknown name is passed on, for `loadStateDict` to refuse. */
function translate(name: string, stored: AnyTensor): [string, AnyTensor][] {
  const [, block, layer, role] = /^(?:transformer\.)?(?:h\.(\d+)\.)?(.+)\.(\w+)$/.exec(name) ?? [];
  if (layer === undefined) return [[name, stored]];
  const prefix = block ? `blocks.${block}.` : "";

  // Older files store each block's causal mask.
  if (layer === "attn") return [];
  // The blocks' weights are stored as [in, out], where Linear has [out, in].
  const value = block ? stored.T : stored;
  if (layer !== "attn.c_attn") return [[`${prefix}${LAYER_NAMES[layer] ?? layer}.${role}`, value]];
  return value
    .chunk(3, 0)
    .map((third, index) => [`${prefix}attention.${FUSED_LAYERS[index]}.${role}`, third]);
}

/** The file does not say how wide a head is; in every published size of GPT-2, it is 64. */
export async function loadGPT2<Vocabulary extends number, HeadWidth extends number>(
  path: string | URL,
  vocabulary: Vocabulary,
  headWidth: HeadWidth,
): Promise<GPT<Vocabulary, number, HeadWidth>> {
  const file = await loadSafetensors(path);
  const state = new Map(Object.entries(file).flatMap(([name, stored]) => translate(name, stored)));
  const positions = state.get("positions.weight");
  if (positions === undefined) throw new Error(`${path} is not a GPT-2 model: it has no wpe.weight`);

  const [maxLength, width] = positions.assertShape([null, null]).shape;
  const model = new GPT({
    vocabulary,
    maxLength,
    blocks: [...state.keys()].filter((name) => name.endsWith(".attentionNorm.weight")).length,
    heads: Math.ceil(width / headWidth),
    headWidth,
    attentionBias: true,
    tiedHead: true,
  });
  model.loadStateDict(state);
  // The model has its own copy now, and the file's is large.
  for (const stored of [...Object.values(file), ...state.values()]) stored.dispose();
  return model;
}
