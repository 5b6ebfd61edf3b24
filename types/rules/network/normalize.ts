import type { Open } from "../../core/box.js";
import type { Fail, Then } from "../../core/fail.js";
import type { ShowShape, ShowSize } from "../../core/show.js";
import type { IsWhole } from "../../size/compare.js";
import type { WrongAxes } from "../core/parameter.js";
import type { CheckSizes } from "../core/sizes.js";
import type { CheckSetting } from "../spatial/window.js";
import type { CheckEndsWith } from "./linear.js";

/** `Input`, if it ends in the sizes that are to be normalized. */
export type LayerNormRule<Operation extends string, Input, Normalized> = Normalized extends []
  ? Fail<`${Operation}: the normalized shape needs at least one size`>
  : Then<CheckSizes<Operation, Normalized>, CheckEndsWith<Operation, Input, Normalized>>;

/** The shape of each statistic and parameter of a norm over channels, which is `[channels]`. */
export type ChannelsOf<Operation extends string, Input> = Input extends [
  unknown,
  infer Channels,
  ...unknown[],
]
  ? [Channels]
  : Input extends Open
    ? [number]
    : WrongAxes<Operation, "input", "[batch, channels, ...]", Input>;

/** A failure if `Groups` cannot divide the channels of `Input`. */
export type CheckChannelGroups<Operation extends string, Input, Groups> = Then<
  CheckSetting<Operation, "groups", Groups, 1>,
  Input extends [unknown, infer Channels, ...unknown[]]
    ? IsWhole<Channels, Groups> extends "never"
      ? Fail<`${Operation}: ${ShowSize<Groups>} groups do not divide ${ShowSize<Channels>} channels`>
      : never
    : never
>;

/** A failure if each channel of an example is one value, and so has no spread. */
export type CheckSeveralPerChannel<Operation extends string, Input> = Input extends [unknown, unknown, ...1[]]
  ? Fail<`${Operation}: needs more than one value for each channel of an example; got ${ShowShape<Input>}`>
  : never;
