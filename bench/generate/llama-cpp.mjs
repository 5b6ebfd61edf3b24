// llama.cpp as a contender. It gets the same weights in its own format, GGUF, with no tokenizer.
import { execFileSync } from "node:child_process";
import { appendFileSync, statSync } from "node:fs";
import path from "node:path";
import { encodeSafetensors, loadSafetensors } from "shapewise/io";

const ALIGNMENT = 32;
const [UINT32, FLOAT32, STRING] = [4, 6, 8];
const [F32_TENSOR, BF16_TENSOR] = [0, 30];

const NAMES = {
  "model.embed_tokens": "token_embd",
  "model.norm": "output_norm",
  "model.layers": "blk",
  input_layernorm: "attn_norm",
  "self_attn.q_proj": "attn_q",
  "self_attn.k_proj": "attn_k",
  "self_attn.v_proj": "attn_v",
  "self_attn.o_proj": "attn_output",
  post_attention_layernorm: "ffn_norm",
  "mlp.gate_proj": "ffn_gate",
  "mlp.up_proj": "ffn_up",
  "mlp.down_proj": "ffn_down",
};

const bytesOf = (array) => Buffer.from(array.buffer);
const word = (value) => bytesOf(Uint32Array.of(value));
const long = (value) => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value) => [long(value.length), Buffer.from(value)];
const padded = (bytes) => Buffer.concat([bytes], ALIGNMENT * Math.ceil(bytes.length / ALIGNMENT));

function metadataOf(config) {
  const count = (value) => [word(UINT32), word(value)];
  const real = (value) => [word(FLOAT32), bytesOf(Float32Array.of(value))];
  return Object.entries({
    "general.architecture": [word(STRING), text("qwen2")],
    "tokenizer.ggml.model": [word(STRING), text("none")],
    "qwen2.vocab_size": count(config.vocab_size),
    "qwen2.context_length": count(config.max_position_embeddings),
    "qwen2.block_count": count(config.num_hidden_layers),
    "qwen2.embedding_length": count(config.hidden_size),
    "qwen2.feed_forward_length": count(config.intermediate_size),
    "qwen2.attention.head_count": count(config.num_attention_heads),
    "qwen2.attention.head_count_kv": count(config.num_key_value_heads),
    "qwen2.attention.layer_norm_rms_epsilon": real(config.rms_norm_eps),
    "qwen2.rope.freq_base": real(config.rope_theta),
  });
}

/** Matrices stay in bfloat16, whose bytes end a safetensors file. Vectors are float32. */
function dataOf(weight) {
  if (weight.ndim === 1) return bytesOf(weight.toTypedArray());
  return encodeSafetensors({ weight }).subarray(-2 * weight.numel);
}

async function writeGguf(file, folder, config) {
  const weights = Object.entries(await loadSafetensors(folder, undefined, { compact: true }));
  const [metadata, data] = [metadataOf(config), weights.map(([, weight]) => padded(dataOf(weight)))];
  const header = [Buffer.from("GGUF"), word(3), long(weights.length), long(metadata.length)];
  header.push(metadata.map(([key, value]) => [text(key), value]));
  let offset = 0;
  weights.forEach(([name, { shape, ndim }], index) => {
    const renamed = Object.entries(NAMES).reduce((result, [from, to]) => result.replace(from, to), name);
    header.push(text(renamed), word(ndim), shape.toReversed().map(long));
    header.push(word(ndim === 1 ? F32_TENSOR : BF16_TENSOR), long(offset));
    offset += data[index].length;
  });
  for (const bytes of [padded(Buffer.concat(header.flat(Infinity))), ...data]) appendFileSync(file, bytes);
}

/** `programs` is the folder that holds llama-bench and llama-quantize. */
export async function llamaCppContenders(programs, folder, config, threads) {
  const call = (program, ...args) =>
    execFileSync(path.join(programs, program), args.map(String), { encoding: "utf8", stdio: "pipe" });
  const files = { BF16: path.join(folder, "bf16.gguf"), Q8_0: path.join(folder, "q8.gguf") };
  await writeGguf(files.BF16, folder, config);
  call("llama-quantize", files.BF16, files.Q8_0, "Q8_0");
  return Object.entries(files).map(([format, file]) => ({
    name: `llama.cpp, ${format}`,
    bytes: statSync(file).size,
    stop() {},
    ask({ prompt, steps }) {
      const settings = ["-m", file, "-t", threads, "-p", prompt.length, "-n", steps, "-r", 1, "-o", "json"];
      const [reading, writing] = JSON.parse(call("llama-bench", ...settings));
      return { promptRate: reading.avg_ts, rate: writing.avg_ts, version: `build ${reading.build_number}` };
    },
  }));
}
