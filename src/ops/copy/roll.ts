import type { RawTensor } from "../../autograd/raw-tensor.js";
import { withTemporaries } from "../../core/scope.js";
import { narrow } from "../view/parts.js";
import { flatten, reshape } from "../view/reshape.js";
import { checkWholeNumber } from "../view/rules/select.js";
import { clone } from "./copy.js";
import { cat } from "./join.js";
import { resolveRollAxes } from "./rules/roll.js";

function rollAlong(input: RawTensor, shift: number, axis: number): RawTensor {
  if (input.numel === 0) return clone(input);
  const size = input.layout.shape[axis];
  const wrapped = ((shift % size) + size) % size;
  return cat([narrow(input, axis, size - wrapped, wrapped), narrow(input, axis, 0, size - wrapped)], axis);
}

function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? Array.from(value) : [value];
}

export function roll(input: RawTensor, givenShifts: unknown, givenAxes?: unknown): RawTensor {
  const { shape } = input.layout;
  const shifts = asList(givenShifts).map((shift) => checkWholeNumber("roll", "a shift", shift));
  if (givenAxes === undefined && shifts.length === 1) {
    return withTemporaries(() => reshape(rollAlong(flatten(input), shifts[0], 0), shape));
  }
  const axes = resolveRollAxes(shape, shifts, givenAxes === undefined ? [] : asList(givenAxes));
  if (axes.length === 0) return clone(input);
  return withTemporaries(() =>
    axes.reduce((rolled, axis, turn) => rollAlong(rolled, shifts[turn], axis), input),
  );
}
