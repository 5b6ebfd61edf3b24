import type { UnknownRank } from "../../types/core/box.js";
import type { BoxDType } from "../../types/core/dtype.js";
import type { DType } from "../../types/dtype.js";
import type { BoxPattern, ShapePattern } from "../../types/rules/values/pattern.js";
import { DTypeError, FormatError } from "../core/errors.js";
import { checkPattern, matchPattern } from "../ops/values/rules/pattern.js";
import { showValue } from "../core/show.js";
import { checkDType } from "../core/dtype.js";
import type { Result } from "../tensor/tensor.js";
import { type ArrayHeader, checkLoadable } from "./formats/elements.js";
import { showNames, showText } from "../core/quote.js";
import { isRecord } from "../core/records.js";

/** What one tensor in a file must be. Whatever is left out is not checked, and stays unknown in the type. */
export interface Expected {
  /** As for `assertShape`: a size must match, `null` takes any size, and a string names a `Dim`. */
  readonly shape?: ShapePattern;
  /** The dtype after loading, so `"float32"` for half precision. Nothing is converted to fit. */
  readonly dtype?: DType;
}

/** The tensors to load from a file, by name. `shapewise inspect --types` prints one. */
export type ExpectedRecord = { readonly [name: string]: Expected };

/** The tensor that an expectation describes. */
export type Loaded<Wanted> = Wanted extends unknown
  ? Result<
      Wanted extends { readonly shape: infer Pattern extends ShapePattern }
        ? BoxPattern<Pattern, Wanted>
        : UnknownRank,
      Wanted extends { readonly dtype: infer Element extends DType } ? BoxDType<Element, Wanted> : DType
    >
  : never;

export function checkExpected(operation: string, expected: unknown): Expected {
  if (!isRecord(expected) || Object.keys(expected).some((key) => key !== "shape" && key !== "dtype")) {
    const given = isRecord(expected) ? `the keys ${showNames(Object.keys(expected))}` : showValue(expected);
    throw new TypeError(
      `${operation}: what is expected of a tensor is written { shape: [2, 3], dtype: "float32" }; got ${given}. Options go third`,
    );
  }
  const { shape, dtype } = expected;
  return {
    ...(shape === undefined ? {} : { shape: checkPattern(operation, shape) }),
    ...(dtype === undefined ? {} : { dtype: checkDType(operation, dtype) }),
  };
}

export function checkExpectedRecord(operation: string, expected: unknown): Map<string, Expected> | undefined {
  if (expected === undefined) return undefined;
  if (!isRecord(expected)) {
    throw new TypeError(
      `${operation}: the expected tensors are a record by name; got ${showValue(expected)}`,
    );
  }
  return new Map(
    Object.entries(expected).map(([name, one]) => [
      name,
      checkExpected(`${operation}: ${showText(name)}`, one),
    ]),
  );
}

/** The entries of a file that are to be loaded, in the file's order. */
export function selectExpected<Entry>(
  entries: ReadonlyMap<string, Entry>,
  expected: ReadonlyMap<string, Expected> | undefined,
): [string, Entry][] {
  const missing = [...(expected?.keys() ?? [])].filter((name) => !entries.has(name));
  if (missing.length > 0) {
    throw new FormatError(`the file lacks ${showNames(missing)}; it has ${showNames([...entries.keys()])}`);
  }
  return [...entries].filter(([name]) => expected?.has(name) ?? true);
}

/** Checks a header before its data is read. `named` holds the sizes that names have stood for in this file. */
export function matchExpected(
  operation: string,
  header: ArrayHeader,
  expected: Expected | undefined,
  named: Map<string, number>,
): void {
  const type = checkLoadable(header);
  if (expected?.shape) matchPattern(operation, header.shape, expected.shape, named);
  if (expected?.dtype !== undefined && expected.dtype !== type.dtype) {
    const widened = type.name === type.dtype ? "" : `, which loads as ${type.dtype}`;
    throw new DTypeError(
      `${operation}: expected dtype ${expected.dtype}, but the file holds ${type.name}${widened}. Load it as it is, then use to("${expected.dtype}")`,
    );
  }
}
