// The fused loops of neural networks. Each declines tiny tensors.
import { bytesPerElement } from "../../core/dtype.js";
import { rowLength } from "../js/numbers.js";
import type { AdamSettings, Attempts, Operand, SgdSettings } from "../kernels.js";
import { FEWEST_ELEMENTS } from "../tiny.js";
import { compiledFor } from "./elementwise.js";
import { addressOf, launch, place } from "./launch.js";

/** Rough nanoseconds for an element. */
const ROW_COST = 0.8;
const STEP_COST = 0.8;
const STEP_UNIT_BYTES = 16384;

function compiled(name: string, { storage, layout }: Operand): number | undefined {
  return layout.numel >= FEWEST_ELEMENTS ? compiledFor(name, storage.dtype) : undefined;
}

/** Runs a kernel on each row. It reads the addresses of its operands, the length of a row, and then `words`. */
function tryRows(name: string, out: Operand, inputs: Operand[], words: number[], reals?: number[]): boolean {
  const kernel = compiled(name, out);
  if (kernel === undefined || !place([out], inputs)) return false;
  const [{ numel }, length] = [out.layout, rowLength(out)];
  launch(
    kernel,
    numel / length,
    numel * ROW_COST,
    [...[out, ...inputs].map(addressOf), length, ...words],
    reals,
  );
  return true;
}

/** Runs an optimizer's kernel. It reads the gradient's sign, the weight decay, and then `reals`. */
function tryStep(
  name: string,
  [parameter, ...state]: readonly Operand[],
  grad: Operand,
  settings: SgdSettings | AdamSettings,
  reals: number[],
): boolean {
  const kernel = compiled(name, parameter);
  if (kernel === undefined || !place([parameter, ...state], [parameter, grad, ...state])) return false;
  const { numel } = parameter.layout;
  const bytes = numel * bytesPerElement(parameter.storage.dtype);
  const words = [parameter, grad, state[0], state[1], state[2]].map((each) => (each ? addressOf(each) : 0));
  words.push(bytes, STEP_UNIT_BYTES, Number("nesterov" in settings && settings.nesterov));
  const numbers = [settings.maximize ? -1 : 1, settings.weightDecay, ...reals];
  launch(kernel, Math.ceil(bytes / STEP_UNIT_BYTES), numel * STEP_COST, words, numbers);
  return true;
}

export const networkKernels: Attempts = {
  layerNorm: (out, input, weight, bias, eps) => tryRows("layerNorm", out, [input, weight, bias], [], [eps]),
  layerNormGradient: (out, input, weight, grad, eps) =>
    tryRows("layerNormGradient", out, [input, weight, grad], [], [eps]),
  attentionWeights(out, scores, visible) {
    const [rows] = scores.layout.shape.slice(-2);
    return tryRows("attentionWeights", out, [scores], [rows, visible]);
  },
  softmaxGradient: (out, result, grad) => tryRows("softmaxGradient", out, [result, grad], []),
  sgdStep(parameter, grad, velocity, settings) {
    const reals = [settings.lr, settings.momentum, 1 - settings.dampening];
    return tryStep("sgdStep", velocity ? [parameter, velocity] : [parameter], grad, settings, reals);
  },
  adamStep(parameter, grad, moments, settings) {
    const { stepSize, beta1, beta2, rootCorrection, eps, shrink } = settings;
    const reals = [stepSize, 1 - beta1, beta2, 1 - beta2, 1 / rootCorrection, eps, shrink];
    return tryStep("adamStep", [parameter, ...moments], grad, settings, reals);
  },
};
