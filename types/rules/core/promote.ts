import type { AnyDType, GenericDType, MapDType, PossibleDTypes } from "../../core/dtype.js";
import type { Fail } from "../../core/fail.js";
import type { DType } from "../../dtype.js";
import type { ProvablySame } from "../../size/probe.js";

/** The dtypes whose every value PyTorch takes each dtype to hold. */
interface Holds {
  bool: "bool";
  uint8: "bool" | "uint8";
  int8: "bool" | "int8";
  int16: "bool" | "uint8" | "int8" | "int16";
  int32: Holds["int16"] | "int32";
  int64: Holds["int32"] | "int64";
  float32: Holds["int64"] | "float32";
  float64: DType;
}

/** What each dtype becomes beside `Other`. Only uint8 and int8 do not hold one another. */
export type PromotedWith<Other extends DType> = {
  [Name in DType]: Other extends Holds[Name] ? Name : Name extends Holds[Other] ? Other : "int16";
};

/** The dtype in which two tensors are combined. */
export type PromoteRule<Left, Right> = Right extends DType
  ? MapDType<Left, PromotedWith<Right>>
  : Left extends DType
    ? MapDType<Right, PromotedWith<Left>>
    : Left extends GenericDType<infer LeftName>
      ? Right extends GenericDType<infer RightName>
        ? ProvablySame<LeftName, RightName, Left> extends true
          ? Left
          : PromotedWith<PossibleDTypes<Right>>[PossibleDTypes<Left>]
        : AnyDType
      : AnyDType;

export type FloatOf = { [Name in DType]: Name extends "float64" ? "float64" : "float32" };

/** The dtype of an operation that needs fractions, such as `div` or `exp`. */
export type ToFloat<Boxed> = MapDType<Boxed, FloatOf>;

export type BesideNumber = { [Name in DType]: Name extends "bool" ? "float32" : Name };

/** The dtype in which a tensor is combined with a number. */
export type PromoteWithNumber<Boxed> = MapDType<Boxed, BesideNumber>;

export type BoolRefusal<Operation extends string> =
  Fail<`${Operation}: not defined for bool. Convert with to(), or use a logical operation`>;

/** `Boxed`, unless it is certainly `bool`. */
export type CheckNotBool<Operation extends string, Boxed> = [Boxed] extends ["bool"]
  ? BoolRefusal<Operation>
  : Boxed;
