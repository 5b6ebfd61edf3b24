import { kernels } from "../backends/dispatch.js";
import { keep, withTemporaries } from "../core/scope.js";
import { addGradients, copyAs, fitGradient, isExclusive } from "./fit.js";
import { withoutRecording } from "./mode.js";
import type { GraphNode } from "./node.js";
import type { RawTensor } from "./raw-tensor.js";
import { peekGrad, historyOf } from "./history.js";

/** A node that the pass has yet to reach. */
interface Pending {
  readonly node: GraphNode;
  /** How many of the edges into the node have yet to deliver their gradient. */
  waiting: number;
  grad: RawTensor | undefined;
}

/** Finds every node below `root`, and throws before any work is done if one of them cannot be used. */
function survey(root: GraphNode): Map<GraphNode, Pending> {
  const pending = new Map<GraphNode, Pending>([[root, { node: root, waiting: 0, grad: undefined }]]);
  for (const node of pending.keys()) {
    node.checkUsable();
    for (const { input } of node.edges) {
      const found = pending.get(input);
      if (found === undefined) pending.set(input, { node: input, waiting: 1, grad: undefined });
      else found.waiting++;
    }
  }
  return pending;
}

function deliver(target: Pending, term: RawTensor): void {
  const before = target.grad;
  const sum = before === undefined ? term : addGradients(before, term);
  if (sum === before) return;
  target.grad = sum.hold();
  before?.dispose();
}

/** Adds to `receiver.grad`: in place if there is one, as PyTorch does. */
function accumulate(receiver: RawTensor, grad: RawTensor, mayTakeOver: boolean): void {
  const total = peekGrad(receiver);
  if (total?.layout.isContiguous) {
    kernels.binary("add", total, total, grad);
    total.storage.version++;
    return;
  }
  const first = mayTakeOver && isExclusive(grad) ? grad.hold() : keep(copyAs(grad, grad.dtype));
  if (total !== undefined) kernels.binary("add", first, first, total);
  historyOf(receiver).replaceGrad(first);
}

/** Passes a node's gradient on to its inputs, and adds to `ready` those that now have all of theirs. */
function propagate(
  node: GraphNode,
  grad: RawTensor,
  pending: Map<GraphNode, Pending>,
  ready: Pending[],
): void {
  for (const { input, pullback } of node.edges) {
    const target = pending.get(input)!;
    deliver(target, fitGradient(pullback(grad), input.shape, input.dtype));
    if (--target.waiting === 0) ready.push(target);
  }
}

export interface BackwardSettings {
  readonly retainGraph: boolean;
  /** If given, no other tensor's `grad` changes. */
  readonly only?: readonly RawTensor[];
}

/** The tensor whose `grad` gets this node's gradient. A leaf may have been frozen or disposed by now. */
function receiverOf({ receiver }: GraphNode, { only }: BackwardSettings): RawTensor | undefined {
  if (receiver?.history?.node === undefined) return undefined;
  return only === undefined || only.includes(receiver) ? receiver : undefined;
}

/** Carries `seed`, the gradient of `root`, down to the leaves. Each node is freed as soon as it is passed. */
export function runBackward(root: GraphNode, seed: RawTensor, settings: BackwardSettings): void {
  const pending = survey(root);
  // The pass holds each node until it gets there, since the node's consumers are freed first.
  for (const node of pending.keys()) node.retain();
  const ready = [pending.get(root)!];
  const finish = ({ node, grad }: Pending): void => {
    pending.delete(node);
    grad?.dispose();
    node.release();
  };
  try {
    // A copy, since the seed might be a `grad` that this pass adds to.
    ready[0].grad = keep(copyAs(seed, root.dtype));
    withoutRecording(() => {
      for (let next = ready.pop(); next !== undefined; next = ready.pop()) {
        const { node, grad } = next;
        const receiver = receiverOf(node, settings);
        withTemporaries(() => {
          if (receiver !== undefined) accumulate(receiver, grad!, node.isLeaf);
          propagate(node, grad!, pending, ready);
        });
        // As in PyTorch, a step that saved nothing stays usable: a view of a weight can outlive many passes.
        if (!settings.retainGraph && (node.hasSavedValues || node === root)) node.spend();
        finish(next);
      }
    });
  } finally {
    for (const unreached of pending.values()) finish(unreached);
  }
}
