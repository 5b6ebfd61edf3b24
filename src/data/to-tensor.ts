import type { DType } from "../../types/dtype.js";
import { RawTensor } from "../autograd/raw-tensor.js";
import { checkLimits } from "../core/rules/sizes.js";
import { DTypeError } from "../core/errors.js";
import { ARRAY_TYPES, isFloat, toElement } from "../core/dtype.js";
import type { Column } from "./column.js";
import { checkColumnNames } from "./options.js";
import type { Rows } from "./rows.js";

export function columnsToTensor(rows: Rows, given: unknown, dtype: DType): RawTensor {
  const names =
    typeof given === "string" ? [given] : checkColumnNames("toTensor", "the first argument", given);
  const columns = names.map((name) => rows.column("toTensor", name));
  const { positions } = rows;
  const shape = typeof given === "string" ? [positions.length] : [positions.length, columns.length];
  checkLimits("toTensor", shape);
  const elements = new ARRAY_TYPES[dtype](positions.length * columns.length);
  const isExactNeeded = !isFloat(dtype);
  for (const [index, column] of columns.entries()) {
    const values = column.numbers("toTensor");
    for (let row = 0, at = index; row < positions.length; row++, at += columns.length) {
      const value = values[positions[row]];
      elements[at] = isExactNeeded ? exactElement(column, positions[row], value, dtype) : value;
    }
  }
  return RawTensor.adopt(elements, shape, dtype);
}

function exactElement(column: Column, row: number, value: number, dtype: DType): number | bigint {
  if (Number.isNaN(value)) {
    throw column.fault(
      "toTensor",
      row,
      `the value is missing, which ${dtype} cannot hold. Use a float dtype, or dropMissing`,
    );
  }
  let exact: number | bigint = value;
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER) {
    const text = column.numberText("toTensor", row);
    if (/^[+-]?\d+$/.test(text)) exact = BigInt(text);
  }
  try {
    return toElement("", exact, dtype);
  } catch (error) {
    if (!(error instanceof DTypeError)) throw error;
    throw new DTypeError(column.fault("toTensor", row, error.message.slice(": ".length)).message);
  }
}
