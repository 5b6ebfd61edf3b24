// Gathering and scattering in float32.
import { Layout } from "../../core/layout.js";
import type { Attempts, Operand } from "../kernels.js";
import { planLoops } from "../plan.js";
import { FEWEST_ELEMENTS } from "../tiny.js";
import { compiledFor } from "./elementwise.js";
import { addressOf, launch, place, pushLoop } from "./launch.js";

const [GATHER, REPLACE, ADD] = [0, 1, 2];
const STRIP = 64;
/** Rough nanoseconds for an element. */
const INDEXED_COST = 1.5;

function tryMove(
  direction: number,
  listed: Operand,
  whole: Operand,
  axis: number,
  positions: Operand,
): boolean {
  const { shape, strides, numel } = listed.layout;
  // Moving a much larger tensor into the arena would cost more than it saves.
  const isWorthIt =
    numel >= FEWEST_ELEMENTS && (!whole.storage.isOnHost || 8 * numel >= whole.storage.length);
  const kernel = isWorthIt ? compiledFor("moveIndexed", whole.storage.dtype) : undefined;
  const operands = [listed, whole, positions];
  const others = shape.with(axis, 1);
  const plan = planLoops(
    others,
    operands.map(({ layout }) => new Layout(others, layout.strides, 0)),
  );
  const inner = plan.sizes.length - 1;
  const strip = Math.abs(strides[axis]) < Math.abs(plan.strides[0][inner]) ? 1 : STRIP;
  // The plain loops copy whole rows, as of an embedding, at the speed of memory.
  const takesRows =
    direction === GATHER && strip > 1 && plan.strides[2][inner] === 0 && plan.sizes[inner] >= STRIP;
  if (kernel === undefined || takesRows) return false;
  if (!(direction === GATHER ? place([listed], [whole, positions]) : place([whole], operands))) return false;

  const words = [...operands.map(addressOf), direction, strip, shape[axis]];
  words.push(...operands.map(({ layout }) => 4 * layout.strides[axis]));
  for (let loop = inner; loop >= 0; loop--) pushLoop(words, plan, loop, operands);
  const lines = numel / shape[axis] / plan.sizes[inner];
  launch(kernel, lines * Math.ceil(plan.sizes[inner] / strip), numel * INDEXED_COST, words);
  return true;
}

export const indexedKernels: Attempts = {
  gather: (out, source, axis, positions) => tryMove(GATHER, out, source, axis, positions),
  scatter: (target, values, axis, positions, combine) =>
    tryMove(combine === "add" ? ADD : REPLACE, values, target, axis, positions),
};
