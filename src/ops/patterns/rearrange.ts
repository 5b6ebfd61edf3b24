// einops' three functions. Each splits the input's groups, drops or adds axes, orders them and merges again.
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { withTemporaries } from "../../core/scope.js";
import { showValue } from "../../core/show.js";
import { expectTensor } from "../arguments.js";
import { all, amax, amin, any, mean, prod, sum } from "../reduce/totals.js";
import { permute } from "../view/axes.js";
import { expand, reshape } from "../view/reshape.js";
import type { PatternOperation } from "./rules/axis-pattern.js";
import { planPattern, sizesOf } from "./rules/rearrange.js";

type Reducer = (input: RawTensor, axes: number[]) => RawTensor;

const REDUCERS = new Map<unknown, Reducer>(
  Object.entries({ sum, mean, prod, max: amax, min: amin, any, all }),
);

function applyPattern(
  operation: PatternOperation,
  value: unknown,
  pattern: string,
  sizes: unknown,
  reducer?: Reducer,
): RawTensor {
  const input = expectTensor(operation, value);
  const { from, to, shape } = planPattern(operation, input.layout.shape, pattern, sizes);
  const kept = from.filter((axis) => to.includes(axis));
  const dropped = [...from.keys()].filter((position) => !to.includes(from[position]));
  const order = to.map((axis) => kept.indexOf(axis)).filter((position) => position !== -1);
  return withTemporaries(() => {
    // With nothing to drop, an axis of size 1 is reduced, so that the dtype depends on the reduction alone.
    const isPadded = reducer !== undefined && dropped.length === 0;
    let result = reshape(input, isPadded ? [input.numel, 1] : sizesOf(from));
    if (reducer) result = reshape(reducer(result, isPadded ? [1] : dropped), sizesOf(kept));
    result = permute(result, order);
    if (to.length > kept.length) {
      const withNewAxes = to.map((axis) => (kept.includes(axis) ? axis.size : 1));
      result = expand(reshape(result, withNewAxes), sizesOf(to));
    }
    return reshape(result, shape);
  });
}

export function rearrange(input: unknown, pattern: string, sizes?: unknown): RawTensor {
  return applyPattern("rearrange", input, pattern, sizes);
}

export function repeatByPattern(input: unknown, pattern: string, sizes?: unknown): RawTensor {
  return applyPattern("repeat", input, pattern, sizes);
}

export function reduceByPattern(
  input: unknown,
  pattern: string,
  reduction: unknown,
  sizes?: unknown,
): RawTensor {
  const reducer = REDUCERS.get(reduction);
  if (reducer === undefined) {
    throw new TypeError(
      `reduce: unknown reduction ${showValue(reduction)}; use one of ${[...REDUCERS.keys()].join(", ")}`,
    );
  }
  return applyPattern("reduce", input, pattern, sizes, reducer);
}
