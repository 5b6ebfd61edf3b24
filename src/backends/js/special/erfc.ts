// The complement and the inverse of the error function, which keep their precision where erf itself rounds to 1.
import { errorFunction } from "../erf.js";

const ROOT_PI = Math.sqrt(Math.PI);

const GAUSSIAN_WEIGHTS = Float64Array.from({ length: 14 }, (_, node) => Math.exp(-(node * node) / 4));

/** The trapezoid rule, in steps of 1/2, on an integral for erfc (Chiarella and Reichel). Its error is exp(-4π²). */
export function complementaryError(x: number): number {
  if (!(x >= 0.5)) return 1 - errorFunction(x);
  if (x > 28) return 0;
  let sum = 0;
  for (let node = 13; node > 0; node--) sum += GAUSSIAN_WEIGHTS[node] / ((node * node) / 4 + x * x);
  const pole = x < 2 * Math.PI ? 2 / Math.expm1(4 * Math.PI * x) : 0;
  // The exponential would magnify the rounding of x², but the square of a float32 is exact.
  const head = Math.fround(x);
  return ((0.5 / x + x * sum) / Math.PI) * Math.exp((head - x) * (head + x)) * Math.exp(-head * head) - pole;
}

/** Winitzki's estimate, refined by Halley's method. */
export function inverseError(y: number): number {
  const level = Math.abs(y);
  if (level === 1) return y * Infinity;
  const logarithm = Math.log((1 - level) * (1 + level));
  const middle = 4.33 + logarithm / 2;
  let x = level < 0.1 ? level : Math.sqrt(Math.sqrt(middle * middle - logarithm / 0.147) - middle);
  for (let round = 0; round < 3; round++) {
    const excess = level < 0.5 ? errorFunction(x) - level : 1 - level - complementaryError(x);
    const step = excess * (ROOT_PI / 2) * Math.exp(x * x);
    x -= step / (1 + x * step);
  }
  return Math.sign(y) * x;
}
