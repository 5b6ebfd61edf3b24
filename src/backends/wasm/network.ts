// Each kernel here tries the compiled loop in ../wasm/assembly, and leaves tiny tensors to the plain one.
import { bytesPerElement } from "../../core/dtype.js";
import type { Operand } from "../kernels.js";
import { compiledFor, FEWEST_ELEMENTS } from "./elementwise.js";
import { addressOf, launch, place } from "./launch.js";
import { mapWith } from "./tiles.js";
import type { AdamSettings, NetworkKernels, SgdSettings } from "../network-kernels.js";
import { scalarNetworkKernels as plain } from "../js/network.js";
import { rowLength } from "../js/numbers.js";

/** Rough nanoseconds for an element. */
const ACTIVATION_COST = 1.5;
const ROW_COST = 0.8;
const POOL_COST = 1.5;
const STEP_COST = 0.8;
const PLANES_AT_A_TIME = 4;
const STEP_UNIT_BYTES = 16384;
/** The compiled pooling counts in 32 bits, which only absurd settings would overflow. */
const LARGEST_SWEEP = 2 ** 24;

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

/** WebAssembly SIMD on all cores where that is quicker and the host allows it, and plain loops elsewhere. */
export const wasmNetworkKernels: NetworkKernels = {
  ...plain,
  activate(name, out, input) {
    if (!mapWith(compiled(name, out), ACTIVATION_COST, [out, input])) plain.activate(name, out, input);
  },
  activationSlope(name, out, input) {
    if (mapWith(compiled(`${name}Slope`, out), ACTIVATION_COST, [out, input])) return;
    plain.activationSlope(name, out, input);
  },
  layerNorm(out, input, weight, bias, eps) {
    if (!tryRows("layerNorm", out, [input, weight, bias], [], [eps]))
      plain.layerNorm(out, input, weight, bias, eps);
  },
  layerNormGradient(out, input, weight, grad, eps) {
    if (tryRows("layerNormGradient", out, [input, weight, grad], [], [eps])) return;
    plain.layerNormGradient(out, input, weight, grad, eps);
  },
  attentionWeights(out, scores, visible) {
    const [rows] = scores.layout.shape.slice(-2);
    if (!tryRows("attentionWeights", out, [scores], [rows, visible]))
      plain.attentionWeights(out, scores, visible);
  },
  softmaxGradient(out, result, grad) {
    if (!tryRows("softmaxGradient", out, [result, grad], [])) plain.softmaxGradient(out, result, grad);
  },
  maxPool(out, positions, input, window) {
    const kernel = compiled("maxPool", input);
    const isAbsurd = window.some((sweep) => sweep.kernel * sweep.dilation + sweep.stride > LARGEST_SWEEP);
    if (kernel === undefined || isAbsurd || !place([out, positions], [input])) {
      return plain.maxPool(out, positions, input, window);
    }
    const [sizes, counts] = [input, out].map(({ layout }) => layout.shape.slice(-2));
    const planes = input.layout.numel / sizes[0] / sizes[1];
    const words = [...[out, positions, input].map(addressOf), planes];
    window.forEach((sweep, axis) =>
      words.push(sizes[axis], counts[axis], sweep.kernel, sweep.stride, sweep.dilation, sweep.padding),
    );
    const groups = Math.ceil(planes / PLANES_AT_A_TIME);
    launch(
      kernel,
      groups * counts[0],
      out.layout.numel * window[0].kernel * window[1].kernel * POOL_COST,
      words,
    );
  },
  sgdStep(parameter, grad, velocity, settings) {
    const reals = [settings.lr, settings.momentum, 1 - settings.dampening];
    if (tryStep("sgdStep", velocity ? [parameter, velocity] : [parameter], grad, settings, reals)) return;
    plain.sgdStep(parameter, grad, velocity, settings);
  },
  adamStep(parameter, grad, moments, settings) {
    const { stepSize, beta1, beta2, rootCorrection, eps, shrink } = settings;
    const reals = [stepSize, 1 - beta1, beta2, 1 - beta2, 1 / rootCorrection, eps, shrink];
    if (tryStep("adamStep", [parameter, ...moments], grad, settings, reals)) return;
    plain.adamStep(parameter, grad, moments, settings);
  },
};
