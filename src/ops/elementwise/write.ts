// The one way to change a tensor's values: for in-place forms and for `{ out }`.
import type { DType } from "../../../types/dtype.js";
import type { Shape } from "../../../types/shape.js";
import { needsRecording, recordOverwrite } from "../../autograd/in-place.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { compactCopy } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import { ShapeError } from "../../core/errors.js";
import { mayClobber, repeatsElements } from "../../core/overlap.js";
import { checkOut } from "../../core/rules/destination.js";
import { withTemporaries } from "../../core/scope.js";
import { showShape } from "../../core/show.js";
import { checkOptions, expectTensor } from "../arguments.js";
import { clone } from "../copy/copy.js";

/** Two ways to get a tensor's new values. Each must read tensors only through its parameters. */
export interface Write<Inputs> {
  /** The new values, in the target's shape, by operations that record their gradients. */
  readonly compute: (previous: RawTensor, inputs: Inputs) => RawTensor;
  /** Writes the same values straight into the target, elementwise. Used when no gradient is involved. */
  readonly direct?: ((target: RawTensor, inputs: Inputs) => void) | undefined;
  /** Set if neither reads the target's values, so that it need have none. */
  readonly ignoresPrevious?: boolean;
}

/** Refuses a compact tensor or an expanded view as the target of a write. */
export function checkWritable(operation: string, { storage, layout }: RawTensor): void {
  if (storage.compact !== undefined) {
    throw new TypeError(
      `${operation}: cannot write into a compact (${storage.compact.encoding}) tensor, which is read-only. ` +
        "Call clone() for an ordinary one",
    );
  }
  if (repeatsElements(layout)) {
    throw new ShapeError(
      `${operation}: cannot write into an expanded view (${showShape(layout.shape)}), whose elements share memory. ` +
        "Call clone() first",
    );
  }
}

/**
 * Changes the values of `target` and returns it. It refuses an expanded view, copies any of `inputs` that the
 * write would disturb, keeps the gradient graph right, and frees temporaries. Nothing changes if `compute` throws.
 */
export function writeInPlace<const Inputs extends readonly unknown[]>(
  operation: string,
  target: RawTensor,
  inputs: Inputs,
  { compute, direct, ignoresPrevious }: Write<Inputs>,
): RawTensor {
  const { storage, layout } = target;
  checkWritable(operation, target);
  const tensors = inputs.filter((input) => input instanceof RawTensor);
  if (needsRecording(target, ...tensors)) {
    // The graph must hold on to the inputs' old values, so none may share the target's storage.
    recordOverwrite(operation, target, (previous) => {
      const preserve = (input: RawTensor): RawTensor => (input === target ? previous : clone(input));
      return compute(
        previous,
        replaceTensors(inputs, (input) => (input.storage === storage ? preserve(input) : input)),
      );
    });
    return target;
  }

  if (storage.isVacant && ignoresPrevious && layout.numel === storage.length) {
    storage.isVacant = tensors.some((input) => input.storage.isVacant);
  }
  const isAtRisk = (input: RawTensor): boolean =>
    input.storage === storage && mayClobber(layout, input.layout);
  if (direct === undefined) {
    withTemporaries(() => kernels.copy(target, compute(target, inputs)));
  } else if (tensors.some(isAtRisk)) {
    const protect = (input: RawTensor): RawTensor =>
      isAtRisk(input) ? compactCopy(input, input.dtype) : input;
    withTemporaries(() => direct(target, replaceTensors(inputs, protect)));
  } else {
    direct(target, inputs);
  }
  storage.version++;
  return target;
}

function replaceTensors<Inputs extends readonly unknown[]>(
  inputs: Inputs,
  replace: (input: RawTensor) => RawTensor,
): Inputs {
  const replaced = inputs.map((input) => (input instanceof RawTensor ? replace(input) : input));
  return Object.assign([], inputs, replaced);
}

/** The tensor that a caller's `{ out }` names, if any, checked against the result that it is to hold. */
export function readOut(
  operation: string,
  options: unknown,
  shape: Shape,
  dtype: DType,
): RawTensor | undefined {
  checkOptions(operation, options, ["out"]);
  if (!(typeof options === "object" && options !== null && "out" in options)) return undefined;
  if (options.out === undefined) return undefined;
  const out = expectTensor(operation, options.out);
  checkOut(operation, { shape, dtype }, { shape: out.layout.shape, dtype: out.dtype });
  return out;
}
