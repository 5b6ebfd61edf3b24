import type { KnownOptions } from "../../types/core/arguments.js";
import type { Dim } from "../../types/index.js";
import type { DimNamed } from "../../types/size/symbols.js";
import { permutation } from "../backends/js/random/discrete.js";
import { checkOptions } from "../ops/arguments.js";
import { streamOf } from "../ops/random/generator.js";
import { showValue } from "../core/show.js";
import { checkDType } from "../core/dtype.js";
import { typed } from "../ops/seam.js";
import type { Tensor } from "../tensor/tensor.js";
import { canonical, cellAt } from "./cells.js";
import { checkColumnNames, type ChosenDType, type DTypeOption, type MissingValues } from "./options.js";
import { type Cell, readRecords } from "./records.js";
import { expectTable, Rows, rowsOfTable } from "./rows.js";
import { seeded } from "./seed.js";
import { columnsToTensor } from "./to-tensor.js";

type ColumnAxis<Columns> = Columns extends readonly string[] ? [Columns["length"]] : [];

/** Options for `Table.split`. */
export interface SplitOptions<Train extends string = "train", Test extends string = "test"> {
  /** The share of the rows for the second table, above 0 and below 1. Its row count is rounded up. */
  readonly test: number;
  /** The same seed gives the same split. Without one, it follows `manualSeed`. */
  readonly seed?: number | bigint | undefined;
  /** Names for the two row counts, in place of `"train"` and `"test"`. A second split needs its own. */
  readonly names?: readonly [Train, Test];
}

/**
 * Named columns of equal length, from `readCsv` or `Table.fromRecords`. A table never changes. Its row count is
 * a size in its type, so tensors from different tables cannot be paired by mistake.
 *
 * @example
 * ```ts
 * const table = Table.fromRecords([{ rooms: 2, price: 220 }, { rooms: 4, price: 310 }]);
 * const [train, test] = table.split({ test: 0.5, seed: 0 });
 * train.toTensor(["rooms"]); // Tensor<[Dim<"train">, 1], "float32">
 * //@ts-expect-error row counts differ (train and test)
 * const mixed = () => new TensorDataset(train.toTensor(["rooms"]), test.toTensor("price"));
 * ```
 */
export class Table<out RowCount extends number = number> {
  /** The names of the columns, in order. */
  readonly columns: readonly string[];
  /** The number of rows. */
  readonly rowCount: RowCount;

  private constructor(rows: unknown) {
    if (!(rows instanceof Rows)) throw new TypeError("Table: make one with readCsv or Table.fromRecords");
    rowsOfTable.set(this, rows);
    this.columns = Object.freeze([...rows.columns.keys()]);
    this.rowCount = typed(rows.positions.length);
  }

  /**
   * A table from objects, whose keys become the columns. An absent key, `null`, `undefined`, `NaN` and `""` are
   * missing values; no other string is, unless `missing` lists it.
   *
   * @example
   * ```ts
   * const table = Table.fromRecords([{ age: 10, city: "Seoul" }, { age: null, city: "Busan" }]);
   * table.toTensor("age"); // Tensor<[Dim<"rows">], "float32">
   * ```
   */
  static fromRecords<Row extends object>(
    rows: readonly (Row & { readonly [Name in keyof Row]: Cell })[],
    options?: {
      /** Strings that stand for a missing value, everywhere or by column. */
      readonly missing?: MissingValues | undefined;
    },
  ): Table<Dim<"rows">> {
    checkOptions("fromRecords", options, ["missing"]);
    return new Table(readRecords(rows, options?.missing));
  }

