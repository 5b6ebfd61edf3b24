import { kernels } from "../backends/dispatch.js";
import { isFloat } from "../core/dtype.js";
import { withTemporaries } from "../core/scope.js";
import { copyAs, zeroGradient } from "./fit.js";
import { isRecording } from "./mode.js";
import { GraphNode } from "./node.js";
import { wouldRecord } from "./primitive.js";
import type { RawTensor } from "./raw-tensor.js";
import { nodeOf, historyOf } from "./history.js";
import type { ViewGroup } from "./view-group.js";

/** The group of `target`, if another of its members could still see a write. */
function liveViews(target: RawTensor): ViewGroup | undefined {
  const views = target.history?.views;
  return views !== undefined && views.members > 1 ? views : undefined;
}

/**
 * Whether writing a function of `inputs` into `target` must go through `recordOverwrite`. If not, the caller
 * writes it directly and adds 1 to `target.storage.version`.
 */
export function needsRecording(target: RawTensor, ...inputs: readonly RawTensor[]): boolean {
  if (!isRecording() || !isFloat(target.dtype)) return false;
  if (nodeOf(target) !== undefined || wouldRecord(inputs)) return true;
  return liveViews(target)?.holdsResults === true;
}

function checkWritable(operation: string, target: RawTensor): void {
  const views = liveViews(target);
  if (nodeOf(target)?.isLeaf || (views !== undefined && views.leaves > 0)) {
    throw new Error(
      `${operation}: cannot change a leaf that requires a gradient in place, nor a view of one. ` +
        "Change it inside noGrad(() => …), or change a clone()",
    );
  }
  if (views !== undefined && historyOf(target).isUnrecordedView) {
    throw new Error(
      `${operation}: this view was made inside noGrad, so a write to it cannot be recorded. ` +
        "Make the view and write to it both inside noGrad, or both outside",
    );
  }
}

/**
 * Overwrites `target` with `compute(previous)`, which must broadcast to it, and makes that its history.
 * `previous` is a copy of `target` with the same history, which a gradient rule can safely save.
 */
export function recordOverwrite(
  operation: string,
  target: RawTensor,
  compute: (previous: RawTensor) => RawTensor,
): void {
  checkWritable(operation, target);
  const { layout, dtype } = target;
  const views = liveViews(target);
  const before = nodeOf(target);
  withTemporaries(() => {
    const previous = copyAs(target, dtype);
    if (before !== undefined) historyOf(previous).moveTo(passThrough(operation, target, before));
    const result = compute(previous);
    kernels.copy(target, result.sharesStorageWith(target) ? copyAs(result, dtype) : result);
    target.storage.version++;

    const after = passThrough(operation, target, nodeOf(result));
    // A value that was overwritten unread has a gradient of zero, rather than none.
    if (before !== undefined) after.connect(before, () => zeroGradient([], dtype));
    if (views === undefined) {
      historyOf(target).leaveViews();
      historyOf(target).moveTo(after);
    } else {
      views.write(operation, layout, after);
    }
  });
}

/** A node like `tensor` that hands its gradient to `input`. */
function passThrough(operation: string, tensor: RawTensor, input: GraphNode | undefined): GraphNode {
  const node = new GraphNode(operation, tensor.layout.shape, tensor.dtype);
  if (input !== undefined) node.connect(input, (grad) => grad);
  return node;
}
