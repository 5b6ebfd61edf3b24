import { readFileSync, rmSync } from "node:fs";
import { parseHTML } from "linkedom";
import { expect, test } from "vitest";
import { runExample } from "./run.js";

// PyTorch's losses at steps 1, 2, 10 and 100, and how many test digits it gets right, from the same seed.
const PYTORCH = [
  { losses: [2.3277, 2.2661, 1.6623, 0.0443], right: 269 },
  { losses: [2.3215, 2.3109, 2.083, 0.0611], right: 266 },
];

test("the digit classifiers train as PyTorch's do, and their losses are plotted", () => {
  const picture = new URL("../../output/digits-loss.svg", import.meta.url);
  rmSync(picture, { force: true });
  const shown = runExample("digits");
  const reports = [...shown.matchAll(/and 100: (.+)\nRight on (\d+) of 297/g)];
  expect(reports).toHaveLength(PYTORCH.length);
  reports.forEach(([, losses, right], model) => {
    const errors = PYTORCH[model].losses.map((loss, step) =>
      Math.abs(Number(losses.split(", ")[step]) - loss),
    );
    expect(Math.max(...errors)).toBeLessThanOrEqual(0.002);
    expect(Math.abs(Number(right) - PYTORCH[model].right)).toBeLessThanOrEqual(2);
  });
  expect(shown).toContain(`${"█".repeat(15)}${"░".repeat(15)}  50/100`);

  const curves = parseHTML(readFileSync(picture, "utf8")).document.querySelectorAll(
    '[aria-label="line"] path',
  );
  expect([...curves].map((curve) => curve.getAttribute("d")?.split("L").length)).toEqual([100, 100]);
});

test("the penguin classifier learns, and predicts the same once it is saved and reloaded", () => {
  const shown = runExample("penguins");
  const [, right, total] = /Right on (\d+) of (\d+)/.exec(shown)!.map(Number);
  expect(right / total).toBeGreaterThan(0.95);
  expect(shown).toContain("The reloaded model gives the same scores: true");
});

test("least squares and principal components give NumPy's figures for the penguins", () => {
  const shown = runExample("least-squares");
  expect(shown).toContain("from 342 penguins (R² = 0.761)");
  expect(shown).toMatch(/flipper_length_mm +50.27 ± 2.48/);
  expect(shown).toContain("68.8%, 19.3%, 9.1%, 2.7%");
});
