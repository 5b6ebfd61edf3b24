import { expandTo } from "../../autograd/basic-ops.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/index.js";
import { ShapeError } from "../../core/errors.js";
import { checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { checkLimits, checkSize, MAX_ELEMENTS } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { axisAndOptions } from "../arguments.js";
import { expectIndex } from "../index/indexing.js";
import { takeSlices } from "../index/selection.js";
import { tally } from "../reduce/counting.js";
import { cumsum } from "../reduce/cumsum.js";
import type { OptionalAxis } from "../reduce/order.js";
import { sum } from "../reduce/totals.js";
import { item } from "../values/read.js";
import { narrow } from "../view/parts.js";
import { flatten, reshapeTo } from "../view/reshape.js";
import { resolveRealAxis } from "../view/rules/select.js";
import { clone, to } from "./copy.js";

/** The options of `repeatInterleave`. */
export interface InterleaveOptions {
  /** The sum of a tensor of repeats. It gives the result's size a type, and spares reading the repeats. */
  readonly outputSize?: number | undefined;
}

export function repeatInterleave(
  input: RawTensor,
  given: unknown,
  first?: OptionalAxis<InterleaveOptions>,
  second?: InterleaveOptions,
): RawTensor {
  const operation = "repeatInterleave";
  const [named, options] = axisAndOptions<number, InterleaveOptions>(operation, first, second, [
    "outputSize",
  ]);
  const axis = named === undefined ? 0 : resolveRealAxis(operation, input.layout.shape, named);
  const promised = options?.outputSize === undefined ? undefined : checkSize(operation, options.outputSize);
  const broken = (total: unknown): Error =>
    new ShapeError(`${operation}: outputSize is ${promised}, but the repeats add up to ${total}`);
  return withTemporaries(() => {
    const source = named === undefined ? flatten(input) : input;
    const { shape } = source.layout;
    if (typeof given !== "object") {
      const times = checkSize(operation, given);
      const result = checkLimits(operation, shape.with(axis, shape[axis] * times));
      if (promised !== undefined && promised !== result[axis]) throw broken(result[axis]);
      const spaced = shape.toSpliced(axis + 1, 0, 1);
      return reshapeTo(
        [clone(expandTo([reshapeTo([source], spaced)], spaced.with(axis + 1, times)))],
        result,
      );
    }
    const repeats = expectIndex(operation, given);
    checkBroadcastsTo(operation, repeats.layout.shape, [shape[axis]]);
    kernels.checkRange(
      repeats,
      0,
      MAX_ELEMENTS,
      (count) => new ShapeError(`${operation}: cannot repeat ${count} times`),
    );
    const counts = expandTo([repeats], [shape[axis]]);
    const total = promised ?? Number(item(sum(counts)));
    kernels.checkRange(sum(counts), total, total, broken);
    checkLimits(operation, shape.with(axis, total));
    // The source of each place is the number of runs that have ended by then.
    const endings = tally(total + 1, to(cumsum(counts, 0), "int32"));
    return takeSlices(source, axis, to(cumsum(narrow(endings, 0, 0, total), 0), "int32"));
  });
}
