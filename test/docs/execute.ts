// Runs fences, and compares values with the comments after them.
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { inspect } from "node:util";
import { isTensor, manualSeed } from "shapewise";
import ts from "typescript";
import { ENTRIES } from "../../scripts/api/project.js";
import { type Claim, matches } from "./claims.js";
import type { Inspected } from "./inspect.js";

/** The fence as an async function, in which each watched expression passes through `watch$`. */
function instrument({ file, watches, refused }: Inspected) {
  const rewrite = (node: ts.Node): string => {
    if (refused.has(node)) return node.getFullText().replace(node.getText(), ";");
    let text = "";
    let at = node.pos;
    ts.forEachChild(node, (child) => {
      text += file.text.slice(at, child.pos) + rewrite(child);
      at = child.end;
    });
    text += file.text.slice(at, node.end);
    const index = watches.findIndex((watch) => watch.node === node);
    return index < 0 ? text : ` watch$(${index}, ${text})`;
  };
  const { outputText } = ts.transpileModule(rewrite(file), {
    compilerOptions: { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 },
  });
  return `async (require, exports, console, watch$) => {\n${outputText}\n}`;
}

/** What a value is, if it is not what the claim says. A tensor must have the sizes and dtype of its type. */
function contradiction(value: unknown, { text, literal }: Claim) {
  if (literal) {
    const isText = typeof value === "string" && value === text;
    return isText || matches(value, literal.value)
      ? undefined
      : inspect(value, { depth: 5, breakLength: 200 });
  }
  const [, sizes, dtype = "float32"] = /^Tensor<\[([\d, ]*)\](?:, "(\w+)")?>$/.exec(text) ?? [];
  if (sizes === undefined) return undefined;
  if (!isTensor(value)) return inspect(value);
  const isTrue = value.shape.join() === sizes.replaceAll(" ", "") && value.dtype === dtype;
  return isTrue ? undefined : `Tensor<[${value.shape.join(", ")}], "${value.dtype}">`;
}

type Body = (...scope: object[]) => Promise<void>;

async function executeOne(
  { fence, watches, problems }: Inspected,
  body: Body,
  require: (id: string) => unknown,
) {
  const reached = new Map<number, string | undefined>();
  const watch$ = (index: number, value: unknown) => {
    reached.set(index, reached.get(index) ?? contradiction(value, watches[index].claim));
    return value;
  };
  try {
    manualSeed(0);
    await body(require, {}, { ...console, log() {}, table() {} }, watch$);
  } catch (error) {
    problems.push({ fence, line: 0, message: `throws ${String(error)}` });
    return;
  }
  watches.forEach(({ line, claim }, index) => {
    const found = reached.get(index);
    if (found) problems.push({ fence, line, message: `states ${claim.text}, but the value is ${found}` });
    if (claim.literal && !reached.has(index)) {
      problems.push({ fence, line, message: `states ${claim.text}, but the line never runs` });
    }
  });
}

/** Adds to each example's problems. They run in an empty folder, where they may write files. */
export async function execute(examples: readonly Inspected[]) {
  const entries = new Map<string, unknown>();
  for (const [entry, file] of ENTRIES) entries.set(entry, await import(file));
  const nodeRequire = createRequire(import.meta.url);
  const require = (id: string) => entries.get(id) ?? nodeRequire(id);

  const [before, folder] = [process.cwd(), fs.mkdtempSync(path.join(os.tmpdir(), "shapewise-docs-"))];
  try {
    const file = path.join(folder, "fences.cjs");
    fs.writeFileSync(file, `module.exports = [${examples.map(instrument).join(",\n")}];`);
    const bodies: Body[] = nodeRequire(file);
    process.chdir(folder);
    for (const [index, example] of examples.entries()) {
      await executeOne(example, bodies[index], require);
    }
  } finally {
    process.chdir(before);
    fs.rmSync(folder, { recursive: true });
  }
}
