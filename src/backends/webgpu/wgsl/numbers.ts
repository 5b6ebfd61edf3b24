// WGSL lets a compiler assume that there is no NaN, no infinity and no -0, so these go by the bits.
export const NUMBERS: string = /* wgsl */ `
fn magnitudeBits(x: f32) -> u32 { return bitcast<u32>(x) & 0x7fffffff; }

fn isNan(x: f32) -> bool { return magnitudeBits(x) > 0x7f800000; }

fn isInfinite(x: f32) -> bool { return magnitudeBits(x) == 0x7f800000; }

fn isFinite(x: f32) -> bool { return magnitudeBits(x) < 0x7f800000; }

fn isZero(x: f32) -> bool { return magnitudeBits(x) == 0; }

fn hasSignBit(x: f32) -> bool { return bitcast<i32>(x) < 0; }

// As a constant expression, either of the next two would be a compile error.
fn infinity() -> f32 { var bits = 0x7f800000u; return bitcast<f32>(bits); }

fn nan() -> f32 { var bits = 0x7fc00000u; return bitcast<f32>(bits); }

fn negated(x: f32) -> f32 { return bitcast<f32>(bitcast<u32>(x) ^ 0x80000000); }

fn withSign(x: f32, model: f32) -> f32 {
  return bitcast<f32>(magnitudeBits(x) | (bitcast<u32>(model) & 0x80000000));
}

// An integer that sorts as x does, with NaN above all else and the two zeros level.
fn rankOf(x: f32) -> i32 {
  let size = i32(magnitudeBits(x));
  return select(select(size, -size, hasSignBit(x)), 0x7fffffff, isNan(x));
}

fn areOrdered(x: f32, y: f32) -> bool { return !(isNan(x) || isNan(y)); }

fn larger(x: f32, y: f32) -> f32 { return select(x, y, rankOf(y) > rankOf(x)); }

fn smaller(x: f32, y: f32) -> f32 { return select(x, y, isNan(y) || (!isNan(x) && rankOf(y) < rankOf(x))); }

// WGSL promises nothing of a divisor beyond 2^126.
fn quotient(x: f32, y: f32) -> f32 {
  let scale = select(1.0, 0.25, abs(y) > 8e37);
  return (x * scale) / (y * scale);
}

fn widenHalf(code: u32) -> f32 {
  let size = code & 0x7fff;
  var value = bitcast<f32>((size << 13) + select(0x38000000u, 0x70000000u, size >= 0x7c00));
  if (size < 0x400) { value = f32(size) * 0x1p-24; }
  return bitcast<f32>(bitcast<u32>(value) | ((code & 0x8000) << 16));
}

// The 24 bits of a normal number, as an integer.
fn significand(x: f32) -> u32 { return (magnitudeBits(x) & 0x7fffff) | 0x800000; }

fn exponentField(x: f32) -> i32 { return i32(magnitudeBits(x) >> 23); }

// Exact, by long division, where WGSL's own operator rounds.
fn truncatedRemainder(x: f32, y: f32) -> f32 {
  if (!isFinite(x) || isNan(y) || exponentField(y) == 0) { return nan(); }
  if (magnitudeBits(x) < magnitudeBits(y)) { return x; }
  var rest = significand(x) % significand(y);
  for (var shift = exponentField(x) - exponentField(y); shift > 0; shift -= 8) {
    rest = (rest << u32(min(shift, 8))) % significand(y);
  }
  return withSign(f32(rest) * 0x1p-23 * bitcast<f32>(exponentField(y) << 23), x);
}

fn overshoots(rest: f32, y: f32) -> bool { return !isZero(rest) && hasSignBit(rest) != hasSignBit(y); }

fn flooredRemainder(x: f32, y: f32) -> f32 {
  let rest = truncatedRemainder(x, y);
  return select(rest, rest + y, overshoots(rest, y));
}

fn flooredQuotient(x: f32, y: f32) -> f32 {
  if (isZero(x) || isZero(y)) { return x / y; }
  let rest = truncatedRemainder(x, y);
  let whole = round(quotient(x - rest, y) - f32(overshoots(rest, y)));
  return select(whole, 0.0, isZero(whole));
}`;
