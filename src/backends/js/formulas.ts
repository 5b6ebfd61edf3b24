// The elementwise functions, a row each. A row here is all that it takes for one to run on every CPU back end.
//
// A row has a loop over a block for each kind of element that it accepts. `each` and `eachPair` make one from a
// formula. The cheapest rows write theirs out, since a call for every element would cost several times their work.
import {
  bigFloorDivide,
  bigPower,
  bigRemainder,
  flooredQuotient,
  flooredRemainder,
  hypotenuse,
  integerPower,
  logOdds,
  logOfSum,
  power,
  roundHalfToEven,
  withSignOf,
} from "./arithmetic.js";
import { errorFunction } from "./erf.js";
import { gateSlope, GELU_GATE, GELU_TANH_GATE, logistic, SILU_GATE } from "./gates.js";
import { complementaryError, inverseError } from "./special/erfc.js";
import { hurwitzZeta, logGamma, logGammaSlope } from "./special/gamma.js";
import { sincOfOrder } from "./special/sinc.js";

/** Replaces the first `count` of `x` with their results, in order. `y` is the second operand, if there is one. */
type Loop<Element> = (x: Record<number, Element>, count: number, y: ArrayLike<Element>) => void;

export interface Formula {
  /** For floats, and for narrower integers unless there is `integers`. Results wrap around as they are stored. */
  readonly numbers: Loop<number>;
  /** For integers of up to 32 bits, where a result can outgrow the whole numbers that a float64 holds exactly. */
  readonly integers?: Loop<number>;
  readonly bigints?: Loop<bigint>;
}

function each<Element>(formula: (x: Element) => Element): Loop<Element> {
  return (x, count) => {
    for (let at = 0; at < count; at++) x[at] = formula(x[at]);
  };
}

function eachPair<Element>(formula: (x: Element, y: Element) => Element): Loop<Element> {
  return (x, count, y) => {
    for (let at = 0; at < count; at++) x[at] = formula(x[at], y[at]);
  };
}

function ofFloats(formula: (x: number) => number): Formula {
  return { numbers: each(formula) };
}

/** Rounding leaves an integer as it is. */
function rounding(formula: (x: number) => number): Formula {
  return { numbers: each(formula), bigints: () => {} };
}

// prettier-ignore
export const UNARY_FORMULAS = {
  neg: {
    numbers(x, count) { for (let at = 0; at < count; at++) x[at] = -x[at]; },
    bigints(x, count) { for (let at = 0; at < count; at++) x[at] = -x[at]; },
  },
  abs: {
    numbers(x, count) { for (let at = 0; at < count; at++) x[at] = Math.abs(x[at]); },
    bigints(x, count) { for (let at = 0; at < count; at++) x[at] = x[at] < 0n ? -x[at] : x[at]; },
  },
  square: {
    numbers(x, count) { for (let at = 0; at < count; at++) x[at] *= x[at]; },
    integers: each((x) => Math.imul(x, x)),
    bigints(x, count) { for (let at = 0; at < count; at++) x[at] *= x[at]; },
  },
  relu: {
    numbers(x, count) { for (let at = 0; at < count; at++) x[at] = x[at] < 0 ? 0 : x[at]; },
    bigints(x, count) { for (let at = 0; at < count; at++) x[at] = x[at] < 0n ? 0n : x[at]; },
  },
  sign: { numbers: each((x) => Math.sign(x) || 0), bigints: each<bigint>((x) => (x < 0n ? -1n : x > 0n ? 1n : 0n)) },
  floor: rounding(Math.floor),
  ceil: rounding(Math.ceil),
  round: rounding(roundHalfToEven),
  trunc: rounding(Math.trunc),
  exp: { numbers(x, count) { for (let at = 0; at < count; at++) x[at] = Math.exp(x[at]); } },
  sqrt: { numbers(x, count) { for (let at = 0; at < count; at++) x[at] = Math.sqrt(x[at]); } },
  sin: { numbers(x, count) { for (let at = 0; at < count; at++) x[at] = Math.sin(x[at]); } },
  cos: { numbers(x, count) { for (let at = 0; at < count; at++) x[at] = Math.cos(x[at]); } },
  expm1: ofFloats(Math.expm1),
  log: ofFloats(Math.log),
  log1p: ofFloats(Math.log1p),
  log2: ofFloats(Math.log2),
  rsqrt: ofFloats((x) => 1 / Math.sqrt(x)),
  reciprocal: ofFloats((x) => 1 / x),
  tanh: ofFloats(Math.tanh),
  sigmoid: ofFloats(logistic),
  erf: ofFloats(errorFunction),
  gelu: ofFloats((x) => x * GELU_GATE.level(x)),
  geluTanh: ofFloats((x) => x * GELU_TANH_GATE.level(x)),
  silu: ofFloats((x) => x * SILU_GATE.level(x)),
  geluSlope: ofFloats((x) => gateSlope(GELU_GATE, x)),
  geluTanhSlope: ofFloats((x) => gateSlope(GELU_TANH_GATE, x)),
  siluSlope: ofFloats((x) => gateSlope(SILU_GATE, x)),
  tan: ofFloats(Math.tan),
  asin: ofFloats(Math.asin),
  acos: ofFloats(Math.acos),
  atan: ofFloats(Math.atan),
  sinh: ofFloats(Math.sinh),
  cosh: ofFloats(Math.cosh),
  asinh: ofFloats(Math.asinh),
  acosh: ofFloats(Math.acosh),
  atanh: ofFloats(Math.atanh),
  deg2rad: ofFloats((x) => x * (Math.PI / 180)),
  rad2deg: ofFloats((x) => x * (180 / Math.PI)),
  exp2: ofFloats((x) => 2 ** x),
  log10: ofFloats(Math.log10),
  frac: ofFloats((x) => x - Math.trunc(x)),
  erfc: ofFloats(complementaryError),
  erfinv: ofFloats(inverseError),
  lgamma: ofFloats(logGamma),
  digamma: ofFloats(logGammaSlope),
  logit: ofFloats(logOdds),
  sinc: ofFloats((x) => sincOfOrder(x, 0)),
} satisfies Record<string, Formula>;

