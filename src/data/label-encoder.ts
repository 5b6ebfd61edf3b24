import type { RequireDType } from "../../types/core/dtype.js";
import type { Checked } from "../../types/core/fail.js";
import type { DTypeOf, SizesOf, TensorLike } from "../../types/core/tensor-like.js";
import type { Dim, IntDType } from "../../types/index.js";
import type { CountOf, DecodeRule } from "../../types/rules/data/features.js";
import { RawTensor } from "../autograd/raw-tensor.js";
import { showNames, showText } from "../core/quote.js";
import { checkOptions, expectTensor } from "../ops/arguments.js";
import { toTypedArray } from "../ops/values/read.js";
import { DTypeError, FormatError, ShapeError } from "../core/errors.js";
import { checkClassIndexShape } from "./rules/features.js";
import { showValue } from "../core/show.js";
import { isInteger } from "../core/dtype.js";
import { typed } from "../ops/seam.js";
import type { Tensor } from "../tensor/tensor.js";
import { type Category, checkCategories, encodeCategories, learnCategories } from "./categories.js";
import { cellAt } from "./cells.js";
import { expectTable } from "./rows.js";
import { checkStoredSize, type LabelEncoderJSON, readLabelEncoder } from "./stored.js";
import type { Table } from "./table.js";

const NEEDS_INTEGERS = "decode: needs an integer dtype";

type CheckIndices<Indices> = Indices extends number | readonly number[]
  ? Indices
  : DecodeRule<SizesOf<Indices>> | RequireDType<DTypeOf<Indices>, IntDType, typeof NEEDS_INTEGERS>;

/** One label for a scalar, a list for a vector, and either for an unknown rank. A number has rank 0. */
type Labels<Sizes> = Sizes extends [] ? string : Sizes extends unknown[] ? string[] : string | string[];

/**
 * Turns a column of class labels into `int64` indices, and back. Labels are text, even if they look like numbers.
 *
 * @example
 * ```ts
 * const table = Table.fromRecords([{ pet: "dog" }, { pet: "cat" }]);
 * const labels = LabelEncoder.fit(table, "pet");
 * labels.transform(table); // Tensor<[Dim<"rows">], "int64">
 * labels.decode([1, 0]); // ["dog", "cat"]
 * ```
 */
export class LabelEncoder<ClassCount extends number = number> {
  /** The column that holds the labels. */
  readonly column: string;
  /** The label for each index. */
  readonly classes: readonly string[];
  /** The number of classes, typed for a model's last layer. */
  readonly classCount: ClassCount;

  private constructor(column: string, classes: readonly string[]) {
    if (!Array.isArray(classes))
      throw new TypeError("LabelEncoder: make one with LabelEncoder.fit or fromJSON");
    this.column = column;
    this.classes = Object.freeze(classes);
    this.classCount = typed(classes.length);
  }

  /**
   * Learns the classes in a column and sorts them, by value if all are numbers. Listing them as `classes` sets
   * their order instead, and makes `classCount` a literal rather than `Dim<"classes">`.
   *
   * @example
   * ```ts
   * const table = Table.fromRecords([{ size: "small" }]);
   * const { classCount } = LabelEncoder.fit(table, "size", { classes: ["small", "large"] });
   * zeros([classCount]); // Tensor<[2], "float32">
   * ```
   */
  static fit(table: Table, column: string): LabelEncoder<Dim<"classes">>;
  static fit<const Classes extends readonly Category[] | undefined>(
    table: Table,
    column: string,
    options: {
      /** The classes in the order of their indices, in place of learning them. */
      readonly classes: Classes;
    },
  ): LabelEncoder<CountOf<Classes, "classes">>;
  static fit(table: Table, column: string, options?: { readonly classes: unknown }): LabelEncoder {
    const operation = "LabelEncoder.fit";
    const rows = expectTable(operation, table);
    const labels = rows.column(operation, column);
    checkOptions(operation, options, ["classes"]);
    const classes =
      options?.classes === undefined
        ? learnCategories(operation, labels, rows.positions)
        : checkCategories(operation, column, options.classes);
    if (classes.length === 0)
      throw new FormatError(`${operation}: column ${showText(column)} has no classes`);
    return new LabelEncoder(labels.name, classes);
  }

