// The sizes of what a Preprocessor and a LabelEncoder make.
import type { Fail } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { Unify } from "../../size/compare.js";
import type { Add } from "../../size/integer.js";
import type { IsUnion } from "../../size/probe.js";
import type { Dim } from "../../size/symbols.js";
import type { WithRank } from "../products/matmul.js";

type LengthOf<List> = List extends readonly unknown[] ? List["length"] : number;

/** A count if it is one literal, and otherwise a size of that name. */
type LiteralOr<Count extends number, Name extends string> = number extends Count
  ? Dim<Name>
  : true extends IsUnion<Count>
    ? Dim<Name>
    : Count;

/** The length of a list. */
export type CountOf<List, Name extends string> = LiteralOr<LengthOf<List>, Name>;

/** One member of a union. Which one does not matter to a sum. */
type OneOf<Union> = (Union extends unknown ? (take: () => Union) => void : never) extends (
  take: infer Overloaded,
) => void
  ? Overloaded extends () => infer Member
    ? Member
    : never
  : never;

type AddListed<Listed, Columns extends keyof Listed, Total extends number> = [Columns] extends [never]
  ? Total
  : OneOf<Columns> extends infer Column extends keyof Listed
    ? AddListed<Listed, Exclude<Columns, Column>, Add<Total, LengthOf<Listed[Column]>>>
    : number;

type AddCategories<Categorical, Total extends number> = Categorical extends readonly []
  ? Total
  : Categorical extends readonly unknown[] | undefined
    ? number
    : string extends keyof Categorical
      ? number
      : AddListed<Categorical, keyof Categorical, Total>;

/** One feature for each numeric column and each category: a literal if all categories are listed. */
export type FeatureCount<Numeric, Categorical> =
  AddCategories<Categorical, LengthOf<Numeric>> extends infer Count extends number
    ? LiteralOr<Count, "features">
    : never;

/** The shape of the numeric columns that are recovered from `[rows, Width]` features. */
export type UnscaleRule<Sizes, Width, NumericCount> = Sizes extends unknown
  ? WithRank<Sizes, 2> extends [infer Rows, infer Columns]
    ? Unify<Columns, Width> extends false
      ? NotFeatures<Sizes, Width>
      : [Rows, NumericCount]
    : NotFeatures<Sizes, Width>
  : never;

type NotFeatures<Sizes, Width> =
  Fail<`inverseTransform: expected features of shape [rows, ${ShowSize<Width>}]; got ${ShowShape<Sizes>}`>;

/** `Sizes`, or a failure if it is neither one class index nor a vector of them. */
export type DecodeRule<Sizes> = Sizes extends [unknown, unknown, ...unknown[]]
  ? Fail<`decode: expected a vector of indices; got ${ShowShape<Sizes>}. Take argmax of the scores first`>
  : Sizes;
