// The rows of `js/formulas.ts` in WGSL.
import type { DType } from "../../../types/dtype.js";
import type { BinaryOp, CompareOp, UnaryOp } from "../kernels.js";
import { type Code, type Shader, wordType } from "./shader.js";

/** Expressions in `x` and `y`. A form for `int64` is given where its result may outgrow 32 bits. */
export type GpuFormula = readonly [float: Code | undefined, integer?: Code, int64?: Code];

export const GPU_UNARY: Record<UnaryOp, GpuFormula> = {
  neg: ["negated(x)", "-x", "checkedDifference(0, x)"],
  abs: ["abs(x)", "abs(x)", "checkedProduct(x, sign(x))"],
  square: ["x * x", "x * x", "checkedProduct(x, x)"],
  relu: ["select(x, 0.0, rankOf(x) < 0)", "max(x, 0)"],
  sign: ["select(f32(sign(rankOf(x))), 0.0, isNan(x))", "sign(x)"],
  floor: ["floor(x)", "x"],
  ceil: ["ceil(x)", "x"],
  round: ["round(x)", "x"],
  trunc: ["trunc(x)", "x"],
  exp: ["exponential(x)"],
  sqrt: ["squareRoot(x)"],
  sin: ["sineAndCosine(x).x"],
  cos: ["sineAndCosine(x).y"],
  expm1: ["exponentialLessOne(x)"],
  log: ["logarithm(x)"],
  log1p: ["logOfOnePlus(x)"],
  log2: ["binaryLogarithm(x)"],
  rsqrt: ["1.0 / squareRoot(x)"],
  reciprocal: ["quotient(1.0, x)"],
  tanh: ["hyperbolicTangent(x)"],
  sigmoid: ["logistic(x)"],
  erf: ["errorFunction(x)"],
  gelu: ["x * geluGate(x)"],
  geluTanh: ["x * geluTanhGate(x)"],
  silu: ["x * logistic(x)"],
  geluSlope: ["geluSlope(x)"],
  geluTanhSlope: ["geluTanhSlope(x)"],
  siluSlope: ["siluSlope(x)"],
  tan: ["tangent(x)"],
  asin: ["angleOf(x, otherLeg(x))"],
  acos: ["angleOf(otherLeg(x), x)"],
  atan: ["angleOf(x, 1.0)"],
  sinh: ["hyperbolicSine(x)"],
  cosh: ["hyperbolicCosine(x)"],
  asinh: ["areaSine(x)"],
  acosh: ["areaCosine(x)"],
  atanh: ["areaTangent(x)"],
  deg2rad: ["x * (PI / 180)"],
  rad2deg: ["x * (180 / PI)"],
  exp2: ["powerOfTwo(x)"],
  log10: [`logarithm(x) * ${Math.LOG10E}`],
  frac: ["select(nan(), x - trunc(x), isFinite(x))"],
  erfc: ["complementaryError(x)"],
  erfinv: ["inverseError(x)"],
  lgamma: ["logGamma(x)"],
  digamma: ["logGammaSlope(x)"],
  logit: ["logOdds(x)"],
  sinc: ["sincOfOrder(x, 0.0)"],
};

export const GPU_BINARY: Record<BinaryOp, GpuFormula> = {
  add: ["x + y", "x + y", "checkedSum(x, y)"],
  sub: ["x - y", "x - y", "checkedDifference(x, y)"],
  mul: ["x * y", "x * y", "checkedProduct(x, y)"],
  div: ["quotient(x, y)"],
  maximum: ["larger(x, y)", "max(x, y)"],
  minimum: ["smaller(x, y)", "min(x, y)"],
  pow: ["raisedTo(x, y)", "integerPower(x, y, false)", "integerPower(x, y, true)"],
  remainder: ["flooredRemainder(x, y)", "integerRemainder(x, y)"],
  floorDivide: ["flooredQuotient(x, y)", "integerQuotient(x, y)", "checkedQuotient(x, y)"],
  fmod: ["truncatedRemainder(x, y)", "integerRest(x, y)"],
  fmax: ["select(select(larger(x, y), x, isNan(y)), y, isNan(x))", "max(x, y)"],
  fmin: ["select(x, y, rankOf(y) < rankOf(x))", "min(x, y)"],
  atan2: ["angleOf(x, y)"],
  hypot: ["hypotenuse(x, y)"],
  copysign: ["withSign(x, select(y, 1.0, isNan(y)))"],
  logaddexp: ["logOfSum(x, y)"],
  xlogy: ["select(x * logarithm(y), 0.0, isZero(x) && !isNan(y))"],
  hurwitzZeta: ["hurwitzZeta(x, y)"],
  sincOfOrder: ["sincOfOrder(x, y)"],
  bitwiseAnd: [undefined, "x & y"],
  bitwiseOr: [undefined, "x | y"],
  bitwiseXor: [undefined, "x ^ y"],
  bitwiseLeftShift: [undefined, "shiftedLeft(x, y)", "checkedShift(x, y)"],
  bitwiseRightShift: [undefined, "x >> min(u32(y), 31)"],
};

/** The expression for a dtype, if there is one. */
function formFor(formula: GpuFormula, dtype: DType): Code | undefined {
  if (dtype === "float32") return formula[0];
  return (dtype === "int64" ? formula[2] : undefined) ?? formula[1];
}

export function mayOutgrowWord(formula: GpuFormula, dtype: DType): boolean {
  return dtype === "int64" && formula[2] !== undefined;
}

/** A 32-bit result, as a narrower dtype would store it. */
export function narrowedTo(dtype: DType, value: Code): Code {
  if (dtype === "bool") return `i32((${value}) != 0)`;
  if (dtype === "uint8") return `((${value}) & 255)`;
  if (dtype === "int8" || dtype === "int16") return `extractBits(${value}, 0, ${dtype === "int8" ? 8 : 16})`;
  return value;
}

/** Declares a formula as a function of `arity` values, and gives its name. */
export function declareFormula(shader: Shader, formula: GpuFormula, dtype: DType, arity: 1 | 2): Code {
  const [type, form] = [wordType(dtype), formFor(formula, dtype)];
  if (form === undefined) throw new Error(`${shader.operation}: the GPU has no kernel for this on ${dtype}`);
  if (mayOutgrowWord(formula, dtype)) shader.watchOverflow();
  const parameters = arity === 1 ? `x: ${type}` : `x: ${type}, y: ${type}`;
  return shader.declare(
    "formula",
    (name) => `fn ${name}(${parameters}) -> ${type} { return ${narrowedTo(dtype, form)}; }`,
  );
}

export function converted(value: Code, from: DType, to: DType): Code {
  if (from === to) return value;
  if (to === "float32") return `f32(${value})`;
  if (from !== "float32") return narrowedTo(to, value);
  if (to === "bool") return `i32(!isZero(${value}))`;
  return to === "int64" ? `checkedInteger(${value})` : narrowedTo(to, `wrappedInteger(${value})`);
}

/** An `i32` that sorts as `value` does. */
export function sortKey(dtype: DType, value: Code): Code {
  return dtype === "float32" ? `rankOf(${value})` : value;
}

const OPERATORS: Record<CompareOp, Code> = { eq: "==", ne: "!=", lt: "<", le: "<=", gt: ">", ge: ">=" };

export function compared(op: CompareOp, dtype: DType, left: Code, right: Code): Code {
  const test = `(${sortKey(dtype, left)} ${OPERATORS[op]} ${sortKey(dtype, right)})`;
  return dtype === "float32" ? `select(${op === "ne"}, ${test}, areOrdered(${left}, ${right}))` : test;
}
