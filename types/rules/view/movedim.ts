import type { Blur, Open, TrailingOf, UnknownRank, WithLeadOf } from "../../core/box.js";
import type { Fail } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { ResolveAxes } from "../core/axis.js";

/** The sizes whose indices are not in the union `Dropped`. */
export type WithoutAxes<Sizes, Dropped, Kept extends unknown[] = []> = Sizes extends [
  ...infer Rest,
  infer Last,
]
  ? WithoutAxes<Rest, Dropped, Rest["length"] extends Dropped ? Kept : [Last, ...Kept]>
  : Kept;

/** The source of the axis that moves to `Place`, or `false` if none does. */
type SourceOf<Place, From extends number[], To> = To extends [...infer Rest, infer Last]
  ? Last extends Place
    ? From[Rest["length"]]
    : SourceOf<Place, From, Rest>
  : false;

/** Fills each place in turn with the axis that moves there, or else with the next of the `Others`. */
type Arrange<Sizes extends unknown[], From extends number[], To, Others, Done extends unknown[] = []> =
  SourceOf<Done["length"], From, To> extends infer Source extends number
    ? Arrange<Sizes, From, To, Others, [...Done, Sizes[Source]]>
    : Others extends [infer Next, ...infer Rest]
      ? Arrange<Sizes, From, To, Rest, [...Done, Next]>
      : Done;

type Move<Sizes, From extends number[], To extends number[]> = Sizes extends []
  ? []
  : number extends From[number] | To[number]
    ? Sizes extends Open
      ? UnknownRank<Sizes>
      : Blur<Sizes>
    : WithLeadOf<Sizes, Arrange<TrailingOf<Sizes>, From, To, WithoutAxes<TrailingOf<Sizes>, From[number]>>>;

type MayPair<From extends number[], To extends number[]> = [From["length"] & To["length"]] extends [never]
  ? false
  : true;

type MoveResolved<Sizes, Sources, Destinations, From, To> = From extends number[]
  ? To extends number[]
    ? MayPair<From, To> extends true
      ? Move<Sizes, From, To>
      : Fail<`movedim: each axis needs one destination: ${ShowShape<Sources>} to ${ShowShape<Destinations>}`>
    : To
  : From;

/** The shape with each of a boxed list of axes moved to its destination, and the others in their old order. */
export type MovedimRule<Sizes, Sources, Destinations> = Sizes extends unknown
  ? MoveResolved<
      Sizes,
      Sources,
      Destinations,
      ResolveAxes<"movedim", Sizes, Sources>,
      ResolveAxes<"movedim", Sizes, Destinations>
    >
  : never;
