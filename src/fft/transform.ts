// The one recorded operation under every transform: along the last axis, on the host.
import { type Defined, defineOp } from "../autograd/define-op.js";
import { RawTensor } from "../autograd/raw-tensor.js";
import { dense } from "../autograd/unrecorded.js";
import { type Numbers, numbersOf } from "../backends/js/numbers.js";
import { pad } from "../ops/copy/pad.js";
import { zerosLike } from "../ops/create/create.js";
import { keptByLength, planFor, rootsOfUnity } from "./plan.js";

export interface Transform {
  readonly isInverse: boolean;
  /** What each result is multiplied by. */
  readonly scale: number;
  /** How many results of each line to keep. */
  readonly bins: number;
}

interface Lines {
  readonly real: Numbers;
  readonly imag: Numbers;
}

/** The inverse is the same transform with the two parts swapped, before and after. */
function transformComplex(
  out: Lines,
  input: Lines,
  length: number,
  { isInverse, scale, bins }: Transform,
): void {
  const plan = planFor(length);
  const line = plan.input;
  const [first, second] = isInverse ? [input.imag, input.real] : [input.real, input.imag];
  const [outFirst, outSecond] = isInverse ? [out.imag, out.real] : [out.real, out.imag];
  for (let from = 0, to = 0; from < first.length; from += length, to += bins) {
    for (let index = 0; index < length; index++) {
      line[2 * index] = first[from + index];
      line[2 * index + 1] = second[from + index];
    }
    const result = plan.run();
    for (let index = 0; index < bins; index++) {
      outFirst[to + index] = result[2 * index] * scale;
      outSecond[to + index] = result[2 * index + 1] * scale;
    }
  }
}

const halfTurnFor = keptByLength((length) => rootsOfUnity(length, length / 2 + 1));

/** A real line of even length is a complex one of half that, whose transform holds those of its even and odd entries. */
function transformEvenReal(
  { real, imag }: Lines,
  input: Numbers,
  length: number,
  { isInverse, scale, bins }: Transform,
): void {
  const half = length / 2;
  const [plan, roots, sign] = [planFor(half), halfTurnFor(length), isInverse ? -1 : 1];
  for (let from = 0, to = 0; from < input.length; from += length, to += bins) {
    plan.input.set(input.subarray(from, from + length));
    const packed = plan.run();
    for (let bin = 0; bin <= half; bin++) {
      const own = bin === half ? 0 : 2 * bin;
      const mirror = bin === 0 ? 0 : length - 2 * bin;
      const oddReal = packed[own + 1] + packed[mirror + 1];
      const oddImag = packed[mirror] - packed[own];
      const [cos, sin] = [roots[2 * bin], roots[2 * bin + 1]];
      real[to + bin] = (scale / 2) * (packed[own] + packed[mirror] + oddReal * cos - oddImag * sin);
      imag[to + bin] =
        sign * (scale / 2) * (packed[own + 1] - packed[mirror + 1] + oddReal * sin + oddImag * cos);
    }
    for (let bin = half + 1; bin < bins; bin++) {
      real[to + bin] = real[to + length - bin];
      imag[to + bin] = -imag[to + length - bin];
    }
  }
}

/** Takes the real part, and the imaginary one if there is one, and gives both. It keeps over half of the bins. */
export const transformLines: Defined<readonly RawTensor[], Transform, RawTensor[]> = defineOp({
  name: "fft",
  forward([real, imag], settings) {
    const { shape } = real.layout;
    const length = shape[shape.length - 1];
    const outputs = [0, 1].map(() => RawTensor.allocate(shape.with(-1, settings.bins), real.dtype));
    const isEvenReal = imag === undefined && length % 2 === 0;
    const parts = (isEvenReal ? [real] : [real, imag ?? zerosLike(real)]).map(dense);
    // Nothing below calls a kernel, so these arrays stay where they are.
    const [outReal, outImag, inReal, inImag] = [...outputs, ...parts].map(numbersOf);
    if (isEvenReal) transformEvenReal({ real: outReal, imag: outImag }, inReal, length, settings);
    else transformComplex({ real: outReal, imag: outImag }, { real: inReal, imag: inImag }, length, settings);
    return outputs;
  },
  gradient(grads, { shapes: [shape], settings: { isInverse, scale, bins } }) {
    const length = shape[shape.length - 1];
    const [model] = grads.filter((grad) => grad !== undefined);
    const parts = [0, 1].map((slot) => pad(grads[slot] ?? zerosLike(model), [0, length - bins]));
    return transformLines(parts, { isInverse: !isInverse, scale, bins: length });
  },
});
