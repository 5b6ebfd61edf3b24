// What the worker that runs code says to the page.

/** Matrices of one size, in row-major order. */
export interface Planes {
  count: number;
  rows: number;
  columns: number;
  values: Float64Array;
  /** Says what was left out of a large tensor. */
  note: string;
}

export type Printed =
  | { kind: "text" | "error" | "note"; text: string }
  | { kind: "tensor"; title: string; text: string; planes: Planes | undefined };

export type Message = Printed | { kind: "done"; milliseconds: number } | { kind: "failed"; text: string };
