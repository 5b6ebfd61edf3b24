import type { Shape } from "../../../../types/shape.js";
import { ShapeError } from "../../../core/errors.js";
import { checkLimits, checkSize, elementCount } from "../../../core/rules/sizes.js";
import { showShape, showValue } from "../../../core/show.js";
import { isAnonymous, parsePattern, type PatternOperation, type Side } from "./axis-pattern.js";

/** One labelled axis. The two sides of a pattern share an axis by holding the same object. */
export interface LabelledAxis {
  readonly size: number;
}

export interface PatternPlan {
  /** The input's axes once its groups are split. */
  readonly from: readonly LabelledAxis[];
  /** The result's axes before its groups are merged. */
  readonly to: readonly LabelledAxis[];
  readonly shape: Shape;
}

type Refuse = (problem: string) => ShapeError;
type KnownSize = (label: string) => number | undefined;

export function sizesOf(axes: readonly LabelledAxis[]): number[] {
  return axes.map((axis) => axis.size);
}

function readSizes(operation: string, sizes: unknown): Map<string, number> {
  const kind = Object.prototype.toString.call(sizes);
  if (kind !== "[object Object]") {
    throw new TypeError(`${operation}: sizes are an object, such as { h: 12 }; got ${showValue(sizes)}`);
  }
  const given = Object.entries(Object(sizes)).filter(([, size]) => size !== undefined);
  return new Map(given.map(([name, size]) => [name, checkSize(operation, size)]));
}

/** The size of each label in a group that covers `total` entries. At most one can be left to work out. */
function solveGroup(group: readonly string[], total: number, known: KnownSize, refuse: Refuse): number[] {
  const open = group.filter((label) => known(label) === undefined);
  if (open.length > 1) throw refuse(`label '${open[0]}' or '${open[1]}' needs a size`);
  const product = elementCount(group.map((label) => known(label) ?? 1));
  if (open.length === 0) {
    if (product !== total)
      throw refuse(`group (${group.join(" ")}) does not match its axis (${product} and ${total})`);
  } else if (product === 0) {
    throw refuse(`a size of 0 makes '${open[0]}' ambiguous`);
  } else if (total % product !== 0) {
    throw refuse(`no size fits '${open[0]}' (${total} is not a multiple of ${product})`);
  }
  return group.map((label) => known(label) ?? total / product);
}

/** The axes of `shape` as the left side labels them. "..." is the one label with any number of axes. */
function labelAxes(left: Side, shape: Shape, known: KnownSize, refuse: Refuse): [string, LabelledAxis[]][] {
  const hasRest = left.includes("...");
  const needed = hasRest ? left.length - 1 : left.length;
  if (hasRest ? shape.length < needed : shape.length !== needed) {
    throw refuse("the left side and the tensor differ in rank");
  }
  const sizes = shape.slice();
  return left.flatMap((group): [string, LabelledAxis[]][] => {
    if (group === "...") return [[group, sizes.splice(0, shape.length - needed).map((size) => ({ size }))]];
    const [total] = sizes.splice(0, 1);
    return solveGroup(group, total, known, refuse).map((size, place) => [group[place], [{ size }]]);
  });
}

/** What a pattern does to a shape, given the sizes of some of its names. */
export function planPattern(
  operation: PatternOperation,
  shape: Shape,
  text: string,
  sizes: unknown = {},
): PatternPlan {
  const { left, right, names } = parsePattern(operation, text);
  const refuse: Refuse = (problem) =>
    new ShapeError(`${operation}: ${problem}: '${text}' on ${showShape(shape)}`);
  const given = readSizes(operation, sizes);
  for (const name of given.keys()) {
    if (!names.has(name))
      throw new ShapeError(`${operation}: a size is given for '${name}', which is not a name in '${text}'`);
  }
  const known: KnownSize = (label) => (isAnonymous(label) ? Number(label) : given.get(label));

  const labelled = labelAxes(left, shape, known, refuse);
  const axesByLabel = new Map(labelled);
  const axesOf = (label: string): LabelledAxis[] => {
    const shared = axesByLabel.get(label);
    if (shared !== undefined) return shared;
    const size = known(label);
    if (size === undefined) throw refuse(`label '${label}' needs a size`);
    return [{ size }];
  };
  const groups = right.flatMap((group) =>
    group === "..." ? axesOf(group).map((axis) => [axis]) : [group.flatMap(axesOf)],
  );

  const from = labelled.flatMap(([, axes]) => axes);
  const to = groups.flat();
  const result = groups.map((group) => elementCount(sizesOf(group)));
  for (const stage of [result, sizesOf(from), sizesOf(to)]) checkLimits(operation, stage);
  return { from, to, shape: result };
}
