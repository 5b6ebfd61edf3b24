// Pooling and its gradients, in float32.
import { kernels } from "../dispatch.js";
import type { Attempts, Operand, Sweep, Window } from "../kernels.js";
import { FEWEST_ELEMENTS } from "../tiny.js";
import { compiledFor } from "./elementwise.js";
import { addressOf, launch, place } from "./launch.js";

/** Rough nanoseconds for an element of a window. */
const POOL_COST = 1.5;
const PLANES_AT_A_TIME = 4;
/** The compiled pooling counts in 32 bits, which only absurd settings would overflow. */
const LARGEST_SWEEP = 2 ** 24;

function compiledPooling(
  name: string,
  { storage, layout }: Operand,
  window: readonly Sweep[] = [],
): number | undefined {
  const isAbsurd = window.some((sweep) => sweep.kernel * sweep.dilation + sweep.stride > LARGEST_SWEEP);
  return layout.numel < FEWEST_ELEMENTS || isAbsurd ? undefined : compiledFor(name, storage.dtype);
}

function planesOf({ layout: { numel, shape } }: Operand): number {
  return numel / shape[shape.length - 2] / shape[shape.length - 1];
}

/** `extra` is the second word. Always gives true. */
function sweep(
  kernel: number,
  units: number,
  pooled: Operand,
  extra: number,
  images: Operand,
  window: Window,
): boolean {
  const [sizes, counts] = [images, pooled].map(({ layout }) => layout.shape.slice(-2));
  const words = [addressOf(pooled), extra, addressOf(images), planesOf(images)];
  window.forEach(({ kernel, stride, dilation, padding }, axis) =>
    words.push(sizes[axis], counts[axis], kernel, stride, dilation, padding),
  );
  launch(kernel, units, pooled.layout.numel * window[0].kernel * window[1].kernel * POOL_COST, words);
  return true;
}

/** Clears a gradient that a kernel then adds to, and places the operands. */
function placeCleared(out: Operand, inputs: readonly Operand[]): boolean {
  kernels.fill(out, 0);
  return place([out], [out, ...inputs]);
}

export const poolingKernels: Attempts = {
  maxPool(out, positions, input, window) {
    const kernel = compiledPooling("maxPool", input, window);
    if (kernel === undefined || !place([out, positions], [input])) return false;
    const units =
      Math.ceil(planesOf(input) / PLANES_AT_A_TIME) * out.layout.shape[out.layout.shape.length - 2];
    return sweep(kernel, units, out, addressOf(positions), input, window);
  },
  maxPoolGradient(out, positions, grad) {
    const [kernel, planes, { numel }] = [compiledPooling("routeToMaxima", out), planesOf(out), grad.layout];
    if (kernel === undefined || !placeCleared(out, [positions, grad])) return false;
    launch(kernel, planes, numel * POOL_COST, [...[out, positions, grad].map(addressOf), numel / planes]);
    return true;
  },
  sumPool(out, input, window) {
    const kernel = compiledPooling("sumWindows", input, window);
    return (
      kernel !== undefined && place([out], [input]) && sweep(kernel, planesOf(input), out, 0, input, window)
    );
  },
  sumPoolGradient(out, grad, window) {
    const kernel = compiledPooling("sumWindows", out, window);
    return (
      kernel !== undefined && placeCleared(out, [grad]) && sweep(kernel, planesOf(out), grad, 1, out, window)
    );
  },
};
