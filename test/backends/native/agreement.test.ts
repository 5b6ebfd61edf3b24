import { setThreads } from "shapewise";
import { describe, expect, it } from "vitest";
import { nativeBackend } from "../../../src/backends/native/index.js";
import { nativeKernels } from "../chains.js";
import { casesOf, outcome } from "../properties/check.js";
import { kernelOf, PROPERTIES } from "../properties/index.js";
import { checkOnNative } from "./agreement.js";
import { addon } from "./instructions.js";
import { checkLargeProducts, roundedProducts } from "./products.js";

it("every native kernel has a property", () => {
  expect(Object.keys(PROPERTIES).map(kernelOf)).toEqual(
    expect.arrayContaining(Object.keys(nativeBackend.kernels)),
  );
});

describe.runIf(addon)("on each instruction set", () => {
  it.each(Object.keys(PROPERTIES))("%s agrees with the plain loops", (name) => {
    setThreads(3);
    checkOnNative(name, 100, 3000);
    checkOnNative(name, 4, 100_000);
  });

  it("products are exact in every way that they are blocked", checkLargeProducts);
});

it.runIf(addon)("gives the same bits on any number of threads", () => {
  const cases = [
    ...Object.entries(PROPERTIES).flatMap(([name, property]) => [...casesOf(name, property, 1, 200_000)]),
    ...roundedProducts(),
  ];
  const bytesOf = (example) =>
    Buffer.concat(outcome(example, nativeKernels).map(({ buffer }) => Buffer.from(buffer)));
  setThreads(1);
  const [expected, helped] = [cases.map(bytesOf), addon.tasksDoneByWorkers()];
  for (const threads of [2, 7]) {
    setThreads(threads);
    const differing = cases.filter((example, index) => !bytesOf(example).equals(expected[index]));
    expect(differing.map(({ label }) => label)).toEqual([]);
  }
  expect(addon.tasksDoneByWorkers()).toBeGreaterThan(helped);
});
