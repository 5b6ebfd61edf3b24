// Keeps the commonest calls on tiny tensors out of the chain, whose links would take a sixth of their time.
import { storageTotals } from "../core/storage.js";
import { binary, unary } from "./js/apply.js";
import type { Kernels, Operand } from "./kernels.js";

/** Below this many elements, a plain loop is done before a faster kernel could be set up. */
export const FEWEST_ELEMENTS = 80;

/** Only the chain knows what to do with a compact operand. */
function isForPlainLoop({ layout }: Operand): boolean {
  return layout.numel < FEWEST_ELEMENTS && !storageTotals.hasMadeCompact;
}

export function withTinyShortcut(chain: Kernels): Kernels {
  return {
    ...chain,
    unary: (op, out, input) => (isForPlainLoop(out) ? unary(op, out, input) : chain.unary(op, out, input)),
    binary: (op, out, left, right) =>
      isForPlainLoop(out) ? binary(op, out, left, right) : chain.binary(op, out, left, right),
  };
}
