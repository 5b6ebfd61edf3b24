import type { TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { PossibleDTypes } from "../../core/dtype.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { DTypeOf, SizesOf } from "../../core/tensor-like.js";
import type { IsWhole, Unify } from "../../size/compare.js";
import type { Triple } from "../../size/probe.js";
import type { HasUnchecked } from "../core/align.js";
import type { BroadcastRule, BroadcastToRule, Clash, Stretch } from "../core/broadcast.js";
import type { CheckParameterDType, WithLastAxes } from "../core/parameter.js";

/** A batch of matrices as `[batch, rows, columns]`, or `[]` if it has too few axes. */
type Matrices<Sizes> =
  WithLastAxes<Sizes, [number, number]> extends infer Known
    ? TrailingOf<Known> extends [...infer Batch, infer Rows, infer Columns]
      ? Triple<WithLeadOf<Known, Batch>, Rows, Columns>
      : []
    : never;

/** The broadcast of two batches, or what is wrong as a `Clash`. */
type CommonBatch<Left, Right> =
  Left extends Clash<any>
    ? Left
    : Stretch<TrailingOf<Left>, TrailingOf<Right>> extends Clash<infer Text extends string>
      ? Clash<`batch sizes differ (${Text})`>
      : BroadcastRule<"", Left, Right>;

type WithMatrix<Batch, Rows, Columns> =
  Batch extends Clash<any> ? Batch : WithLeadOf<Batch, [...TrailingOf<Batch>, Rows, Columns]>;

/** The shape of the result or of the scores, or what is wrong as a `Clash`. */
type Attend<Wanted, Query, Key, Value> = [...Matrices<Query>, ...Matrices<Key>, ...Matrices<Value>] extends [
  infer QueryBatch,
  infer Queries,
  infer Width,
  infer KeyBatch,
  infer Keys,
  infer KeyWidth,
  infer ValueBatch,
  infer Values,
  infer Out,
]
  ? Unify<Width, KeyWidth> extends false
    ? Clash<`query and key widths differ (${ShowSize<Width>} and ${ShowSize<KeyWidth>})`>
    : Unify<Keys, Values> extends false
      ? Clash<`key and value lengths differ (${ShowSize<Keys>} and ${ShowSize<Values>})`>
      : Wanted extends "scores"
        ? WithMatrix<CommonBatch<QueryBatch, KeyBatch>, Queries, Unify<Keys, Values>>
        : WithMatrix<CommonBatch<CommonBatch<QueryBatch, KeyBatch>, ValueBatch>, Queries, Out>
  : Clash<"query, key and value need at least 2 axes">;

type WithHeads<Sizes, Heads> =
  TrailingOf<Sizes> extends [...infer Batch, unknown, infer Rows, infer Columns]
    ? WithLeadOf<Sizes, [...Batch, Heads, Rows, Columns]>
    : never;

type HeadsOf<Sizes> = TrailingOf<Sizes> extends [...unknown[], infer Heads, unknown, unknown] ? [Heads] : [];

/** `Attend`, where the keys and values may have fewer heads than the queries. */
type AttendInGroups<Wanted, Query, Key, Value> = [
  ...HeadsOf<Query>,
  ...HeadsOf<Key>,
  ...HeadsOf<Value>,
] extends [infer Heads, infer Groups, infer ValueGroups]
  ? Unify<Groups, ValueGroups> extends false
    ? Clash<`key and value heads differ (${ShowSize<Groups>} and ${ShowSize<ValueGroups>})`>
    : IsWhole<Heads, Groups> extends "never"
      ? Clash<`${ShowSize<Groups>} key heads do not divide ${ShowSize<Heads>} query heads`>
      : Attend<Wanted, Query, WithHeads<Key, Heads>, WithHeads<Value, Heads>>
  : Clash<"with enableGqa, query, key and value need an axis of heads">;

type WithHeadsKnown<Sizes> = WithLastAxes<Sizes, [number, number, number]>;

/** A flag that may be either passes if one of its values would. */
type AttendEitherWay<IsGrouped, Wanted, Query, Key, Value> = true extends IsGrouped
  ? AttendInGroups<
      Wanted,
      WithHeadsKnown<Query>,
      WithHeadsKnown<Key>,
      WithHeadsKnown<Value>
    > extends infer Grouped
    ? false extends IsGrouped
      ? Attend<Wanted, Query, Key, Value> extends infer Plain
        ? Plain extends Clash<any>
          ? Grouped
          : Plain
        : never
      : Grouped
    : never
  : Attend<Wanted, Query, Key, Value>;

/**
 * Queries `[...batch, queries, width]`, keys `[...batch, keys, width]` and values `[...batch, keys, out]` give a
 * result of `[...batch, queries, out]`, by way of scores of `[...batch, queries, keys]`.
 */
export type AttentionRule<
  Operation extends string,
  Query,
  Key,
  Value,
  Wanted extends "result" | "scores" = "result",
  IsGrouped = false,
> = Query extends unknown
  ? Key extends unknown
    ? Value extends unknown
      ? HasUnchecked<Query | Key | Value> extends true
        ? UnknownRank<Query | Key | Value>
        : AttendEitherWay<IsGrouped, Wanted, Query, Key, Value> extends infer Outcome
          ? Outcome extends Clash<infer Problem extends string>
            ? Fail<`${Operation}: ${Problem}: ${ShowShape<Query>}, ${ShowShape<Key>}, ${ShowShape<Value>}`>
            : Outcome
          : never
      : never
    : never
  : never;

/** Checks a mask, if there is one: it is `bool` or has the query's dtype, and broadcasts to the scores. */
export type CheckAttentionMask<Operation extends string, Mask, Scores, QueryElement> = Mask extends undefined
  ? never
  : | BroadcastToRule<Operation, SizesOf<Mask>, Exclude<Scores, Fail>>
    | ("bool" extends PossibleDTypes<DTypeOf<Mask>>
        ? never
        : CheckParameterDType<Operation, "mask", DTypeOf<Mask>, QueryElement>);
