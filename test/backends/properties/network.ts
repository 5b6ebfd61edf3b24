// The kernels of networks that have plain loops.
import { numbersOf } from "../../../src/backends/js/numbers.js";
import type { FloatDType } from "../../../types/index.js";
import type { Case, Property } from "./check.js";
import { type Dice, FLOATS } from "./random-operands.js";

const ACTIVATIONS = ["gelu", "geluTanh", "silu"] as const;

/** Contiguous values from -10 to 10, each then changed by `change`. */
export function wide(dice: Dice, dtype: FloatDType, shape: number[], change = (value: number) => value) {
  const operand = dice.dense(dtype, shape, "wide");
  numbersOf(operand).forEach((value, at, values) => (values[at] = change(value)));
  return operand;
}

const OF_FLOATS: Record<string, (dice: Dice, dtype: FloatDType, most: number) => Case> = {
  "unary, an activation"(dice, dtype, most) {
    const [name, shape] = [dice.pick(ACTIVATIONS), dice.shape(most)];
    const operands = [dice.view(dtype, shape), dice.input(dtype, shape, "edges")];
    return { operands, run: (kernels, [out, x]) => kernels.unary(name, out, x), ulps: 6, floor: 1 };
  },
  "unary, its slope"(dice, dtype, most) {
    const [name, shape] = [dice.pick(ACTIVATIONS), dice.shape(most)];
    const operands = [dice.view(dtype, shape), dice.input(dtype, shape, "wide")];
    return {
      operands,
      run: (kernels, [out, x]) => kernels.unary(`${name}Slope`, out, x),
      ulps: 16,
      floor: 1,
    };
  },
  layerNorm(dice, dtype, most) {
    const shape = dice.shape(most, 2);
    return {
      operands: [shape, shape, [shape[1]], [shape[1]]].map((sizes) => wide(dice, dtype, sizes)),
      run: (kernels, [out, x, weight, bias]) => kernels.layerNorm(out, x, weight, bias, 1),
      ulps: 20 + Math.sqrt(shape[1]),
      floor: 20,
    };
  },
  rmsNorm(dice, dtype, most) {
    const shape = dice.shape(most, 2);
    return {
      operands: [shape, shape, [shape[1]]].map((sizes) => wide(dice, dtype, sizes)),
      run: (kernels, [out, x, weight]) => kernels.rmsNorm(out, x, weight, 1),
      ulps: 20 + Math.sqrt(shape[1]),
    };
  },
  layerNormGradient(dice, dtype, most) {
    const shape = dice.shape(most, 2);
    return {
      operands: [shape, shape, [shape[1]], shape].map((sizes) => wide(dice, dtype, sizes)),
      run: (kernels, [out, x, weight, grad]) => kernels.layerNormGradient(out, x, weight, grad, 1),
      ulps: 20 + Math.sqrt(shape[1]),
      floor: 20,
    };
  },
  attentionWeights(dice, dtype, most) {
    const shape = dice.shape(most, 3);
    const [visible, masked] = [dice.pick([1, 1 + dice.below(shape[2]), shape[2]]), dice.pick([0, 0.3, 0.95])];
    const spoil = (value: number) => (dice.fraction() < masked ? -Infinity : dice.below(2000) ? value : NaN);
    return {
      operands: [dice.dense(dtype, shape), wide(dice, dtype, shape, spoil)],
      run: (kernels, [out, scores]) => kernels.attentionWeights(out, scores, visible),
      ulps: dtype === "float32" ? 20 : 20 + shape[2],
    };
  },
  softmaxGradient(dice, dtype, most) {
    const shape = dice.shape(most, 2);
    const shares = wide(dice, dtype, shape, (value) => Math.abs(value) / 5 / shape[1]);
    return {
      operands: [dice.dense(dtype, shape), shares, wide(dice, dtype, shape)],
      run: (kernels, [out, result, grad]) => kernels.softmaxGradient(out, result, grad),
      ulps: 20,
      floor: 10 / shape[1],
    };
  },
  sgdStep(dice, dtype, most) {
    const [shape, flag] = [dice.shape(most), () => dice.below(2) === 0];
    const [weightDecay, dampening] = [dice.pick([0, 0.1]), dice.pick([0, 0.25])];
    const settings = { lr: 0.5, momentum: 0.9, weightDecay, dampening, nesterov: flag(), maximize: flag() };
    return {
      operands: Array.from({ length: 2 + dice.below(2) }, () => wide(dice, dtype, shape)),
      run: (kernels, [parameter, grad, velocity]) => kernels.sgdStep(parameter, grad, velocity, settings),
      ulps: 4,
      floor: 10,
    };
  },
  adamStep(dice, dtype, most) {
    const shape = dice.shape(most);
    const varied = {
      weightDecay: dice.pick([0, 0.1]),
      shrink: dice.pick([1, 0.9]),
      maximize: dice.below(2) === 0,
    };
    const settings = { beta1: 0.9, beta2: 0.8, eps: 0.5, stepSize: 0.7, rootCorrection: 0.6, ...varied };
    return {
      operands: Array.from({ length: 4 + dice.below(2) }, (_, index) =>
        wide(dice, dtype, shape, index > 2 ? Math.abs : undefined),
      ),
      run: (kernels, [parameter, grad, ...moments]) => kernels.adamStep(parameter, grad, moments, settings),
      ulps: 4,
      floor: 10,
    };
  },
};

export const NETWORK: Record<string, Property> = Object.fromEntries(
  Object.entries(OF_FLOATS).map(([name, make]) => [
    name,
    (dice, most) => make(dice, dice.pick(FLOATS), most),
  ]),
);
