import { part } from "../../autograd/basic-ops.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import type { Layout } from "../../core/layout.js";
import { narrowLayout, selectLayout } from "../../core/view-layouts.js";
import { narrowStart } from "./rules/narrow.js";
import { resolveIndex, resolveRealAxis } from "./rules/select.js";
import { checkPartCount, chunkSizes, splitSizes } from "./rules/split.js";
import { tensorSplitSpans } from "./rules/tensor-split.js";

export function narrow(input: RawTensor, axis: number, start: number, length: number): RawTensor {
  const { shape } = input.layout;
  const position = resolveRealAxis("narrow", shape, axis);
  const first = narrowStart(shape, position, start, length);
  return part([input], (whole) => narrowLayout(whole, position, first, Math.abs(length)));
}

export function select(input: RawTensor, axis: number, index: number): RawTensor {
  const { shape } = input.layout;
  const position = resolveRealAxis("select", shape, axis);
  const entry = resolveIndex("select", shape, position, index);
  return part([input], (whole) => selectLayout(whole, position, entry));
}

type Cut = (whole: Layout, axis: number, start: number, size: number) => Layout;

function consecutiveParts(
  input: RawTensor,
  axis: number,
  sizes: readonly number[],
  cut: Cut = narrowLayout,
): RawTensor[] {
  let end = 0;
  return sizes.map((size) => {
    const start = end;
    end += size;
    return part([input], (whole) => cut(whole, axis, start, size));
  });
}

export function split(input: RawTensor, sizes: number | readonly number[], axis = 0): RawTensor[] {
  const { shape } = input.layout;
  const position = resolveRealAxis("split", shape, axis);
  return consecutiveParts(input, position, splitSizes(shape, position, sizes));
}

export function chunk(input: RawTensor, count: number, axis = 0): RawTensor[] {
  const { shape } = input.layout;
  const position = resolveRealAxis("chunk", shape, axis);
  return consecutiveParts(input, position, chunkSizes(shape, position, count));
}

export function unbind(input: RawTensor, axis = 0): RawTensor[] {
  const { shape } = input.layout;
  const position = resolveRealAxis("unbind", shape, axis);
  const sizes = Array.from({ length: checkPartCount("unbind", shape[position]) }, () => 1);
  return consecutiveParts(input, position, sizes, selectLayout);
}

export function tensorSplit(input: RawTensor, parts: unknown, axis = 0): RawTensor[] {
  const { shape } = input.layout;
  const position = resolveRealAxis("tensorSplit", shape, axis);
  return tensorSplitSpans(shape[position], parts).map((span) => narrow(input, position, ...span));
}
