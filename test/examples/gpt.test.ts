import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { type AnyTensor, ones, zeros } from "shapewise";
import { loadSafetensors, saveSafetensors } from "shapewise/io";
import { assertClose } from "shapewise/testing";
import { afterAll, expect, test } from "vitest";
import { loadGPT2 } from "../../examples/gpt/pretrained.js";
import { runExample } from "./run.js";

// The transformers package saved these: see fixtures/generate.py.
const tiny = new URL("fixtures/tiny-gpt2.safetensors", import.meta.url);
const weights = await loadSafetensors(tiny);
const { ids, logits } = await loadSafetensors(
  new URL("fixtures/tiny-gpt2-logits.safetensors", import.meta.url),
  {
    ids: { shape: [2, 7], dtype: "int64" },
    logits: { shape: [2, 7, 23], dtype: "float32" },
  },
);

const folder = mkdtempSync(path.join(os.tmpdir(), "shapewise-gpt-"));
afterAll(() => rmSync(folder, { recursive: true }));

async function saved(entries: Record<string, AnyTensor>) {
  const file = path.join(folder, "model.safetensors");
  await saveSafetensors(file, entries);
  return file;
}

test("the untrained model gives PyTorch's tokens, in under 1.5 GB", () => {
  const shown = runExample("gpt/generate");
  expect(shown).toContain("is the tokens 15496, 11, 314, 716");
  expect(shown.match(/\[[\d, ]+\]/g)).toEqual([
    "[4]",
    "[1, 4]",
    "[1, 4, 768]",
    "[1, 4, 768]",
    "[1, 4, 50257]",
    "[50257]",
  ]);
  expect(/They begin (.+)/.exec(shown)![1].split(", ").map(Number)).toEqual(
    [-0.64297, -0.14658, -0.14046].map((logit) => expect.closeTo(logit, 4)),
  );
  expect(shown).toContain("New tokens: 27018, 24086, 47843, 30961, 42348, 7267");
  expect(shown).toContain("Hello, I am Featureiman Byeswickattribute argue");
  expect(Number(/Peak memory: (\d+) MB/.exec(shown)![1])).toBeLessThan(1500);
});

test("a model saved by transformers gives its logits", async () => {
  const model = await loadGPT2(tiny, 23, 4);
  assertClose(model.forward(ids), logits, { atol: 2e-5, rtol: 0 });
  expect(model.head.weight).toBe(model.tokens.weight);
});

test("so does one with unprefixed names, stored masks and a copy of the tied head", async () => {
  const renamed = Object.entries(weights).map(([name, values]) => [name.replace("transformer.", ""), values]);
  const extras = {
    "h.0.attn.bias": ones([1, 1, 8, 8]).tril(),
    "lm_head.weight": weights["transformer.wte.weight"],
  };
  const model = await loadGPT2(await saved({ ...Object.fromEntries(renamed), ...extras }), 23, 4);
  assertClose(model.forward(ids), logits, { atol: 2e-5, rtol: 0 });
});

test("a file of another model is refused", async () => {
  await expect(loadGPT2(await saved({ weight: ones([2]) }), 23, 4)).rejects.toThrow("is not a GPT-2 model");
  await expect(loadGPT2(tiny, 50257, 4)).rejects.toThrow('"tokens.weight" must be [50257, 12]; got [23, 12]');
});

test("given a path, the example generates with those weights", async () => {
  // With no blocks and no scale, the last norm gives its bias, which only token 995 lines up with.
  const tokens = zeros([50257, 64]);
  tokens.select(0, 995).fill_(1);
  const entries = {
    "wte.weight": tokens,
    "wpe.weight": zeros([8, 64]),
    "ln_f.weight": zeros([64]),
    "ln_f.bias": ones([64]),
  };
  expect(runExample("gpt/generate", await saved(entries))).toContain(`Hello, I am${" world".repeat(6)}\n`);
});
