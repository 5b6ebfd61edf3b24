// Calls the addon with descriptions that are nearly right. Each array is a window on a larger one, so a write that
// strays shows in the margins. Under the sanitizer there are no margins, and a read that strays stops the process.
import { nativeKernels } from "../chains.js";
import { casesOf, outcome } from "../properties/check.js";
import { PROPERTIES } from "../properties/index.js";
import { Dice } from "../properties/random-operands.js";
import { addon, onEachSet } from "./instructions.js";

const WILD = [0, 1, -1, 2, 0.5, NaN, Infinity, -Infinity, 8, 25, 2 ** 31, -(2 ** 31), 2 ** 53, 1e300];
const MARK = 0x5a;

/** The arguments with which a property's cases reach the addon. */
function rightCalls(name: string, count: number): any[][] {
  const [calls, { runKernel }] = [[] as any[][], addon];
  addon.runKernel = (kernel, ...arrays: any[]) => {
    calls.push([kernel, ...arrays.map((array) => array?.slice())]);
    return runKernel(kernel, ...(arrays as [Float64Array]));
  };
  try {
    for (const example of casesOf(name, PROPERTIES[name], count, 1000)) outcome(example, nativeKernels);
  } finally {
    addon.runKernel = runKernel;
  }
  return calls;
}

/** How many words of a description are in use. */
function lengthOf(description: Float64Array, arrays: unknown[]): number {
  return arrays.reduce<number>(
    (at, array) => at + (array ? 3 + 2 * description[at + 2] : 1),
    1 + description[0],
  );
}

function spoil(dice: Dice, call: any[]): any[] {
  let [kernel, description, ...arrays] = call;
  const used = lengthOf(description, arrays);
  description = description.slice();
  const [word, operand] = [dice.below(used), dice.below(arrays.length)];
  const array = arrays[operand];
  const changes = [
    () => (description[word] = dice.pick(WILD)),
    () => (description[word] += dice.pick([1, -1, 2, 16])),
    () => (description[word] = Math.floor(description[word] * dice.pick([-1, 0.5, 2]))),
    () => (description[word] = description[dice.below(used)]),
    () => (description[1 + dice.below(description[0])] = dice.below(5)),
    () => (description = description.slice(0, word)),
    () => (kernel = dice.below(80) * 8 + (dice.below(4) ? kernel % 8 : dice.below(8))),
    () => (arrays[operand] = array?.slice(0, dice.below(array.length))),
    () => (arrays[operand] = dice.pick([...arrays, undefined, {}, 5, new Uint16Array(9000)])),
    () => (arrays = arrays.slice(0, operand)),
    // Positions, among other things.
    () =>
      array instanceof Int32Array &&
      (arrays[operand] = array.with(dice.below(array.length), dice.pick(WILD) * 999)),
  ];
  // Changes of the description go in twos and threes, some of which make another that is right.
  for (let left = dice.pick([1, 1, 2, 3]); left > 0; left--) dice.pick(changes)();
  return [kernel, description, ...arrays];
}

/** Gives how many calls the addon took, declined and refused. */
export function misuse(name: string, rounds: number, margin: number) {
  const [dice, tally] = [new Dice(rounds), { taken: 0, declined: 0, refused: 0 }];
  for (const call of rightCalls(name, 12)) {
    for (let round = 0; round < rounds; round++) {
      const [kernel, description, ...given] = spoil(dice, call);
      const windows = new Map<any, any>();
      for (const array of given.filter(ArrayBuffer.isView) as any[]) {
        const bytes = new Uint8Array(array.byteLength + 2 * margin).fill(MARK);
        windows.set(array, new array.constructor(bytes.buffer, margin, array.length));
        windows.get(array).set(array);
      }
      onEachSet(() => {
        try {
          tally[
            addon.runKernel(kernel, description, ...given.map((array) => windows.get(array) ?? array))
              ? "taken"
              : "declined"
          ]++;
        } catch (error) {
          if (!(error instanceof TypeError && error.message.startsWith("runKernel"))) throw error;
          tally.refused++;
        }
      });
      for (const { buffer } of windows.values()) {
        const margins = [
          new Uint8Array(buffer, 0, margin),
          new Uint8Array(buffer, buffer.byteLength - margin),
        ];
        if (margins.some((bytes) => bytes.some((byte) => byte !== MARK)))
          throw new Error(`${name} wrote out of bounds`);
      }
    }
  }
  return tally;
}
