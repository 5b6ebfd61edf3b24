// Files from NumPy's and safetensors' own writers.
import { readFileSync } from "node:fs";
import { loadNpy, loadNpz, loadSafetensors } from "shapewise/io";
import { describe, expect, test } from "vitest";
import { contents, expectRefusal, fixture, trickle } from "./helpers.js";

const answers = JSON.parse(readFileSync(fixture("expected.json"), "utf8"));
const loaders = { npy: loadNpy, npz: loadNpz, safetensors: loadSafetensors };
const causes = {
  "complex.npy": /complex numbers.* is not supported/,
  "strings.npy": /strings.* is not supported/,
  "records.npy": /records are not supported/,
  "truncated.npy": /truncated: .* needs 96 bytes, but only 91 are left/,
  "truncated.safetensors": /truncated/,
};

describe.each([
  ["a path", (path) => path],
  ["bytes at an odd offset", (path) => Buffer.concat([Buffer.alloc(1), readFileSync(path)]).subarray(1)],
  ["a Blob", (path) => new Blob([readFileSync(path)])],
  ["a slow Response", (path) => trickle(readFileSync(path), 7)],
])("from %s", (_, open) => {
  test.each(Object.entries(answers))("%s", async (name, answer) => {
    const loading = loaders[name.split(".").at(-1)](open(fixture(name)));
    if (answer === "refused") return expectRefusal(loading, causes[name]);
    const loaded = await loading;
    const found = name.endsWith(".npy")
      ? contents(loaded)
      : Object.fromEntries(Object.entries(loaded).map(([key, tensor]) => [key, contents(tensor)]));
    expect(found).toEqual(answer);
  });
});
