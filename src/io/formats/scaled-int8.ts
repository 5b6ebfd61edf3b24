// Safetensors has no block-scaled type. So a compact `int8` tensor is saved as two: its codes, under its own name,
// and its scales. The metadata pairs them, as JSON under `shapewise.int8`:
//
//   { "version": 1, "block": 32, "tensors": { "weight": { "scales": "weight.scales" } } }
//
// A view that is not row-major from the start of a block keeps the blocks that it touches, as a vector, and its
// pairing has a `view` of them: `{ "shape": [2, 3], "strides": [1, 2], "offset": 5 }`.
import type { Operand } from "../../backends/kernels.js";
import { SCALE_BLOCK } from "../../core/encodings.js";
import { FormatError } from "../../core/errors.js";
import { Layout } from "../../core/layout.js";
import { showText } from "../../core/quote.js";
import { isRecord } from "../../core/records.js";
import { elementCount } from "../../core/rules/sizes.js";
import { showValue } from "../../core/show.js";
import type { ArrayHeader } from "./elements.js";
import { parseNamed } from "./json.js";
import type { StoredType } from "./stored-types.js";

export const SCALED_KEY = "shapewise.int8";
const VERSION = 1;

export const SCALED_TYPE: StoredType = {
  name: "scaled int8",
  npy: undefined,
  safetensors: "I8",
  bytes: 1,
  dtype: "float32",
  encoding: "int8",
};

type View = Pick<Layout, "shape" | "strides" | "offset">;

/** What makes a tensor of `I8` codes a compact one. */
export interface Pairing {
  readonly scales: string;
  readonly view?: View;
}

function reachOf({ shape, strides, offset }: View): [lowest: number, end: number] {
  if (shape.includes(0)) return [0, 0];
  const steps = strides.map((stride, axis) => stride * (shape[axis] - 1));
  const total = (parts: number[]): number => parts.reduce((sum, step) => sum + step, offset);
  return [total(steps.filter((step) => step < 0)), total(steps.filter((step) => step > 0)) + 1];
}

/** The parts to save. Gives nothing for a view so sparse that its values take less room than its blocks. */
export function splitScaled({
  storage,
  layout,
}: Operand): { codes: Operand; scales: Operand; view?: View } | undefined {
  const { codes, scales } = storage.compact ?? {};
  if (codes === undefined || scales === undefined) return undefined;
  const [lowest, end] = reachOf(layout);
  const firstBlock = Math.floor(lowest / SCALE_BLOCK);
  const start = firstBlock * SCALE_BLOCK;
  if (end - start > 4 * layout.numel + SCALE_BLOCK) return undefined;
  const isPlain = layout.isContiguous && lowest === start;
  const { shape, strides, offset } = layout;
  return {
    codes: { storage: codes, layout: Layout.rowMajor(isPlain ? shape : [end - start], start) },
    scales: {
      storage: scales,
      layout: Layout.rowMajor([Math.ceil((end - start) / SCALE_BLOCK)], firstBlock),
    },
    ...(isPlain ? {} : { view: { shape, strides, offset: offset - start } }),
  };
}

export function writePairings(pairings: readonly (readonly [string, Pairing])[]): string {
  return JSON.stringify({ version: VERSION, block: SCALE_BLOCK, tensors: Object.fromEntries(pairings) });
}

function isViewOf(view: unknown, length: number): view is View {
  const { shape, strides, offset } = isRecord(view) ? view : {};
  if (!Array.isArray(shape) || !Array.isArray(strides) || shape.length !== strides.length) return false;
  if (typeof offset !== "number" || ![...shape, ...strides, offset].every(Number.isSafeInteger)) return false;
  const [lowest, end] = reachOf({ shape, strides, offset });
  return shape.every((size) => size >= 0) && lowest >= 0 && end <= length;
}

/** The pairings of a file by name, checked against the headers of its tensors. */
export function readPairings(text: string, headers: ReadonlyMap<string, ArrayHeader>): Map<string, Pairing> {
  const subject = `the metadata ${SCALED_KEY}`;
  const { version, block, tensors } = parseNamed(new TextEncoder().encode(text), subject, 2);
  if (version !== VERSION) {
    throw new FormatError(
      `${subject} has version ${showValue(version)}, but this release reads only ${VERSION}`,
    );
  }
  if (block !== SCALE_BLOCK || !isRecord(tensors)) throw new FormatError(`${subject} is damaged`);
  const taken = new Set<unknown>();
  const pairings = Object.entries(tensors).map(([name, pairing]): [string, Pairing] => {
    const fail = (problem: string): FormatError =>
      new FormatError(`${showText(name)}: ${subject} ${problem}`);
    const { scales, view } = isRecord(pairing) ? pairing : {};
    const codes = headers.get(name);
    if (codes?.typeCode !== "I8") throw fail("lists it, but the file has no such I8 tensor");
    const length = elementCount(codes.shape);
    const blocks = Math.ceil(length / SCALE_BLOCK);
    const held = typeof scales === "string" ? headers.get(scales) : undefined;
    if (held?.typeCode !== "F32" || elementCount(held.shape) !== blocks) {
      throw fail(`finds its scales in ${showValue(scales)}, which is not an F32 tensor of ${blocks}`);
    }
    if (taken.size === taken.add(scales).size) throw fail("gives it the scales of another tensor");
    if (view !== undefined && !isViewOf(view, length)) throw fail("gives a view that does not fit its codes");
    return [name, { scales: String(scales), ...(view === undefined ? {} : { view }) }];
  });
  return new Map(pairings);
}