  /**
   * Columns as numbers, unscaled: one name gives `[rows]`, and a list gives `[rows, columns]`. A missing value
   * is `NaN`, or an error for a dtype that is not a float. `true` and `false` are 1 and 0.
   *
   * @example
   * ```ts
   * const table = Table.fromRecords([{ rooms: 2, price: 220 }]);
   * table.toTensor(["price"]); // Tensor<[Dim<"rows">, 1], "float32">
   * table.toTensor("rooms", { dtype: "int64" }); // Tensor<[Dim<"rows">], "int64">
   * ```
   */
  toTensor<const Columns extends string | readonly string[]>(
    columns: Columns,
  ): Tensor<[RowCount, ...ColumnAxis<Columns>]>;
  toTensor<
    const Columns extends string | readonly string[],
    const Options extends DTypeOption | undefined,
    Gate = unknown,
  >(
    columns: Columns,
    options: KnownOptions<"toTensor", Options, DTypeOption, Gate>,
  ): Tensor<[RowCount, ...ColumnAxis<Columns>], ChosenDType<Options, Gate>>;
  toTensor(columns: string | readonly string[], options?: DTypeOption): unknown {
    checkOptions("toTensor", options, ["dtype"]);
    const dtype = checkDType("toTensor", options?.dtype ?? "float32");
    return columnsToTensor(expectTable("toTensor", this), columns, dtype);
  }

  /**
   * One column as text, with `null` for a missing value.
   *
   * @example
   * ```ts
   * Table.fromRecords([{ city: "Seoul" }, { city: null }]).text("city"); // ["Seoul", null]
   * ```
   */
  text(column: string): (string | null)[] {
    const rows = expectTable("text", this);
    const source = rows.column("text", column);
    return Array.from(rows.positions, (row) =>
      source.isGap("text", row) ? null : canonical(cellAt(source.cells, row)),
    );
  }

  /**
   * The rows that have a value in each of `columns`, or in every column.
   *
   * @example
   * ```ts
   * const labelled = Table.fromRecords([{ price: 220 }, { price: null }]).dropMissing(["price"]);
   * labelled.toTensor("price"); // Tensor<[Dim<"complete">], "float32">
   * ```
   */
  dropMissing(columns: readonly string[] = this.columns): Table<Dim<"complete">> {
    const rows = expectTable("dropMissing", this);
    let { positions } = rows;
    for (const name of checkColumnNames("dropMissing", "the argument", columns)) {
      const column = rows.column("dropMissing", name);
      positions = positions.filter((row) => !column.isGap("dropMissing", row));
    }
    return new Table(new Rows(rows.columns, positions));
  }

  /**
   * Shuffles the rows and deals them into `[train, test]`, in the order of PyTorch's `random_split`. Neither
   * part may come out empty.
   *
   * @example
   * ```ts
   * const table = Table.fromRecords([1, 2, 3, 4, 5].map((age) => ({ age })));
   * const [train, test] = table.split({ test: 0.2, seed: 0 });
   * const [fit, check] = train.split({ test: 0.25, seed: 0, names: ["fit", "check"] });
   * check.toTensor("age"); // Tensor<[Dim<"check">], "float32">
   * ```
   */
  split<const Train extends string = "train", const Test extends string = "test">(
    options: SplitOptions<Train, Test>,
  ): [train: Table<DimNamed<NoInfer<Train>>>, test: Table<DimNamed<NoInfer<Test>>>] {
    checkOptions("split", options, ["test", "seed", "names"]);
    const { columns, positions } = expectTable("split", this);
    const share = options?.test;
    if (typeof share !== "number" || !(share > 0 && share < 1)) {
      throw new RangeError(
        `split: test is a share above 0 and below 1, such as 0.2; got ${showValue(share)}`,
      );
    }
    // Without the rounding, 0.07 of 100 rows would be 7.000000000000001, and so 8.
    const trainCount = positions.length - Math.ceil(Number((share * positions.length).toPrecision(15)));
    if (trainCount === 0) {
      throw new RangeError(
        `split: a test share of ${share} leaves none of the ${positions.length} rows to train on`,
      );
    }
    const stream = streamOf("split", { generator: seeded("split", options.seed) });
    const shuffled = permutation(stream, positions.length).map((row) => positions[row]);
    return [
      new Table(new Rows(columns, shuffled.subarray(0, trainCount))),
      new Table(new Rows(columns, shuffled.subarray(trainCount))),
    ];
  }
}

/** For the CSV reader, which cannot reach the constructor. */
export function tableOf(rows: Rows): Table<Dim<"rows">> {
  return Reflect.construct(Table, [rows]);
}
