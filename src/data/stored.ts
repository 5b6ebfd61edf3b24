// The JSON that encoders are stored as. A file that opens today must always open: to change what a field means,
// add a version and keep reading the old ones.
import { isRecord } from "../core/records.js";
import { FormatError, ShapeError } from "../core/errors.js";
import { showValue } from "../core/show.js";
import { firstRepeat, isTextList } from "./options.js";

/** What a `Preprocessor` has learned about one numeric column. A feature is `(value - mean) / scale`. */
export interface NumericColumn {
  /** The column's name. */
  readonly column: string;
  /** Also what fills a missing value. 0 for a column with no values. */
  readonly mean: number;
  /** The population deviation after filling, or 1 for a constant or empty column. */
  readonly scale: number;
}

/** What a `Preprocessor` has learned about one categorical column. */
export interface CategoricalColumn {
  /** The column's name. */
  readonly column: string;
  /** In the order of their features. */
  readonly categories: readonly string[];
}

/** A stored `Preprocessor`. */
export interface PreprocessorJSON {
  /** Tells it from other JSON. */
  readonly format: "shapewise.Preprocessor";
  /** The version of this format. */
  readonly version: 1;
  /** The numeric columns, in the order of their features. */
  readonly numeric: readonly NumericColumn[];
  /** The categorical columns, whose features come after those. */
  readonly categorical: readonly CategoricalColumn[];
}

/** A stored `LabelEncoder`. */
export interface LabelEncoderJSON {
  /** Tells it from other JSON. */
  readonly format: "shapewise.LabelEncoder";
  /** The version of this format. */
  readonly version: 1;
  /** The column that holds the labels. */
  readonly column: string;
  /** The label for each index. */
  readonly classes: readonly string[];
}

/** The fields of a stored object of the right kind and a known version, with readers that validate them. */
function openStored(kind: "Preprocessor" | "LabelEncoder", json: unknown) {
  const fail = (problem: string): FormatError => new FormatError(`${kind}.fromJSON: ${problem}`);
  let fields = json;
  try {
    if (typeof json === "string") fields = JSON.parse(json);
  } catch {
    throw fail(`the text is not JSON: ${showValue(json)}`);
  }
  if (!isRecord(fields) || fields.format !== `shapewise.${kind}`) {
    const given = isRecord(fields) ? `the format ${showValue(fields.format)}` : showValue(fields);
    throw fail(`expected an object with the format "shapewise.${kind}"; got ${given}`);
  }
  if (fields.version !== 1) {
    const hint = typeof fields.version === "number" && fields.version > 1 ? ". Upgrade shapewise" : "";
    throw fail(`only version 1 is known; got ${showValue(fields.version)}${hint}`);
  }
  const refuse = (path: string, needed: string, value: unknown): never => {
    throw fail(`${path} must be ${needed}; got ${showValue(value)}`);
  };
  return {
    fields,
    text: (path: string, value: unknown): string =>
      typeof value === "string" ? value : refuse(path, "a string", value),
    number: (path: string, value: unknown, above = -Infinity): number =>
      typeof value === "number" && value > above && value < Infinity
        ? value
        : refuse(path, above === 0 ? "a number above 0" : "a finite number", value),
    texts: (path: string, value: unknown): string[] =>
      isTextList(value) && firstRepeat(value) === undefined && !value.includes("")
        ? [...value]
        : refuse(path, "an array of strings, none empty or repeated", value),
    records: (path: string, value: unknown): Record<string, unknown>[] =>
      Array.isArray(value) && Array.from(value).every(isRecord)
        ? value
        : refuse(path, "an array of objects", value),
  };
}

export function readPreprocessor(json: unknown): Pick<PreprocessorJSON, "numeric" | "categorical"> {
  const read = openStored("Preprocessor", json);
  return {
    numeric: read.records("numeric", read.fields.numeric).map(({ column, mean, scale }, index) => ({
      column: read.text(`numeric[${index}].column`, column),
      mean: read.number(`numeric[${index}].mean`, mean),
      scale: read.number(`numeric[${index}].scale`, scale, 0),
    })),
    categorical: read
      .records("categorical", read.fields.categorical)
      .map(({ column, categories }, index) => ({
        column: read.text(`categorical[${index}].column`, column),
        categories: read.texts(`categorical[${index}].categories`, categories),
      })),
  };
}

export function readLabelEncoder(json: unknown): Pick<LabelEncoderJSON, "column" | "classes"> {
  const read = openStored("LabelEncoder", json);
  return {
    column: read.text("column", read.fields.column),
    classes: read.texts("classes", read.fields.classes),
  };
}

/** Refuses a stored size that differs from the one that the caller's type will claim. */
export function checkStoredSize(operation: string, name: string, expected: unknown, stored: number): void {
  if (expected === undefined || expected === stored) return;
  throw new ShapeError(
    `${operation}: expected ${name} ${showValue(expected)}, but the stored one has ${stored}`,
  );
}
