import fs from "node:fs";
import { expect, it } from "vitest";
import { ruleMessageIn } from "../../playground/src/wording.js";

const catalogue = fs.readFileSync(new URL("../editor/mistakes.txt", import.meta.url), "utf8");

it("finds the message of every rule in the catalogue of mistakes", () => {
  const errors = catalogue.split("\n").filter((line) => /^\(5\.9.* of type '`?"\w+: /.test(line));
  expect(errors.length).toBeGreaterThan(15);
  expect(errors.filter((error) => !/^\w+: [^"`$]+$/.test(ruleMessageIn(error) ?? ""))).toEqual([]);
});

it.each([
  ["parameter of type '`\"add: [${B}*12] with [${T}]\"` | undefined'.", "add: [B*12] with [T]"],
  ["No overload matches this call.\n  Type '2' is not assignable to type '\"sum: axis 2\"'.", "sum: axis 2"],
  ["Type '\"note: hello\"' is not assignable to type 'number'.", undefined],
  ["Type '\"int64\"' is not assignable to type '\"float32\"'.", undefined],
])("rewords %s", (error, message) => {
  expect(ruleMessageIn(error)).toBe(message);
});