  /**
   * Restores what `toJSON` gave, from the object or from its JSON text. A `classCount` is checked and lends its
   * type.
   *
   * @throws `FormatError` for anything else, and for a version that is not known.
   * @example
   * ```ts
   * const text = JSON.stringify(LabelEncoder.fit(Table.fromRecords([{ pet: "dog" }, { pet: "cat" }]), "pet"));
   * LabelEncoder.fromJSON(text, { classCount: 2 }).classes; // ["cat", "dog"]
   * ```
   */
  static fromJSON(json: unknown): LabelEncoder<Dim<"classes">>;
  static fromJSON<ClassCount extends number>(
    json: unknown,
    expected: {
      /** The number of classes that the stored encoder must have. */
      readonly classCount: ClassCount;
    },
  ): LabelEncoder<ClassCount>;
  static fromJSON(json: unknown, expected?: { readonly classCount: number }): LabelEncoder {
    checkOptions("LabelEncoder.fromJSON", expected, ["classCount"]);
    const { column, classes } = readLabelEncoder(json);
    checkStoredSize("LabelEncoder.fromJSON", "classCount", expected?.classCount, classes.length);
    return new LabelEncoder(column, classes);
  }

  /**
   * The index of each row's class, as `[rows]`.
   *
   * @throws `FormatError` for a label that is missing or is none of the classes.
   * @example
   * ```ts
   * const table = Table.fromRecords([{ pet: "dog" }, { pet: "cat" }]);
   * LabelEncoder.fit(table, "pet").transform(table).toArray(); // [1, 0]
   * ```
   */
  transform<Input extends Table>(table: Input): Tensor<[Input["rowCount"]], "int64"> {
    const rows = expectTable("transform", table);
    const column = rows.column("transform", this.column);
    const indices = encodeCategories(column, rows.positions, this.classes);
    const row = rows.positions[indices.indexOf(-1)];
    if (row !== undefined) {
      const label = cellAt(column.cells, row);
      const problem = column.isMissing(label)
        ? `the label is missing (${showText(label)}). Use dropMissing([${showText(this.column)}]) first`
        : `${showText(label)} is none of the classes (${showNames(this.classes)}). List them all as classes in fit`;
      throw column.fault("transform", row, problem);
    }
    return typed(RawTensor.adopt(BigInt64Array.from(indices, BigInt), [indices.length], "int64"));
  }

  /**
   * The labels for indices: a list for a vector or an array, and one label for a scalar or a number.
   *
   * @example
   * ```ts
   * const labels = LabelEncoder.fit(Table.fromRecords([{ pet: "dog" }, { pet: "cat" }]), "pet");
   * labels.decode(tensor([[0.1, 0.9], [0.8, 0.2]]).argmax(1)); // ["dog", "cat"]
   * ```
   */
  decode<Indices extends number | readonly number[] | TensorLike>(
    indices: Checked<CheckIndices<Indices>, Indices>,
  ): Indices extends readonly number[] ? string[] : Labels<SizesOf<Indices>> {
    const label = (index: unknown): string => {
      const found =
        typeof index === "number" || typeof index === "bigint" ? this.classes[Number(index)] : undefined;
      if (found !== undefined) return found;
      throw new ShapeError(
        `decode: index ${showValue(index)} is out of range for ${this.classCount} classes`,
      );
    };
    if (typeof indices === "number") return typed(label(indices));
    if (Array.isArray(indices)) return typed(Array.from(indices, label));
    const given = expectTensor("decode", indices);
    checkClassIndexShape(given.shape);
    if (!isInteger(given.dtype)) throw new DTypeError(`${NEEDS_INTEGERS}; got ${given.dtype}`);
    const labels = Array.from<number | bigint, string>(toTypedArray(given), (index) => label(Number(index)));
    return typed(given.ndim === 0 ? labels[0] : labels);
  }

  /**
   * The column and its classes, as versioned plain data. `JSON.stringify` calls it.
   *
   * @example
   * ```ts
   * JSON.stringify(LabelEncoder.fit(Table.fromRecords([{ pet: "dog" }]), "pet"));
   * ```
   */
  toJSON(): LabelEncoderJSON {
    return { format: "shapewise.LabelEncoder", version: 1, column: this.column, classes: [...this.classes] };
  }
}
