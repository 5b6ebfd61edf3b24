// Pooling and convolution. Sums are of small whole numbers, for which every method must be exact.
import { convGeometry, convShape } from "../../../src/ops/spatial/rules/conv.js";
import { poolGeometry, poolShape } from "../../../src/ops/spatial/rules/pool.js";
import { referenceKernels } from "../chains.js";
import type { Property } from "./check.js";
import { wide } from "./network.js";
import { type Dice, FLOATS } from "./random-operands.js";

function pooling(dice: Dice, most: number, mayDilate: boolean) {
  const [dtype, shape] = [dice.pick(FLOATS), dice.shape(most, 3)];
  const kernel = shape.slice(1).map((size) => 1 + dice.below(Math.min(size, 4)));
  const padding = kernel.map((size) => dice.below(Math.floor(size / 2) + 1));
  const dilation = kernel.map((size, axis) =>
    mayDilate && 2 * size - 1 <= shape[axis + 1] + 2 * padding[axis] ? 1 + dice.below(2) : 1,
  );
  const window = poolGeometry("", 2, kernel, {
    stride: [1 + dice.below(3), 1 + dice.below(3)],
    padding,
    dilation,
  });
  return { dtype, shape, window, pooled: poolShape("", shape, window, dice.below(2) === 0) };
}

/** About `100 * most` multiplications, along one to three axes. A third of the cases are depthwise. */
function convolving(dice: Dice, most: number) {
  const rank = dice.pick([1, 2, 2, 2, 3]);
  const each = (choices: number[]) => Array.from({ length: rank }, () => dice.pick(choices));
  const isPointwise = dice.below(6) === 0;
  const kernel = each(isPointwise ? [1] : rank === 3 ? [1, 2, 3] : [1, 2, 3, 3, 3, 4, 7]);
  const [stride, dilation] = [each([1, 1, 1, 2, 2, 3]), each([1, 1, 1, 2, 3])];
  const padding = each(isPointwise ? [0, 0, 0, 1] : [0, 1, 1, 2, 5]);
  const isDepthwise = dice.below(3) === 0;
  const groups = isDepthwise ? 2 + dice.below(6) : dice.pick([1, 1, 2]);
  const channels = most > 10_000 ? [3, 7, 20, 33, 70] : [1, 2, 3, 5, 8, 17];
  const [outputs, inputs] = isDepthwise
    ? [dice.pick([1, 1, 2]), 1]
    : [dice.pick(channels), dice.pick(channels)];
  const weight = [outputs * groups, inputs, ...kernel];
  const places = Math.min(most / 10, (100 * most) / weight.reduce((count, size) => count * size));
  const [batch, ...sizes] = dice.shape(Math.max(places, 1), rank + 1);
  const least = kernel.map((size, axis) => (size - 1) * dilation[axis] + 1 - 2 * padding[axis]);
  const input = [
    Math.min(batch, 40),
    inputs * groups,
    ...sizes.map((size, axis) => Math.max(size, least[axis])),
  ];
  const geometry = convGeometry("", rank, weight, { stride, dilation, padding, groups });
  return {
    dtype: dice.pick(FLOATS),
    input,
    weight,
    geometry,
    output: convShape("", input, weight, geometry),
  };
}

export const SPATIAL: Record<string, Property> = {
  maxPool(dice, most) {
    const { dtype, shape, window, pooled } = pooling(dice, most, true);
    // A quarter of the values are small whole numbers, which tie.
    const spoil = (value: number) => (dice.below(40) ? value + 0.5 : dice.pick([NaN, Infinity, -Infinity]));
    return {
      operands: [dice.dense(dtype, pooled), dice.dense("int32", pooled), wide(dice, dtype, shape, spoil)],
      run: (kernels, [out, positions, x]) => kernels.maxPool(out, positions, x, window),
    };
  },
  maxPoolGradient(dice, most) {
    const { dtype, shape, window, pooled } = pooling(dice, most, true);
    const operands = [dice.dense(dtype, shape), dice.dense("int32", pooled), dice.dense(dtype, pooled)];
    referenceKernels.maxPool(dice.dense(dtype, pooled), operands[1], operands[0], window);
    return {
      operands,
      run: (kernels, [out, positions, grad]) => kernels.maxPoolGradient(out, positions, grad),
    };
  },
  sumPool(dice, most) {
    const { dtype, shape, window, pooled } = pooling(dice, most, false);
    const operands = [dice.dense(dtype, pooled), dice.dense(dtype, shape)];
    return { operands, run: (kernels, [out, x]) => kernels.sumPool(out, x, window) };
  },
  sumPoolGradient(dice, most) {
    const { dtype, shape, window, pooled } = pooling(dice, most, false);
    const operands = [dice.dense(dtype, shape), dice.dense(dtype, pooled)];
    return { operands, run: (kernels, [out, grad]) => kernels.sumPoolGradient(out, grad, window) };
  },
  convolution(dice, most) {
    const { dtype, input, weight, output, geometry } = convolving(dice, most);
    const hasBias = dice.below(2) === 0;
    return {
      label: JSON.stringify(geometry),
      operands: [
        dice.dense(dtype, output),
        dice.input(dtype, input),
        dice.dense(dtype, weight),
        dice.dense(dtype, [weight[0]]),
      ],
      run: (kernels, [out, x, taps, bias]) =>
        kernels.convolution(out, x, taps, hasBias ? bias : undefined, geometry),
      isSum: true,
    };
  },
  convolutionInputGradient(dice, most) {
    const { dtype, input, weight, output, geometry } = convolving(dice, most);
    return {
      label: JSON.stringify(geometry),
      operands: [input, output, weight].map((shape) => dice.dense(dtype, shape)),
      run: (kernels, [out, grad, taps]) => kernels.convolutionInputGradient(out, grad, taps, geometry),
      isSum: true,
    };
  },
  convolutionWeightGradient(dice, most) {
    const { dtype, input, weight, output, geometry } = convolving(dice, most);
    return {
      label: JSON.stringify(geometry),
      operands: [dice.dense(dtype, weight), dice.input(dtype, output), dice.input(dtype, input)],
      run: (kernels, [out, grad, x]) => kernels.convolutionWeightGradient(out, grad, x, geometry),
      isSum: true,
    };
  },
};
