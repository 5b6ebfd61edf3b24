import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { wrongAxes } from "../../../core/rules/parameter.js";
import { checkSizes, elementCount } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";
import { checkSetting } from "../../spatial/rules/window.js";
import { checkEndsWith } from "./linear.js";

/** A caller's sizes that are to be normalized, in which `input` must end. */
export function checkNormalizedShape(operation: string, input: Shape, given: unknown): Shape {
  const sizes = checkSizes(operation, given);
  if (sizes.length === 0) throw new ShapeError(`${operation}: the normalized shape needs at least one size`);
  checkEndsWith(operation, input, sizes);
  return sizes;
}

export function channelsOf(operation: string, input: Shape): number {
  if (input.length < 2) throw wrongAxes(operation, "input", "[batch, channels, ...]", input);
  return input[1];
}

/** A caller's number of groups, which must divide the channels. */
export function checkChannelGroups(operation: string, given: unknown, channels: number): number {
  const groups = checkSetting(operation, "groups", given, 1);
  if (channels % groups !== 0) {
    throw new ShapeError(`${operation}: ${groups} groups do not divide ${channels} channels`);
  }
  return groups;
}

/** Refuses an input in which each channel of an example is one value, and so has no spread. */
export function checkSeveralPerChannel(operation: string, input: Shape): void {
  if (elementCount(input.slice(2)) === 1) {
    throw new ShapeError(
      `${operation}: needs more than one value for each channel of an example; got ${showShape(input)}`,
    );
  }
}
