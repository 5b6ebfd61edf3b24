import type { Shape } from "../../../types/shape.js";
import { type Defined, defineOp } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { dense } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { Sweep, Window } from "../../backends/kernels.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectFloats, readFlag } from "../arguments.js";
import { tensor } from "../create/from-data.js";
import { div, maximum } from "../elementwise/arithmetic.js";
import { keepWhere } from "../elementwise/choose.js";
import { ge } from "../elementwise/compare.js";
import { takeSlices } from "../index/selection.js";
import { outer } from "../products/products.js";
import { flatten, reshapeTo } from "../view/reshape.js";
import { poolGeometry, type PoolSettings, poolShape } from "./rules/pool.js";
import { checkSetting } from "./rules/window.js";

export interface MaxPoolOptions extends PoolSettings {
  readonly ceilMode?: unknown;
}

export interface AvgPoolOptions extends MaxPoolOptions {
  readonly countIncludePad?: unknown;
  readonly divisorOverride?: unknown;
}

interface Pooling {
  readonly window: Window;
  readonly shape: Shape;
}

function readPooling(
  operation: string,
  input: RawTensor,
  kernel: unknown,
  options?: MaxPoolOptions,
): Pooling {
  const window = poolGeometry(operation, kernel, options);
  const ceilMode = readFlag(operation, "ceilMode", options?.ceilMode);
  return { window, shape: poolShape(operation, input.layout.shape, window, ceilMode) };
}

/** Gives the maxima, and where each lies in the input. */
const windowMaxima = defineOp<[RawTensor], Pooling, [RawTensor, RawTensor]>({
  name: "maxPool2d",
  forward([input], { window, shape }) {
    const [out, positions] = [RawTensor.allocate(shape, input.dtype), RawTensor.allocate(shape, "int32")];
    kernels.maxPool(out, positions, dense(input), window);
    return [out, positions];
  },
  save: ({ output: [, positions] }) => [positions],
  gradient: ([grad], { saved: [positions], shapes: [shape] }) => [
    grad && routeToMaxima([grad, positions], shape),
  ],
});

const routeToMaxima = defineOp<[grad: RawTensor, positions: RawTensor], Shape>({
  name: "maxPool2d",
  forward([grad, positions], shape) {
    const out = RawTensor.allocate(shape, grad.dtype);
    kernels.maxPoolGradient(out, positions, dense(grad));
    return out;
  },
  save: ({ inputs: [, positions] }) => [positions],
  gradient(grad, { saved: [positions] }) {
    if (grad.numel === 0) return [];
    // A window that covers only padding has the position -1.
    const picked = takeSlices(flatten(grad), 0, flatten(maximum(positions, 0)));
    return [keepWhere(ge(positions, 0), reshapeTo([picked], positions.layout.shape))];
  },
});

export function maxPool2d(
  given: unknown,
  kernel: unknown,
  options?: MaxPoolOptions,
  operation = "maxPool2d",
): RawTensor {
  checkOptions(operation, options, ["stride", "padding", "dilation", "ceilMode"]);
  const input = expectFloats(operation, given);
  const pooling = readPooling(operation, input, kernel, options);
  return withTemporaries(() => windowMaxima([input], pooling)[0]);
}

/** Sums each window into a result of `shape`. */
const windowSums: Defined<[RawTensor], Pooling> = defineOp({
  name: "avgPool2d",
  forward([input], { window, shape }) {
    const out = RawTensor.allocate(shape, input.dtype);
    kernels.sumPool(out, dense(input), window);
    return out;
  },
  gradient: (grad, { shapes: [shape], settings: { window } }) => [
    spreadOverWindows([grad], { window, shape }),
  ],
});

/** Adds each element to all of its window, in a result of `shape`. */
const spreadOverWindows: Defined<[RawTensor], Pooling> = defineOp({
  name: "avgPool2d",
  forward([sums], { window, shape }) {
    const out = RawTensor.allocate(shape, sums.dtype);
    kernels.sumPoolGradient(out, dense(sums), window);
    return out;
  },
  gradient: (grad, { shapes: [shape], settings: { window } }) => [windowSums([grad], { window, shape })],
});

/** How many elements each window has. What `ceilMode` lets hang over the padding never counts. */
function windowAreas(input: RawTensor, { window, shape }: Pooling, countsPadding: boolean): RawTensor {
  const [heights, widths] = window.map(({ kernel, stride, padding }: Sweep, axis) => {
    const size = input.layout.shape[shape.length - 2 + axis];
    const margin = countsPadding ? padding : 0;
    const lengths = Array.from({ length: shape[shape.length - 2 + axis] }, (_, index) => {
      const start = index * stride - padding;
      return Math.min(start + kernel, size + margin) - Math.max(start, -margin);
    });
    return tensor(lengths, { dtype: input.dtype });
  });
  return outer(heights, widths);
}

export function avgPool2d(
  given: unknown,
  kernel: unknown,
  options?: AvgPoolOptions,
  operation = "avgPool2d",
): RawTensor {
  checkOptions(operation, options, ["stride", "padding", "ceilMode", "countIncludePad", "divisorOverride"]);
  const input = expectFloats(operation, given);
  const pooling = readPooling(operation, input, kernel, options);
  const countsPadding = readFlag(operation, "countIncludePad", options?.countIncludePad, true);
  return withTemporaries(() => {
    const divisor =
      options?.divisorOverride === undefined
        ? windowAreas(input, pooling, countsPadding)
        : checkSetting(operation, "divisorOverride", options.divisorOverride, 1);
    return div(windowSums([input], pooling), divisor);
  });
}
