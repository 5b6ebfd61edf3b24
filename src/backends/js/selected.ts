// Kernels that read or write chosen elements. Their runs may be one element long, so they bypass the blocks.
// float32, the dtype of embeddings, has branches of its own, which no other kind of array can slow down.
import type { TypedArray } from "../../core/dtype.js";
import type { Storage } from "../../core/storage.js";
import type { Operand, Selection } from "../kernels.js";
import { copyRun, LONG_RUN } from "./copy.js";

export function take(out: Operand, storage: Storage, { starts, length, step }: Selection): void {
  const target = out.storage.elements();
  const source = storage.elements();
  for (let run = 0, to = out.layout.offset; run < starts.length; run++, to += length) {
    const end = to + length;
    let from = starts[run];
    if (step === 1 && length >= LONG_RUN) copyRun(target, to, source, from, length);
    else if (target instanceof Float32Array && source instanceof Float32Array) {
      for (let at = to; at < end; at++, from += step) target[at] = source[from];
    } else for (let at = to; at < end; at++, from += step) target[at] = source[from];
  }
}

type WriteRun = (
  target: TypedArray,
  to: number,
  step: number,
  source: TypedArray,
  from: number,
  end: number,
) => void;

const overwrite: WriteRun = (target, to, step, source, from, end) => {
  for (; from < end; from++, to += step) target[to] = source[from];
};

const add: WriteRun = (target, to, step, source, from, end) => {
  if (target instanceof Float32Array && source instanceof Float32Array) {
    for (; from < end; from++, to += step) target[to] += source[from];
  } else if (target instanceof BigInt64Array) {
    for (; from < end; from++, to += step) target[to] += BigInt(source[from]);
  } else for (; from < end; from++, to += step) target[to] += Number(source[from]);
};

const or: WriteRun = (target, to, step, source, from, end) => {
  for (; from < end; from++, to += step) target[to] ||= source[from];
};

export function put(storage: Storage, selection: Selection, values: Operand, accumulate: boolean): void {
  const { starts, length, step } = selection;
  const target = storage.elements();
  const source = values.storage.elements();
  const write = !accumulate ? overwrite : storage.dtype === "bool" ? or : add;
  for (let run = 0, from = values.layout.offset; run < starts.length; run++, from += length) {
    write(target, starts[run], step, source, from, from + length);
  }
}
