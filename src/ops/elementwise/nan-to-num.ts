import { defineOp } from "../../autograd/define-op.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { copyAs } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import { isFloat } from "../../core/dtype.js";
import { withTemporaries } from "../../core/scope.js";
import { showValue } from "../../core/show.js";
import { checkOptions } from "../arguments.js";
import { keepWhere } from "./choose.js";
import { eq, isfinite, isnan } from "./compare.js";
import { asTensor } from "./operands.js";
import { writeInPlace } from "./write.js";

const LARGEST_FLOAT32 = (2 - 2 ** -23) * 2 ** 127;

/** What `nanToNum` puts in place of each kind of value. */
export interface NanToNumOptions {
  /** Replaces NaN. The default is 0. */
  readonly nan?: number | undefined;
  /** Replaces `Infinity`. The default is the dtype's largest finite value. */
  readonly posinf?: number | undefined;
  /** Replaces `-Infinity`. The default is the dtype's lowest finite value. */
  readonly neginf?: number | undefined;
}

type Replacements = Record<keyof NanToNumOptions, number>;

const replaceNonFinite = defineOp<[RawTensor], Replacements>({
  name: "nanToNum",
  forward: ([x], { nan, posinf, neginf }) =>
    withTemporaries(() => {
      const out = copyAs(x, x.dtype);
      if (!isFloat(x.dtype)) return out;
      kernels.where(out, isnan(x), asTensor("nanToNum", nan, x.dtype), out);
      kernels.where(out, eq(x, Infinity), asTensor("nanToNum", posinf, x.dtype), out);
      kernels.where(out, eq(x, -Infinity), asTensor("nanToNum", neginf, x.dtype), out);
      return out;
    }),
  save: ({ inputs }) => inputs,
  gradient: (grad, { saved: [x] }) => [keepWhere(isfinite(x), grad)],
});

function readReplacements(operation: string, x: RawTensor, options?: NanToNumOptions): Replacements {
  checkOptions(operation, options, ["nan", "posinf", "neginf"]);
  const largest = x.dtype === "float64" ? Number.MAX_VALUE : LARGEST_FLOAT32;
  const { nan = 0, posinf = largest, neginf = -largest } = options ?? {};
  for (const [name, value] of Object.entries({ nan, posinf, neginf })) {
    if (typeof value !== "number")
      throw new TypeError(`${operation}: ${name} must be a number; got ${showValue(value)}`);
  }
  return { nan, posinf, neginf };
}

export function nanToNum(x: RawTensor, options?: NanToNumOptions): RawTensor {
  return replaceNonFinite([x], readReplacements("nanToNum", x, options));
}

export function nanToNum_(x: RawTensor, options?: NanToNumOptions): RawTensor {
  const replacements = readReplacements("nanToNum_", x, options);
  return writeInPlace("nanToNum_", x, [], {
    compute: (previous) => replaceNonFinite([previous], replacements),
  });
}
