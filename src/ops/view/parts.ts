import { zeroGradient } from "../../autograd/fit.js";
import { primitive, wouldRecord } from "../../autograd/primitive.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import { narrowStart } from "./rules/narrow.js";
import { resolveIndex, resolveRealAxis } from "./rules/select.js";
import { checkPartCount, chunkSizes, splitSizes } from "./rules/split.js";
import type { Layout } from "../../core/layout.js";
import { narrowLayout, selectLayout } from "../../core/view-layouts.js";

/** Finds one part, with no element twice, in any layout of the input's shape. */
type Locate = (whole: Layout) => Layout;

/** A view of some of a tensor's elements. Its gradient goes to the same places in a tensor of zeros. */
export const part: (inputs: [RawTensor], locate: Locate) => RawTensor = primitive<[RawTensor], Locate>({
  name: "slice",
  forward: ([input], locate) => input.withLayout(locate(input.layout)),
  gradient({ inputs: [input], settings: locate }) {
    const { shape } = input.layout;
    return (grad) => {
      const whole = zeroGradient(shape, grad.dtype);
      kernels.copy({ storage: whole.storage, layout: locate(whole.layout) }, grad);
      return whole;
    };
  },
});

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

/** Up to this many parts are cut straight from one tensor while gradients are recorded. */
const MOST_SIBLINGS = 4;

/**
 * The gradient of a part is as large as the tensor that it was cut from. Cutting many parts by halves makes the
 * backward pass cost log n times the tensor, not n times.
 */
function consecutiveParts(
  input: RawTensor,
  axis: number,
  sizes: readonly number[],
  cut: Cut = narrowLayout,
): RawTensor[] {
  if (sizes.length > MOST_SIBLINGS && wouldRecord([input])) {
    const middle = sizes.length >> 1;
    const groups = [sizes.slice(0, middle), sizes.slice(middle)];
    const totals = groups.map((group) => group.reduce((total, size) => total + size));
    return consecutiveParts(input, axis, totals).flatMap((half, index) => {
      const parts = consecutiveParts(half, axis, groups[index], cut);
      half.dispose();
      return parts;
    });
  }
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
