import fs from "node:fs";
import path from "node:path";
import { zeros } from "shapewise";
import { expect, test } from "vitest";
import { root } from "../support/consumer.js";
import { mistakes } from "./mistakes.js";
import { inEachEditor, preamble } from "./setup.js";

const unmarked = (code: string) => code.replaceAll(/[«»]/g, "");
/** Where two types print alike, the compiler writes each as a path into the package and the bundler's name for it. */
const withoutPaths = (message: string) => message.replaceAll(/import\(.*?\)\.[\w$]+/g, "import(…).…");
const inBlocks = (snippets: string[]) => snippets.map((code) => `{ ${code} }`).join("\n");

/** For each mistake, the compilers that gave each wording. */
const wordings = mistakes.map(() => new Map<string, string[]>());

inEachEditor(({ editor, type, version }) => {
  test("each mistake gets one error, where it was made", async () => {
    const marked = inBlocks(mistakes.map(({ wrong }) => wrong));
    type(unmarked(marked));
    const errors = await editor().errors();
    const underlined = errors.reduceRight(
      (text, { start, end }) => `${text.slice(0, start)}«${text.slice(start, end)}»${text.slice(end)}`,
      preamble + unmarked(marked),
    );
    expect(underlined).toBe(preamble + marked);
    for (const [index, error] of errors.entries()) {
      const message = withoutPaths(error.message);
      expect.soft(message.length, message).toBeLessThanOrEqual(500);
      expect.soft(message).not.toMatch(/never|No overload|excessively deep/);
      wordings[index].set(message, [...(wordings[index].get(message) ?? []), version]);
    }
  });

  test("each fix compiles", async () => {
    type(inBlocks(mistakes.map(({ fixed }) => fixed)));
    expect(await editor().errors()).toEqual([]);
  });
});

test("the messages are those of the catalogue", async () => {
  const sections = mistakes.map(({ title, wrong }, index) => {
    const said = [...wordings[index]].map(([message, versions]) => `(${versions.join(", ")}) ${message}`);
    return [`# ${title}`, wrong, ...said, ""].join("\n");
  });
  await expect(sections.join("\n")).toMatchFileSnapshot("mistakes.txt");
});

test("the manual quotes each message truly", () => {
  const manual = fs.readFileSync(path.join(root, "docs/errors.md"), "utf8");
  const rows = manual.split("\n").map((line) => line.split(/ +\| +|^\| /).slice(1));
  for (const [index, { title }] of mistakes.entries()) {
    const quote = rows.find(([name]) => name === title)?.[1].slice(1, -1) ?? `no row for ${title}`;
    for (const message of wordings[index].keys()) {
      for (const part of quote.split("…")) expect.soft(message).toContain(part.replaceAll("\\|", "|").trim());
    }
  }
});

test("from JavaScript, a missing await is named at run time", () => {
  const pending: any = Promise.resolve(zeros([2]));
  expect(() => zeros([2]).add(pending)).toThrow("add: expected a tensor; got a promise that needs await");
});
