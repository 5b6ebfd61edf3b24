// Keeps the commonest calls on tiny tensors out of the chain, whose links would take a sixth of their time.
import { storageTotals } from "../core/storage.js";
import { binary, unary } from "./js/apply.js";
import { firstBlock, secondBlock } from "./js/block.js";
import { BINARY_FORMULAS } from "./js/formulas.js";
import type { BinaryOp, Kernels, Operand } from "./kernels.js";

/** Below this many elements, a plain loop is done before a faster kernel could be set up. */
export const FEWEST_ELEMENTS = 80;

/** Only the chain knows what to do with a compact operand. */
function isForPlainLoop({ layout }: Operand): boolean {
  return layout.numel < FEWEST_ELEMENTS && !storageTotals.hasMadeCompact;
}

function isRunOf(count: number, { layout }: Operand): boolean {
  return layout.isContiguous && layout.numel === count;
}

/** Runs of `float32` are the usual case, and are loaded together, which saves a tenth of the call. */
function combineTiny(op: BinaryOp, out: Operand, left: Operand, right: Operand): void {
  const { numel, offset, isContiguous } = out.layout;
  const areRuns = isContiguous && numel > 1 && isRunOf(numel, left) && isRunOf(numel, right);
  if (!areRuns || out.storage.dtype !== "float32") return binary(op, out, left, right);
  const x: Record<number, number | bigint> = firstBlock.numbers;
  const y: Record<number, number | bigint> = secondBlock.numbers;
  const lefts = left.storage.elements();
  const rights = right.storage.elements();
  const results = out.storage.elements();
  const leftAt = left.layout.offset;
  const rightAt = right.layout.offset;
  for (let at = 0; at < numel; at++) {
    x[at] = lefts[leftAt + at];
    y[at] = rights[rightAt + at];
  }
  BINARY_FORMULAS[op].numbers(firstBlock.numbers, numel, secondBlock.numbers);
  for (let at = 0; at < numel; at++) results[offset + at] = x[at];
}

export function withTinyShortcut(chain: Kernels): Kernels {
  return {
    ...chain,
    unary: (op, out, input) => (isForPlainLoop(out) ? unary(op, out, input) : chain.unary(op, out, input)),
    binary: (op, out, left, right) =>
      isForPlainLoop(out) ? combineTiny(op, out, left, right) : chain.binary(op, out, left, right),
  };
}
