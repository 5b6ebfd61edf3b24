// Kernels that read and write compact storages.
import { bfloat16Code, blockScale, float16Code, int8Code, SCALE_BLOCK } from "../../core/encodings.js";
import type { Operand } from "../kernels.js";
import { forEachOffset, planLoops } from "../plan.js";
import { forEachRun } from "./indexed.js";

export function encode(out: Operand, source: Operand): void {
  const { encoding, codes, scales } = out.storage.compact!;
  const [{ offset, numel }, from] = [out.layout, source.layout.offset];
  const values = source.storage.elements().subarray(from, from + numel) as Float32Array;
  const results = codes.elements().subarray(offset);
  if (scales === undefined) {
    const codeOf = encoding === "float16" ? float16Code : bfloat16Code;
    for (let at = 0; at < numel; at++) results[at] = codeOf(values[at]);
    return;
  }
  const factors = scales.elements();
  for (let start = 0; start < numel; start += SCALE_BLOCK) {
    const end = Math.min(start + SCALE_BLOCK, numel);
    let largest = 0;
    for (let at = start; at < end; at++) if (Math.abs(values[at]) > largest) largest = Math.abs(values[at]);
    const scale = (factors[(offset + start) / SCALE_BLOCK] = blockScale(largest));
    for (let at = start; at < end; at++) results[at] = int8Code(values[at], scale);
  }
}

export function decode(out: Operand, source: Operand): void {
  const plan = planLoops(out.layout.shape, [out.layout, source.layout]);
  const inner = plan.sizes.length - 1;
  const [toStep, fromStep] = plan.strides.map((strides) => strides[inner]);
  const widenRun = source.storage.decoderInto(out.storage.elements());
  forEachOffset(plan, 1, ([to, from]) => widenRun(to, toStep, from, fromStep, plan.sizes[inner]));
}

export function compactGather(out: Operand, source: Operand, axis: number, positions: Operand): void {
  forEachRun(out.layout, source.layout, axis, positions, source.storage.decoderInto(out.storage.elements()));
}
