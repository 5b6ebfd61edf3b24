import { primitive } from "../../autograd/primitive.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import { showValue } from "../../core/show.js";
import { isFloat } from "../../core/dtype.js";
import { checkOptions } from "../arguments.js";
import { eq, isfinite, isnan } from "./compare.js";
import { allocateLike, asOperand, keepWhere } from "./operands.js";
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

const replaceNonFinite = primitive<[RawTensor], Replacements>({
  name: "nanToNum",
  forward: ([x], { nan, posinf, neginf }) => {
    const out = allocateLike(x.layout, x.dtype);
    kernels.copy(out, x);
    if (!isFloat(x.dtype)) return out;
    const replace = (mask: RawTensor, value: number): void => {
      kernels.where(out, mask, asOperand("nanToNum", value, x.dtype), out);
      mask.dispose();
    };
    replace(isnan(x), nan);
    replace(eq(x, Infinity), posinf);
    replace(eq(x, -Infinity), neginf);
    return out;
  },
  gradient: ({ inputs, save }) => {
    const x = save(inputs[0]);
    return (grad) => keepWhere(isfinite(x()), grad);
  },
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
