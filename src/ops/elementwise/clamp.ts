import type { DType } from "../../../types/dtype.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { kernels } from "../../backends/dispatch.js";
import { checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { checkStorable } from "../../core/rules/destination.js";
import { checkNotBool, promote, promoteWithNumber } from "../../core/rules/promote.js";
import { toElement } from "../../core/dtype.js";
import { withTemporaries } from "../../core/scope.js";
import { binaryForms, type BinaryForms } from "./binary.js";
import { ge, gt, le, lt } from "./compare.js";
import {
  asOperand,
  broadcastLayout,
  commonDType,
  expectValue,
  keepWhere,
  layoutOf,
  runPair,
  type PairKernel,
  type Value,
} from "./operands.js";
import { readOut, writeInPlace } from "./write.js";

type Bound = Value | undefined;

const raiseKernel: PairKernel = (out, x, min) => kernels.binary("maximum", out, x, min);
const lowerKernel: PairKernel = (out, x, max) => kernels.binary("minimum", out, x, max);

/** One side of a clamp. Unlike in `maximum` and `minimum`, a value that is on the bound keeps its whole gradient. */
function oneSide(kernel: PairKernel, isInside: typeof ge, isOutside: typeof lt): BinaryForms["apply"] {
  return binaryForms({
    name: "clamp",
    dtype: (_, x, bound) => commonDType(x, bound),
    kernel,
    gradient: ({ inputs, index, save }) => {
      const [x, bound] = [save(inputs[0]), save(inputs[1])];
      return (grad) => keepWhere((index === 0 ? isInside : isOutside)(x(), bound()), grad);
    },
  }).apply;
}

const raise = oneSide(raiseKernel, ge, lt);
const lower = oneSide(lowerKernel, le, gt);

function compute(x: RawTensor, min: Bound, max: Bound): RawTensor {
  if (min === undefined) return lower(x, max);
  if (max === undefined) return raise(x, min);
  return withTemporaries(() => lower(raise(x, min), max));
}

function computeInto(operation: string, out: RawTensor, x: RawTensor, bounds: Bounds): RawTensor {
  const { min, max, dtype } = bounds;
  // The first of two passes would overwrite an upper bound that lies in `out`.
  const isDirect = dtype === out.dtype && !(max instanceof RawTensor && max.storage === out.storage);
  return writeInPlace(operation, out, [x, min, max], {
    compute: (_, inputs) => compute(...inputs),
    direct: isDirect
      ? (_, [source, lowest, highest]) => {
          const raised =
            lowest === undefined
              ? source
              : runPair(raiseKernel, dtype, out, source, asOperand(operation, lowest, dtype));
          if (highest !== undefined)
            runPair(lowerKernel, dtype, out, raised, asOperand(operation, highest, dtype));
        }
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
  return out === undefined ? compute(x, min, max) : computeInto("clamp", out, x, bounds);
}

export function clamp_(x: RawTensor, givenMin?: unknown, givenMax?: unknown): RawTensor {
  const bounds = readBounds("clamp_", x, givenMin, givenMax);
  checkStorable("clamp_", bounds.dtype, x.dtype);
  checkBroadcastsTo("clamp_", layoutOf(bounds.min ?? 0).shape, x.layout.shape);
  checkBroadcastsTo("clamp_", layoutOf(bounds.max ?? 0).shape, x.layout.shape);
  return computeInto("clamp_", x, x, bounds);
}
