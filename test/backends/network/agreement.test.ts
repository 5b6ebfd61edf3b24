// The compiled network kernels against the plain loops.
import { afterEach, describe, expect, it } from "vitest";
import type { Kernels, Operand } from "../../../src/backends/kernels.js";
import { numbersOf } from "../../../src/backends/js/numbers.js";
import { getEngine } from "../../../src/backends/wasm/engine.js";
import { poolGeometry, poolShape } from "../../../src/ops/spatial/rules/pool.js";
import { memoryUsage } from "../../../src/core/usage.js";
import type { FloatDType } from "../../../types/index.js";
import { checkAgreement } from "../wasm/agreement.js";
import { Dice, FLOATS } from "../wasm/random-operands.js";

interface Example {
  operands: Operand[];
  run: (kernels: Kernels, operands: Operand[]) => void;
  ulps: number;
  /** The size of the terms that may cancel in a result. */
  floor?: number;
}

const ACTIVATIONS = ["gelu", "geluTanh", "silu"] as const;

/** Contiguous values from -10 to 10, each then changed by `change`. */
function wide(dice: Dice, dtype: FloatDType, shape: number[], change = (value: number) => value) {
  const operand = dice.dense(dtype, shape, "wide");
  numbersOf(operand).forEach((value, at, values) => (values[at] = change(value)));
  return operand;
}

const PROPERTIES: Record<string, (dice: Dice, dtype: FloatDType, most: number) => Example> = {
  activate(dice, dtype, most) {
    const [name, shape] = [dice.pick(ACTIVATIONS), dice.shape(most)];
    const operands = [dice.view(dtype, shape), dice.input(dtype, shape, "edges")];
    return { operands, run: (kernels, [out, x]) => kernels.unary(name, out, x), ulps: 6, floor: 1 };
  },
  activationSlope(dice, dtype, most) {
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
  maxPool(dice, _, most) {
    const [dtype, shape] = ["float32" as const, dice.shape(most, 3)];
    const kernel = shape.slice(1).map((size) => 1 + dice.below(Math.min(size, 4)));
    const padding = kernel.map((size) => dice.below(Math.floor(size / 2) + 1));
    const dilation = kernel.map((size, axis) =>
      2 * size - 1 <= shape[axis + 1] + 2 * padding[axis] ? 1 + dice.below(2) : 1,
    );
    const window = poolGeometry("", kernel, {
      stride: [1 + dice.below(3), 1 + dice.below(3)],
      padding,
      dilation,
    });
    const pooled = poolShape("", shape, window, dice.below(2) === 0);
    // A quarter of the values are small whole numbers, which tie.
    const spoil = (value: number) => (dice.below(40) ? value + 0.5 : dice.pick([NaN, Infinity, -Infinity]));
    return {
      operands: [dice.dense(dtype, pooled), dice.dense("int32", pooled), wide(dice, dtype, shape, spoil)],
      run: (kernels, [out, positions, x]) => kernels.maxPool(out, positions, x, window),
      ulps: 0,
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

function check(label: string, count: number, most: number) {
  const dice = new Dice(count + most);
  for (let done = 0; done < count; done++) {
    checkAgreement({ ...PROPERTIES[label](dice, dice.pick(FLOATS), most), label });
  }
}

const { arena } = getEngine()!;
const START = 32 * 2 ** 20;

afterEach(() => arena.reset(START, 2 ** 32));

describe.each(Object.keys(PROPERTIES))("%s agrees with the plain loops", (name) => {
  it("on odd sizes and tails", () => {
    check(name, 150, 3000);
    check(name, 6, 100_000);
    // Only a compiled kernel makes the arena grow.
    expect(memoryUsage().arenaBytes).toBeGreaterThan(0);
    expect(memoryUsage().arenaUsedBytes).toBe(0);
  });

  it("on operands larger than the arena", () => {
    arena.reset(START, START + 16 * 1024);
    check(name, 10, 10_000);
  });

  it.each([
    ["across 2 GB", 2 ** 31 - 8192],
    ["just under 4 GB", 2 ** 32 - 2 ** 18],
  ])("at addresses %s", (_, start) => {
    arena.reset(start, 2 ** 32);
    check(name, 20, 3000);
  });
});
