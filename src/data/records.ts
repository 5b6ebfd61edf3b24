import { showText } from "../core/quote.js";
import { isRecord } from "../core/records.js";
import { FormatError } from "../core/errors.js";
import { showValue } from "../core/show.js";
import { canonical, CellsBuilder } from "./cells.js";
import { Column, type Origin } from "./column.js";
import { missingByColumn } from "./options.js";
import { Rows } from "./rows.js";

/** A value in a record. `null`, `undefined`, `NaN` and `""` are missing. */
export type Cell = string | number | boolean | bigint | Date | null | undefined;

/** The text of a value, from which a number can be read back exactly. */
function toText(value: unknown): string | undefined {
  if (value === null || value === undefined || Number.isNaN(value)) return "";
  if (value instanceof Date) return value.toJSON() ?? "";
  if (typeof value === "string") return value.trim();
  const isPlain = typeof value === "number" || typeof value === "boolean" || typeof value === "bigint";
  return isPlain ? String(value) : undefined;
}

export function readRecords(records: unknown, missing: unknown): Rows {
  if (!Array.isArray(records)) {
    throw new TypeError(`fromRecords: expected an array of objects; got ${showValue(records)}`);
  }
  const keys = new Set<string>();
  for (const [row, record] of records.entries()) {
    if (!isRecord(record))
      throw new TypeError(`fromRecords: rows[${row}] is ${showValue(record)}, not an object`);
    for (const key of Object.keys(record)) keys.add(key);
  }
  const names = Array.from(keys, canonical);
  const spellings = missingByColumn("fromRecords", missing, names);
  const columns: Column[] = [];
  const origin: Origin = {
    kind: "records",
    columns,
    decimal: ".",
    usualMark: ".",
    nameRow: (row) => `rows[${row}]`,
  };
  for (const [index, key] of [...keys].entries()) {
    const cells = new CellsBuilder();
    for (const [row, record] of records.entries()) {
      const text = Object.hasOwn(record, key) ? toText(record[key]) : "";
      if (text === undefined) {
        const given = showValue(record[key]);
        throw new FormatError(
          `fromRecords: rows[${row}], column ${showText(key)}: a cell holds one value; got ${given}`,
        );
      }
      cells.push(text);
    }
    columns.push(new Column(names[index], cells.finish(), spellings[index] ?? [], origin));
  }
  return Rows.all(columns, records.length);
}
