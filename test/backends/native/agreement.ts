import { callsTaken, nativeKernels } from "../chains.js";
import { casesOf, checkOutcomes, outcome } from "../properties/check.js";
import { kernelOf, PROPERTIES } from "../properties/index.js";
import { onEachSet } from "./instructions.js";

/** Checks a property on each instruction set, and that the addon took some of its calls. */
export function checkOnNative(name: string, count: number, most: number): void {
  callsTaken[kernelOf(name)] = 0;
  for (const example of casesOf(name, PROPERTIES[name], count, most)) {
    checkOutcomes(
      example,
      onEachSet(() => outcome(example, nativeKernels)),
    );
  }
  if (callsTaken[kernelOf(name)] === 0) throw new Error(`The addon took no call of ${name}`);
}
