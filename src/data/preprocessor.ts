import type { KnownOptions } from "../../types/core/arguments.js";
import type { RequireDType } from "../../types/core/dtype.js";
import type { Checked } from "../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../types/core/tensor-like.js";
import type { Dim, FloatDType } from "../../types/index.js";
import type { CountOf, FeatureCount, UnscaleRule } from "../../types/rules/data/features.js";
import type { BoxSize } from "../../types/size/size.js";
import { showText } from "../core/quote.js";
import { isRecord } from "../core/records.js";
import { checkOptions, expectTensor, readChoice } from "../ops/arguments.js";
import { DTypeError, ShapeError } from "../core/errors.js";
import { checkFeatures } from "./rules/features.js";
import { isFloat } from "../core/dtype.js";
import { typed } from "../ops/seam.js";
import type { Result, Tensor } from "../tensor/tensor.js";
import { type Category, checkCategories, learnCategories } from "./categories.js";
import { encodeFeatures, type Learned, learnScaling, unscale } from "./features.js";
import { checkColumnNames, type ChosenDType, type DTypeOption, firstRepeat } from "./options.js";
import { expectTable } from "./rows.js";
import { checkStoredSize, type PreprocessorJSON, readPreprocessor } from "./stored.js";
import type { Table } from "./table.js";

/** Categorical columns: their names, or for each name its categories in order (or `"learn"`). */
export type CategoricalColumns =
  | readonly string[]
  | { readonly [column: string]: readonly Category[] | "learn" };

/** The columns that a `Preprocessor` turns into features. */
export interface FeatureColumns {
  /** Each is filled with its mean, centred, and divided by its population deviation. */
  readonly numeric?: readonly string[] | undefined;
  /** Each becomes one feature a category. A missing or unseen category gives all zeros. */
  readonly categorical?: CategoricalColumns | undefined;
}

/** The columns of one kind. If they may be left out, their number is unknown. */
type Listed<Columns, Kind extends string> =
  Columns extends Record<Kind, infer List> ? List : Kind extends keyof Columns ? readonly string[] : [];

const NEEDS_FLOAT = "inverseTransform: needs a float dtype";

type Unscaled<Features, Width, NumericCount> = UnscaleRule<
  SizesOf<Features>,
  BoxSize<Width, Features>,
  BoxSize<NumericCount, Features>
>;

/**
 * Turns a table into features, with statistics learned from the training rows only. The numeric columns come
 * first, in the order given, and then each categorical column one-hot. `Width` is the number of features: a
 * literal if every category is listed, and otherwise `Dim<"features">`.
 *
 * @example
 * ```ts
 * const homes = Table.fromRecords([{ rooms: 2, city: "Seoul" }, { rooms: 4, city: "Busan" }]);
 * const listed = Preprocessor.fit(homes, { numeric: ["rooms"], categorical: { city: ["Busan", "Seoul"] } });
 * listed.transform(homes); // Tensor<[Dim<"rows">, 3], "float32">
 * const learned = Preprocessor.fit(homes, { numeric: ["rooms"], categorical: ["city"] });
 * learned.transform(homes); // Tensor<[Dim<"rows">, Dim<"features">], "float32">
 * ```
 */
export class Preprocessor<out Width extends number = number, out NumericCount extends number = number> {
  /** A name for each feature: `"rooms"`, or `"city=Seoul"`. */
  readonly featureNames: readonly string[];
  /** The number of features, typed for a model's first layer. */
  readonly width: Width;
  readonly #learned: Learned;

  private constructor(learned: Learned) {
    if (!learned?.numeric) throw new TypeError("Preprocessor: make one with Preprocessor.fit or fromJSON");
    this.#learned = learned;
    this.featureNames = Object.freeze([
      ...learned.numeric.map(({ column }) => column),
      ...learned.categorical.flatMap(({ column, categories }) =>
        categories.map((text) => `${column}=${text}`),
      ),
    ]);
    this.width = typed(this.featureNames.length);
  }

  /**
   * Learns means, deviations and categories from the rows of `table`. Learned categories are sorted. A constant
   * or empty column gives zeros.
   *
   * @example
   * ```ts
   * const train = Table.fromRecords([{ age: 10, city: "Seoul" }, { age: 20, city: "Busan" }]);
   * Preprocessor.fit(train, { numeric: ["age"], categorical: ["city"] }).featureNames;
   * // ["age", "city=Busan", "city=Seoul"]
   * ```
   */
  static fit<const Columns extends FeatureColumns, Gate = unknown>(
    table: Table,
    columns: KnownOptions<"Preprocessor.fit", Columns, FeatureColumns, Gate>,
  ): Preprocessor<
    FeatureCount<Listed<Columns, "numeric">, Listed<Columns, "categorical">>,
    CountOf<Listed<Columns, "numeric">, "numeric">
  >;
  static fit(table: Table, given: unknown): Preprocessor {
    const columns: FeatureColumns = typed(given);
    const operation = "Preprocessor.fit";
    const rows = expectTable(operation, table);
    checkOptions(operation, columns, ["numeric", "categorical"]);
    const numeric = checkColumnNames(operation, "numeric", columns?.numeric ?? []);
    const categorical = checkCategorical(operation, columns?.categorical ?? []);
    const names = [...numeric, ...categorical.map(([name]) => name)];
    const repeated = firstRepeat(names);
    if (names.length === 0)
      throw new TypeError(`${operation}: name at least one numeric or categorical column`);
    if (repeated !== undefined)
      throw new TypeError(`${operation}: column ${showText(repeated)} is named twice`);
    if (table.rowCount === 0) throw new ShapeError(`${operation}: the table has no rows to learn from`);
    return new Preprocessor({
      numeric: numeric.map((name) => learnScaling(operation, rows.column(operation, name), rows.positions)),
      categorical: categorical.map(([name, listed]) => {
        const column = rows.column(operation, name);
        return {
          column: column.name,
          categories: listed ?? learnCategories(operation, column, rows.positions),
        };
      }),
    });
  }