/**
 * On `bool`, `add` and `maximum` are "or", and `mul` and `minimum` are "and". An integer `remainder`, `fmod` or
 * `floorDivide` by zero gives 0. A shift by a negative count, or by the dtype's width or more, shifts every bit out.
 */
// prettier-ignore
export const BINARY_FORMULAS = {
  add: {
    numbers(x, count, y) { for (let at = 0; at < count; at++) x[at] += y[at]; },
    bigints(x, count, y) { for (let at = 0; at < count; at++) x[at] += y[at]; },
  },
  sub: {
    numbers(x, count, y) { for (let at = 0; at < count; at++) x[at] -= y[at]; },
    bigints(x, count, y) { for (let at = 0; at < count; at++) x[at] -= y[at]; },
  },
  mul: {
    numbers(x, count, y) { for (let at = 0; at < count; at++) x[at] *= y[at]; },
    integers(x, count, y) { for (let at = 0; at < count; at++) x[at] = Math.imul(x[at], y[at]); },
    bigints(x, count, y) { for (let at = 0; at < count; at++) x[at] *= y[at]; },
  },
  div: { numbers(x, count, y) { for (let at = 0; at < count; at++) x[at] /= y[at]; } },
  maximum: {
    numbers(x, count, y) { for (let at = 0; at < count; at++) x[at] = Math.max(x[at], y[at]); },
    bigints(x, count, y) { for (let at = 0; at < count; at++) if (y[at] > x[at]) x[at] = y[at]; },
  },
  minimum: {
    numbers(x, count, y) { for (let at = 0; at < count; at++) x[at] = Math.min(x[at], y[at]); },
    bigints(x, count, y) { for (let at = 0; at < count; at++) if (y[at] < x[at]) x[at] = y[at]; },
  },
  pow: { numbers: eachPair(power), integers: eachPair(integerPower), bigints: eachPair(bigPower) },
  remainder: { numbers: eachPair(flooredRemainder), bigints: eachPair(bigRemainder) },
  floorDivide: { numbers: eachPair(flooredQuotient), bigints: eachPair(bigFloorDivide) },
  fmod: { numbers: eachPair((x, y) => x % y), bigints: eachPair<bigint>((x, y) => y && x % y) },
  fmax: { numbers: eachPair((x, y) => (y > x || x !== x ? y : x)), bigints: eachPair((x, y) => (y > x ? y : x)) },
  fmin: { numbers: eachPair((x, y) => (y < x || x !== x ? y : x)), bigints: eachPair((x, y) => (y < x ? y : x)) },
  atan2: { numbers: eachPair(Math.atan2) },
  hypot: { numbers: eachPair(hypotenuse) },
  copysign: { numbers: eachPair(withSignOf) },
  logaddexp: { numbers: eachPair(logOfSum) },
  xlogy: { numbers: eachPair((x, y) => (x === 0 && y === y ? 0 : x * Math.log(y))) },
  hurwitzZeta: { numbers: eachPair(hurwitzZeta) },
  sincOfOrder: { numbers: eachPair(sincOfOrder) },
  bitwiseAnd: { numbers: eachPair((x, y) => x & y), bigints: eachPair((x, y) => x & y) },
  bitwiseOr: { numbers: eachPair((x, y) => x | y), bigints: eachPair((x, y) => x | y) },
  bitwiseXor: { numbers: eachPair((x, y) => x ^ y), bigints: eachPair((x, y) => x ^ y) },
  bitwiseLeftShift: {
    numbers: eachPair((x, y) => (y < 0 || y > 31 ? 0 : x << y)),
    bigints: eachPair<bigint>((x, y) => (y < 0n || y > 63n ? 0n : x << y)),
  },
  bitwiseRightShift: {
    numbers: eachPair((x, y) => x >> (y < 0 || y > 31 ? 31 : y)),
    bigints: eachPair<bigint>((x, y) => x >> (y < 0n || y > 63n ? 63n : y)),
  },
} satisfies Record<string, Formula>;

export type UnaryOp = keyof typeof UNARY_FORMULAS;
export type BinaryOp = keyof typeof BINARY_FORMULAS;
