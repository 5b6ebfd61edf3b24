// Logarithms, powers, and circular and hyperbolic functions. WGSL's own may have as few as 11 good bits, and are
// undefined at the edges of their domains.

/** A polynomial in `variable` by Horner's rule, from the coefficient of each power below `terms`. */
export function polynomialIn(
  variable: string,
  terms: number,
  coefficient: (power: number) => number,
): string {
  const all = Array.from({ length: terms }, (_, power) => coefficient(power).toExponential(9));
  return all.reduceRight((higher, next) => `(${next} + ${variable} * ${higher})`);
}

export function factorial(count: number): number {
  return count < 2 ? 1 : count * factorial(count - 1);
}

export const ELEMENTARY: string = /* wgsl */ `
fn exponential(x: f32) -> f32 {
  if (isNan(x)) { return x; }
  return select(select(exp(x), infinity(), x > 88.72283), 0.0, x < -104.0);
}

fn powerOfTwo(x: f32) -> f32 {
  if (isNan(x)) { return x; }
  return select(select(exp2(x), infinity(), x >= 128.0), 0.0, x < -150.0);
}

fn exponentialLessOne(x: f32) -> f32 {
  if (abs(x) < 0.5) { return x * ${polynomialIn("x", 8, (power) => 1 / factorial(power + 1))}; }
  return exponential(x) - 1.0;
}

fn squareRoot(x: f32) -> f32 {
  if (isZero(x) || isNan(x)) { return x; }
  return select(select(sqrt(x), x, isInfinite(x)), nan(), hasSignBit(x));
}

// For x up to 0.18.
fn smallAtanh(x: f32) -> f32 {
  let square = x * x;
  return x * ${polynomialIn("square", 6, (power) => 1 / (2 * power + 1))};
}

// The power of two that is nearest to x, and the natural logarithm of what is left.
fn splitLogarithm(x: f32) -> vec2f {
  if (isZero(x)) { return vec2f(negated(infinity()), 0.0); }
  if (isNan(x) || hasSignBit(x)) { return vec2f(nan(), 0.0); }
  if (isInfinite(x)) { return vec2f(x, 0.0); }
  let isTiny = exponentField(x) == 0;
  let bits = bitcast<i32>(select(x, f32(bitcast<i32>(x)), isTiny));
  let power = (bits - 0x3f3504f3) >> 23;
  let rest = bitcast<f32>(bits - (power << 23));
  return vec2f(f32(power - select(0, 149, isTiny)), 2.0 * smallAtanh((rest - 1.0) / (rest + 1.0)));
}

fn logarithm(x: f32) -> f32 { let parts = splitLogarithm(x); return parts.x * LN2 + parts.y; }

fn binaryLogarithm(x: f32) -> f32 { let parts = splitLogarithm(x); return parts.x + parts.y * (1.0 / LN2); }

fn logOfOnePlus(x: f32) -> f32 {
  if (abs(x) < 1e-8) { return x; }
  if (x > -0.3 && x < 0.42) { return 2.0 * smallAtanh(x / (2.0 + x)); }
  return logarithm(1.0 + x);
}

fn logOfSum(x: f32, y: f32) -> f32 {
  if (!areOrdered(x, y)) { return nan(); }
  if (rankOf(x) == rankOf(y)) { return x + LN2; }
  return larger(x, y) + logOfOnePlus(exponential(-abs(x - y)));
}

fn raisedTo(base: f32, exponent: f32) -> f32 {
  if (isZero(exponent) || bitcast<u32>(base) == 0x3f800000) { return 1.0; }
  if (!areOrdered(base, exponent)) { return nan(); }
  if (base == -1.0 && isInfinite(exponent)) { return 1.0; }
  let isWhole = floor(exponent) == exponent;
  if (base < 0.0 && isFinite(base) && !isWhole) { return nan(); }
  var size = 1.0;
  if (isWhole && abs(exponent) <= 32.0) {
    var factor = select(abs(base), quotient(1.0, abs(base)), exponent < 0.0);
    for (var bits = u32(abs(exponent)); bits > 0; bits >>= 1) {
      if ((bits & 1) != 0) { size *= factor; }
      factor *= factor;
    }
  } else {
    size = powerOfTwo(exponent * binaryLogarithm(abs(base)));
  }
  let isOdd = isWhole && floor(exponent * 0.5) != exponent * 0.5;
  return select(size, withSign(size, base), isOdd);
}

fn hypotenuse(x: f32, y: f32) -> f32 {
  if (isInfinite(x) || isInfinite(y)) { return infinity(); }
  let longer = larger(abs(x), abs(y));
  if (isZero(longer) || isNan(longer)) { return longer; }
  let ratio = quotient(min(abs(x), abs(y)), longer);
  return longer * sqrt(1.0 + ratio * ratio);
}

// The sine and cosine of an angle of up to an eighth of a turn, plus some quarter turns.
fn turned(angle: f32, quarters: u32) -> vec2f {
  let square = angle * angle;
  let sine = angle * ${polynomialIn("square", 5, (power) => (-1) ** power / factorial(2 * power + 1))};
  let cosine = ${polynomialIn("square", 6, (power) => (-1) ** power / factorial(2 * power))};
  let pair = select(vec2f(sine, cosine), vec2f(cosine, -sine), (quarters & 1) != 0);
  return select(pair, -pair, (quarters & 2) != 0);
}

// 32 bits of 2/pi, whose first bit after the point is number 32.
fn twoOverPiFrom(start: u32) -> u32 {
  var bits = array<u32, 8>(0, 0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041, 0xfe5163ab);
  return (bits[start / 32] << (start % 32)) | ((bits[start / 32 + 1] >> 1) >> (31 - start % 32));
}

// Payne and Hanek's reduction. It is in integers, which a compiler cannot reassociate away.
fn sineAndCosine(x: f32) -> vec2f {
  if (!isFinite(x)) { return vec2f(nan()); }
  if (abs(x) < 0.785) { return turned(x, 0); }
  let start = u32(exponentField(x) - 120);
  let digits = significand(x);
  let middle = twoOverPiFrom(start + 32);
  let low = digits * middle + highProduct(digits, twoOverPiFrom(start + 64));
  let high = digits * twoOverPiFrom(start) + highProduct(digits, middle) + u32(low < digits * middle);
  let quarters = (high + 0x20000000) >> 30;
  let rest = i32(high - (quarters << 30));
  let part = select(f32(rest) + f32(low) * 0x1p-32, -(f32(~rest) + f32(~low) * 0x1p-32), rest < 0);
  let pair = turned(part * (PI * 0x1p-31), quarters);
  return vec2f(select(pair.x, -pair.x, hasSignBit(x)), pair.y);
}

// Of pi times x, so exact at whole numbers.
fn sineAndCosinePi(x: f32) -> vec2f {
  if (!isFinite(x)) { return vec2f(nan()); }
  let halves = 2.0 * (x - 2.0 * round(0.5 * x));
  return turned((halves - round(halves)) * (PI / 2), u32(i32(round(halves))));
}

fn tangent(x: f32) -> f32 { let pair = sineAndCosine(x); return pair.x / pair.y; }

// The angle of the point (x, y).
fn angleOf(y: f32, x: f32) -> f32 {
  if (!areOrdered(x, y)) { return nan(); }
  var slope = quotient(min(abs(x), abs(y)), max(abs(x), abs(y)));
  if (magnitudeBits(x) == magnitudeBits(y)) { slope = f32(!isZero(x)); }
  let isLarge = slope > 0.4142;
  let small = select(slope, (slope - 1.0) / (slope + 1.0), isLarge);
  let square = small * small;
  var angle = small * ${polynomialIn("square", 9, (power) => (-1) ** power / (2 * power + 1))};
  if (isLarge) { angle += PI / 4; }
  if (magnitudeBits(y) > magnitudeBits(x)) { angle = PI / 2 - angle; }
  return withSign(select(angle, PI - angle, hasSignBit(x)), y);
}

fn otherLeg(x: f32) -> f32 { return squareRoot((1.0 - x) * (1.0 + x)); }

fn hyperbolicCosine(x: f32) -> f32 {
  if (abs(x) > 20.0) { let root = exponential(0.5 * abs(x)); return (0.5 * root) * root; }
  let grown = exponential(abs(x));
  return 0.5 * (grown + 1.0 / grown);
}

fn hyperbolicSine(x: f32) -> f32 {
  if (abs(x) > 20.0) { return withSign(hyperbolicCosine(x), x); }
  let grown = exponentialLessOne(abs(x));
  return withSign(0.5 * (grown + grown / (grown + 1.0)), x);
}

fn hyperbolicTangent(x: f32) -> f32 {
  if (isNan(x)) { return x; }
  let grown = exponentialLessOne(2.0 * min(abs(x), 10.0));
  return withSign(select(grown / (grown + 2.0), 1.0, abs(x) > 9.1), x);
}

fn areaSine(x: f32) -> f32 {
  let size = abs(x);
  if (size > 1e4) { return withSign(logarithm(size) + LN2, x); }
  return withSign(logOfOnePlus(size + size * size / (1.0 + sqrt(1.0 + size * size))), x);
}

fn areaCosine(x: f32) -> f32 {
  if (x > 1e4) { return logarithm(x) + LN2; }
  if (x < 1.0) { return nan(); }
  let excess = x - 1.0;
  return logOfOnePlus(excess + squareRoot(excess * (x + 1.0)));
}

fn areaTangent(x: f32) -> f32 {
  if (abs(x) > 1.0) { return nan(); }
  return withSign(0.5 * logOfOnePlus(2.0 * abs(x) / (1.0 - abs(x))), x);
}`;
