import type { DType } from "../../../types/dtype.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/index.js";
import { toElement } from "../../core/dtype.js";
import { checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { checkStorable } from "../../core/rules/destination.js";
import { checkNotBool, promote, promoteWithNumber } from "../../core/rules/promote.js";
import { withTemporaries } from "../../core/scope.js";
import { expectValue, type Value } from "../arguments.js";
import { anyDType } from "./arithmetic.js";
import { keepWhere } from "./choose.js";
import { ge, gt, le, lt } from "./compare.js";
import { type BinaryForms, bothOperands, defineBinary } from "./define-binary.js";
import { asTensor, broadcastLayout, layoutOf, type PairKernel, runPair } from "./operands.js";
import { readOut, writeInPlace } from "./write.js";

type Bound = Value | undefined;

const raiseKernel: PairKernel = (out, x, min) => kernels.binary("maximum", out, x, min);
const lowerKernel: PairKernel = (out, x, max) => kernels.binary("minimum", out, x, max);

/** One side of a clamp. Unlike in `maximum` and `minimum`, a value that is on the bound keeps its whole gradient. */
function oneSide(kernel: PairKernel, isInside: typeof ge, isOutside: typeof lt): BinaryForms[0] {
  return defineBinary("clamp", {
    dtype: anyDType,
    kernel,
    save: bothOperands,
    gradient: (grad, { saved: [x, bound], needs }) => [
      needs[0] && keepWhere(isInside(x, bound), grad),
      needs[1] && keepWhere(isOutside(x, bound), grad),
    ],
  })[0];
}

const raise = oneSide(raiseKernel, ge, lt);
const lower = oneSide(lowerKernel, le, gt);

function clamped(x: RawTensor, min: Bound, max: Bound): RawTensor {
  return withTemporaries(() => {
    const raised = min === undefined ? x : raise(x, min);
    return max === undefined ? raised : lower(raised, max);
  });
}

function clampInto(operation: string, out: RawTensor, x: RawTensor, { min, max, dtype }: Bounds): RawTensor {
  const pass = (kernel: PairKernel, source: RawTensor, bound: Bound): RawTensor =>
    bound === undefined ? source : runPair(kernel, dtype, out, source, asTensor(operation, bound, dtype));
  // The first of two passes would overwrite an upper bound that lies in `out`.
  const isDirect = dtype === out.dtype && !(max instanceof RawTensor && max.storage === out.storage);
  return writeInPlace(operation, out, [x, min, max], {
    compute: (_, inputs) => clamped(...inputs),
    direct: isDirect
      ? (_, [source, lowest, highest]) =>
          withTemporaries(() => pass(lowerKernel, pass(raiseKernel, source, lowest), highest))
      : undefined,
  });
}

interface Bounds {
  readonly min: Bound;
  readonly max: Bound;
  /** The dtype of the result. */
  readonly dtype: DType;
}

function readBounds(operation: string, x: RawTensor, givenMin: unknown, givenMax: unknown): Bounds {
  const [min, max] = [givenMin, givenMax].map((bound) =>
    bound === undefined || bound === null ? undefined : expectValue(operation, bound),
  );
  if (min === undefined && max === undefined)
    throw new TypeError(`${operation}: give a minimum, a maximum or both`);
  let dtype = x.dtype;
  for (const bound of [min, max]) {
    if (bound === undefined) continue;
    dtype = typeof bound === "object" ? promote(dtype, bound.dtype) : promoteWithNumber(dtype);
    checkNotBool(operation, dtype);
    if (typeof bound !== "object") toElement(operation, bound, dtype);
  }
  return { min, max, dtype };
}

export function clamp(x: RawTensor, givenMin?: unknown, givenMax?: unknown, options?: unknown): RawTensor {
  const bounds = readBounds("clamp", x, givenMin, givenMax);
  const { min, max, dtype } = bounds;
  const raised = broadcastLayout("clamp", x.layout, layoutOf(min ?? 0));
  const out = readOut("clamp", options, broadcastLayout("clamp", raised, layoutOf(max ?? 0)).shape, dtype);
  return out === undefined ? clamped(x, min, max) : clampInto("clamp", out, x, bounds);
}

export function clamp_(x: RawTensor, givenMin?: unknown, givenMax?: unknown): RawTensor {
  const bounds = readBounds("clamp_", x, givenMin, givenMax);
  checkStorable("clamp_", bounds.dtype, x.dtype);
  checkBroadcastsTo("clamp_", layoutOf(bounds.min ?? 0).shape, x.layout.shape);
  checkBroadcastsTo("clamp_", layoutOf(bounds.max ?? 0).shape, x.layout.shape);
  return clampInto("clamp_", x, x, bounds);
}
