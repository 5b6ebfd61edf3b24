// Lays a tensor out as text, as PyTorch does, and always names its shape and dtype.
import type { Shape } from "../../types/shape.js";
import { nodeOf } from "../autograd/history.js";
import type { RawTensor } from "../autograd/raw-tensor.js";
import { elementCount } from "../core/rules/sizes.js";
import { showShape } from "../core/show.js";
import { chooseNotation } from "./print-numbers.js";

const OPENING = "tensor(";
const LINE_WIDTH = 80;
/** A tensor with more elements than this shows only the ends of each axis. */
const MOST_IN_FULL = 1000;
const EDGE_ITEMS = 3;
/** With many axes even the ends are too many, and only the first and last item of each are shown. */
const MOST_AT_EDGES = 10_000;

/** The elements on show, nested like the tensor. `undefined` stands for what is left out. */
type Excerpt = number | bigint | undefined | Excerpt[];

function edgeItems(shape: Shape): number {
  if (elementCount(shape) <= MOST_IN_FULL) return Infinity;
  return elementCount(shape.map((size) => Math.min(size, 2 * EDGE_ITEMS))) > MOST_AT_EDGES ? 1 : EDGE_ITEMS;
}

function takeExcerpt(x: RawTensor): { excerpt: Excerpt; shown: (number | bigint)[] } {
  const { shape, strides, offset } = x.layout;
  const edge = edgeItems(shape);
  const shown: (number | bigint)[] = [];
  const take = (axis: number, start: number): Excerpt => {
    if (axis === shape.length) {
      shown.push(x.storage.at(start));
      return shown.at(-1);
    }
    const items: Excerpt[] = [];
    for (let index = 0; index < shape[axis]; index++) {
      if (index === edge && shape[axis] > 2 * edge) {
        items.push(undefined);
        index = shape[axis] - edge;
      }
      items.push(take(axis + 1, start + index * strides[axis]));
    }
    return items;
  };
  return { excerpt: take(0, offset), shown };
}

function showElements(x: RawTensor): string {
  if (x.isDisposed) return "<disposed>";
  if (x.storage.isAbsent) return x.storage.isVacant ? "<not loaded>" : "<on the GPU: see gpu.read>";
  if (x.numel === 0) return "[]";
  const { excerpt, shown } = takeExcerpt(x);
  const { width, write } = chooseNotation(shown, x.dtype);
  const show = (part: Excerpt, axis: number): string => {
    const axesLeft = x.ndim - axis;
    if (part === undefined) return axesLeft === 0 ? " ..." : "...";
    if (!Array.isArray(part)) return write(part).padStart(width);
    const indent = OPENING.length + axis;
    const items = part.map((item) => show(item, axis + 1));
    const perLine = axesLeft > 1 ? 1 : Math.max(1, Math.floor((LINE_WIDTH - indent) / (width + 2)));
    const lines: string[] = [];
    while (items.length > 0) lines.push(items.splice(0, perLine).join(", "));
    return `[${lines.join(`,${"\n".repeat(Math.max(1, axesLeft - 1))}${" ".repeat(indent + 1)}`)}]`;
  };
  return show(excerpt, 0);
}

export function toString(x: RawTensor): string {
  const facts = [`shape=${showShape(x.layout.shape)}`, `dtype=${x.dtype}`];
  if (!x.isDisposed && x.storage.compact) facts.push(`encoding=${x.storage.compact.encoding}`);
  const node = nodeOf(x);
  if (node !== undefined) facts.push(node.isLeaf ? "requiresGrad=true" : `gradFn=${node.operation}`);
  const text = OPENING + showElements(x);
  const ending = `${facts.join(", ")})`;
  const lastLineLength = text.length - text.lastIndexOf("\n") - 1;
  const fits = lastLineLength + ", ".length + ending.length <= LINE_WIDTH;
  return `${text},${fits ? " " : `\n${" ".repeat(OPENING.length)}`}${ending}`;
}
