// The kernels that have a lowering, but for convolution.
import { numbersOf } from "../../../src/backends/js/numbers.js";
import type { Case, Property } from "./check.js";
import { wide } from "./network.js";
import { type Dice, FLOATS } from "./random-operands.js";

/** The operands are the query, the key, the value, any bias, and then the outputs that `shapesOf` asks for. */
function attending(dice: Dice, most: number, shapesOf: (result: number[], inputs: number[][]) => number[][]) {
  const dtype = dice.pick(FLOATS);
  const [width, valueWidth] = [0, 1].map(() => dice.pick([1, 3, 8, 16, 20, 64, 70]));
  const [queries, keys, ...batch] = dice
    .shape(most / 2, 2 + dice.below(3))
    .map((size) => Math.min(size, 200));
  const shapes = [
    [...batch, queries, width],
    [...batch, keys, width],
    [...batch, keys, valueWidth],
  ];
  const bias = dice.input(dtype, [...batch, queries, keys]);
  const [hidden, biases] = [dice.pick([0, 0.3, 0.98]), bias.storage.elements()];
  biases.forEach((_, at) => dice.fraction() < hidden && (biases[at] = -Infinity));
  const hasBias = dice.below(2) === 0;
  // A power of two keeps the scores exact, so that only the softmax and the last products round.
  const settings = { scale: 1 / 32, isCausal: dice.below(2) === 0 };
  const outputs = shapesOf([...batch, queries, valueWidth], shapes).map((shape) => dice.dense(dtype, shape));
  return {
    operands: [...shapes.map((shape) => dice.input(dtype, shape)), bias, ...outputs],
    pick: ([query, key, value, given, ...rest]) => [
      { query, key, value },
      hasBias ? given : undefined,
      settings,
      ...rest,
    ],
    ulps: 20 + Math.sqrt(queries + keys),
  };
}

/** The shape of the input, and a vector for each of the rest. */
function channelOperands(dice: Dice, most: number, wholes: number, vectors: number): Case["operands"] {
  const [dtype, shape] = [dice.pick(FLOATS), dice.shape(most, 2 + dice.below(3))];
  return [...Array(wholes).fill(shape), ...Array(vectors).fill([shape[1]])].map((sizes) =>
    wide(dice, dtype, sizes),
  );
}

function madePositive({ operands }: Pick<Case, "operands">, index: number): void {
  numbersOf(operands[index]).forEach((value, at, values) => (values[at] = Math.abs(value)));
}

export const FUSED: Record<string, Property> = {
  affine(dice, most) {
    const dtype = dice.pick(FLOATS);
    const [rows, depth, columns, ...batch] = dice.shape(20 * most, 3 + dice.pick([0, 0, 1]));
    const operands = [
      dice.dense(dtype, [...batch, rows, columns]),
      dice.input(dtype, [...batch, rows, depth]),
      dice.input(dtype, [depth, columns]),
      dice.dense(dtype, [columns]),
    ];
    return { operands, run: (kernels, [out, x, y, bias]) => kernels.affine(out, x, y, bias), isSum: true };
  },
  subtractProduct(dice, most) {
    const dtype = dice.below(8) ? "float64" : "float32";
    // Most are like a factorisation's, since the addon declines thin ones.
    const side = () => 9 + dice.below(Math.ceil(Math.cbrt(20 * most)));
    const [rows, depth, columns] = dice.below(4) ? [side(), side() - 9, side()] : dice.shape(20 * most, 3);
    const operands = [
      dice.view(dtype, [rows, columns]),
      dice.input(dtype, [rows, depth]),
      dice.input(dtype, [depth, columns]),
    ];
    return { operands, run: (kernels, [target, x, y]) => kernels.subtractProduct(target, x, y), isSum: true };
  },
  activationGradient(dice, most) {
    const [dtype, shape] = [dice.pick(FLOATS), dice.shape(most)];
    const op = dice.pick(["relu", "gelu", "geluTanh", "silu"] as const);
    const input = () => dice.input(dtype, shape, op === "relu" ? "edges" : "wide");
    return {
      operands: [dice.dense(dtype, shape), input(), input()],
      run: (kernels, [out, x, grad]) => kernels.activationGradient(op, out, x, grad),
      ulps: op === "relu" ? 0 : 16,
      floor: 10,
    };
  },
  layerNormWeightGradient(dice, most) {
    const [dtype, shape] = [dice.pick(FLOATS), dice.shape(most, 2)];
    return {
      operands: [[shape[1]], shape, shape].map((sizes) => wide(dice, dtype, sizes)),
      run: (kernels, [out, x, grad]) => kernels.layerNormWeightGradient(out, x, grad, 1),
      ulps: 20 + Math.sqrt(shape[1]),
      floor: 20 * Math.sqrt(shape[0]),
    };
  },
  channelMoments: (dice, most) => ({
    operands: channelOperands(dice, most, 1, 2),
    run: (kernels, [x, mean, variance]) => kernels.channelMoments({ mean, variance }, x),
    ulps: 10,
    floor: 5,
  }),
  batchNorm(dice, most) {
    const operands = channelOperands(dice, most, 2, 4);
    madePositive({ operands }, 3);
    return {
      operands,
      run: (kernels, [out, x, mean, variance, weight, bias]) =>
        kernels.batchNorm(out, x, { mean, variance }, weight, bias, 1),
      ulps: 8,
      floor: 20,
    };
  },
  batchNormGradient(dice, most) {
    const operands = channelOperands(dice, most, 3, 5);
    madePositive({ operands }, 4);
    return {
      operands,
      run: (kernels, [input, grad, x, mean, variance, gain, weight, bias]) =>
        kernels.batchNormGradient({ input, weight, bias }, grad, x, { mean, variance }, gain, 100),
      ulps: 20,
      floor: 50 + 5 * Math.sqrt(operands[0].layout.numel / operands[3].layout.numel),
    };
  },
  attention(dice, most) {
    const { pick, ...example } = attending(dice, most, (result) => [result]);
    const run = (kernels, operands) => {
      const [inputs, bias, settings, out] = pick(operands);
      kernels.attention(out, inputs, bias, settings);
    };
    return { ...example, run, floor: 4 };
  },
  attentionGradient(dice, most) {
    const { pick, ...example } = attending(dice, most / 2, (result, inputs) => [result, ...inputs]);
    const run = (kernels, operands) => {
      const [inputs, bias, settings, grad, query, key, value] = pick(operands);
      kernels.attentionGradient({ query, key, value }, grad, inputs, bias, settings);
    };
    return { ...example, run, floor: 30 };
  },
};
