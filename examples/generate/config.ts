// Reads config.json and generation_config.json, as any version of `transformers` spells them. The defaults are its own.
import { dims } from "shapewise";
import type { GPT2Config } from "../models/gpt2.js";
import type { LlamaConfig } from "../models/llama.js";
import type { Sampling } from "./sample.js";
import { readJson, Settings } from "./settings.js";

export type Architecture = { kind: "gpt2"; config: GPT2Config } | { kind: "llama"; config: LlamaConfig };

export interface Description {
  readonly architecture: Architecture;
  /** How many tokens the model was trained to read. */
  readonly context: number;
  readonly sampling: Sampling;
  readonly stopTokens: readonly number[];
  /** The most tokens to add to a prompt of some length. */
  readonly tokensAfter: (prompt: number) => number;
}

/** Records of how a file was made, and settings for training, for other tasks or for other programs. */
const IRRELEVANT = new RegExp(
  `^(${[
    "_.*|.*_version|architectures|(torch_)?dtype|use_bfloat16|use_cache|cache_implementation|torchscript|tf_legacy_loss",
    "initializer_range|.*dropout|.*_pdrop|pretraining_tp|gradient_checkpointing|chunk_size_feed_forward",
    "(bos|pad|sep|unk|decoder_start)_token_id|tokenizer_class|return_dict.*|output_.*",
    "id2label|label2id|num_labels|problem_type|summary_.*|task_specific_params|finetuning_task|prefix",
    "is_llama_config|transformers\\.js_config|unsloth_.*",
  ].join("|")})$`,
);

const USUAL_TOKENS = 64;

/** Ways to search that are not implemented, with the values at which they do nothing. */
const SEARCH_DEFAULTS = {
  num_beams: 1,
  num_beam_groups: 1,
  num_return_sequences: 1,
  min_length: 0,
  min_new_tokens: 0,
  min_p: 0,
  typical_p: 1,
  epsilon_cutoff: 0,
  eta_cutoff: 0,
  diversity_penalty: 0,
  no_repeat_ngram_size: 0,
  encoder_no_repeat_ngram_size: 0,
  encoder_repetition_penalty: 1,
};

function readGPT2(file: Settings): GPT2Config {
  file.oneOf("activation_function", ["gelu_new", "gelu_pytorch_tanh", "gelu_fast"], "gelu_new");
  file.requireDefaults({ scale_attn_weights: true });
  // The first repeats `n_positions`, and the second asks for the float32 that is used in any case.
  file.passOver(/^(n_ctx|reorder_and_upcast_attn|n_special|predict_special_tokens|output_past)$/);
  const width = file.size("n_embd", 768);
  return {
    ...dims({
      vocabulary: file.size("vocab_size", 50257),
      positions: file.size("n_positions", 1024),
      width,
      inner: file.size("n_inner", 4 * width),
      heads: file.size("n_head", 12),
    }),
    depth: file.size("n_layer", 12),
    eps: file.number("layer_norm_epsilon", 1e-5),
    hasBias: true,
    isTied: file.flag("tie_word_embeddings", true),
  };
}

function readRotary(file: Settings, context: number): Pick<LlamaConfig, "theta" | "stretch"> {
  const rope = file.section("rope_scaling", "rope_parameters");
  for (const place of [file, rope]) place.requireDefaults({ partial_rotary_factor: 1 });
  const theta = rope.number("rope_theta", file.number("rope_theta", 10000));
  const kinds = ["default", "llama3"];
  if (rope.oneOf("rope_type", kinds, rope.oneOf("type", kinds, "default")) === "default") return { theta };
  const stretch = {
    factor: rope.number("factor"),
    low: rope.number("low_freq_factor"),
    high: rope.number("high_freq_factor"),
    context: rope.size("original_max_position_embeddings", context),
  };
  return { theta, stretch };
}

function readLlama(file: Settings, isQwen: boolean, context: number): LlamaConfig {
  file.oneOf("hidden_act", ["silu", "swish"], "silu");
  file.requireDefaults({ layer_types: "full_attention", use_sliding_window: false });
  if (isQwen) file.passOver(/^(sliding_window|max_window_layers)$/);
  const [width, heads] = [file.size("hidden_size"), file.size("num_attention_heads")];
  const hasBias = !isQwen && file.flag("attention_bias", false);
  return {
    ...dims({
      vocabulary: file.size("vocab_size"),
      width,
      inner: file.size("intermediate_size"),
      heads,
      keyHeads: file.size("num_key_value_heads", heads),
      headWidth: file.size("head_dim", Math.floor(width / heads)),
    }),
    ...readRotary(file, context),
    depth: file.size("num_hidden_layers"),
    eps: file.number("rms_norm_eps", 1e-6),
    hasQueryBias: isQwen || hasBias,
    hasOutputBias: hasBias,
    hasMlpBias: !isQwen && file.flag("mlp_bias", false),
    isTied: file.flag("tie_word_embeddings", false),
  };
}

function readModel(file: Settings): Pick<Description, "architecture" | "context"> {
  const family = file.oneOf("model_type", ["llama", "qwen2", "gpt2"]);
  if (family === "gpt2") {
    const config = readGPT2(file);
    return { architecture: { kind: "gpt2", config }, context: config.positions };
  }
  const context = file.size("max_position_embeddings", family === "qwen2" ? 32768 : 2048);
  return { architecture: { kind: "llama", config: readLlama(file, family === "qwen2", context) }, context };
}

function readGeneration(file: Settings): Omit<Description, "architecture" | "context"> {
  file.requireDefaults(SEARCH_DEFAULTS);
  // These tune only a search with several beams.
  file.passOver(/^(length_penalty|early_stopping)$/);
  const [added, total] = ["max_new_tokens", "max_length"].map((name) =>
    file.has(name) ? file.size(name) : undefined,
  );
  return {
    sampling: {
      isRandom: file.flag("do_sample", false),
      temperature: file.number("temperature", 1),
      topK: Math.floor(file.number("top_k", 50)),
      topP: file.number("top_p", 1),
      repetitionPenalty: file.number("repetition_penalty", 1),
    },
    stopTokens: file.tokens("eos_token_id"),
    tokensAfter: (prompt) => added ?? (total === undefined ? USUAL_TOKENS : Math.max(total - prompt, 1)),
  };
}

/** Refuses, by name, any setting that is not implemented and not among the `ignored`. */
export async function describe(folder: string, ignored: readonly string[] = []): Promise<Description> {
  const [main, generation] = await Promise.all(
    ["config.json", "generation_config.json"].map(async (name) => {
      const fields = await readJson(folder, name);
      return fields && new Settings(name, fields, ignored);
    }),
  );
  if (main === undefined) throw new Error(`${folder} is not a model's folder: there is no config.json in it`);
  // Older versions kept the settings of generation in config.json.
  const description = {
    ...readModel(main),
    ...readGeneration(main),
    ...(generation && readGeneration(generation)),
  };
  for (const file of [main, generation]) {
    file?.passOver(IRRELEVANT);
    file?.refuseUnread();
  }
  return description;
}
