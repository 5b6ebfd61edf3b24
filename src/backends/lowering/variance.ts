import { Layout } from "../../core/layout.js";
import { kernels } from "../dispatch.js";
import type { Operand, Spread } from "../kernels.js";
import { reshaped, withBuffer, withConstant, withTemporary } from "../operands.js";

/** The squared distances from the mean are summed in float64, as in PyTorch. */
export function variance(
  out: Operand,
  input: Operand,
  axes: readonly number[],
  { freedom, isRoot }: Spread,
): void {
  const { shape } = input.layout;
  const kept = shape.map((size, axis) => (axes.includes(axis) ? 1 : size));
  const count = axes.reduce((product, axis) => product * shape[axis], 1);
  withTemporary("float64", Layout.rowMajor(shape), (work) =>
    withBuffer(work, kept, (total) => {
      const sumAndDivide = (divisor: number): void => {
        kernels.reduce("sum", total, work, axes);
        withConstant("float64", divisor, (constant) => kernels.binary("div", total, total, constant));
      };
      kernels.copy(work, input);
      // The mean of float64 values is itself rounded. Centring twice leaves constant data at exactly 0.
      for (let passes = input.storage.dtype === "float64" ? 2 : 1; passes > 0; passes--) {
        sumAndDivide(count);
        kernels.binary("sub", work, work, total);
      }
      kernels.unary("square", work, work);
      sumAndDivide(freedom);
      if (isRoot) kernels.unary("sqrt", total, total);
      kernels.copy(reshaped(out, kept), total);
    }),
  );
}
