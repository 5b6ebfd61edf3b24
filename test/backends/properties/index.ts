import { wasmKernels } from "../chains.js";
import { BASIC } from "./basic.js";
import { casesOf, checkAgreement, type Property } from "./check.js";
import { COMPACT } from "./compact.js";
import { FUSED } from "./fused.js";
import { NETWORK } from "./network.js";
import { SPATIAL } from "./spatial.js";

export { BASIC };

export const PROPERTIES: Record<string, Property> = {
  ...BASIC,
  ...NETWORK,
  ...FUSED,
  ...SPATIAL,
  ...COMPACT,
};

/** The kernel of a property, whose name a comma and a remark may follow. */
export const kernelOf = (name: string) => name.split(",")[0];

export function checkOnWasm(name: string, count: number, most: number): void {
  for (const example of casesOf(name, PROPERTIES[name], count, most)) checkAgreement(example, wasmKernels);
}
