// Random checkpoints in bfloat16, of the sizes of published Qwen2.5 models.
import { writeFileSync } from "node:fs";
import path from "node:path";
import { manualSeed, scope, zeros } from "shapewise";
import { saveSafetensors } from "shapewise/io";
import { skipInit } from "shapewise/nn";
import { describe } from "../../examples/generate/config.js";
import { Llama } from "../../examples/models/llama.js";

const SHARD_BYTES = 1e9;

const COMMON = {
  model_type: "qwen2",
  vocab_size: 151936,
  num_key_value_heads: 2,
  max_position_embeddings: 32768,
  rope_theta: 1e6,
  rms_norm_eps: 1e-6,
  tie_word_embeddings: true,
};

export const CONFIGS = {
  "0.5b": {
    ...COMMON,
    hidden_size: 896,
    intermediate_size: 4864,
    num_hidden_layers: 24,
    num_attention_heads: 14,
  },
  "3b": {
    ...COMMON,
    hidden_size: 2048,
    intermediate_size: 11008,
    num_hidden_layers: 36,
    num_attention_heads: 16,
  },
};

function drawWeight(name, shape) {
  return scope(() =>
    zeros(shape)
      .normal_(name.endsWith("norm.weight") ? 1 : 0, 0.02)
      .compact("bfloat16"),
  );
}

/** Gives the bytes of its weights. */
export async function writeCheckpoint(folder, config) {
  writeFileSync(path.join(folder, "config.json"), JSON.stringify(config));
  const { architecture } = await describe(folder);
  const shards = [[]];
  let total = 0;
  for (const [name, { shape, numel }] of skipInit(() => new Llama(architecture.config)).namedParameters()) {
    if ((total += 2 * numel) > shards.length * SHARD_BYTES) shards.push([]);
    shards.at(-1).push([name, shape]);
  }
  manualSeed(0);
  const files = {};
  for (const [index, entries] of shards.entries()) {
    const weights = new Map(entries.map(([name, shape]) => [name, drawWeight(name, shape)]));
    const file = `model-${index + 1}.safetensors`;
    await saveSafetensors(path.join(folder, file), weights, { metadata: { format: "pt" } });
    for (const [name, weight] of weights) {
      files[name] = file;
      weight.dispose();
    }
  }
  const index = { metadata: { total_size: total }, weight_map: files };
  writeFileSync(path.join(folder, "model.safetensors.index.json"), JSON.stringify(index));
  return total;
}
