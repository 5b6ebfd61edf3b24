// Chooses one notation and one width for all the elements on show, by PyTorch's rules.
import type { DType } from "../../types/dtype.js";
import { isFloat } from "../core/dtype.js";

const DECIMALS = 4;
/** Enough further digits to tell an exact tie from a value that is merely near one. */
const GUARD_DIGITS = 40;

export interface Notation {
  readonly width: number;
  readonly write: (element: number | bigint) => string;
}

/** Rounds through `toFixed` or `toExponential`, but sends an exact tie to the even digit, as Python does. */
function roundHalfEven(write: (decimals: number) => string): string {
  const tie = new RegExp(`^(\\d+\\.\\d{${DECIMALS - 1}}[02468])50*(e.*)?$`).exec(
    write(DECIMALS + GUARD_DIGITS),
  );
  return tie === null ? write(DECIMALS) : tie[1] + (tie[2] ?? "");
}

function whole(size: number): string {
  return `${size}.`;
}

function fixed(size: number): string {
  return roundHalfEven((decimals) => size.toFixed(decimals));
}

function scientific(size: number): string {
  return roundHalfEven((decimals) => size.toExponential(decimals)).replace(/(e[+-])(\d)$/, "$10$2");
}

function widest(elements: readonly (number | bigint)[], write: Notation["write"]): number {
  return elements.reduce<number>((width, element) => Math.max(width, write(element).length), 1);
}

function floatNotation(values: readonly number[]): Notation {
  const telling = values.filter((value) => Number.isFinite(value) && value !== 0);
  const smallest = telling.reduce((least, value) => Math.min(least, Math.abs(value)), Infinity);
  const largest = telling.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const isWideRanging = largest / smallest > 1000 || largest > 1e8 || smallest < 1e-4;
  const writeSize = isWideRanging ? scientific : telling.every(Number.isInteger) ? whole : fixed;
  const write = (element: number | bigint): string => {
    const value = Number(element);
    if (Number.isNaN(value)) return "nan";
    const sign = value < 0 || Object.is(value, -0) ? "-" : "";
    return sign + (Number.isFinite(value) ? writeSize(Math.abs(value)) : "inf");
  };
  return { width: widest(telling, write), write };
}

export function chooseNotation(elements: readonly (number | bigint)[], dtype: DType): Notation {
  if (isFloat(dtype)) return floatNotation(elements.map(Number));
  const write: Notation["write"] = dtype === "bool" ? (element) => String(element !== 0) : String;
  return { width: widest(elements, write), write };
}
