// The error function to double precision, from Taylor series about evenly spaced points. The derivatives of
// erf are Hermite polynomials times a Gaussian, so the table is computed rather than transcribed.
const POINTS_PER_UNIT = 16;
const TERMS = 11;
/** From here on, erf rounds to 1. */
const LIMIT = 6;

let table: Float64Array | undefined;

/** The series about one point, without its constant term. */
function rise(coefficients: Float64Array, point: number, distance: number): number {
  let sum = 0;
  for (let power = TERMS - 1; power > 0; power--)
    sum = (sum + coefficients[point * TERMS + power]) * distance;
  return sum;
}

function buildTable(): Float64Array {
  const points = LIMIT * POINTS_PER_UNIT + 1;
  const coefficients = new Float64Array(points * TERMS);
  const halfway = 0.5 / POINTS_PER_UNIT;
  let [value, lost] = [0, 0];
  for (let point = 0; point < points; point++) {
    const x = point / POINTS_PER_UNIT;
    let [previous, derivative, factorial] = [0, (2 / Math.sqrt(Math.PI)) * Math.exp(-x * x), 1];
    for (let power = 1; power < TERMS; power++) {
      factorial *= power;
      coefficients[point * TERMS + power] = derivative / factorial;
      [previous, derivative] = [derivative, -2 * x * derivative - 2 * (power - 1) * previous];
    }
    if (point === 0) continue;
    // Neighbouring series agree halfway between their points. `lost` carries the rounding error forward.
    const gain = rise(coefficients, point - 1, halfway) - rise(coefficients, point, -halfway) + lost;
    lost = gain - (value + gain - value);
    value += gain;
    coefficients[point * TERMS] = value;
  }
  return coefficients;
}

export function errorFunction(x: number): number {
  const magnitude = Math.abs(x);
  if (!(magnitude < LIMIT)) return Math.sign(x);
  table ??= buildTable();
  const point = Math.round(magnitude * POINTS_PER_UNIT);
  const value = table[point * TERMS] + rise(table, point, magnitude - point / POINTS_PER_UNIT);
  return Math.sign(x) * Math.min(value, 1);
}
