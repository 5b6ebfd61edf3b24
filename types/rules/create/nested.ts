// The shape and dtype of nested data, as `tensor` takes it.
import type { Open, UnknownRank } from "../../core/box.js";
import type { AnyDType } from "../../core/dtype.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { DType } from "../../dtype.js";
import type { UnifyAll } from "../../size/compare.js";
import type { Gated, IsAny, IsSettled, IsUnion, Provably } from "../../size/probe.js";
import type { CheckElement, DTypeOfScalar, Scalar } from "../values/element.js";
import type { PromoteRule } from "../core/promote.js";

/** The dtype that each kind of typed array becomes. */
interface DTypeByTag {
  Uint8Array: "uint8";
  Uint8ClampedArray: "uint8";
  Int8Array: "int8";
  Int16Array: "int16";
  Uint16Array: "int32";
  Int32Array: "int32";
  Uint32Array: "int64";
  BigInt64Array: "int64";
  BigUint64Array: "int64";
  Float16Array: "float32";
  Float32Array: "float32";
  Float64Array: "float64";
}

interface TypedArrayData {
  readonly [Symbol.toStringTag]: keyof DTypeByTag;
  readonly length: number;
}

/**
 * What `tensor` takes: a number, bigint or boolean, a typed array, or arrays of those nested to any depth.
 *
 * @example
 * ```ts
 * const asFloats = (data: TensorData): Tensor => tensor(data, { dtype: "float32" });
 * ```
 */
export type TensorData = Scalar | TypedArrayData | readonly TensorData[];

/** Deeper data has an unknown rank. Without a limit, a recursive type such as `TensorData` would never end. */
type MaxDepth = 8;

/** Longer literals are searched for their first mistake only at run time. */
type IsShortLiteral<List extends readonly unknown[]> = number extends List["length"]
  ? false
  : "400" extends keyof List
    ? false
    : true;

/** `Data` in a form that can be examined: a type parameter gives way to what its constraint promises. */
type Examinable<Data, Gate> =
  IsSettled<Data, Gate> extends true
    ? Data
    : Promised<
        Gated<Data, Gate>,
        [number, bigint, boolean, readonly number[], readonly (readonly number[])[]]
      >;

type Promised<Wrapped, Candidates> = Candidates extends [infer First, ...infer Rest]
  ? Provably<Wrapped, First> extends true
    ? First
    : Promised<Wrapped, Rest>
  : TensorData;

/** The shape that all items of a literal share, or a failure at the first one that differs. */
type CommonShape<Items, Depth extends unknown[], Common = never> = Items extends readonly [
  infer First,
  ...infer Rest,
]
  ? CommonShape<
      Rest,
      Depth,
      [Common] extends [never] ? ShapeOf<First, Items, Depth> : Agree<Common, ShapeOf<First, Items, Depth>>
    >
  : Common;

type Agree<Common, Next> = Common extends unknown[]
  ? Next extends unknown[]
    ? UnifyAll<Common, Next> extends infer Both extends unknown[]
      ? Both
      : Fail<`tensor: the data is ragged: ${ShowShape<Common>} beside ${ShowShape<Next>}. Items of one list must have the same shape`>
    : Next
  : Common;

/** Where all items have one shape, as in any sound literal, they need not be compared one by one. */
type ItemShape<List extends readonly unknown[], Depth extends unknown[]> =
  ShapeOf<List[number], List, Depth> extends infer Shapes
    ? true extends IsUnion<Shapes>
      ? IsShortLiteral<List> extends true
        ? CommonShape<List, Depth>
        : Shapes
      : Shapes
    : never;

type Prepend<Length, Shapes> = [Shapes] extends [never]
  ? [0]
  : [Extract<Shapes, Open>] extends [never]
    ? Shapes extends unknown[]
      ? Length extends unknown
        ? [Length, ...Shapes]
        : never
      : Shapes
    : UnknownRank;

type ShapeOfMember<Data, Depth extends unknown[]> = Data extends readonly unknown[]
  ? Depth["length"] extends MaxDepth
    ? UnknownRank
    : Prepend<Data["length"], ItemShape<Data, [...Depth, unknown]>>
  : Data extends Scalar
    ? []
    : [number];

type ShapeOf<Data, Gate, Depth extends unknown[]> =
  Examinable<Data, Gate> extends infer Known
    ? IsAny<Known> extends true
      ? UnknownRank
      : ShapeOfMember<Known, Depth>
    : never;

/** The boxed shape of nested data, or a failure if it is ragged. */
export type NestedRule<Data, Gate> =
  ShapeOf<Data, Gate, []> extends infer Shapes
    ? [Extract<Shapes, Open>] extends [never]
      ? Shapes
      : UnknownRank
    : never;

/** Every scalar and typed array in the data. */
type Leaves<Data, Gate, Depth extends unknown[] = []> =
  Examinable<Data, Gate> extends infer Known
    ? IsAny<Known> extends true
      ? AnyDType
      : Known extends readonly unknown[]
        ? Depth["length"] extends MaxDepth
          ? DeepLeaves<Known[number]>
          : Leaves<Known[number], Known, [...Depth, unknown]>
        : Known
    : never;

/** At the depth limit, a recursive type has shown all its leaves already; a literal has not. */
type DeepLeaves<Item> = [Exclude<Item, readonly unknown[]>] extends [never]
  ? AnyDType
  : Exclude<Item, readonly unknown[]>;

type DTypeOfLeaf<Leaf> = Leaf extends TypedArrayData
  ? DTypeByTag[Leaf[typeof Symbol.toStringTag]]
  : Leaf extends Scalar
    ? DTypeOfScalar<Leaf>
    : DType;

/** The dtype of data when none is asked for. Mixed kinds give every dtype that they might promote to. */
export type DTypeOfData<Data, Gate> =
  DTypeOfLeaf<Leaves<Data, Gate>> extends infer Kinds
    ? [Kinds] extends [never]
      ? "float32"
      : true extends IsUnion<Kinds>
        ? PromoteRule<Kinds, Kinds>
        : Kinds
    : never;

type Misfits<Data, Element, Gate> = CheckElement<"tensor", Leaves<Data, Gate>, Element>;

type FirstMisfit<Items, Element> = Items extends readonly [infer First, ...infer Rest]
  ? Misfits<First, Element, Items> extends infer Failures
    ? [Failures] extends [never]
      ? FirstMisfit<Rest, Element>
      : CheckData<First, Element, Items>
    : never
  : never;

/** A failure for the first literal in the data that the boxed dtype cannot hold; `never` if there is none. */
export type CheckData<Data, Element, Gate> =
  Misfits<Data, Element, Gate> extends infer Failures
    ? true extends IsUnion<Failures>
      ? Data extends readonly unknown[]
        ? IsShortLiteral<Data> extends true
          ? FirstMisfit<Data, Element>
          : never
        : Failures
      : Failures
    : never;
