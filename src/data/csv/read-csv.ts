import type { Dim } from "../../../types/index.js";
import { type ByteSource, joinBytes } from "../../io/bytes/byte-stream.js";
import { type Source, withSource } from "../../io/bytes/source.js";
import { recognize } from "../../io/formats/signature.js";
import { showText } from "../../core/quote.js";
import { FormatError } from "../../core/errors.js";
import { showValue } from "../../core/show.js";
import { canonical } from "../cells.js";
import { Column, type Origin } from "../column.js";
import { firstRepeat, missingByColumn } from "../options.js";
import { Rows } from "../rows.js";
import { type Table, tableOf } from "../table.js";
import { readBody } from "./body.js";
import { decodeText } from "./decode.js";
import { findDialect } from "./dialect.js";
import { findHeader } from "./header.js";
import {
  checkCsvOptions,
  CSV_OPTIONS,
  type CsvOptions,
  READ_CSV_OPTIONS,
  type ReadCsvOptions,
} from "./options.js";
import { headerBesideRowNames } from "./row-names.js";
import { sampleRows, tidy } from "./split.js";

/** The text has to fit one JavaScript string. */
const MAX_BYTES = 500_000_000;

/**
 * Reads a CSV file as people save them: with commas, semicolons or tabs, decimal commas, a title above the
 * header, blank rows and padding, in UTF-8, UTF-16 or Windows-1252. Cells stay text until a column is used.
 *
 * @throws `FormatError` for a file that is ambiguous or malformed, naming the place and the option that settles
 * it. An ambiguous cell is reported when its column is first used.
 * @example
 * ```ts
 * const table = await readCsv(new Blob(["rooms;area\n2;54,5\n4;101,25\n"]));
 * table.toTensor(["rooms", "area"]); // Tensor<[Dim<"rows">, 2], "float32">
 * ```
 */
export async function readCsv(source: Source, options: ReadCsvOptions = {}): Promise<Table<Dim<"rows">>> {
  checkCsvOptions("readCsv", options, READ_CSV_OPTIONS);
  if (typeof source === "string" && source.includes("\n")) {
    throw new TypeError("readCsv: a string is a path or a URL. For CSV text, use parseCsv");
  }
  return withSource("readCsv", source, options, async (bytes) => {
    return parseTable("readCsv", decodeText(await readAll(bytes), options.encoding), options);
  });
}

/**
 * As `readCsv`, for text that is already in a string.
 *
 * @example
 * ```ts
 * parseCsv("rooms,city\n2,Seoul\n4,Busan").columns; // ["rooms", "city"]
 * ```
 */
export function parseCsv(text: string, options: CsvOptions = {}): Table<Dim<"rows">> {
  checkCsvOptions("parseCsv", options, CSV_OPTIONS);
  if (typeof text !== "string") throw new TypeError(`parseCsv: expected a string; got ${showValue(text)}`);
  try {
    return parseTable("parseCsv", text, options);
  } catch (error) {
    throw error instanceof FormatError ? new FormatError(`parseCsv: ${error.message}`) : error;
  }
}

async function readAll(source: ByteSource): Promise<Uint8Array> {
  const parts: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of source.chunks(0, source.size ?? Infinity)) {
    size += chunk.length;
    if ((source.size ?? size) > MAX_BYTES)
      throw new FormatError(`the file is beyond the limit of ${MAX_BYTES} bytes`);
    parts.push(new Uint8Array(chunk));
  }
  const bytes = joinBytes(parts);
  refuseBinary(bytes);
  return bytes;
}

function refuseBinary(bytes: Uint8Array): void {
  const start = String.fromCharCode(...bytes.subarray(0, 4));
  if (start === "PK\x03\x04" || start === "\xd0\xcf\x11\xe0") {
    throw new FormatError(
      "this is a workbook or a zip archive, not a CSV file. Save the sheet as CSV, or unpack it",
    );
  }
  const kind = recognize(bytes);
  if (kind) throw new FormatError(`this is not a CSV file: ${kind}`);
}

function parseTable(operation: string, given: string, options: CsvOptions): Table<Dim<"rows">> {
  const { text, declared } = tidy(given);
  const dialect = findDialect(text, { ...options, delimiter: options.delimiter ?? declared });
  const sample = sampleRows(text, dialect, options.skipRows ?? 0);
  const header = headerBesideRowNames(sample, dialect.delimiter, options) ?? findHeader(sample, options);
  const body = readBody(text, dialect, header, options);
  // A spreadsheet writes delimiters for columns that were never used.
  const kept = body.columns.flatMap((cells, index) =>
    header.names[index] === "" && cells.text === ""
      ? []
      : [{ cells, name: canonical(header.names[index]) || `column ${index + 1}` }],
  );
  const names = kept.map(({ name }) => name);
  const repeated = firstRepeat(names);
  if (repeated !== undefined) {
    const row = header.firstRow - 1;
    throw new FormatError(
      `row ${row}: two columns are named ${showText(repeated)}. Pass skipRows: ${row} and your own names as header`,
    );
  }
  const missing = missingByColumn(operation, options.missing, names);
  const columns: Column[] = [];
  const origin: Origin = {
    kind: "csv",
    columns,
    decimal: options.decimal,
    usualMark: dialect.delimiter === "," ? "." : dialect.delimiter === ";" ? "," : undefined,
    nameRow: rowNamer(body.rowNumbers),
  };
  for (const [index, { name, cells }] of kept.entries())
    columns.push(new Column(name, cells, missing[index], origin));
  return tableOf(Rows.all(columns, body.rowNumbers.length));
}

/** Made here so that the table does not keep the file's text alive through a closure. */
function rowNamer(numbers: Int32Array): (row: number) => string {
  return (row) => `row ${numbers[row]}`;
}
