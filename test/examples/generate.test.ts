// `transformers` saved the folders, and generated what is expected of them: see fixtures/checkpoints.py.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { manualSeed, memoryUsage, ones, scope, tensor } from "shapewise";
import { loadSafetensors, saveSafetensors } from "shapewise/io";
import { assertClose } from "shapewise/testing";
import { afterAll, describe, expect, test } from "vitest";
import { describe as describeFolder } from "../../examples/generate/config.js";
import { loadModel } from "../../examples/generate/load.js";
import { parseOptions } from "../../examples/generate/options.js";
import { generate } from "../../examples/generate/run.js";
import { chooseToken } from "../../examples/generate/sample.js";
import { loadVocabulary, textOf } from "../../examples/generate/text.js";
import { root } from "../support/consumer.js";

const fixture = (family) => fileURLToPath(new URL(`fixtures/${family}`, import.meta.url));
const readJson = (folder, name) => JSON.parse(fs.readFileSync(path.join(folder, name), "utf8"));
const [llama, qwen2, gpt2] = ["llama", "qwen2", "gpt2"].map((name) =>
  readJson(fixture(name), "expected.json"),
);
const EXPECTED = { llama, qwen2, gpt2 };

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "shapewise-generate-"));
afterAll(() => fs.rmSync(scratch, { recursive: true }));

/** A copy of a folder with other settings. With `null` for those of generation, it has no such file. */
function changed(family, config = {}, generation: object | null = {}) {
  const folder = fs.mkdtempSync(path.join(scratch, family));
  fs.cpSync(fixture(family), folder, { recursive: true });
  for (const [name, settings] of Object.entries({
    "config.json": config,
    "generation_config.json": generation,
  })) {
    const file = path.join(folder, name);
    if (settings === null) fs.rmSync(file);
    else fs.writeFileSync(file, JSON.stringify({ ...readJson(folder, name), ...settings }));
  }
  return folder;
}

async function withWeights(family, change) {
  const folder = changed(family);
  const weights = await loadSafetensors(folder, undefined, { compact: true });
  await saveSafetensors(path.join(folder, "model.safetensors"), change(weights));
  return folder;
}

async function printed(folder, ...args) {
  const parts: string[] = [];
  const options = parseOptions(["--model", folder, "--tokens", "20", ...args.map(String)])!;
  await generate(options, { print: (text) => parts.push(text), remark() {} });
  return parts;
}

async function idsFrom(folder, prompt, ...args) {
  return (await printed(folder, "--ids", prompt, ...args)).join("").split(",").map(Number);
}

describe.each(Object.entries(EXPECTED))("%s", (family, { prompt, ids, penalized, logits }) => {
  test("gives the tokens of transformers", async () => {
    expect(await idsFrom(fixture(family), prompt)).toEqual(ids);
    expect(await idsFrom(changed(family, {}, { repetition_penalty: 1.5 }), prompt)).toEqual(penalized);
  });

  test.each([
    [undefined, 1e-5],
    ["float32", 1e-5],
    ["int8", 0.1],
  ] as const)("gives its logits with the encoding %s, and keeps only its cache", async (encoding, atol) => {
    const { architecture } = await describeFolder(fixture(family));
    const reader = await loadModel(fixture(family), architecture, { encoding });
    scope(() => void reader.read(prompt.slice(0, 2)));
    const before = memoryUsage().undisposed;
    scope(() => assertClose(reader.read(prompt.slice(2)).slice(":16"), logits, { atol, rtol: 0 }));
    expect(memoryUsage().undisposed).toBe(before);
  });
});

test.each([
  [{}, 66],
  [{ max_length: 7 }, 7],
  [{ max_length: 7, max_new_tokens: 3 }, 5],
])("without --tokens, %o gives %i ids", async (settings, count) => {
  let shown = "";
  const options = parseOptions(["--model", changed("qwen2", {}, settings), "--ids", "1,2"])!;
  await generate(options, { print: (text) => void (shown += text), remark() {} });
  expect(shown.split(",")).toHaveLength(count);
});

test("a long prompt is read in pieces", async () => {
  const prompt = Array.from({ length: 300 }, (_, index) => index ** 2 % 97);
  expect((await idsFrom(fixture("llama"), prompt)).slice(300)).toEqual(llama.afterLongPrompt);
});

