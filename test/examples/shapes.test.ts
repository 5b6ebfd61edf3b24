import { expect, test } from "vitest";
import { runExample } from "./run.js";

test("the tour shows inferred shapes, values and the compiler's messages", () => {
  const shown = runExample("tour");
  expect(shown).toContain('// Tensor<[2, 4, 20], "float32">');
  expect(shown).toContain("[14., 25., 36.]");
  expect(shown).toContain("reshape: element counts differ (8 and 9)");
  expect(shown).toContain("// returns Tensor<[B, 16, FloorDiv<Plus<H, 1>, 2>, FloorDiv<Plus<W, 1>, 2>]");
  expect(shown).toContain('// Tensor<[2, 16, 16, 8], "float32">\n  // ran, and has the shape [2, 16, 16, 8]');
  expect(shown).toContain('// Tensor<[12, 5, 64], "float32">\n  // ran, and has the shape [12, 5, 64]');
  expect(shown).toContain("770 is not a multiple of 12");
  expect(shown.match(/error TS/g)).toHaveLength(5);
});

test.each([
  ["attention", "[2, 5, 768]"],
  ["custom-operation", "[4., 4.]"],
])("the %s example runs", (example, shown) => {
  expect(runExample(example)).toContain(shown);
});
