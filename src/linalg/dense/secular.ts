// The eigenvalues of `diag(poles) + weights × weightsᵀ` are the roots of `1 + Σ weightᵢ² / (poleᵢ − x)`: one above
// each pole. A root may be far nearer to a pole than that pole's last digit, so it is held as its distance from one.
import { notConverged } from "./band.js";
import { Matrix } from "./matrix.js";

const MOST_STEPS = 200;

/** The terms on one side of a root: their sum and its slope. */
class Terms {
  sum = 0.5;
  slope = 0.5;

  /** From `far` towards `end`, which is left out, so that the large terms come last. */
  evaluate(
    poles: Float64Array,
    weights: Float64Array,
    x: number,
    far: number,
    end: number,
    step: number,
  ): void {
    let sum = 0;
    let slope = 0;
    for (let index = far; index !== end; index += step) {
      const ratio = weights[index] / (poles[index] - x);
      sum += ratio * weights[index];
      slope += ratio * ratio;
    }
    this.sum = sum;
    this.slope = slope;
  }
}

/** Where `constant − near / x + far / (gap − x)` is 0, between 0 and `gap`. */
function rootOfTwoPoles(constant: number, near: number, far: number, gap: number): number {
  const level = constant * gap;
  const middle = level + near + far;
  const radical = Math.sqrt((level - near + far) ** 2 + 4 * near * far);
  return gap * (middle > 0 ? (2 * near) / (middle + radical) : (middle - radical) / (2 * level));
}

class SecularEquation {
  /** The poles, measured from the one that is the origin. */
  readonly poles: Float64Array;
  origin = 0;
  private readonly below = new Terms();
  private readonly above = new Terms();

  constructor(
    private readonly values: Float64Array,
    private readonly weights: Float64Array,
    private readonly isSquared: boolean,
  ) {
    this.poles = new Float64Array(values.length);
  }

  /** One pole less another, with every digit right. */
  gap(one: number, other: number): number {
    const { values } = this;
    return (values[one] - values[other]) * (this.isSquared ? values[one] + values[other] : 1);
  }

  /**
   * The root above pole `index`, measured from the nearer pole, which becomes the origin. Each step takes the terms
   * on either side to have one pole, which is Li's middle way, and bisects if that leads out of bounds.
   */
  findRoot(index: number): number {
    const { poles, weights, below, above } = this;
    const last = poles.length - 1;
    this.measureFrom(index);
    let x = index < last ? poles[index + 1] / 2 : weights.reduce((sum, weight) => sum + weight * weight, 0);
    let low = 0;
    let high = 2 * x;
    for (let step = 0; step < MOST_STEPS; step++) {
      below.evaluate(poles, weights, x, 0, index + 1, 1);
      above.evaluate(poles, weights, x, last, index, -1);
      const value = 1 + below.sum + above.sum;
      if (Math.abs(value) <= 2 * Number.EPSILON * (1 - below.sum + above.sum)) return x;
      if (step === 0 && value < 0 && index < last) {
        this.measureFrom(index + 1);
        x = -x;
        high = 0;
      }
      if (value < 0) low = x;
      else high = x;
      const next = this.improve(index, x, value);
      if (Math.min(Math.abs(next - x), high - low) <= 2 * Number.EPSILON * Math.abs(x)) return x;
      x = next > low && next < high ? next : (low + high) / 2;
    }
    throw notConverged();
  }

  private improve(index: number, x: number, value: number): number {
    const { poles, below, above } = this;
    const toLower = poles[index] - x;
    const lowerWeight = toLower * toLower * below.slope;
    if (index === poles.length - 1) return lowerWeight / (value - toLower * below.slope);
    const toUpper = poles[index + 1] - x;
    const upperWeight = toUpper * toUpper * above.slope;
    const constant = value - toLower * below.slope - toUpper * above.slope;
    return this.origin === index
      ? rootOfTwoPoles(constant, lowerWeight, upperWeight, poles[index + 1])
      : rootOfTwoPoles(constant, upperWeight, lowerWeight, poles[index]);
  }

  private measureFrom(origin: number): void {
    this.origin = origin;
    for (let index = 0; index < this.poles.length; index++) this.poles[index] = this.gap(index, origin);
  }
}

/**
 * The eigenvalues, and as rows the eigenvectors, each of which has a dot product of −1 with the weights. `values` rise
 * strictly, and no weight is 0. With `isSquared`, the poles and the eigenvalues are the squares of `values` and `roots`.
 */
export function solveSecular(
  values: Float64Array,
  weights: Float64Array,
  isSquared: boolean,
): { roots: Float64Array; vectors: Matrix } {
  const size = values.length;
  const equation = new SecularEquation(values, weights, isSquared);
  const [roots, vectors] = [new Float64Array(size), Matrix.zeros(size, size)];
  // Gu and Eisenstat: the vectors are orthogonal if they come from the weights for which the rounded roots are exact.
  const [elements, fitted] = [vectors.values(), new Float64Array(size).fill(1)];
  for (let row = 0; row < size; row++) {
    const distance = equation.findRoot(row);
    const origin = values[equation.origin];
    roots[row] = isSquared ? Math.sqrt(origin * origin + distance) : origin + distance;
    for (let index = 0, at = vectors.at(row, 0); index < size; index++, at++) {
      const gap = (elements[at] = equation.poles[index] - distance);
      fitted[index] *= index === row ? -gap : gap / equation.gap(index, row);
    }
  }
  for (let index = 0; index < size; index++)
    fitted[index] = Math.sign(weights[index]) * Math.sqrt(fitted[index]);
  for (let row = 0; row < size; row++) {
    const start = vectors.at(row, 0);
    for (let index = 0; index < size; index++)
      elements[start + index] = fitted[index] / elements[start + index];
  }
  return { roots, vectors };
}