describe("a folder from an older transformers", () => {
  test.each(["rope_type", "type"])("spells Llama 3's scaling with %s", async (key) => {
    const { rope_theta, rope_type, ...scaling } = readJson(fixture("llama"), "config.json").rope_parameters;
    const old = { rope_parameters: undefined, rope_theta, rope_scaling: { ...scaling, [key]: rope_type } };
    const folder = changed("llama", {
      ...old,
      dtype: undefined,
      torch_dtype: "bfloat16",
      _name_or_path: "x",
    });
    expect(await idsFrom(folder, llama.prompt)).toEqual(llama.ids);
  });

  test("gives Qwen2 a window that it does not use, and samples unless it is given ids", async () => {
    const old = { rope_parameters: undefined, rope_scaling: null, layer_types: undefined, sliding_window: 4 };
    const folder = changed("qwen2", old, { do_sample: true, temperature: 9, top_k: 20, top_p: 0.8 });
    expect(await idsFrom(folder, qwen2.prompt)).toEqual(qwen2.ids);
    const texts = [1, 2].map((seed) => printed(folder, "--prompt", "cat", "--seed", seed));
    expect(await texts[0]).not.toEqual(await texts[1]);
  });

  test("keeps the settings of generation in config.json", async () => {
    const folder = changed("gpt2", { n_ctx: 32, num_beams: 1, length_penalty: 1, eos_token_id: 70 }, null);
    expect(await idsFrom(folder, gpt2.prompt)).toEqual(gpt2.ids.slice(0, gpt2.ids.indexOf(70) + 1));
  });

  test("has unprefixed names, stored masks and a copy of the tied head", async () => {
    const folder = await withWeights("gpt2", (weights) => ({
      ...Object.fromEntries(
        Object.entries(weights).map(([name, values]) => [name.replace("transformer.", ""), values]),
      ),
      "h.0.attn.bias": ones([1, 1, 32, 32]).tril(),
      "lm_head.weight": weights["transformer.wte.weight"],
    }));
    expect(await idsFrom(folder, gpt2.prompt)).toEqual(gpt2.ids);
  });
});

describe("text", () => {
  test("is that of transformers, and comes as it is made", async () => {
    const parts = await printed(fixture("qwen2"), "--prompt", qwen2.text, "--repetition-penalty", 1.5);
    expect(parts.join("")).toBe(`${qwen2.continued}\n`);
    expect(parts.length).toBeGreaterThan(8);
  });

  test("waits for whole characters", async () => {
    const vocabulary = await loadVocabulary(fixture("qwen2"));
    async function* tokens() {
      yield* vocabulary.encode("é 😀<|endoftext|>");
    }
    const parts: string[] = [];
    for await (const text of textOf(vocabulary, vocabulary.encode("caf"), tokens())) parts.push(text);
    expect(parts).toEqual(["é", " ", "😀", ""]);
  });
});

describe("sampling", () => {
  const logits: any = tensor([0.1, 0.4, 0.2, 0.3]).log();
  const PLAIN = { isRandom: true, temperature: 1, topK: 0, topP: 1, repetitionPenalty: 1 };

  test.each([
    [{}, [0.1, 0.4, 0.2, 0.3]],
    [{ temperature: 0.5 }, [1 / 30, 16 / 30, 4 / 30, 9 / 30]],
    [{ temperature: 0 }, [0, 1, 0, 0]],
    [{ topK: 2 }, [0, 4 / 7, 0, 3 / 7]],
    [{ topP: 0.75 }, [0, 4 / 9, 2 / 9, 3 / 9]],
    [{ topP: 0 }, [0, 1, 0, 0]],
    [{ topK: 2, topP: 0.5 }, [0, 1, 0, 0]],
  ])("with %o draws each token as often as it should", (settings, chances) => {
    manualSeed(0);
    const shares = [0, 0, 0, 0];
    for (let draw = 0; draw < 500; draw++)
      shares[chooseToken(logits, [], { ...PLAIN, ...settings })] += 1 / 500;
    assertClose(tensor(shares), chances, { atol: 0.05, rtol: 0 });
    expect(shares.map(Boolean)).toEqual(chances.map(Boolean));
  });

  test("follows the seed", async () => {
    const sampled = (seed) => idsFrom(fixture("gpt2"), gpt2.prompt, "--temperature", 2, "--seed", seed);
    expect(await sampled(1)).toEqual(await sampled(1));
    expect(await sampled(1)).not.toEqual(await sampled(2));
  });
});

