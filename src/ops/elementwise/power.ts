import type { DType } from "../../../types/dtype.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { filledWith } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { Operand, UnaryOp } from "../../backends/kernels.js";
import { withBuffer } from "../../backends/operands.js";
import { isFloat } from "../../core/dtype.js";
import { DTypeError } from "../../core/errors.js";
import { checkNotBool } from "../../core/rules/promote.js";
import { to } from "../copy/copy.js";
import { mul, sub } from "./arithmetic.js";
import { zeroWhere } from "./choose.js";
import { eq, ge, isnan, logicalAnd } from "./compare.js";
import { type BinaryForms, defineBinary } from "./define-binary.js";
import { commonDType } from "./operands.js";
import { log } from "./unary.js";

/** Numbers that have a cheaper kernel as exponents. PyTorch takes the same short cuts, so edge values agree. */
const POWER_SHORT_CUTS = new Map<unknown, UnaryOp>([
  [2, "square"],
  [0.5, "sqrt"],
  [-0.5, "rsqrt"],
  [-1, "reciprocal"],
]);

function powerKernel(out: Operand, base: Operand, exponent: Operand): void {
  const value = isFloat(out.storage.dtype) ? exponent.storage.constant : undefined;
  const shortCut = POWER_SHORT_CUTS.get(value);
  if (shortCut !== undefined) return kernels.unary(shortCut, out, base);
  if (value === 1) return kernels.copy(out, base);
  if (value !== 3) return kernels.binary("pow", out, base, exponent);
  withBuffer(out, out.layout.shape, (squared) => {
    kernels.unary("square", squared, base);
    kernels.binary("mul", out, squared, base);
  });
}

/** With an exponent of 0 this is 0, also where the formula gives 0 × infinity. */
function baseGradient(grad: RawTensor, base: RawTensor, exponent: RawTensor, dtype: DType): RawTensor {
  const { constant } = exponent.storage;
  if (constant === 0) return filledWith([], dtype, 0);
  if (typeof constant === "number") return mul(grad, mul(pow(base, constant - 1), constant));
  const times = to(exponent, dtype);
  const term = mul(grad, mul(times, pow(base, sub(times, 1))));
  return zeroWhere(logicalAnd(eq(times, 0), isnan(term)), term);
}

export const [pow, pow_]: BinaryForms = defineBinary("pow", {
  dtype: (operation, base, exponent) => {
    const dtype = checkNotBool(operation, commonDType(base, exponent));
    if (typeof exponent !== "object" && exponent < 0 && !isFloat(dtype)) {
      throw new DTypeError(
        `${operation}: ${dtype} cannot be raised to a negative power (${exponent}). Use a float dtype`,
      );
    }
    return dtype;
  },
  kernel: powerKernel,
  save: ({ inputs, output, needs }) => [...inputs, needs[1] && output],
  gradient: (grad, { saved: [base, exponent, result], needs, settings: dtype }) => [
    needs[0] && baseGradient(grad, base, exponent, dtype),
    needs[1] &&
      mul(grad, zeroWhere(logicalAnd(eq(base, 0), ge(exponent, 0)), mul(result, log(to(base, dtype))))),
  ],
});