  /**
   * Restores what `toJSON` gave, from the object or from its JSON text. A `width` is checked and lends its type.
   *
   * @throws `FormatError` for anything else, and for a version that is not known.
   * @example
   * ```ts
   * const table = Table.fromRecords([{ age: 10 }, { age: 20 }]);
   * const text = JSON.stringify(Preprocessor.fit(table, { numeric: ["age"] }));
   * Preprocessor.fromJSON(text, { width: 1 }).transform(table); // Tensor<[Dim<"rows">, 1], "float32">
   * ```
   */
  static fromJSON(json: unknown): Preprocessor<Dim<"features">, Dim<"numeric">>;
  static fromJSON<Width extends number>(
    json: unknown,
    expected: {
      /** The number of features that the stored preprocessor must have. */
      readonly width: Width;
    },
  ): Preprocessor<Width, Dim<"numeric">>;
  static fromJSON(json: unknown, expected?: { readonly width: number }): Preprocessor {
    checkOptions("Preprocessor.fromJSON", expected, ["width"]);
    const restored = new Preprocessor(readPreprocessor(json));
    checkStoredSize("Preprocessor.fromJSON", "width", expected?.width, restored.width);
    return restored;
  }

  /**
   * The features of each row, as `[rows, width]`. Columns are found by name, in any order.
   *
   * @example
   * ```ts
   * const table = Table.fromRecords([{ age: 10 }, { age: 20 }]);
   * Preprocessor.fit(table, { numeric: ["age"] }).transform(table).toArray(); // [[-1], [1]]
   * ```
   */
  transform<Input extends Table>(table: Input): Tensor<[Input["rowCount"], Width]>;
  transform<Input extends Table, const Options extends DTypeOption<FloatDType> | undefined, Gate = unknown>(
    table: Input,
    options: KnownOptions<"transform", Options, DTypeOption, Gate>,
  ): Tensor<[Input["rowCount"], Width], ChosenDType<Options, Gate>>;
  transform(table: Table, options?: DTypeOption<FloatDType>): unknown {
    checkOptions("transform", options, ["dtype"]);
    readChoice("transform", "dtype", options?.dtype, ["float32", "float64"]);
    const rows = expectTable("transform", table);
    return encodeFeatures(rows, this.#learned, this.width, options?.dtype ?? "float32");
  }

  /**
   * Undoes the scaling: from `[rows, width]` features, the numeric columns in their own units. With a
   * preprocessor fitted to the target column, this turns predictions back into prices, say.
   *
   * @example
   * ```ts
   * const target = Preprocessor.fit(Table.fromRecords([{ price: 200 }, { price: 300 }]), { numeric: ["price"] });
   * target.inverseTransform(tensor([[0], [2]])).toArray(); // [[250], [350]]
   * ```
   */
  inverseTransform<Features extends TensorLike>(
    features: Checked<
      | Unscaled<Features, Width, NumericCount>
      | RequireDType<DTypeOf<Features>, FloatDType, typeof NEEDS_FLOAT>,
      Features
    >,
  ): Result<Unscaled<Features, Width, NumericCount>, DTypeOf<Features>> {
    const scaled = expectTensor("inverseTransform", features);
    checkFeatures(scaled.shape, this.width);
    if (!isFloat(scaled.dtype)) throw new DTypeError(`${NEEDS_FLOAT}; got ${scaled.dtype}`);
    return typed(unscale(scaled, this.#learned.numeric));
  }

  /**
   * All that was learned, as versioned plain data. `JSON.stringify` calls it.
   *
   * @example
   * ```ts
   * const table = Table.fromRecords([{ age: 10 }, { age: 20 }]);
   * Preprocessor.fit(table, { numeric: ["age"] }).toJSON().numeric; // [{ column: "age", mean: 15, scale: 5 }]
   * ```
   */
  toJSON(): PreprocessorJSON {
    return { format: "shapewise.Preprocessor", version: 1, ...structuredClone(this.#learned) };
  }
}

/** Each column's name, and its categories if they are listed. */
function checkCategorical(operation: string, given: unknown): [string, string[] | undefined][] {
  if (!isRecord(given))
    return checkColumnNames(operation, "categorical", given).map((name) => [name, undefined]);
  return Object.entries(given).map(([name, list]) => [
    name,
    list === "learn" ? undefined : checkCategories(operation, name, list),
  ]);
}
