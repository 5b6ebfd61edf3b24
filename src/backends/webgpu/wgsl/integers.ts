// Integer arithmetic as the CPU does it. The `checked` forms are for `int64`, and raise a fault where 32 bits would wrap.
export const INTEGERS: string = /* wgsl */ `
fn highProduct(x: u32, y: u32) -> u32 {
  let low = (x & 0xffff) * (y & 0xffff);
  let middle = (x >> 16) * (y & 0xffff) + (low >> 16);
  let other = (x & 0xffff) * (y >> 16) + (middle & 0xffff);
  return (x >> 16) * (y >> 16) + (middle >> 16) + (other >> 16);
}

fn checkedSum(x: i32, y: i32) -> i32 {
  let sum = x + y;
  if (((x ^ sum) & (y ^ sum)) < 0) { raise(0); }
  return sum;
}

fn checkedDifference(x: i32, y: i32) -> i32 {
  let difference = x - y;
  if (((x ^ y) & (x ^ difference)) < 0) { raise(0); }
  return difference;
}

fn checkedProduct(x: i32, y: i32) -> i32 {
  let high = i32(highProduct(u32(x), u32(y))) - select(0, y, x < 0) - select(0, x, y < 0);
  if (high != (x * y) >> 31) { raise(0); }
  return x * y;
}

fn integerPower(base: i32, exponent: i32, isChecked: bool) -> i32 {
  if (exponent < 0 && abs(base) != 1) { return 0; }
  var result = 1;
  var factor = base;
  for (var bits = u32(abs(exponent)); bits > 0; bits >>= 1) {
    if ((bits & 1) != 0) {
      if (isChecked) { result = checkedProduct(result, factor); } else { result *= factor; }
    }
    if (isChecked && bits > 1) { factor = checkedProduct(factor, factor); } else { factor *= factor; }
  }
  return result;
}

// Some drivers get the sign of a signed remainder wrong.
fn integerRest(x: i32, y: i32) -> i32 { return select(x - (x / y) * y, 0, y == 0 || y == -1); }

fn integerRemainder(x: i32, y: i32) -> i32 {
  let rest = integerRest(x, y);
  return select(rest, rest + y, rest != 0 && (rest ^ y) < 0);
}

fn integerQuotient(x: i32, y: i32) -> i32 {
  return select(x / y - i32(integerRest(x, y) != 0 && (x ^ y) < 0), 0, y == 0);
}

fn checkedQuotient(x: i32, y: i32) -> i32 {
  if (y == -1) { return checkedDifference(0, x); }
  return integerQuotient(x, y);
}

fn shiftedLeft(x: i32, y: i32) -> i32 { return select(x << u32(y), 0, u32(y) > 31); }

fn checkedShift(x: i32, y: i32) -> i32 {
  let shifted = shiftedLeft(x, y);
  if (u32(y) < 64 && shifted >> min(u32(y), 31) != x) { raise(0); }
  return shifted;
}

// Truncates and wraps around. NaN and the infinities give 0.
fn wrappedInteger(x: f32) -> i32 {
  if (!isFinite(x)) { return 0; }
  if (abs(x) < 0x1p31) { return i32(x); }
  let size = shiftedLeft(i32(significand(x)), exponentField(x) - 150);
  return select(size, -size, hasSignBit(x));
}

fn checkedInteger(x: f32) -> i32 {
  if (isFinite(x) && (x >= 0x1p31 || x < -0x1p31)) { raise(0); }
  return wrappedInteger(x);
}`;
