import type { Shape } from "../../types/shape.js";

/** A shape or axis list as messages print it: `[2, 3]`. */
export function showShape(shape: Shape): string {
  return `[${shape.join(", ")}]`;
}

/** A short description of any value, for messages about bad arguments. */
export function showValue(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return "an array";
  if (value instanceof Promise) return "a promise that needs await";
  return typeof value === "object" && value !== null ? "an object" : String(value);
}
