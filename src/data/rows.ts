import { showNames, showText } from "../core/quote.js";
import { FormatError } from "../core/errors.js";
import { showValue } from "../core/show.js";
import { canonical, cellAt } from "./cells.js";
import type { Column } from "./column.js";

/** What a `Table` is inside: some rows of columns that it shares with the tables that it was split from. */
export class Rows {
  constructor(
    readonly columns: ReadonlyMap<string, Column>,
    /** Where each row is in the columns. */
    readonly positions: Int32Array,
  ) {}

  static all(columns: readonly Column[], count: number): Rows {
    const positions = new Int32Array(count).map((_, row) => row);
    return new Rows(new Map(columns.map((column) => [column.name, column])), positions);
  }

  column(operation: string, name: unknown): Column {
    if (typeof name !== "string") {
      throw new TypeError(`${operation}: a column is named by a string; got ${showValue(name)}`);
    }
    const column = this.columns.get(canonical(name));
    if (column) return column;
    const names = showNames([...this.columns.keys()]);
    throw new FormatError(
      `${operation}: there is no column ${showText(name)}, only ${names}${this.hintFor(name)}`,
    );
  }

  private hintFor(name: string): string {
    const letters = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
    const similar = [...this.columns.keys()].find((other) => letters(other) === letters(name));
    if (similar !== undefined) return `. Did you mean ${showText(similar)}?`;
    // A title may have been taken for the header.
    for (const { cells, origin } of this.columns.values()) {
      for (let row = 0; origin.kind === "csv" && row < Math.min(cells.ends.length, 20); row++) {
        if (cellAt(cells, row) !== name) continue;
        return `. If ${origin.nameRow(row)} is the header, pass the number of rows above it to readCsv as skipRows`;
      }
    }
    const [only, ...others] = this.columns.values();
    if (only?.origin.kind === "csv" && others.length === 0) {
      return '. If the file has several, pass what separates them as delimiter: one character, or "whitespace"';
    }
    return "";
  }
}

/** Kept outside the class, so that the encoders can reach it and users cannot. */
export const rowsOfTable: WeakMap<object, Rows> = new WeakMap();

export function expectTable(operation: string, table: unknown): Rows {
  const rows = typeof table === "object" && table !== null ? rowsOfTable.get(table) : undefined;
  if (rows) return rows;
  const hint =
    table instanceof Promise ? ". Await readCsv" : Array.isArray(table) ? ". Use Table.fromRecords" : "";
  throw new TypeError(`${operation}: expected a Table; got ${showValue(table)}${hint}`);
}
