// Turns the arguments of `console.log` into plain data for the page.
import { type AnyTensor, isTensor, noGrad, scope } from "shapewise";
import type { Planes, Printed } from "./messages.js";

const MOST_PLANES = 12;
const MOST_CELLS_A_SIDE = 256;
const MOST_ITEMS = 100;
const MOST_CHARACTERS = 10_000;
const DEEPEST = 4;

function planesOf(x: AnyTensor): Planes | undefined {
  if (x.ndim < 2 || x.numel === 0) return undefined;
  const [height, width] = x.shape.slice(-2);
  const total = x.numel / (height * width);
  const [down, across] = [height, width].map((size) => Math.ceil(size / MOST_CELLS_A_SIDE));
  const notes = [
    total > MOST_PLANES && `the first ${MOST_PLANES} of ${total} matrices`,
    down > 1 && `1 row in ${down}`,
    across > 1 && `1 column in ${across}`,
  ];
  return scope(() => {
    const sampled = x.slice("...", `::${down}`, `::${across}`);
    const [rows, columns] = sampled.shape.slice(-2);
    const count = Math.min(total, MOST_PLANES);
    const values = sampled.reshape([total, rows, columns]).narrow(0, 0, count).to("float64").toTypedArray();
    return { count, rows, columns, values, note: notes.filter(Boolean).join(", ") };
  });
}

function show(value: unknown, depth: number): string {
  if (typeof value === "string") return depth === 0 ? value : JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return `[function ${value.name}]`;
  if (typeof value !== "object" || value === null) return String(value);
  if (isTensor(value) || value instanceof Error || value instanceof Date || value instanceof RegExp) {
    return String(value);
  }
  if (depth === DEEPEST) return "…";
  const isList =
    Array.isArray(value) || ArrayBuffer.isView(value) || value instanceof Set || value instanceof Map;
  const items: string[] = [];
  for (const item of isList && Symbol.iterator in value ? value : Object.keys(value)) {
    if (items.length === MOST_ITEMS) {
      items.push("…");
      break;
    }
    items.push(isList ? show(item, depth + 1) : `${item}: ${show(Reflect.get(value, item), depth + 1)}`);
  }
  return isList ? `[${items.join(", ")}]` : `{ ${items.join(", ")} }`;
}

export function showText(values: readonly unknown[]): string {
  const text = values.map((value) => show(value, 0)).join(" ");
  return text.length > MOST_CHARACTERS ? `${text.slice(0, MOST_CHARACTERS)}…` : text;
}

/** Each tensor with an axis gets a card of its own. The arguments between them are joined into lines. */
export function describe(values: readonly unknown[]): Printed[] {
  const at = values.findIndex((value) => isTensor(value) && value.ndim > 0);
  const x = values[at];
  if (!isTensor(x)) return [{ kind: "text", text: showText(values) }];
  const [before, after] = [values.slice(0, at), values.slice(at + 1)];
  const title = `[${x.shape.join(", ")}] ${x.dtype}`;
  const text = showText([x]).replace(/,\s+shape=[^]*?dtype=\w+/, ""); // the title says it
  return [
    ...(before.length > 0 ? describe(before) : []),
    { kind: "tensor", title, text, planes: noGrad(() => planesOf(x)) },
    ...(after.length > 0 ? describe(after) : []),
  ];
}