describe("refuses", () => {
  test.each([
    ["llama", { model_type: "mistral" }, 'model_type is implemented only as "llama" or "qwen2" or "gpt2"'],
    ["llama", { hidden_act: "gelu" }, 'hidden_act is implemented only as "silu" or "swish", but is "gelu"'],
    ["llama", { rope_scaling: { type: "yarn", factor: 4 } }, "rope_scaling.type is implemented only as"],
    ["llama", { rope_parameters: { rope_theta: 1, mrope_section: [1] } }, ": rope_parameters.mrope_section."],
    ["llama", { partial_rotary_factor: 0.5 }, "partial_rotary_factor is implemented only as 1"],
    ["llama", { quantization_config: {}, sliding_window: 4 }, "--ignore quantization_config,sliding_window"],
    ["llama", { hidden_size: "16" }, 'hidden_size must be a whole number above 0, but is "16"'],
    ["llama", { vocab_size: null }, "vocab_size must be a whole number above 0, but is missing"],
    ["qwen2", { use_sliding_window: true }, "use_sliding_window is implemented only as false"],
    ["qwen2", { layer_types: ["full_attention", "sliding_attention"] }, "layer_types is implemented only"],
    ["gpt2", { scale_attn_weights: false }, "scale_attn_weights is implemented only as true"],
    ["gpt2", { scale_attn_by_inverse_layer_idx: true }, "not implemented: scale_attn_by_inverse_layer_idx"],
    ["gpt2", { n_positions: 16 }, "has 16 positions: too few for a prompt of 2 and --tokens 20"],
  ])("%s with %o", async (family, config, message) => {
    await expect(idsFrom(changed(family, config), [1, 2])).rejects.toThrow(message);
  });

  test("a search that it lacks, unless it is told to do without", async () => {
    const folder = changed("gpt2", {}, { num_beams: 4, bad_words_ids: [[1]] });
    await expect(idsFrom(folder, [1])).rejects.toThrow(
      "generation_config.json: num_beams is implemented only as 1",
    );
    await expect(idsFrom(folder, [1], "--ignore", "num_beams")).rejects.toThrow("implemented: bad_words_ids");
    expect(await idsFrom(folder, gpt2.prompt, "--ignore", "num_beams,bad_words_ids")).toEqual(gpt2.ids);
  });

  test("weights that do not fit, by their names in the files", async () => {
    await expect(
      idsFrom(changed("qwen2", { intermediate_size: 8, tie_word_embeddings: false }), [1]),
    ).rejects.toThrow(
      /"model.layers.0.mlp.gate_proj.weight" must be \[8, 16\]; got \[24, 16\][^]*"lm_head.weight" is missing/,
    );
  });

  test.each([
    [["--ids", "1,,2"], '--ids takes whole numbers, joined by commas; got ""'],
    [["--ids", "97"], "the model has 97 tokens, so there is no token 97"],
    [["--ids", "1", "--top-p", "2"], '--top-p takes a number from 0 to 1; got "2"'],
    [["--ids", "1", "--encoding", "int4"], "--encoding takes int8"],
    [["--ids", "1", "--prompt", "a"], "give one of --prompt and --ids"],
    [["--ids", "1", "--min-p", "1"], "Unknown option '--min-p'"],
    [["--prompt", "a"], "has no tokenizer.json"],
    [["--ids", "1", "--model", scratch], "there is no config.json in it"],
  ])("%j", async (args, message) => {
    await expect(printed(fixture("gpt2"), ...args)).rejects.toThrow(message);
  });
});

test("the command takes a folder from where it is run, and its last line is all the ids", () => {
  const args = ["--prefix", root, "run", "generate", "--", "--model", "llama", "--tokens", "20"];
  const { status, stdout } = spawnSync("npm", [...args, "--ids", String(llama.prompt)], {
    cwd: fixture(""),
    encoding: "utf8",
  });
  expect([status, stdout.trimEnd().split("\n").at(-1)]).toEqual([0, String(llama.ids)]);
});
