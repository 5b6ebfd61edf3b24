// The arithmetic of a Preprocessor. Statistics are always float64.
import type { FloatDType } from "../../types/dtype.js";
import { RawTensor } from "../autograd/raw-tensor.js";
import { showText } from "../core/quote.js";
import { add, mul } from "../ops/elementwise/arithmetic.js";
import { to } from "../ops/copy/copy.js";
import { narrow } from "../ops/view/parts.js";
import { FormatError } from "../core/errors.js";
import { checkLimits } from "../core/rules/sizes.js";
import { ARRAY_TYPES } from "../core/dtype.js";
import { withTemporaries } from "../core/scope.js";
import { encodeCategories } from "./categories.js";
import type { Column } from "./column.js";
import type { Rows } from "./rows.js";
import type { CategoricalColumn, NumericColumn } from "./stored.js";

export interface Learned {
  readonly numeric: readonly NumericColumn[];
  readonly categorical: readonly CategoricalColumn[];
}

function infinite(operation: string, column: Column, row: number): FormatError {
  return column.fault(
    operation,
    row,
    "the value is infinite and cannot be scaled. List it in the option missing",
  );
}

export function learnScaling(operation: string, column: Column, positions: Int32Array): NumericColumn {
  const values = column.numbers(operation);
  // Summing differences from one value keeps a constant column exactly constant, and large offsets harmless.
  const anchor = values[positions.find((row) => !Number.isNaN(values[row])) ?? -1] ?? 0;
  let [sum, count, squares] = [0, 0, 0];
  for (let index = 0; index < positions.length; index++) {
    const value = values[positions[index]];
    if (Number.isNaN(value)) continue;
    if (!Number.isFinite(value)) throw infinite(operation, column, positions[index]);
    sum += value - anchor;
    count++;
  }
  const mean = anchor + sum / (count || 1);
  for (let index = 0; index < positions.length; index++) {
    const difference = values[positions[index]] - mean;
    if (!Number.isNaN(difference)) squares += difference * difference;
  }
  // A filled gap lies on the mean, but counts as a row.
  const deviation = Math.sqrt(squares / positions.length);
  if (!Number.isFinite(mean + deviation)) {
    throw new FormatError(
      `${operation}: the values of column ${showText(column.name)} are too large to square`,
    );
  }
  return { column: column.name, mean, scale: deviation || 1 };
}

export function encodeFeatures(rows: Rows, learned: Learned, width: number, dtype: FloatDType): RawTensor {
  const { positions } = rows;
  const shape = checkLimits("transform", [positions.length, width]);
  const features = new ARRAY_TYPES[dtype](positions.length * width);
  let offset = 0;
  for (const { column: name, mean, scale } of learned.numeric) {
    const column = rows.column("transform", name);
    const values = column.numbers("transform");
    for (let row = 0, at = offset++; row < positions.length; row++, at += width) {
      const value = values[positions[row]];
      if (Number.isFinite(value)) features[at] = (value - mean) / scale;
      else if (!Number.isNaN(value)) throw infinite("transform", column, positions[row]);
    }
  }
  for (const { column, categories } of learned.categorical) {
    const indices = encodeCategories(rows.column("transform", column), positions, categories);
    for (let row = 0; row < indices.length; row++) {
      if (indices[row] >= 0) features[row * width + offset + indices[row]] = 1;
    }
    offset += categories.length;
  }
  return RawTensor.adopt(features, shape, dtype);
}

export function unscale(features: RawTensor, numeric: readonly NumericColumn[]): RawTensor {
  const vector = (field: "mean" | "scale"): RawTensor =>
    RawTensor.adopt(
      Float64Array.from(numeric, (column) => column[field]),
      [numeric.length],
      "float64",
    );
  return withTemporaries(() => {
    const scaled = narrow(features, 1, 0, numeric.length);
    return to(add(mul(scaled, vector("scale")), vector("mean")), features.dtype);
  });
}
