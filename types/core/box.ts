// Shapes as rules see them: `Box` on the way in, `Unbox` on the way out.
import type { FrozenShape, Shape } from "../shape.js";
import type { Gated, IsAny, IsSettled, Provably, ProvablySame, Wrap } from "../size/probe.js";
import type { BoxSize, BoxWrappedSize, Choice, Size, UnboxSize } from "../size/size.js";
import type { Fail, ShapeMismatch } from "./fail.js";

/** A shape of unknown rank: any number of leading axes, then the `Trailing` sizes that are known. */
export type Open<Lead = any, Trailing = any> = {
  readonly lead: Lead;
  readonly trailing: Trailing;
};

/** Nothing is known but `Trailing`. If an input was `any`, so is the result: one mistake, one error. */
export type UnknownRank<Inputs = never, Trailing = []> = true extends (
  Inputs extends Open<infer Lead> ? Provably<Gated<unknown, Inputs>, Lead> : false
)
  ? Open<any, []>
  : Open<Shape, Trailing>;

type BoxEach<Sizes> = { -readonly [Axis in keyof Sizes]: BoxWrappedSize<Gated<Sizes[Axis], Axis>> };

/** `[2 | 3, 4]` becomes `[2, 4] | [3, 4]`, so that a rule sees one size at a time. */
type Spread<Sizes, Done extends unknown[] = []> = Sizes extends [infer First, ...infer Rest]
  ? (First extends Choice<infer Members> ? Members : First) extends infer Member
    ? Member extends unknown
      ? Spread<Rest, [...Done, Member]>
      : never
    : never
  : Sizes extends []
    ? Done
    : UnknownRank;

type BoxSettled<Sizes> = Sizes extends { readonly length: infer Rank }
  ? number extends Rank
    ? BoxOpen<Gated<Sizes, Sizes>>
    : BoxEach<Sizes> extends infer Each
      ? Each extends Size[]
        ? Each
        : Spread<Each>
      : never
  : never;

/** Takes sizes off the end of `[...Lead, 12, 64]` until only `Lead` is left. */
type BoxOpen<Wrapped, Trailing extends unknown[] = []> =
  Wrapped extends Wrap<infer Sizes>
    ? Wrapped extends Wrap<readonly [...infer Lead extends Shape, infer Last]> | Wrap<any>
      ?
          | Provably<Wrapped, readonly [...Lead, Last]>
          | Provably<Gated<[...Lead, Last], Wrapped>, Sizes> extends true
        ? BoxSize<Last, Wrapped> extends infer Member
          ? Member extends unknown
            ? BoxOpen<Gated<Lead, Wrapped>, [Member, ...Trailing]>
            : never
          : never
        : IsSettled<Sizes, Wrapped> extends true
          ? Open<Shape, Trailing>
          : OpenGeneric<Wrapped, Sizes, Trailing>
      : never
    : never;

/** `x.shape` of a `Tensor<S>` stands for `S` itself. */
type OpenGeneric<Wrapped, Lead, Trailing> = Wrapped extends Wrap<FrozenShape<infer Inner>> | Wrap<any>
  ? ProvablySame<Lead, FrozenShape<Inner>, Wrapped> extends true
    ? Open<Inner, Trailing>
    : Open<Lead, Trailing>
  : never;

type IfOneLiteral<Value, Whole> = Value extends object
  ? never
  : `${Whole & number}` extends `${Value & number}`
    ? Value
    : never;

/** The size itself if it is one literal or `number`. Nothing is assignable to it for any other size. */
type IfPlain<Value> = unknown extends Value ? never : IfOneLiteral<Value, Value>;

export type AllPlain<Sizes> = { readonly [Axis in keyof Sizes]: IfPlain<Sizes[Axis]> };

export type BoxAnyShape<Wrapped, Sizes> =
  IsSettled<Sizes, Wrapped> extends true
    ? IsAny<Sizes> extends true
      ? Open<any, []>
      : BoxSettled<Sizes>
    : BoxOpen<Wrapped>;

/** Most shapes hold no symbol, and need no boxes. */
export type BoxPlain<Sizes extends Shape> = number extends Sizes["length"]
  ? BoxAnyShape<Gated<Sizes, Sizes>, Sizes>
  : [...Sizes];

/** A shape or a list of axes as rules take it: `Size[]` or `Open`, or a union of them. See `Gated` for `Gate`. */
export type Box<Sizes, Gate = Sizes> =
  Provably<Gated<Sizes, Gate>, AllPlain<Sizes>> extends true
    ? BoxPlain<Extract<Sizes, Shape>>
    : BoxAnyShape<Gated<Sizes, Gate>, Sizes>;

type UnboxEach<Sizes extends unknown[]> = { [Axis in keyof Sizes]: UnboxSize<Sizes[Axis]> };

/** The outcome of a rule as a plain shape. */
export type Unbox<Outcome> = Outcome extends number[]
  ? [...Outcome]
  : Outcome extends Fail<infer Message>
    ? ShapeMismatch<Message>
    : Outcome extends Open<infer Lead extends Shape, infer Trailing extends unknown[]>
      ? Trailing extends []
        ? Lead
        : [...Lead, ...UnboxEach<Trailing>]
      : Outcome extends unknown[]
        ? UnboxEach<Outcome>
        : [];

/** The sizes that are known, counted from the last axis. */
export type TrailingOf<Sizes> = Sizes extends Size[]
  ? Sizes
  : Sizes extends Open<any, infer Trailing extends Size[]>
    ? Trailing
    : never;

export type IsOpen<Sizes> = Sizes extends Open ? true : false;

/** `Outcome`, computed from the trailing sizes of `Sizes`, with the lead of `Sizes` (if any) put back. */
export type WithLeadOf<Sizes, Outcome> =
  Sizes extends Open<infer Lead>
    ? Outcome extends unknown[]
      ? Provably<Gated<unknown, Sizes>, Lead> extends true
        ? Sizes
        : Open<Lead, Outcome>
      : Outcome
    : Outcome;

/** Whether two open shapes begin with the same generic part. */
export type SameLead<Left, Right> =
  Left extends Open<infer LeftLead>
    ? Right extends Open<infer RightLead>
      ? IsSettled<LeftLead, Left> extends true
        ? false
        : ProvablySame<LeftLead, RightLead, Left>
      : false
    : false;

/** A list of the same length, with every size unknown. */
export type Blur<Sizes> = { [Axis in keyof Sizes]: number };
