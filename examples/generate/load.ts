// Builds a model with no weights of its own, and hands it those of a folder, in the encoding that they have there.
import type { AnyTensor, Encoding } from "shapewise";
import { type LoadOptions, loadSafetensors } from "shapewise/io";
import { skipInit } from "shapewise/nn";
import { GPT2 } from "../models/gpt2.js";
import { Llama } from "../models/llama.js";
import type { Architecture } from "./config.js";
import { type Reader, readerOf } from "./reader.js";

export interface ModelOptions extends LoadOptions {
  /** What to convert the matrices to. By default they stay as the files have them. */
  readonly encoding?: Encoding | "float32" | undefined;
}

/** Constants that older versions of `transformers` saved among the weights. */
const NOT_WEIGHTS = /\.(attn\.bias|attn\.masked_bias|rotary_emb\.inv_freq)$/;
/** GPT-2's blocks store their matrices as `[in, out]`, where `Linear` has `[out, in]`. */
const TURNED = /\.c_(attn|proj|fc)\.weight$/;

/** Vectors are widened, since they are small and no product reads them. */
function converted(stored: AnyTensor, encoding: ModelOptions["encoding"]): AnyTensor {
  const values = stored.to("float32");
  const wanted = values.ndim < 2 ? "float32" : encoding;
  if (wanted === undefined || wanted === (values.encoding ?? "float32")) return values;
  const result = wanted === "float32" ? values.clone() : values.compact(wanted);
  values.dispose();
  return result;
}

export async function loadModel(
  folder: string,
  { kind, config }: Architecture,
  { encoding, ...options }: ModelOptions = {},
): Promise<Reader> {
  const file = await loadSafetensors(folder, undefined, { ...options, compact: true });
  const body = kind === "gpt2" ? "transformer." : "model.";
  const state = new Map<string, AnyTensor>();
  // The largest is converted last, when the others have made room for it.
  for (const [name, stored] of Object.entries(file).sort(([, one], [, other]) => one.numel - other.numel)) {
    if (NOT_WEIGHTS.test(name)) continue;
    const values = converted(stored, encoding);
    // The next conversion can reuse this memory.
    stored.dispose();
    const fullName = name.startsWith(body) || name.startsWith("lm_head.") ? name : body + name;
    state.set(fullName, TURNED.test(name) ? values.T : values);
  }
  // As in `transformers`, a head that the files hold is used even if the configuration ties it.
  const isTied = config.isTied && !(state.has("lm_head.weight") && [...state.keys()].some(isEmbedding));
  const model = skipInit(() =>
    kind === "gpt2" ? new GPT2({ ...config, isTied }) : new Llama({ ...config, isTied }),
  );
  model.loadStateDict(state, { assign: true });
  return model instanceof GPT2 ? readerOf(model) : readerOf(model);
}

function isEmbedding(name: string): boolean {
  return /\.(wte|embed_tokens)\.weight$/.test(name);
}
