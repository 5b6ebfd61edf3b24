// What a tensor's values are once they are copied out to JavaScript.
import type { Open } from "../../core/box.js";
import type { AnyDType, PossibleDTypes } from "../../core/dtype.js";
import type { Unchecked } from "../../core/fail.js";
import type { IsAny, Settled } from "../../size/probe.js";

/**
 * A value, or arrays of it nested to a depth that is not known.
 *
 * @example
 * ```ts
 * const sizes = [2, 3];
 * const values: NestedArray<number> = zeros(sizes).toArray();
 * ```
 */
export type NestedArray<Value> = Value | NestedArray<Value>[];

/** One element of a boxed dtype. */
export type ValueOf<Element> = Element extends AnyDType
  ? Unchecked
  : PossibleDTypes<Element> extends infer Name
    ? Name extends "bool"
      ? boolean
      : number
    : never;

/** Arrays of `Value`, nested as deeply as the boxed shape has axes. */
export type ArrayOfRank<Sizes, Value> =
  Sizes extends Open<infer Lead, infer Trailing>
    ? IsAny<Settled<Lead, unknown, Sizes>> extends true
      ? Unchecked
      : ArrayOfRank<Trailing, NestedArray<Value>>
    : Sizes extends [unknown, ...infer Rest]
      ? ArrayOfRank<Rest, Value[]>
      : Value;
