import { expect, test } from "vitest";
import { runExample } from "./run.js";

test("the tour shows inferred shapes, values and the compiler's messages", () => {
  const shown = runExample("tour");
  expect(shown).toContain('// Tensor<[2, 4, 20], "float32">');
  expect(shown).toContain("[14., 25., 36.]");
  expect(shown).toContain("reshape: element counts differ (8 and 9)");
  expect(shown.match(/error TS/g)).toHaveLength(3);
});

test.each([
  ["attention", "[2, 5, 768]"],
  ["custom-operation", "[4., 4.]"],
])("the %s example runs", (example, shown) => {
  expect(runExample(example)).toContain(shown);
});
