/** sin(πx). Whole turns come off before the product is rounded, so it is 0 at every integer. */
export function sinPi(x: number): number {
  const whole = Math.round(x);
  return Math.sin(Math.PI * (whole % 2 === 0 ? x - whole : whole - x));
}

export function cosPi(x: number): number {
  return sinPi(0.5 - Math.abs(x - 2 * Math.round(x / 2)));
}

/**
 * The spherical Bessel function of an order at πx, over πx to that power. Order 0 is sinc, and the derivative of
 * each is -π²x times the next, so that none divides by 0 or cancels near it.
 */
export function sincOfOrder(x: number, order: number): number {
  const angle = Math.PI * x;
  const square = angle * angle;
  let value = 1;
  if (square <= 4 * order) {
    for (let term = 16; term > 0; term--)
      value = 1 - (value * square) / (2 * term * (2 * (term + order) + 1));
    for (let lower = order; lower > 0; lower--) value /= 2 * lower + 1;
    return value;
  }
  value = sinPi(x) / angle;
  for (let lower = 0, previous = order && cosPi(x); lower < order; lower++) {
    [previous, value] = [value, ((2 * lower + 1) * value - previous) / square];
  }
  return value;
}
