// Compares a compiled back end with the plain loops on seeded cases. Nothing in this folder imports a test runner, so
// Node, its workers, an emulator and browsers can all run it.
import { kernels as current, useKernels } from "../../../src/backends/dispatch.js";
import type { Kernels, Operand } from "../../../src/backends/kernels.js";
import type { TypedArray } from "../../../src/core/dtype.js";
import { Storage } from "../../../src/core/storage.js";
import { referenceKernels } from "../chains.js";
import { Dice } from "./random-operands.js";

export interface Case {
  readonly label?: string;
  readonly operands: Operand[];
  readonly run: (kernels: Kernels, operands: Operand[]) => void;
  /** The error allowed, in units of the dtype's precision, relative to the answer plus `floor`. */
  readonly ulps?: number;
  /** The size of the terms that may cancel in a result. */
  readonly floor?: number;
  /** A sum of zeros may have either sign. */
  readonly isSum?: boolean;
}

/** Makes a case of up to about `most` elements. It is listed under the name of its kernel. */
export type Property = (dice: Dice, most: number) => Case;

/** Runs a case on copies of its operands, and gives the whole storage of each afterwards. */
export function outcome({ operands, run }: Case, kernels: Kernels): TypedArray[] {
  const copies = new Map(
    operands.map(({ storage }) => [
      storage,
      new Storage(storage.dtype, storage.length, storage.elements().slice()),
    ]),
  );
  const storages = [...copies.values()];
  storages.forEach((storage) => storage.retain());
  // Lowerings call the top of the chain.
  const before = current;
  useKernels(kernels);
  try {
    run(
      kernels,
      operands.map(({ storage, layout }) => ({ storage: copies.get(storage) ?? storage, layout })),
    );
  } finally {
    useKernels(before);
  }
  const contents = storages.map((storage) => storage.elements().slice());
  storages.forEach((storage) => storage.release());
  return contents;
}

/** `outcomes` gives that of each back end to be compared. */
export function checkOutcomes(example: Case, outcomes: TypedArray[][]): void {
  const { label, operands, ulps = 0, floor = 0, isSum } = example;
  const isSingle = operands[0].storage.dtype === "float32";
  const [precision, smallest] = isSingle ? [2 ** -23, 2 ** -126] : [2 ** -52, 2 ** -1022];
  outcome(example, referenceKernels).forEach((expected, index) => {
    for (const { [index]: actual } of outcomes) {
      for (let at = 0; at < actual.length; at++) {
        const [got, want] = [actual[at], expected[at]];
        if (Object.is(got, want) || (isSum && got === want)) continue;
        const allowed = ulps * precision * (Math.abs(Number(want)) + floor) + smallest;
        if (ulps > 0 && allowed < Infinity && Math.abs(Number(got) - Number(want)) <= allowed) continue;
        const shown = operands.map(
          ({ storage, layout }) => `${storage.dtype} [${layout.shape}] by [${layout.strides}]`,
        );
        throw new Error(`${label} gave ${got} for ${want} at ${at} of storage ${index}: ${shown.join("; ")}`);
      }
    }
  });
}

export function checkAgreement(example: Case, kernels: Kernels): void {
  checkOutcomes(example, [outcome(example, kernels)]);
}

export function* casesOf(name: string, property: Property, count: number, most: number): Generator<Case> {
  const dice = new Dice(count + most);
  for (let done = 0; done < count; done++) yield { label: name, ...property(dice, most) };
}
