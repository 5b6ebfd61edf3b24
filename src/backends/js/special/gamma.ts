// The logarithm of the gamma function, and its derivatives. Each moves its argument up to where an asymptotic series
// holds, or reflects a negative one. Around the positive zeros, where that would cancel, there are Taylor series.
import { power } from "../arithmetic.js";
import { cosPi, sinPi } from "./sinc.js";

/** The Bernoulli numbers of even index, from the second. */
const BERNOULLI = [1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6, -3617 / 510];
const ASYMPTOTIC_FROM = 10;

/** The positive zero of digamma, and what a float64 leaves out of it. */
const [DIGAMMA_ZERO, DIGAMMA_ZERO_REST] = [1.4616321449683622, 9.549995429965697e-17];
const DIGAMMA_AT_TWO = 0.42278433509846713;

/** The Euler-Maclaurin corrections to a sum of (x + k) to the power of -order, without their common factor. */
function corrections(x: number, order: number): number {
  let [sum, factor] = [0, 0.5];
  for (let term = 0; term < BERNOULLI.length; term++) {
    sum += BERNOULLI[term] * factor;
    factor *= ((order + 2 * term + 1) * (order + 2 * term + 2)) / ((2 * term + 3) * (2 * term + 4) * x * x);
  }
  return sum;
}

/** The sum of (x + k) to the power of -order, for k from 0 up. `order` is whole, and 2 for digamma's derivative. */
export function hurwitzZeta(x: number, order: number): number {
  if (x < -1) {
    const rest = x - Math.round(x);
    return (
      hurwitzZeta(rest, order) + (-1) ** order * (hurwitzZeta(1 - rest, order) - hurwitzZeta(1 - x, order))
    );
  }
  if (x < ASYMPTOTIC_FROM + 2 * order) return 1 / power(x, order) + hurwitzZeta(x + 1, order);
  return (1 / (order - 1) + (0.5 + (order / x) * corrections(x, order)) / x) / x ** (order - 1);
}

/** The sum of `coefficient(k)` times z to the power of k - 2, for k from 2 up. The table is made at the first call. */
function series(coefficient: (order: number) => number): (z: number) => number {
  let table: number[] | undefined;
  return (z) => {
    table ??= Array.from({ length: 36 }, (_, term) => coefficient(term + 2));
    return table.reduceRight((sum, next) => sum * z + next);
  };
}

const logGammaSeries = series((order) => hurwitzZeta(2, order) / order);
const digammaSeries = series((order) => hurwitzZeta(DIGAMMA_ZERO, order));

function logGammaFromTwo(distance: number): number {
  return distance * (DIGAMMA_AT_TWO + distance * logGammaSeries(-distance));
}

export function logGamma(x: number): number {
  if (Math.abs(x) === Infinity) return Infinity;
  if (x <= -0.5) return Math.log(Math.PI / Math.abs(x * sinPi(x))) - logGamma(-x);
  if (x < 0.5) return logGammaFromTwo(x) - Math.log1p(x) - Math.log(Math.abs(x));
  if (x < 1.5) return logGammaFromTwo(x - 1) - Math.log(x);
  if (!(x < ASYMPTOTIC_FROM)) {
    return (x - 0.5) * (Math.log(x) - 1) + (Math.log(2 * Math.PI) - 1) / 2 + corrections(x, 0) / x;
  }
  let product = 1;
  while (x > 2.5) product *= --x;
  return logGammaFromTwo(x - 2) + Math.log(product);
}

export function logGammaSlope(x: number): number {
  if (x <= -1) return sinPi(x) === 0 ? NaN : logGammaSlope(1 - x) - (Math.PI * cosPi(x)) / sinPi(x);
  if (x < 1) return logGammaSlope(x + 1) - 1 / x;
  if (!(x < ASYMPTOTIC_FROM)) return Math.log(x) - (0.5 + corrections(x, 1) / x) / x;
  if (x > 2) return logGammaSlope(x - 1) + 1 / (x - 1);
  const distance = x - DIGAMMA_ZERO - DIGAMMA_ZERO_REST;
  return distance * digammaSeries(-distance);
}
