import type { MapDType, RequireDType } from "../core/dtype.js";
import type { Fail } from "../core/fail.js";
import type { DType, FloatDType } from "../dtype.js";

type WithHint<Outcome> =
  Outcome extends Fail<infer Message extends string> ? Fail<`${Message}. Convert with to(dtype)`> : Outcome;

/** Refuses integers and `bool`. */
export type NeedFloat<Operation extends string, Boxed> = WithHint<
  RequireDType<Boxed, FloatDType, `${Operation}: needs a float dtype`>
>;

/** Refuses `bool`. */
export type NeedNumeric<Operation extends string, Boxed> = WithHint<
  RequireDType<Boxed, Exclude<DType, "bool">, `${Operation}: needs a numeric dtype`>
>;

export type SumOf = { [Name in DType]: Name extends FloatDType ? Name : "int64" };

/** The dtype of a sum or product of elements. */
export type SumDType<Boxed> = MapDType<Boxed, SumOf>;
