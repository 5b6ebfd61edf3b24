// The discrete Fourier transform of one line, in float64, with real and imaginary parts side by side.
//
// A length with only small prime factors takes Stockham's passes, one for each factor, which need no reordering. Any
// other becomes a convolution at a convenient length, by Bluestein's method. So every length takes O(n log n).

/** Beyond this, a pass costs more than going by way of a convolution. */
const LARGEST_FACTOR = 31;
/** Plans are kept for reuse until their lengths add up to this. */
const MOST_KEPT_ELEMENTS = 2 ** 22;

export interface Plan {
  /** Where the caller puts a line. */
  readonly input: Float64Array;
  /** Transforms `input`, with the exponent's sign negative. The result is good until the next call. */
  run(): Float64Array;
}

/** `exp(−2πi × turns(k))` for each `k` below `count`. */
function phasesOf(count: number, turns: (index: number) => number): Float64Array {
  const phases = new Float64Array(2 * count);
  for (let index = 0; index < count; index++) {
    // Taken from the nearest quarter turn, so that the axes are exact and the rest as good as they can be.
    const quarters = Math.round(4 * turns(index));
    const angle = 2 * Math.PI * (turns(index) - quarters / 4);
    const [along, across] = [Math.cos(angle), Math.sin(angle)];
    const sign = quarters & 2 ? -1 : 1;
    phases[2 * index] = sign * (quarters & 1 ? -across : along);
    phases[2 * index + 1] = -sign * (quarters & 1 ? along : across);
  }
  return phases;
}

export function rootsOfUnity(length: number, count = length): Float64Array {
  return phasesOf(count, (index) => index / length);
}

/** Fours first, since they take the fewest operations. `undefined` if a factor is too large. */
function factorsOf(length: number): number[] | undefined {
  const factors: number[] = [];
  let rest = length;
  for (; rest % 4 === 0; rest /= 4) factors.push(4);
  for (let factor = 2; factor <= LARGEST_FACTOR; factor++)
    for (; rest % factor === 0; rest /= factor) factors.push(factor);
  return rest === 1 ? factors : undefined;
}

/** One pass, where `span` counts the numbers in a run that the earlier passes have finished. */
function passOfFour(to: Float64Array, from: Float64Array, roots: Float64Array, span: number): void {
  const quarter = from.length >> 2;
  for (let start = 0; start < quarter; start += span) {
    const firstCos = roots[start];
    const firstSin = roots[start + 1];
    const secondCos = firstCos * firstCos - firstSin * firstSin;
    const secondSin = 2 * firstCos * firstSin;
    const thirdCos = firstCos * secondCos - firstSin * secondSin;
    const thirdSin = firstCos * secondSin + firstSin * secondCos;
    for (let at = start, out = 4 * start; at < start + span; at += 2, out += 2) {
      const firstReal = from[at];
      const firstImag = from[at + 1];
      const secondReal = from[at + quarter];
      const secondImag = from[at + quarter + 1];
      const thirdReal = from[at + 2 * quarter];
      const thirdImag = from[at + 2 * quarter + 1];
      const fourthReal = from[at + 3 * quarter];
      const fourthImag = from[at + 3 * quarter + 1];
      to[out] = firstReal + thirdReal + (secondReal + fourthReal);
      to[out + 1] = firstImag + thirdImag + (secondImag + fourthImag);
      let real = firstReal - thirdReal + (secondImag - fourthImag);
      let imag = firstImag - thirdImag - (secondReal - fourthReal);
      to[out + span] = real * firstCos - imag * firstSin;
      to[out + span + 1] = real * firstSin + imag * firstCos;
      real = firstReal + thirdReal - (secondReal + fourthReal);
      imag = firstImag + thirdImag - (secondImag + fourthImag);
      to[out + 2 * span] = real * secondCos - imag * secondSin;
      to[out + 2 * span + 1] = real * secondSin + imag * secondCos;
      real = firstReal - thirdReal - (secondImag - fourthImag);
      imag = firstImag - thirdImag + (secondReal - fourthReal);
      to[out + 3 * span] = real * thirdCos - imag * thirdSin;
      to[out + 3 * span + 1] = real * thirdSin + imag * thirdCos;
    }
  }
}

function passOfTwo(to: Float64Array, from: Float64Array, roots: Float64Array, span: number): void {
  const half = from.length >> 1;
  for (let start = 0; start < half; start += span) {
    const [cos, sin] = [roots[start], roots[start + 1]];
    for (let at = start, out = 2 * start; at < start + span; at += 2, out += 2) {
      const real = from[at] - from[at + half];
      const imag = from[at + 1] - from[at + half + 1];
      to[out] = from[at] + from[at + half];
      to[out + 1] = from[at + 1] + from[at + half + 1];
      to[out + span] = real * cos - imag * sin;
      to[out + span + 1] = real * sin + imag * cos;
    }
  }
}

