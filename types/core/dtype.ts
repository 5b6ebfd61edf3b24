// Dtypes as rules see them. A literal or a union stays as it is, and a type parameter is put in a box.
import type { DType } from "../dtype.js";
import type { Gated, IsAny, IsSettled, IsUnion, Provably, Wrap } from "../size/probe.js";
import type { Fail } from "./fail.js";

/** A type parameter, with the dtypes that its constraint allows. */
export type GenericDType<Parameter = any, Possible = any> = {
  readonly parameter: Parameter;
  readonly possible: Possible;
};

type AllowedBy<Wrapped, Candidate = DType> = Candidate extends DType
  ? Provably<Wrapped, Exclude<DType, Candidate>> extends true
    ? never
    : Candidate
  : never;

type BoxWrappedDType<Wrapped> =
  Wrapped extends Wrap<infer Value>
    ? IsSettled<Value, Wrapped> extends true
      ? IsAny<Value> extends true
        ? AnyDType
        : Value
      : AllowedBy<Wrapped> extends infer Possible
        ? GenericDType<Value, Possible>
        : never
    : never;

/** The dtype `any`, which follows a mistake and must cause no further error. */
export interface AnyDType {
  readonly any: true;
}

/** A dtype argument in the form that rules take. For `Gate`, see `Gated`. */
export type BoxDType<Value, Gate> = BoxWrappedDType<Gated<Value, Gate>>;

export type UnboxDType<Boxed> = Boxed extends DType
  ? Boxed
  : Boxed extends GenericDType<infer Parameter extends DType>
    ? Parameter
    : any;

/** Every dtype that a boxed one may turn out to be. */
export type PossibleDTypes<Boxed> = Boxed extends DType
  ? Boxed
  : Boxed extends GenericDType<any, infer Possible extends DType>
    ? Possible
    : DType;

/** A result dtype for each input dtype. */
export type DTypeTable = Record<DType, DType>;

/** The members of `Possible` that `Table` does not map to themselves. */
type ChangedBy<Table extends DTypeTable, Possible extends DType> = Possible extends unknown
  ? Table[Possible] extends Possible
    ? never
    : Possible
  : never;

/** Looks a dtype up in a table. A type parameter survives if the table leaves all its values alone. */
export type MapDType<Boxed, Table extends DTypeTable> = Boxed extends DType
  ? Table[Boxed]
  : Boxed extends GenericDType<infer Parameter extends DType, infer Possible extends DType>
    ? [ChangedBy<Table, Possible>] extends [never]
      ? Boxed
      : true extends IsUnion<Table[Possible]>
        ? GenericDType<Table[Parameter], Table[Possible]>
        : Table[Possible]
    : Boxed;

/** The dtype for a message: the first of those that it may be. */
export type ShowDType<
  Possible,
  Order = ["bool", "uint8", "int8", "int16", "int32", "int64", "float32", "float64"],
> = Order extends [infer First extends string, ...infer Rest]
  ? First extends Possible
    ? First
    : ShowDType<Possible, Rest>
  : never;

/**
 * `Boxed` if it is `Allowed`, and otherwise a failure that reads `${Problem}; got int32`. A union is a dtype
 * not known until run time, so one allowed member is enough. A type parameter must be constrained to fit.
 */
export type RequireDType<Boxed, Allowed extends DType, Problem extends string> = [Boxed] extends [DType]
  ? [Boxed & Allowed] extends [never]
    ? Fail<`${Problem}; got ${ShowDType<Boxed>}`>
    : Boxed & Allowed
  : Boxed extends GenericDType<any, infer Possible>
    ? [Possible] extends [Allowed]
      ? Boxed
      : Fail<`${Problem}; got a type parameter that may be ${ShowDType<Exclude<Possible, Allowed>>}`>
    : Boxed;
