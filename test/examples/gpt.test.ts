import { expect, test } from "vitest";
import { runExample } from "./run.js";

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
