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