/** Results `k` and `factor − k` share their products, since their roots are conjugates. */
function passOfOdd(
  to: Float64Array,
  from: Float64Array,
  roots: Float64Array,
  span: number,
  factor: number,
): void {
  const part = from.length / factor;
  const putTurned = (out: number, real: number, imag: number, root: number): void => {
    to[out] = real * roots[root] - imag * roots[root + 1];
    to[out + 1] = real * roots[root + 1] + imag * roots[root];
  };
  for (let start = 0; start < part; start += span) {
    for (let at = start, out = factor * start; at < start + span; at += 2, out += 2) {
      for (let bin = 0; 2 * bin < factor; bin++) {
        let evenReal = from[at];
        let evenImag = from[at + 1];
        let oddReal = 0;
        let oddImag = 0;
        for (
          let low = at + part, high = at + from.length - part, root = 0;
          low < high;
          low += part, high -= part
        ) {
          root += bin * part;
          if (root >= from.length) root -= from.length;
          evenReal += (from[low] + from[high]) * roots[root];
          evenImag += (from[low + 1] + from[high + 1]) * roots[root];
          oddReal -= (from[low + 1] - from[high + 1]) * roots[root + 1];
          oddImag += (from[low] - from[high]) * roots[root + 1];
        }
        putTurned(out + bin * span, evenReal + oddReal, evenImag + oddImag, bin * start);
        if (bin > 0)
          putTurned(
            out + (factor - bin) * span,
            evenReal - oddReal,
            evenImag - oddImag,
            (factor - bin) * start,
          );
      }
    }
  }
}

function planByFactors(length: number, factors: readonly number[]): Plan {
  const roots = rootsOfUnity(length, factors.every((factor) => factor % 2 === 0) ? length >> 1 : length);
  const [input, spare] = [new Float64Array(2 * length), new Float64Array(2 * length)];
  return {
    input,
    run() {
      let [from, to, span] = [input, spare, 2];
      for (const factor of factors) {
        (factor === 4 ? passOfFour : factor === 2 ? passOfTwo : passOfOdd)(to, from, roots, span, factor);
        [from, to, span] = [to, from, span * factor];
      }
      return from;
    },
  };
}

/** Multiplies `count` complex numbers, and with a `sign` of -1 takes the conjugate of each result. */
function multiplyLines(
  out: Float64Array,
  left: Float64Array,
  right: Float64Array,
  count: number,
  sign: number,
): void {
  for (let at = 0; at < 2 * count; at += 2) {
    const real = left[at] * right[at] - left[at + 1] * right[at + 1];
    out[at + 1] = sign * (left[at] * right[at + 1] + left[at + 1] * right[at]);
    out[at] = real;
  }
}

/** Since `2jk = j² + k² − (k − j)²`, the transform is a convolution with a chirp, between two products with it. */
function planByConvolution(length: number): Plan {
  const padded = 2 ** Math.ceil(Math.log2(2 * length - 1));
  const inner = planByFactors(padded, factorsOf(padded) ?? []);
  const squares = new Float64Array(length);
  for (let index = 1; index < length; index++)
    squares[index] = (squares[index - 1] + 2 * index - 1) % (2 * length);
  const chirp = phasesOf(length, (index) => squares[index] / (2 * length));
  for (let index = 0; index < length; index++) {
    const mirrored = 2 * ((padded - index) % padded);
    inner.input[2 * index] = inner.input[mirrored] = chirp[2 * index] / padded;
    inner.input[2 * index + 1] = inner.input[mirrored + 1] = -chirp[2 * index + 1] / padded;
  }
  const filter = inner.run().slice();
  const input = new Float64Array(2 * length);
  return {
    input,
    run() {
      multiplyLines(inner.input.fill(0, 2 * length), input, chirp, length, 1);
      // The transform of the conjugate is the conjugate of the inverse.
      multiplyLines(inner.input, inner.run(), filter, padded, -1);
      const convolved = inner.run();
      for (let at = 1; at < 2 * length; at += 2) convolved[at] = -convolved[at];
      multiplyLines(input, convolved, chirp, length, 1);
      return input;
    },
  };
}

/** Gives what `make` does for a length, and remembers the latest few. */
export function keptByLength<Made>(make: (length: number) => Made): (length: number) => Made {
  const kept = new Map<number, Made>();
  return (length) => {
    const made = kept.get(length) ?? make(length);
    if (
      [...kept.keys()].reduce((total, each) => total + (each === length ? 0 : each), length) >
        MOST_KEPT_ELEMENTS ||
      kept.size > 16
    )
      kept.clear();
    if (length <= MOST_KEPT_ELEMENTS) kept.set(length, made);
    return made;
  };
}

export const planFor: (length: number) => Plan = keptByLength((length) => {
  const factors = factorsOf(length);
  return factors === undefined ? planByConvolution(length) : planByFactors(length, factors);
});
