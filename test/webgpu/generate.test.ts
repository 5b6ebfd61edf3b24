import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { parseOptions } from "../../examples/generate/options.js";
import { generate } from "../../examples/generate/run.js";
import { Submission } from "../../src/backends/webgpu/submit.js";

async function printedFor(folder: string, prompt: number[], ...flags: string[]) {
  let text = "";
  const options = parseOptions(["--model", folder, "--ids", String(prompt), "--tokens", "20", ...flags]);
  await generate(options!, { print: (part) => (text += part), remark() {} });
  return text;
}

test.each([
  ["llama", []],
  ["qwen2", []],
  ["gpt2", []],
  ["llama", ["--encoding", "int8", "--top-p", "0.9", "--seed", "5"]],
])("generate --gpu gives the CPU's tokens for %s %j", async (family, flags) => {
  const folder = fileURLToPath(new URL(`../examples/fixtures/${family}`, import.meta.url));
  const { prompt } = JSON.parse(fs.readFileSync(`${folder}/expected.json`, "utf8"));
  const submissions = vi.spyOn(Submission.prototype, "carryOut");
  onTestFinished(() => submissions.mockRestore());
  const expected = await printedFor(folder, prompt, ...flags);
  expect(await printedFor(folder, prompt, ...flags, "--gpu")).toBe(expected);
  expect(submissions).toHaveBeenCalledTimes(expected.split(",").length - prompt.length);
});
