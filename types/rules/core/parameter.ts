// Checks on the tensors that come with an operation's input: weights, biases and targets.
import type { Open } from "../../core/box.js";
import type { Fail, Passes, Then } from "../../core/fail.js";
import type { ShowShape } from "../../core/show.js";
import type { DTypeOf, SizesOf } from "../../core/tensor-like.js";
import type { Shape } from "../../shape.js";
import type { IsSettled, Settled } from "../../size/probe.js";
import type { MayBeSameDType, ShowBoxedDType } from "../index/indexing.js";
import type { BroadcastToRule, Covers } from "./broadcast.js";

/** The failure for a tensor with the wrong axes. `Axes` shows those that it should have. */
export type WrongAxes<
  Operation extends string,
  Role extends string,
  Axes extends string,
  Sizes,
> = Fail<`${Operation}: the ${Role} must be ${Axes}; got ${ShowShape<Sizes>}`>;

/** Two shapes are equal if each broadcasts to the other. */
export type MayBeEqual<Left, Right> = Passes<
  BroadcastToRule<"", Left, Right> | BroadcastToRule<"", Right, Left>
>;

export type CheckParameterShape<Operation extends string, Role extends string, Sizes, Expected> =
  MayBeEqual<Sizes, Expected> extends true ? Sizes : WrongAxes<Operation, Role, ShowShape<Expected>, Sizes>;

export type CheckParameterDType<Operation extends string, Role extends string, Element, InputElement> =
  MayBeSameDType<Element, InputElement> extends true
    ? Element
    : Fail<`${Operation}: the ${Role} is ${ShowBoxedDType<Element>}, but the input is ${ShowBoxedDType<InputElement>}. Convert with to(dtype)`>;

/** Checks a bias or the like, if there is one, against the shape `Expected` and the dtype of the tensor `Input`. */
export type CheckParameter<
  Operation extends string,
  Role extends string,
  Given,
  Expected,
  Input,
> = Given extends undefined
  ? never
  : Then<
      CheckParameterDType<Operation, Role, DTypeOf<Given>, DTypeOf<Input>>,
      CheckParameterShape<Operation, Role, SizesOf<Given>, Expected>
    >;

/** An open shape, filled with unknown sizes until it has as many as `Template`. Its lead is then lost. */
export type WithLastAxes<Sizes, Template> =
  Sizes extends Open<any, infer Trailing extends unknown[]>
    ? Covers<Sizes, Template> extends true
      ? Sizes
      : WithLastAxes<Open<Shape, [number, ...Trailing]>, Template>
    : Sizes;

type OrDefault<Value, Default> = Value extends undefined ? Default : Value;

/** The option `Key`: `Default` where it is left out, and `Unknown` where a type parameter hides it. */
export type OptionOf<Options, Key, Default, Unknown, Gate> =
  IsSettled<Options, Gate> extends true
    ? Options extends unknown
      ? Key extends keyof Options
        ? OrDefault<Settled<Options[Key], Unknown, Gate>, Default>
        : Default
      : never
    : Unknown;

/** `OptionOf` for a size or a list of sizes, which may be type parameters. Box the result before testing it. */
export type SizeOption<Options, Key, Default, Gate> =
  IsSettled<Options, Gate> extends true
    ? Options extends unknown
      ? Key extends keyof Options
        ? IsSettled<Options[Key], Gate> extends true
          ? OrDefault<Options[Key], Default>
          : Options[Key]
        : Default
      : never
    : number;

/** The tensor given as the option `Key`, or `undefined`. */
export type TensorOption<Options, Key, Gate> = OptionOf<Options, Key, undefined, undefined, Gate>;
