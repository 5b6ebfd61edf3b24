// The arithmetic in which PyTorch and JavaScript's operators disagree.

/** As in C, and unlike `**`, 1 to any power is 1, and so is -1 to an infinite one. */
export function power(base: number, exponent: number): number {
  if (exponent === 2) return base * base;
  if (base === 1 || (base === -1 && Math.abs(exponent) === Infinity)) return 1;
  return base ** exponent;
}

/** Wraps at 32 bits. A negative power truncates to 0, unless the base is 1 or -1. */
export function integerPower(base: number, exponent: number): number {
  if (exponent < 0 && Math.abs(base) !== 1) return 0;
  let result = 1;
  for (let bits = Math.abs(exponent); bits > 0; bits >>>= 1) {
    if (bits & 1) result = Math.imul(result, base);
    base = Math.imul(base, base);
  }
  return result;
}

export function bigPower(base: bigint, exponent: bigint): bigint {
  if (exponent < 0n && base !== 1n && base !== -1n) return 0n;
  let result = 1n;
  for (let bits = exponent < 0n ? -exponent : exponent; bits > 0n; bits >>= 1n) {
    if (bits & 1n) result = BigInt.asIntN(64, result * base);
    base = BigInt.asIntN(64, base * base);
  }
  return result;
}

/** Takes the sign of the divisor. */
export function flooredRemainder(dividend: number, divisor: number): number {
  const rest = dividend % divisor;
  return rest !== 0 && rest < 0 !== divisor < 0 ? rest + divisor : rest;
}

export function bigRemainder(dividend: bigint, divisor: bigint): bigint {
  if (divisor === 0n) return 0n;
  const rest = dividend % divisor;
  return rest !== 0n && rest < 0n !== divisor < 0n ? rest + divisor : rest;
}

/** Agrees with `flooredRemainder`, which flooring a rounded quotient would not: 1 over 0.1 is 9. */
export function flooredQuotient(dividend: number, divisor: number): number {
  if (divisor === 0 || dividend === 0) return dividend / divisor;
  const rest = dividend % divisor;
  const overshoots = rest !== 0 && rest < 0 !== divisor < 0;
  const quotient = (dividend - rest) / divisor - Number(overshoots);
  if (quotient === 0) return 0; // not -0: the true quotient is positive
  const whole = Math.floor(quotient);
  return quotient - whole > 0.5 ? whole + 1 : whole;
}

export function bigFloorDivide(dividend: bigint, divisor: bigint): bigint {
  return divisor === 0n ? 0n : (dividend - bigRemainder(dividend, divisor)) / divisor;
}

export function roundHalfToEven(value: number): number {
  const nearest = Math.round(value);
  return nearest - value === 0.5 ? 2 * Math.round(value / 2) : nearest;
}

/** JavaScript does not keep the sign of a NaN, so all count as positive. */
export function withSignOf(value: number, model: number): number {
  return model < 0 || Object.is(model, -0) ? -Math.abs(value) : Math.abs(value);
}

/** `Math.hypot` is many times slower, and is needed only where the squares leave the range of a float64. */
export function hypotenuse(x: number, y: number): number {
  const square = x * x + y * y;
  return square > 1e-290 && square < Infinity ? Math.sqrt(square) : Math.hypot(x, y);
}

/** log(exp(x) + exp(y)). Equal infinities have no difference. */
export function logOfSum(x: number, y: number): number {
  return x === y ? x + Math.LN2 : Math.max(x, y) + Math.log1p(Math.exp(-Math.abs(x - y)));
}

/** Near 1/2, the logarithm of the ratio would lose the digits of a result near 0. */
export function logOdds(chance: number): number {
  return chance < 0.25 ? Math.log(chance / (1 - chance)) : 2 * Math.atanh(2 * chance - 1);
}
