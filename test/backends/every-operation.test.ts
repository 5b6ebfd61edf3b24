// The table of operations on each back end, against the plain loops.
import { backend, setBackend } from "shapewise";
import { afterEach, describe, expect, it, vi } from "vitest";
import { kernels, useKernels } from "../../src/backends/dispatch.js";
import { Storage } from "../../src/core/storage.js";
import { ALL_ROWS, outcomeOf, READING, SMALL } from "../ops/table/index.js";
import { NATIVE_CHOICES } from "./native/instructions.js";
import { checkRow, VARIANTS } from "./table-agreement.js";

const fastest = backend().name;
/** The fastest is last, and alone gets the large sizes. */
const COMPILED = [() => "wasm" as const, ...NATIVE_CHOICES];

afterEach(() => {
  vi.restoreAllMocks();
  setBackend(fastest);
});

describe.each(Object.keys(ALL_ROWS))("%s", (label) => {
  it.each(Object.keys(VARIANTS))("agrees between back ends on %s", (variant) =>
    checkRow(label, variant, variant === "large sizes" ? COMPILED.slice(-1) : COMPILED),
  );

  it("reads values on the host only if the table says that it must", () => {
    let [depth, reads] = [0, 0];
    const counted = Object.entries(kernels).map(([name, kernel]) => [
      name,
      (...values) => {
        depth++;
        kernel(...values);
        depth--;
      },
    ]);
    useKernels(Object.fromEntries(counted));
    const { elements } = Storage.prototype;
    vi.spyOn(Storage.prototype, "elements").mockImplementation(function (this: Storage) {
      if (depth === 0) reads++;
      return elements.call(this);
    });
    outcomeOf(label, { sizes: SMALL, dtype: "float32" });
    expect(reads > 0).toBe(READING.includes(label));
  });
});
