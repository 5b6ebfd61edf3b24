// Compact operands in the arena. Kernels address one as if it were float32, and its storage began at address 0.
import { ENCODINGS } from "../../core/encodings.js";
import type { Operand } from "../kernels.js";
import { codesAndScales } from "../operands.js";
import { planLoops } from "../plan.js";
import { FEWEST_ELEMENTS } from "../tiny.js";
import { addressOf, findKernel, launch, place } from "./launch.js";

/** Also in assembly/compact.ts. */
const STRETCH = 2048;
/** Rough nanoseconds for an element. */
const DECODING_COST = 0.4;

/**
 * Places operands, of which the `last` input may be compact. Gives that one's address, and then the words that
 * `Encoded` reads, or nothing if they do not fit.
 */
export function placeEncoded(out: Operand, others: readonly Operand[], last: Operand): number[] | undefined {
  const { compact, bytes } = last.storage;
  if (compact === undefined) return place([out], [...others, last]) ? [addressOf(last), 0, 0, 0] : undefined;
  const parts = codesAndScales(last);
  if (bytes > 2 ** 32 || !place([out], [...others, ...parts])) return undefined;
  const [codes, scales = 0] = parts.map(({ storage }) => storage.lease!.span.address);
  return [4 * last.layout.offset, ENCODINGS.indexOf(compact.encoding) + 1, codes, scales];
}

export function decode(out: Operand, source: Operand): boolean {
  const { shape, numel } = out.layout;
  const { sizes, strides } = planLoops(shape, [out.layout, source.layout]);
  const length = sizes[sizes.length - 1];
  const isInRuns = sizes.length <= 2 && strides.every((steps) => steps.at(-1) === 1);
  const kernel = numel >= FEWEST_ELEMENTS && isInRuns ? findKernel("decode") : undefined;
  const placed = kernel === undefined ? undefined : placeEncoded(out, [], source);
  if (kernel === undefined || placed === undefined) return false;
  const [from, ...words] = placed;
  words.push(addressOf(out), from, 4 * strides[1][0], 4 * length);
  launch(kernel, (numel / length) * Math.ceil(length / STRETCH), numel * DECODING_COST, words);
  return true;
}
