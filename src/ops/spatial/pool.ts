import type { Shape } from "../../../types/shape.js";
import { type Defined, defineOp } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { dense } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { Sweep, Window } from "../../backends/kernels.js";
import { needNumeric } from "../../core/rules/dtype-needs.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, expectFloats, expectTensor, readFlag } from "../arguments.js";
import { tensor } from "../create/from-data.js";
import { div, maximum } from "../elementwise/arithmetic.js";
import { keepWhere } from "../elementwise/choose.js";
import { ge } from "../elementwise/compare.js";
import { takeSlices } from "../index/selection.js";
import { outer } from "../products/products.js";
import { flatten, reshapeTo, unsqueeze } from "../view/reshape.js";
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

/** A pooling whose settings have been checked, as a function of its input. */
export type Pooler = (input: unknown) => RawTensor;

const ONE_ROW: Sweep = { kernel: 1, stride: 1, dilation: 1, padding: 0 };

/** Checks the settings that all poolings have. The kernels take images, so a signal becomes an image of one row. */
function sweeping(
  operation: string,
  rank: number,
  kernel: unknown,
  options: MaxPoolOptions | undefined,
  pool: (images: RawTensor, pooling: Pooling) => RawTensor,
): (input: RawTensor) => RawTensor {
  const sweeps = poolGeometry(operation, rank, kernel, options);
  const ceilMode = readFlag(operation, "ceilMode", options?.ceilMode);
  return (input) => {
    const shape = poolShape(operation, input.layout.shape, sweeps, ceilMode);
    return withTemporaries(() => {
      if (rank === 2) return pool(input, { window: [sweeps[0], sweeps[1]], shape });
      const rows = pool(unsqueeze(input, -2), {
        window: [ONE_ROW, sweeps[0]],
        shape: shape.toSpliced(-1, 0, 1),
      });
      return reshapeTo([rows], shape);
    });
  };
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

export function maxPooler(
  operation: string,
  rank: number,
  kernel: unknown,
  options?: MaxPoolOptions,
): Pooler {
  checkOptions(operation, options, ["stride", "padding", "dilation", "ceilMode"]);
  const pool = sweeping(
    operation,
    rank,
    kernel,
    options,
    (images, pooling) => windowMaxima([images], pooling)[0],
  );
  return (given) => {
    const input = expectTensor(operation, given);
    needNumeric(operation, input.dtype);
    return pool(input);
  };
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

export function avgPooler(
  operation: string,
  rank: number,
  kernel: unknown,
  options?: AvgPoolOptions,
): Pooler {
  checkOptions(operation, options, ["stride", "padding", "ceilMode", "countIncludePad", "divisorOverride"]);
  const countsPadding = readFlag(operation, "countIncludePad", options?.countIncludePad, true);
  const override = options?.divisorOverride;
  const divisor =
    override === undefined ? undefined : checkSetting(operation, "divisorOverride", override, 1);
  const pool = sweeping(operation, rank, kernel, options, (images, pooling) =>
    div(windowSums([images], pooling), divisor ?? windowAreas(images, pooling, countsPadding)),
  );
  return (given) => pool(expectFloats(operation, given));
}

type Pool = (input: unknown, kernel: unknown, options?: AvgPoolOptions) => RawTensor;

export const maxPool1d: Pool = (input, kernel, options) => maxPooler("maxPool1d", 1, kernel, options)(input);
export const maxPool2d: Pool = (input, kernel, options) => maxPooler("maxPool2d", 2, kernel, options)(input);
export const avgPool1d: Pool = (input, kernel, options) => avgPooler("avgPool1d", 1, kernel, options)(input);
export const avgPool2d: Pool = (input, kernel, options) => avgPooler("avgPool2d", 2, kernel, options)(input);
