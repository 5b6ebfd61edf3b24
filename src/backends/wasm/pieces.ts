// Operands that cannot stay in the arena go through it a piece at a time.
import { bytesPerElement } from "../../core/dtype.js";
import { Layout } from "../../core/layout.js";
import { copy as copyOnHost } from "../js/copy.js";
import type { Operand } from "../kernels.js";
import { narrowed, withTemporary } from "../operands.js";
import { getEngine } from "./engine.js";
import { isSmallWindow } from "./launch.js";

/** A way to divide a kernel's work: for each operand, the axis to cut, or a negative number to keep it whole. */
export type Cut = readonly number[];

type Attempt = (operands: readonly Operand[]) => boolean;

const LARGEST_PIECE = 16 * 2 ** 20;

function copiedBytes({ storage, layout }: Operand): number {
  return layout.numel * bytesPerElement(storage.dtype);
}

/** Part of an operand. An axis of size 1 is being broadcast, and stays as it is. */
function cutFrom(operand: Operand, axis: number, start: number, size: number): Operand {
  return axis < 0 || operand.layout.shape[axis] === 1 ? operand : narrowed(operand, axis, start, size);
}

/** The cut that halves operand `index` along its outermost axis, so that the halves stay in long runs. */
function outermostCut(cuts: readonly Cut[], { shape, strides }: Layout, index: number): Cut | undefined {
  return cuts
    .filter((cut) => shape[cut[index]] > 1)
    .sort((one, other) => Math.abs(strides[other[index]]) - Math.abs(strides[one[index]]))[0];
}

/** Halves the work until each of the operands that are `copied` is within `limit`. Gives nothing if it cannot. */
function divide(
  operands: readonly Operand[],
  cuts: readonly Cut[],
  copied: readonly boolean[],
  limit: number,
): (readonly Operand[])[] | undefined {
  const bytes = operands.map((operand, index) => (copied[index] ? copiedBytes(operand) : 0));
  const largest = bytes.indexOf(Math.max(...bytes));
  if (bytes[largest] <= limit) return [operands];
  const cut = outermostCut(cuts, operands[largest].layout, largest);
  if (cut === undefined) return undefined;
  const size = operands[largest].layout.shape[cut[largest]];
  const part = (start: number, end: number): ReturnType<typeof divide> => {
    const halves = operands.map((operand, index) => cutFrom(operand, cut[index], start, end - start));
    return divide(halves, cuts, copied, limit);
  };
  const lower = part(0, size >>> 1);
  const upper = lower && part(size >>> 1, size);
  return upper && lower.concat(upper);
}

/** Calls `attempt` with a dense copy in place of each operand that is `copied`, from `index` on. */
function withCopies(
  operands: readonly Operand[],
  copied: readonly boolean[],
  index: number,
  attempt: Attempt,
): boolean {
  if (index === operands.length) return attempt(operands);
  const operand = operands[index];
  if (!copied[index]) return withCopies(operands, copied, index + 1, attempt);
  return withTemporary(operand.storage.dtype, Layout.rowMajor(operand.layout.shape), (copy) => {
    if (index > 0) copyOnHost(copy, operand);
    if (!withCopies(operands.with(index, copy), copied, index + 1, attempt)) return false;
    if (index === 0) copyOnHost(operand, copy);
    return true;
  });
}

/**
 * Runs a kernel whose first operand is its output, on pieces. Gives false, having written nothing that an input
 * shares, if even the pieces are too large.
 */
export function inPieces(operands: readonly Operand[], cuts: readonly Cut[], attempt: Attempt): boolean {
  const share = (getEngine()?.arena.limit ?? 0) / 8;
  // A piece of the output is always copied, because most kernels need it to be contiguous.
  const copied = operands.map(
    (operand, index) => index === 0 || operand.storage.bytes > share || isSmallWindow(operand),
  );
  const pieces = divide(operands, cuts, copied, Math.min(share, LARGEST_PIECE));
  if (pieces === undefined) return false;
  const done = pieces.findIndex((piece) => !withCopies(piece, copied, 0, attempt));
  if (done > 0 && operands.some(({ storage }, index) => index > 0 && storage === operands[0].storage)) {
    throw new RangeError("Out of memory during an in-place operation, whose target is now partly updated");
  }
  return done < 0;
}
