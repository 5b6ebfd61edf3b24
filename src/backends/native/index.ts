// The native kernels, each as the operands and numbers that it takes. The addon plans the work and checks it.
import { ENCODINGS } from "../../core/encodings.js";
import { Layout } from "../../core/layout.js";
import { Storage } from "../../core/storage.js";
import { isSurelyWithin } from "../extremes.js";
import { NORMAL_BLOCK } from "../js/random/continuous.js";
import { type RandomStream, STATE_WORDS } from "../js/random/stream.js";
import type { Attempts, Backend, ConvGeometry, Distribution, Operand, Window } from "../kernels.js";
import { codesAndScales, withConstant } from "../operands.js";
import { FEWEST_ELEMENTS } from "../tiny.js";
import { addonObstacle } from "./addon.js";
import { run } from "./run.js";

/** Below these, a plain loop is done before a call could be set up. */
const FEWEST_NORMALS = 512;
const FEWEST_MULTIPLICATIONS = 256;

function isWorthACall({ layout }: Operand): boolean {
  return layout.numel >= FEWEST_ELEMENTS;
}

/** Runs a kernel for the dtype of `main`, if that is large enough to gain. */
function runFor(
  main: Operand,
  name: string,
  operands: readonly (Operand | undefined)[],
  numbers?: readonly (number | boolean)[],
): boolean {
  return isWorthACall(main) && run(name, main.storage.dtype, operands, numbers);
}

function runProduct(out: Operand, left: Operand, right: Operand, bias?: Operand): boolean {
  const { shape } = left.layout;
  const multiplications = out.layout.numel * shape[shape.length - 1];
  return (
    multiplications >= FEWEST_MULTIPLICATIONS && run("matmul", out.storage.dtype, [out, left, right, bias])
  );
}

/** The addon is given a compact operand last, as its codes and scales, with its encoding and its offset. */
function runOnCompact(name: string, others: readonly (Operand | undefined)[], compact: Operand): boolean {
  const numbers = [ENCODINGS.indexOf(compact.storage.compact!.encoding) + 1, compact.layout.offset];
  return isWorthACall(compact) && run(name, "float32", [...others, ...codesAndScales(compact)], numbers);
}

function copy(out: Operand, source: Operand): boolean {
  return isWorthACall(out) && run("copy", source.storage.dtype, [out, source]);
}

function convolve(
  name: string,
  operands: [Operand, ...(Operand | undefined)[]],
  geometry: ConvGeometry,
): boolean {
  const { groups, stride, dilation, padding } = geometry;
  const numbers = [groups];
  stride.forEach((step, axis) => numbers.push(step, dilation[axis], padding[axis]));
  return run(name, operands[0].storage.dtype, operands, numbers);
}

/** The addon moves the stream's words on, but not its position. */
function draw(out: Operand, stream: RandomStream, distribution: Distribution): boolean {
  const { numel } = out.layout;
  const take = (count: number, ...settings: number[]): boolean => {
    const storage = new Storage("int32", STATE_WORDS, stream.words);
    const words = { storage, layout: Layout.rowMajor([STATE_WORDS]) };
    if (!runFor(out, distribution.kind, [out, words], [stream.position, ...settings])) return false;
    stream.position = ((stream.position + count - 1) % STATE_WORDS) + 1;
    return true;
  };
  switch (distribution.kind) {
    case "uniform":
      return take(numel, distribution.low, distribution.high);
    case "bernoulli":
      return take(2 * numel, distribution.probability);
    case "normal": {
      const count = numel % NORMAL_BLOCK === 0 ? numel : numel + NORMAL_BLOCK;
      return (
        distribution.inBlocks && numel >= FEWEST_NORMALS && take(count, distribution.mean, distribution.std)
      );
    }
    default:
      return false;
  }
}

function sweeps(window: Window): number[] {
  return window.flatMap(({ kernel, stride, dilation, padding }) => [kernel, stride, dilation, padding]);
}

