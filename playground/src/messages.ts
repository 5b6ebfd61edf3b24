// What the page and the worker that runs code say to each other.

export interface Program {
  script: string;
  sourceMap: string;
}

/** A place in the editor, counted from 1. */
export interface Position {
  lineNumber: number;
  column: number;
}

/** Red, green, blue and alpha for each cell, row by row. */
export interface Picture {
  columns: number;
  pixels: Uint8ClampedArray<ArrayBuffer>;
}

export interface HeatMap {
  /** One for each matrix. */
  pictures: Picture[];
  /** The size of each picture on the page, in CSS pixels. */
  width: number;
  height: number;
  label: string;
  /** Absent if no value is finite. */
  legend: { low: string; ramp: Picture; high: string } | undefined;
  note: string;
}

export type Printed =
  | { kind: "text" | "error" | "note"; text: string }
  | { kind: "tensor"; title: string; text: string; heatMap?: HeatMap };

export type Message =
  | Printed
  | { kind: "done"; milliseconds: number }
  | { kind: "failed"; text: string; position?: Position | undefined };
