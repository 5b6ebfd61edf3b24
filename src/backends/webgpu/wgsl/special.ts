// The gates of activations, and the error, gamma and sinc functions: the methods of `js/special`, in single precision.
import { GELU_CUBIC_TERM, GELU_LINEAR_TERM, NORMAL_PEAK } from "../../js/gates.js";
import { hurwitzZeta } from "../../js/special/gamma.js";
import { factorial, polynomialIn } from "./elementary.js";

const ROOT_OF_PI = Math.sqrt(Math.PI);
const ZERO_OF_DIGAMMA = 1.4616321449683622;

const TRAPEZOIDS = [8, 7, 6, 5, 4, 3, 2, 1]
  .map((node) => (node * node) / 4)
  .map((square) => `${Math.exp(-square).toExponential(9)} / (${square.toFixed(2)} + x * x)`)
  .join(" + ");

export const SPECIAL: string = /* wgsl */ `
fn logistic(x: f32) -> f32 {
  let small = exponential(-abs(x));
  return select(1.0, small, x < 0.0) / (1.0 + small);
}

fn logOdds(x: f32) -> f32 {
  if (x < 0.25) { return logarithm(x / (1.0 - x)); }
  return 2.0 * areaTangent(2.0 * x - 1.0);
}

fn geluGate(x: f32) -> f32 { return 0.5 * complementaryError(-x * ${Math.SQRT1_2}); }

fn geluSlope(x: f32) -> f32 { return geluGate(x) + x * ${NORMAL_PEAK} * exponential(-0.5 * x * x); }

fn geluTanhGate(x: f32) -> f32 { return logistic(x * (${GELU_LINEAR_TERM} + ${GELU_CUBIC_TERM} * x * x)); }

fn geluTanhSlope(x: f32) -> f32 {
  let level = geluTanhGate(x);
  let bounded = clamp(x, -100.0, 100.0);
  return level + x * (level * (1.0 - level) * (${GELU_LINEAR_TERM} + ${3 * GELU_CUBIC_TERM} * bounded * bounded));
}

fn siluSlope(x: f32) -> f32 { let level = logistic(x); return level + x * (level * (1.0 - level)); }

// For x up to 1.
fn smallError(x: f32) -> f32 {
  let square = x * x;
  return x * ${polynomialIn("square", 11, (power) => (2 * (-1) ** power) / (ROOT_OF_PI * factorial(power) * (2 * power + 1)))};
}

// The complement, for x from 1 up.
fn errorTail(x: f32) -> f32 {
  if (x > 10.1) { return 0.0; }
  let pole = select(0.0, 2.0 * exp(-4.0 * PI * x), x < 2.0 * PI);
  // The square of twelve bits is exact.
  let head = bitcast<f32>(bitcast<u32>(x) & 0xfffff000);
  return (0.5 / x + x * (${TRAPEZOIDS})) / PI * exp((head - x) * (head + x)) * exp(-head * head) - pole;
}

fn errorFunction(x: f32) -> f32 {
  if (isNan(x) || abs(x) < 1.0) { return smallError(x); }
  return withSign(1.0 - errorTail(abs(x)), x);
}

fn complementaryError(x: f32) -> f32 {
  if (isNan(x) || abs(x) < 1.0) { return 1.0 - smallError(x); }
  let tail = errorTail(abs(x));
  return select(tail, 2.0 - tail, x < 0.0);
}

fn inverseError(y: f32) -> f32 {
  let level = abs(y);
  if (isNan(y) || level > 1.0) { return nan(); }
  if (level == 1.0) { return withSign(infinity(), y); }
  let drop = logarithm((1.0 - level) * (1.0 + level));
  let middle = 4.33 + drop / 2.0;
  var x = select(sqrt(sqrt(middle * middle - drop / 0.147) - middle), level, level < 0.1);
  for (var turn = 0; turn < 2; turn++) {
    var excess = smallError(x) - level;
    if (x >= 1.0) { excess = (1.0 - level) - errorTail(x); }
    let change = excess * ${ROOT_OF_PI / 2} * exp(x * x);
    x -= change / (1.0 + x * change);
  }
  return withSign(x, y);
}

fn eulerMaclaurin(x: f32, order: f32) -> f32 {
  let small = (1.0 / x) / x;
  let second = (order + 1.0) * (order + 2.0) * small;
  let third = (order + 3.0) * (order + 4.0) * small;
  return 1.0 / 12.0 - second * (1.0 / 720.0 - third / 30240.0);
}

// For x from -1 up.
fn zetaByShifts(start: f32, order: f32) -> f32 {
  var x = start;
  var sum = 0.0;
  for (var turn = 0; turn < 64 && x < 6.0 + 2.0 * order; turn++) { sum += raisedTo(x, -order); x += 1.0; }
  return sum + (1.0 / (order - 1.0) + (0.5 + order / x * eulerMaclaurin(x, order)) / x) * raisedTo(x, 1.0 - order);
}

fn hurwitzZeta(x: f32, order: f32) -> f32 {
  if (isNan(x) || x >= -1.0) { return zetaByShifts(x, order); }
  let rest = x - round(x);
  return zetaByShifts(rest, order) +
    raisedTo(-1.0, order) * (zetaByShifts(1.0 - rest, order) - zetaByShifts(1.0 - x, order));
}

fn logGammaFromTwo(gap: f32) -> f32 {
  return gap * (0.42278433509846713 +
    gap * ${polynomialIn("gap", 12, (power) => ((-1) ** power * hurwitzZeta(2, power + 2)) / (power + 2))});
}

// For x above -0.5.
fn logGammaOnRight(start: f32) -> f32 {
  var x = start;
  if (x < 0.5) { return logGammaFromTwo(x) - logOfOnePlus(x) - logarithm(abs(x)); }
  if (x < 1.5) { return logGammaFromTwo(x - 1.0) - logarithm(x); }
  if (x >= 8.0) {
    return (x - 0.5) * (logarithm(x) - 1.0) + ${(Math.log(2 * Math.PI) - 1) / 2} + eulerMaclaurin(x, 0.0) / x;
  }
  var product = 1.0;
  while (x > 2.5) { x -= 1.0; product *= x; }
  return logGammaFromTwo(x - 2.0) + logarithm(product);
}

fn logGamma(x: f32) -> f32 {
  if (!isFinite(x)) { return abs(x); }
  if (x > -0.5) { return logGammaOnRight(x); }
  let sine = sineAndCosinePi(x).x;
  if (isZero(sine)) { return infinity(); }
  return logarithm(PI / abs(x * sine)) - logGammaOnRight(-x);
}

fn logGammaSlope(start: f32) -> f32 {
  if (!isFinite(start)) { return select(start, nan(), hasSignBit(start)); }
  var x = start;
  var sum = 0.0;
  if (x <= -1.0) {
    let pair = sineAndCosinePi(x);
    if (isZero(pair.x)) { return nan(); }
    sum = -PI * pair.y / pair.x;
    x = 1.0 - x;
  }
  if (x >= 8.0) { return sum + logarithm(x) - (0.5 + eulerMaclaurin(x, 1.0) / x) / x; }
  while (x < 1.0) { sum -= 1.0 / x; x += 1.0; }
  while (x > 2.0) { x -= 1.0; sum += 1.0 / x; }
  let gap = (x - ${Math.fround(ZERO_OF_DIGAMMA)}) - ${(ZERO_OF_DIGAMMA - Math.fround(ZERO_OF_DIGAMMA)).toExponential(9)};
  return sum + gap * ${polynomialIn("gap", 17, (power) => (-1) ** power * hurwitzZeta(ZERO_OF_DIGAMMA, power + 2))};
}

fn sincOfOrder(x: f32, order: f32) -> f32 {
  if (!isFinite(x)) { return nan(); }
  let angle = PI * x;
  let square = angle * angle;
  var value = 1.0;
  if (square <= 4.0 * order) {
    for (var term = 12.0; term > 0.0; term -= 1.0) {
      value = 1.0 - value * square / (2.0 * term * (2.0 * (term + order) + 1.0));
    }
    for (var lower = order; lower > 0.0; lower -= 1.0) { value /= 2.0 * lower + 1.0; }
    return value;
  }
  let pair = sineAndCosinePi(x);
  value = pair.x / angle;
  var previous = pair.y;
  for (var lower = 0.0; lower < order; lower += 1.0) {
    let next = ((2.0 * lower + 1.0) * value - previous) / square;
    previous = value;
    value = next;
  }
  return value;
}`;