// The elementwise ones look at the size before they make a list, to cost tiny tensors next to nothing.
const kernels: Attempts = {
  fill(out, value) {
    const { dtype } = out.storage;
    return (
      isWorthACall(out) &&
      withConstant(dtype, (dtype === "int64" ? BigInt : Number)(value), (one) => copy(out, one))
    );
  },
  copy,
  unary: (op, out, input) => isWorthACall(out) && runFor(out, op, [out, input]),
  binary: (op, out, left, right) => isWorthACall(out) && runFor(out, op, [out, left, right]),
  compare: (op, out, left, right) => isWorthACall(out) && run(op, left.storage.dtype, [out, left, right]),
  where: (out, mask, whenTrue, whenFalse) =>
    isWorthACall(out) && runFor(out, "where", [out, mask, whenTrue, whenFalse]),
  activationGradient: (op, out, input, grad) => runFor(out, `${op}Gradient`, [out, input, grad]),

  checkRange: (values, lowest, highest) =>
    isWorthACall(values) && !addonObstacle() && isSurelyWithin(values, lowest, highest),
  reduce: (op, out, input, axes) =>
    isWorthACall(input) &&
    runFor(
      input,
      op,
      [out, input],
      input.layout.shape.map((_, axis) => axes.includes(axis)),
    ),
  argReduce: (op, out, input, axis) => runFor(input, `arg${op}`, [out, input], [axis]),
  softmax: (out, input, axis, logarithm) => runFor(out, "softmax", [out, input], [axis, logarithm]),
  cumsum: (out, input, axis) => runFor(input, "cumsum", [out, input], [axis]),
  gather: (out, source, axis, positions) => runFor(out, "gather", [out, source, positions], [axis]),
  scatter: (target, values, axis, positions, combine) =>
    runFor(values, "scatter", [target, values, positions], [axis, combine === "add"]),

  matmul: runProduct,
  affine: runProduct,
  subtractProduct: (target, left, right) => runFor(target, "subtractProduct", [target, left, right]),

  encode: (out, source) => runOnCompact("encode", [source], out),
  decode: (out, source) => runOnCompact("decode", [out], source),
  compactProduct: (out, left, right, bias) => runOnCompact("compactProduct", [out, left, bias], right),

  draw,

  layerNorm: (out, input, weight, bias, eps) => runFor(out, "layerNorm", [out, input, weight, bias], [eps]),
  rmsNorm: (out, input, weight, eps) => runFor(out, "rmsNorm", [out, input, weight], [eps]),
  layerNormGradient: (out, input, weight, grad, eps) =>
    runFor(out, "layerNormGradient", [out, input, weight, grad], [eps]),
  layerNormWeightGradient: (out, input, grad, eps) =>
    runFor(input, "layerNormWeightGradient", [out, input, undefined, grad], [eps]),
  attentionWeights: (out, scores, visible) => runFor(out, "attentionWeights", [out, scores], [visible]),
  softmaxGradient: (out, result, grad) => runFor(out, "softmaxGradient", [out, result, grad]),

  channelMoments: ({ mean, variance }, input) => runFor(input, "channelMoments", [input, mean, variance]),
  batchNorm: (out, input, { mean, variance }, weight, bias, eps) =>
    runFor(out, "batchNorm", [out, input, mean, variance, weight, bias], [eps]),
  batchNormGradient: (out, grad, input, { mean, variance }, weight, eps) =>
    runFor(
      grad,
      "batchNormGradient",
      [out.input, grad, input, mean, variance, weight, out.weight, out.bias],
      [eps],
    ),

  attention: (out, { query, key, value }, bias, { scale, isCausal }) =>
    runFor(key, "attention", [out, query, key, value, bias], [scale, isCausal]),
  attentionGradient: (out, grad, { query, key, value }, bias, { scale, isCausal }) =>
    runFor(
      key,
      "attentionGradient",
      [grad, query, key, value, bias, out.query, out.key, out.value],
      [scale, isCausal],
    ),

  convolution: (out, input, weight, bias, geometry) =>
    convolve("convolution", [out, input, weight, bias], geometry),
  convolutionInputGradient: (out, grad, weight, geometry) =>
    convolve("convolutionInputGradient", [out, grad, weight], geometry),
  convolutionWeightGradient: (out, grad, input, geometry) =>
    convolve("convolutionWeightGradient", [out, grad, input], geometry),

  maxPool: (out, positions, input, window) =>
    runFor(input, "maxPool", [out, positions, input], sweeps(window)),
  maxPoolGradient: (out, positions, grad) => runFor(out, "maxPoolGradient", [out, positions, grad]),
  sumPool: (out, input, window) => runFor(input, "sumPool", [out, input], sweeps(window)),
  sumPoolGradient: (out, grad, window) => runFor(out, "sumPoolGradient", [out, grad], sweeps(window)),

  sgdStep: (parameter, grad, velocity, { maximize, weightDecay, lr, momentum, dampening, nesterov }) =>
    runFor(
      grad,
      "sgdStep",
      [parameter, grad, velocity],
      [maximize ? -1 : 1, weightDecay, lr, momentum, dampening, nesterov],
    ),
  adamStep: (
    parameter,
    grad,
    moments,
    { maximize, weightDecay, beta1, beta2, eps, shrink, stepSize, rootCorrection },
  ) =>
    runFor(
      grad,
      "adamStep",
      [parameter, grad, ...moments],
      [maximize ? -1 : 1, weightDecay, beta1, beta2, eps, shrink, stepSize, rootCorrection],
    ),
};

/** C kernels in a Node-API addon, on threads of its own. */
export const nativeBackend: Backend = { kernels, obstacle: addonObstacle };
