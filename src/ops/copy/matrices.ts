// Copies that turn a plane, or move values to and from its diagonal.
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { ShapeError } from "../../core/errors.js";
import { withTemporaries } from "../../core/scope.js";
import { showShape } from "../../core/show.js";
import { diagonalLayout } from "../../core/view-layouts.js";
import { diagonal, flip, transpose } from "../view/axes.js";
import { checkWholeNumber } from "../view/rules/select.js";
import { clone } from "./copy.js";
import { assemble } from "./join.js";
import { diagEmbedShape, planeOf } from "./rules/matrices.js";

export function rot90(input: RawTensor, k = 1, axes: unknown = [0, 1]): RawTensor {
  const turns = checkWholeNumber("rot90", "k", k) & 3;
  const [down, across] = planeOf("rot90", input.layout.shape, axes);
  return withTemporaries(() => {
    const mirrored = flip(input, [[], [across], [down, across], [down]][turns]);
    return clone(turns % 2 === 0 ? mirrored : transpose(mirrored, down, across));
  });
}

function onDiagonal(
  operation: string,
  input: RawTensor,
  offset: number,
  axes: readonly unknown[],
): RawTensor {
  const { shape, rows, columns } = diagEmbedShape(operation, input.layout.shape, offset, axes);
  return assemble([input], {
    shape,
    place: (whole) => diagonalLayout(whole, input.layout.shape, offset, rows, columns),
    background: 0,
  });
}

export function diagEmbed(input: RawTensor, offset = 0, rowAxis = -2, columnAxis = -1): RawTensor {
  return onDiagonal("diagEmbed", input, offset, [rowAxis, columnAxis]);
}

export function diag(input: RawTensor, offset = 0): RawTensor {
  if (input.ndim === 1) return onDiagonal("diag", input, offset, [0, 1]);
  if (input.ndim !== 2) throw new ShapeError(`diag: needs 1 or 2 axes; got ${showShape(input.layout.shape)}`);
  return withTemporaries(() => clone(diagonal(input, checkWholeNumber("diag", "the offset", offset))));
}
