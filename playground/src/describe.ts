// Turns the arguments of `console.log` into plain data for the page.
import { type AnyTensor, isTensor } from "shapewise";
import { heatMapOf } from "./heat-map.js";
import type { Printed } from "./messages.js";

/** A heat map reads a copy of every value. */
const MOST_VALUES = 50_000_000;
const MOST_ITEMS = 100;
const MOST_CHARACTERS = 10_000;
const DEEPEST = 4;

function show(value: unknown, depth: number): string {
  if (typeof value === "string") return depth === 0 ? value : JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return `[function ${value.name}]`;
  if (Object.is(value, -0)) return "-0";
  if (typeof value !== "object" || value === null) return String(value);
  if (isTensor(value) || value instanceof Error || value instanceof Date || value instanceof RegExp) {
    return String(value);
  }
  if (value instanceof Promise) return "Promise (not awaited)";
  if (value instanceof ArrayBuffer) return `ArrayBuffer of ${value.byteLength} bytes`;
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

function cardOf(x: AnyTensor): Printed[] {
  const title = `[${x.shape.join(", ")}] ${x.dtype}`;
  const text = showText([x]).replace(/,\s+shape=[^]*?dtype=\w+/, ""); // the title says it
  if (x.ndim < 2 || x.numel === 0 || x.isDisposed) return [{ kind: "tensor", title, text }];
  if (x.numel <= MOST_VALUES) return [{ kind: "tensor", title, text, heatMap: heatMapOf(x) }];
  return [
    { kind: "tensor", title, text },
    { kind: "note", text: `A heat map is drawn for up to ${MOST_VALUES.toLocaleString("en")} values.` },
  ];
}

/** Each tensor with an axis gets a card of its own. The arguments between them are joined into lines. */
export function describe(values: readonly unknown[]): Printed[] {
  const at = values.findIndex((value) => isTensor(value) && value.ndim > 0);
  const x = values[at];
  if (!isTensor(x)) return [{ kind: "text", text: showText(values) }];
  const [before, after] = [values.slice(0, at), values.slice(at + 1)];
  return [
    ...(before.length > 0 ? describe(before) : []),
    ...cardOf(x),
    ...(after.length > 0 ? describe(after) : []),
  ];
}
