import { defineOp } from "../autograd/define-op.js";
import type { RawTensor } from "../autograd/raw-tensor.js";
import { checkOptions, readChoice } from "../ops/arguments.js";
import { pad } from "../ops/copy/pad.js";
import { tril, triu } from "../ops/copy/triangle.js";
import { zerosLike } from "../ops/create/create.js";
import { add, sub } from "../ops/elementwise/arithmetic.js";
import { matmul } from "../ops/products/matmul.js";
import { matrixTranspose } from "../ops/view/axes.js";
import { narrow } from "../ops/view/parts.js";
import { expectMatrices, mapMatrices, sidesOf } from "./batch.js";
import { Matrix } from "./dense/matrix.js";
import { triangulate } from "./dense/reflectors.js";
import { overTransposed } from "./systems.js";

/** The options of `qr`. */
export interface QrOptions {
  /** With `"complete"`, `Q` is square. The default is `"reduced"`. */
  readonly mode?: "reduced" | "complete" | undefined;
}

function qrGradient(forQ: RawTensor, forR: RawTensor, basis: RawTensor, upper: RawTensor): RawTensor {
  const [rank, columns] = sidesOf(upper);
  const mixed = sub(matmul(forR, matrixTranspose(upper)), matmul(matrixTranspose(basis), forQ));
  if (rank === columns) {
    const symmetric = add(triu(mixed), matrixTranspose(triu(mixed, 1)));
    return overTransposed(add(matmul(basis, symmetric), forQ), upper);
  }
  // In a wide matrix, only the leading square decides Q.
  const turning = matmul(basis, tril(sub(matrixTranspose(mixed), mixed)));
  return add(
    pad(overTransposed(turning, narrow(upper, -1, 0, rank)), [0, columns - rank]),
    matmul(basis, forR),
  );
}

/** The setting is how many columns Q has. */
const factorQr = defineOp<[RawTensor], number, RawTensor[]>({
  name: "qr",
  forward(inputs, width) {
    const [rows, columns] = sidesOf(inputs[0]);
    return mapMatrices(
      inputs,
      [
        [rows, width],
        [width, columns],
      ],
      ([matrix], [basis, upper]) => {
        const [turned, vectors] = [Matrix.copyOf(matrix.transposed), Matrix.identity(width, rows)];
        triangulate(turned).multiply(vectors, true);
        basis.assignTransposed(vectors);
        upper.assignTransposed(turned.block(0, 0, columns, width));
        upper.keepUpper();
      },
    );
  },
  save: ({ output }) => output,
  gradient([forQ, forR], { saved: [basis, upper] }) {
    const [width, columns] = sidesOf(upper);
    if (width > columns)
      throw new Error(
        'qr: a tall matrix has many complete forms, and so no gradient. Use { mode: "reduced" }',
      );
    return [qrGradient(forQ ?? zerosLike(basis), forR ?? zerosLike(upper), basis, upper)];
  },
});

export function qr(given: RawTensor, options?: QrOptions): { Q: RawTensor; R: RawTensor } {
  checkOptions("qr", options, ["mode"]);
  const matrices = expectMatrices("qr", given);
  const [rows, columns] = sidesOf(matrices);
  const isComplete = readChoice("qr", "mode", options?.mode, ["reduced", "complete"]) === "complete";
  const [Q, R] = factorQr([matrices], isComplete ? rows : Math.min(rows, columns));
  return { Q, R };
}
