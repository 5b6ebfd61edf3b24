import type { MapDType, RequireDType } from "../../core/dtype.js";
import type { WithHint } from "../../core/fail.js";
import type { DType, FloatDType } from "../../dtype.js";

type OrConvert<Outcome> = WithHint<Outcome, "Convert with to(dtype)">;

/** Refuses integers and `bool`. */
export type NeedFloat<Operation extends string, Boxed> = OrConvert<
  RequireDType<Boxed, FloatDType, `${Operation}: needs a float dtype`>
>;

/** Refuses `bool`. */
export type NeedNumeric<Operation extends string, Boxed> = OrConvert<
  RequireDType<Boxed, Exclude<DType, "bool">, `${Operation}: needs a numeric dtype`>
>;

/** Refuses floats. */
export type NeedBits<Operation extends string, Boxed> = OrConvert<
  RequireDType<Boxed, Exclude<DType, FloatDType>, `${Operation}: needs an integer or bool dtype`>
>;

export type SumOf = { [Name in DType]: Name extends FloatDType ? Name : "int64" };

/** The dtype of a sum or product of elements. */
export type SumDType<Boxed> = MapDType<Boxed, SumOf>;
