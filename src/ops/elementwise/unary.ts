// Elementwise functions of one tensor.
import type { DType } from "../../../types/dtype.js";
import { primitive, type Primitive } from "../../autograd/primitive.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import type { UnaryOp } from "../../backends/kernels.js";
import { checkStorable } from "../../core/rules/destination.js";
import { checkNotBool, toFloat } from "../../core/rules/promote.js";
import { add, div, mul, pow, sub } from "./arithmetic.js";
import { le } from "./compare.js";
import { allocateLike, filledLike, runUnary, zeroWhere } from "./operands.js";
import { readOut, writeInPlace } from "./write.js";

type Gradient = Primitive<[RawTensor], DType>["gradient"];
type DTypeRule = (operation: string, dtype: DType) => DType;
type Chain = (grad: RawTensor, value: RawTensor) => RawTensor;

interface UnaryRule {
  readonly dtype: DTypeRule;
  readonly gradient: Gradient;
}

interface UnaryForms {
  readonly apply: (x: RawTensor, options?: unknown) => RawTensor;
  readonly inPlace: (x: RawTensor) => RawTensor;
}

/** A gradient that needs the input. */
function fromInput(chain: Chain): Gradient {
  return ({ inputs, save }) => {
    const input = save(inputs[0]);
    return (grad) => chain(grad, input());
  };
}

/** A gradient that needs the result. */
function fromOutput(chain: Chain): Gradient {
  return ({ output, save }) => {
    const result = save(output);
    return (grad) => chain(grad, result());
  };
}

/** The gradient of a step function. */
const flat: Gradient = () => (grad) => filledLike(grad.layout, grad.dtype, 0);

const float: DTypeRule = (_, dtype) => toFloat(dtype);

const TWO_OVER_ROOT_PI = 2 / Math.sqrt(Math.PI);

const RULES: Record<UnaryOp, UnaryRule> = {
  neg: { dtype: checkNotBool, gradient: () => (grad) => neg(grad) },
  abs: { dtype: checkNotBool, gradient: fromInput((grad, x) => mul(grad, sign(x))) },
  sign: { dtype: (_, dtype) => dtype, gradient: flat },
  square: {
    dtype: (_, dtype) => (dtype === "bool" ? "int64" : dtype),
    gradient: fromInput((grad, x) => mul(grad, mul(x, 2))),
  },
  relu: { dtype: checkNotBool, gradient: fromOutput((grad, y) => zeroWhere(le(y, 0), grad)) },
  floor: { dtype: checkNotBool, gradient: flat },
  ceil: { dtype: checkNotBool, gradient: flat },
  round: { dtype: checkNotBool, gradient: flat },
  trunc: { dtype: checkNotBool, gradient: flat },
  exp: { dtype: float, gradient: fromOutput((grad, y) => mul(grad, y)) },
  expm1: { dtype: float, gradient: fromOutput((grad, y) => mul(grad, add(y, 1))) },
  log: { dtype: float, gradient: fromInput((grad, x) => div(grad, x)) },
  log1p: { dtype: float, gradient: fromInput((grad, x) => div(grad, add(x, 1))) },
  log2: { dtype: float, gradient: fromInput((grad, x) => div(grad, mul(x, Math.LN2))) },
  sqrt: { dtype: float, gradient: fromOutput((grad, y) => div(grad, mul(y, 2))) },
  rsqrt: { dtype: float, gradient: fromOutput((grad, y) => mul(mul(grad, -0.5), pow(y, 3))) },
  reciprocal: { dtype: float, gradient: fromOutput((grad, y) => mul(neg(grad), square(y))) },
  sin: { dtype: float, gradient: fromInput((grad, x) => mul(grad, cos(x))) },
  cos: { dtype: float, gradient: fromInput((grad, x) => mul(grad, neg(sin(x)))) },
  tanh: { dtype: float, gradient: fromOutput((grad, y) => mul(grad, sub(1, square(y)))) },
  sigmoid: { dtype: float, gradient: fromOutput((grad, y) => mul(mul(grad, sub(1, y)), y)) },
  erf: {
    dtype: float,
    gradient: fromInput((grad, x) => mul(grad, mul(exp(neg(square(x))), TWO_OVER_ROOT_PI))),
  },
};

function unaryForms(name: UnaryOp): UnaryForms {
  const { dtype: resultDType, gradient } = RULES[name];
  const inPlaceName = `${name}_`;
  const compute = primitive<[RawTensor], DType>({
    name,
    forward: (inputs, dtype) => runUnary(name, allocateLike(inputs[0].layout, dtype), inputs[0]),
    gradient,
  });

  function computeInto(operation: string, out: RawTensor, x: RawTensor): RawTensor {
    return writeInPlace(operation, out, [x], {
      compute: (_, inputs) => compute([inputs[0]], out.dtype),
      direct: (_, inputs) => runUnary(name, out, inputs[0]),
    });
  }

  function apply(x: RawTensor, options?: unknown): RawTensor {
    const dtype = resultDType(name, x.dtype);
    const out = options === undefined ? undefined : readOut(name, options, x.layout.shape, dtype);
    return out === undefined ? compute([x], dtype) : computeInto(name, out, x);
  }

  function inPlace(x: RawTensor): RawTensor {
    checkStorable(inPlaceName, resultDType(inPlaceName, x.dtype), x.dtype);
    return computeInto(inPlaceName, x, x);
  }

  return { apply, inPlace };
}

export const { apply: neg, inPlace: neg_ } = unaryForms("neg");
export const { apply: abs, inPlace: abs_ } = unaryForms("abs");
export const { apply: sign, inPlace: sign_ } = unaryForms("sign");
export const { apply: square, inPlace: square_ } = unaryForms("square");
export const { apply: relu, inPlace: relu_ } = unaryForms("relu");
export const { apply: floor, inPlace: floor_ } = unaryForms("floor");
export const { apply: ceil, inPlace: ceil_ } = unaryForms("ceil");
export const { apply: round, inPlace: round_ } = unaryForms("round");
export const { apply: trunc, inPlace: trunc_ } = unaryForms("trunc");
export const { apply: exp, inPlace: exp_ } = unaryForms("exp");
export const { apply: expm1, inPlace: expm1_ } = unaryForms("expm1");
export const { apply: log, inPlace: log_ } = unaryForms("log");
export const { apply: log1p, inPlace: log1p_ } = unaryForms("log1p");
export const { apply: log2, inPlace: log2_ } = unaryForms("log2");
export const { apply: sqrt, inPlace: sqrt_ } = unaryForms("sqrt");
export const { apply: rsqrt, inPlace: rsqrt_ } = unaryForms("rsqrt");
export const { apply: reciprocal, inPlace: reciprocal_ } = unaryForms("reciprocal");
export const { apply: sin, inPlace: sin_ } = unaryForms("sin");
export const { apply: cos, inPlace: cos_ } = unaryForms("cos");
export const { apply: tanh, inPlace: tanh_ } = unaryForms("tanh");
export const { apply: sigmoid, inPlace: sigmoid_ } = unaryForms("sigmoid");
export const { apply: erf, inPlace: erf_ } = unaryForms("erf");
