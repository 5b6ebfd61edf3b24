import type { Shape } from "../../../types/shape.js";
import { primitive } from "../../autograd/primitive.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { networkKernels } from "../../backends/network-dispatch.js";
import type { Sweep, Window } from "../../backends/network-kernels.js";
import { poolGeometry, type PoolSettings, poolShape } from "./rules/pool.js";
import { checkSetting } from "./rules/window.js";
import { withTemporaries } from "../../core/scope.js";
import { checkOptions, readFlag } from "../arguments.js";
import { div, mul } from "../elementwise/arithmetic.js";
import { to } from "../copy/copy.js";
import { dense, expectFloats } from "../network/arguments.js";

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

const windowMaxima = primitive<[RawTensor], { window: Window; positions: RawTensor }>({
  name: "maxPool2d",
  forward([input], { window, positions }) {
    const out = RawTensor.allocate(positions.layout.shape, input.dtype);
    networkKernels.maxPool(out, positions, dense(input), window);
    return out;
  },
  gradient({ inputs: [input], settings, save }) {
    const { shape } = input.layout;
    const savedPositions = save(settings.positions);
    return (grad) => {
      const out = RawTensor.allocate(shape, grad.dtype);
      networkKernels.maxPoolGradient(out, savedPositions(), dense(grad));
      return out;
    };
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
  const { window, shape } = readPooling(operation, input, kernel, options);
  return withTemporaries(() =>
    windowMaxima([input], { window, positions: RawTensor.allocate(shape, "int32") }),
  );
}

const windowSums = primitive<[RawTensor], Pooling>({
  name: "avgPool2d",
  forward([input], { window, shape }) {
    const out = RawTensor.allocate(shape, input.dtype);
    networkKernels.sumPool(out, dense(input), window);
    return out;
  },
  gradient({ inputs: [input], settings: { window } }) {
    const { shape } = input.layout;
    return (grad) => {
      const out = RawTensor.allocate(shape, grad.dtype);
      networkKernels.sumPoolGradient(out, dense(grad), window);
      return out;
    };
  },
});

/** How many elements each window has. What `ceilMode` lets hang over the padding never counts. */
function windowAreas(input: RawTensor, { window, shape }: Pooling, countsPadding: boolean): RawTensor {
  const [heights, widths] = window.map(({ kernel, stride, padding }: Sweep, axis) => {
    const size = input.layout.shape[shape.length - 2 + axis];
    const margin = countsPadding ? padding : 0;
    const lengths = Float64Array.from({ length: shape[shape.length - 2 + axis] }, (_, index) => {
      const start = index * stride - padding;
      return Math.min(start + kernel, size + margin) - Math.max(start, -margin);
    });
    return RawTensor.adopt(lengths, axis === 0 ? [lengths.length, 1] : [lengths.length], "float64");
  });
  return to(mul(heights, widths), input.dtype);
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
