// How TypeScript calls a native kernel. It works on typed arrays where they lie, so nothing is copied in or out.
import type { DType } from "../../../types/dtype.js";
import { ARRAY_TYPES } from "../../core/dtype.js";
import type { Storage } from "../../core/storage.js";
import { Pool } from "../../memory/pool.js";
import type { Operand } from "../kernels.js";
import { getAddon } from "./addon.js";

/** The addon knows a dtype by its place here, and an operand that was left out by the next number. */
const DTYPES = Object.keys(ARRAY_TYPES);

const description = /* @__PURE__ */ new Float64Array(600);
/** By name, and then by dtype. */
const kernelNumbers = new Map<string, number[]>();
let pool: Pool | undefined;

/** Gives a storage that has no memory yet some of the pool's, if there is an addon. */
export function furnish(storage: Storage): void {
  const addon = getAddon();
  if (addon) storage.furnishFrom((pool ??= new Pool(addon)));
}

const elementsOf = (operand: Operand | undefined): unknown => operand?.storage.elements();

/** Tells whether there is such a kernel, and it took the call. Its file in native/kernels says what it is given. */
export function run(
  name: string,
  dtype: DType,
  operands: readonly (Operand | undefined)[],
  numbers: readonly (number | boolean)[] = [],
): boolean {
  const addon = getAddon();
  if (addon === undefined) return false;
  let known = kernelNumbers.get(name);
  if (known === undefined)
    kernelNumbers.set(name, (known = DTYPES.map((_, code) => addon.findKernel(name, code))));
  const kernel = known[DTYPES.indexOf(dtype)];
  if (kernel < 0) return false;

  // This comes first, since the pool may take back the memory of whatever nothing refers to any longer.
  for (const operand of operands) if (operand) furnish(operand.storage);

  let at = 0;
  description[at++] = numbers.length;
  for (const number of numbers) description[at++] = +number;
  for (const operand of operands) {
    description[at++] = operand ? DTYPES.indexOf(operand.storage.dtype) : DTYPES.length;
    if (operand === undefined) continue;
    const { offset, shape, strides } = operand.layout;
    description[at++] = offset;
    description[at++] = shape.length;
    for (let axis = 0; axis < shape.length; axis++) {
      description[at++] = shape[axis];
      description[at++] = strides[axis];
    }
  }
  return addon.runKernel(kernel, description, ...operands.map(elementsOf)) > 0;
}
