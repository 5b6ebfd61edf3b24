// What a tensor must be like to receive a result: as `{ out }`, in place, or from `fill_`.
import type { TrailingOf } from "../../core/box.js";
import type { PossibleDTypes, ShowDType } from "../../core/dtype.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { DType, FloatDType } from "../../dtype.js";
import type { MayBeEqual } from "./parameter.js";

export type CheckOutShape<Operation extends string, Wanted, Given> =
  MayBeEqual<Wanted, Given> extends true
    ? Given
    : Fail<`${Operation}: out must have the result's shape, ${ShowShape<Wanted>}, not ${ShowShape<Given>}`>;

/** Dtypes that are not yet known pass if they could be equal. */
export type CheckOutDType<Operation extends string, Wanted, Given> = PossibleDTypes<Wanted> &
  PossibleDTypes<Given> extends never
  ? Fail<`${Operation}: out must have the result's dtype, ${ShowDType<PossibleDTypes<Wanted>>}, not ${ShowDType<PossibleDTypes<Given>>}`>
  : Given;

type StorableIn<Target> = Target extends FloatDType
  ? DType
  : Target extends "bool"
    ? "bool"
    : Exclude<DType, FloatDType>;

export type StoreRefusal<
  Operation extends string,
  Computed,
  Target,
> = Fail<`${Operation}: cannot store the ${ShowDType<PossibleDTypes<Computed>>} result in ${ShowDType<PossibleDTypes<Target>>}. Use the form without an underscore`>;

/** An in-place result may be narrowed to its tensor's dtype, but not from float to integer or to `bool`. */
export type CheckStorable<Operation extends string, Computed, Target> = PossibleDTypes<Computed> &
  StorableIn<PossibleDTypes<Target>> extends never
  ? StoreRefusal<Operation, Computed, Target>
  : Target;

/** Refuses a tensor of several values where one is to fill many places. `Instead` is what takes several. */
export type CheckFillValue<Operation extends string, Sizes, Instead extends string> = Sizes extends unknown
  ? TrailingOf<Sizes> extends []
    ? Sizes
    : Fail<`${Operation}: the value must have rank 0, not ${ShowShape<Sizes>}. Use ${Instead} for several values`>
  : never;
