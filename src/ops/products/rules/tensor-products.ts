import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { resolveAxes } from "../../../core/rules/axis.js";
import { broadcastShape, stretch } from "../../../core/rules/broadcast.js";
import { checkLimits, MAX_RANK } from "../../../core/rules/sizes.js";
import { showShape } from "../../../core/show.js";
import { checkAtLeast, resolveRealAxis } from "../../view/rules/select.js";

function misfit(operation: string, problem: string, left: Shape, right: Shape): ShapeError {
  return new ShapeError(`${operation}: ${problem}: ${showShape(left)} with ${showShape(right)}`);
}

/** The axes of each operand that `tensordot` sums over: two lists, or so many from the end and from the start. */
export function contractedAxes(left: Shape, right: Shape, axes: unknown): number[][] {
  const operation = "tensordot";
  let lists: number[][];
  if (Array.isArray(axes)) {
    lists = [left, right].map((shape, side) => resolveAxes(operation, shape, axes[side]));
    if (axes.length !== 2 || lists[0].length !== lists[1].length)
      throw misfit(operation, "needs two lists of as many axes", left, right);
  } else {
    const count = checkAtLeast(operation, "the count", axes, 0);
    const first = Array.from({ length: Math.min(count, MAX_RANK + 1) }, (_, axis) => axis);
    lists = [first.map((axis) => axis + left.length - count), first];
  }
  if (lists[0].length > Math.min(left.length, right.length))
    throw misfit(operation, "too few axes to sum over", left, right);
  for (const [pair, axis] of lists[0].entries()) {
    const [one, other] = [left[axis], right[lists[1][pair]]];
    if (one !== other) throw misfit(operation, `summed sizes differ (${one} and ${other})`, left, right);
  }
  return lists;
}

/** The axis that holds the vectors of `cross`. The others broadcast. */
export function crossAxis(left: Shape, right: Shape, given: unknown): number {
  if (left.length !== right.length) throw misfit("cross", "ranks differ", left, right);
  const axis = resolveRealAxis("cross", left, given);
  if (left[axis] !== 3 || right[axis] !== 3)
    throw misfit("cross", `vectors must have size 3 (${left[axis]} and ${right[axis]})`, left, right);
  broadcastShape("cross", left, right);
  return axis;
}

/** `[...batch, m, k]` and `[...batch, n, k]` give `[...batch, m, n]`. The batches broadcast. */
export function cdistShape(left: Shape, right: Shape): Shape {
  const refuse = (problem: string): ShapeError => misfit("cdist", problem, left, right);
  if (left.length < 2 || right.length < 2) throw refuse("operands need at least 2 axes");
  const [[rows, width], [columns, otherWidth]] = [left.slice(-2), right.slice(-2)];
  if (width !== otherWidth) throw refuse(`points differ in size (${width} and ${otherWidth})`);
  const batch = stretch(left.slice(0, -2), right.slice(0, -2));
  if (!Array.isArray(batch)) throw refuse(`batch sizes differ (${batch.clash.join(" and ")})`);
  return checkLimits("cdist", [...batch, rows, columns]);
}
