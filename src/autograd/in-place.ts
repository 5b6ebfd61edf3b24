// Recording a write, so that gradients follow the values into the tensor and all its views.
import { kernels } from "../backends/index.js";
import { isFloat } from "../core/dtype.js";
import { withTemporaries } from "../core/scope.js";
import { convert, part, regionOf, withoutRegion } from "./basic-ops.js";
import { historyOf, nodeOf, wouldRecord } from "./history.js";
import { isRecording } from "./mode.js";
import { GraphNode, type Pullback } from "./node.js";
import type { RawTensor } from "./raw-tensor.js";
import type { Locate } from "./terms.js";
import { copyAs, filledWith, isExclusive } from "./unrecorded.js";
import { locateInFlat, type ViewGroup } from "./view-group.js";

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

function checkRecordable(operation: string, target: RawTensor): void {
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
  checkRecordable(operation, target);
  const { layout, dtype } = target;
  const views = liveViews(target);
  const before = nodeOf(target);
  withTemporaries(() => {
    const previous = copyAs(target, dtype);
    if (before !== undefined)
      historyOf(previous).moveTo(new GraphNode(operation, layout.shape, dtype, [before]));
    const result = compute(previous);
    const source = nodeOf(result);
    kernels.copy(target, result.sharesStorageWith(target) ? copyAs(result, dtype) : result);
    target.storage.version++;

    const after = new GraphNode(operation, layout.shape, dtype, [source, before], toNewValue);
    if (views === undefined) {
      historyOf(target).leaveViews();
      historyOf(target).moveTo(after);
    } else {
      const pullback = splitAround(
        locateInFlat(layout),
        views.writes === 0 ? locateInFlat(views.baseLayout) : undefined,
      );
      views.advance(
        new GraphNode(operation, [target.storage.length], dtype, [after, views.contents], pullback),
      );
    }
  });
}

/** A value that was overwritten unread has a gradient of zero, rather than none. */
const toNewValue: Pullback = ([grad], needs) => [grad, needs[1] && filledWith([], grad.dtype, 0)];

/**
 * Splits the gradient of a flat storage between what was `written` and what was there before: the previous
 * version or, at the first write, the `base`.
 */
function splitAround(written: Locate, base: Locate | undefined): Pullback {
  return ([grad]) => {
    let [inside, rest] = [grad, grad];
    if (isRecording() || !isExclusive(grad)) {
      [inside, rest] = [convert([part([grad], written)], grad.dtype), withoutRegion([grad], written)];
    } else {
      // One buffer passes down a whole run of writes, so each costs only its own size.
      inside = copyAs(regionOf(grad, written), grad.dtype);
      kernels.fill(regionOf(grad, written), 0);
    }
    return [inside, base === undefined ? rest : part([rest], base)];
  };
}
