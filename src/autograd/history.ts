import { isRecording } from "./mode.js";
import { GraphNode } from "./node.js";
import type { RawTensor } from "./raw-tensor.js";
import { ViewGroup } from "./view-group.js";

/** What autograd knows of one tensor. Only floats that require a gradient, have one, or have views get it. */
export class History {
  /** May be out of date after a write to another view: read it through `nodeOf`. */
  declare node: GraphNode | undefined;
  declare views: ViewGroup | undefined;
  /** How many of the group's writes `node` accounts for. */
  declare writesSeen: number;
  /** A view made under `noGrad` shares its base's memory but not its graph. */
  declare isUnrecordedView: boolean;
  declare grad: RawTensor | undefined;
  /** Whether the user may hold `grad`, in which case the library must not free it. */
  declare isGradLent: boolean;

  constructor() {
    this.node = undefined;
    this.views = undefined;
    this.writesSeen = 0;
    this.isUnrecordedView = false;
    this.grad = undefined;
    this.isGradLent = false;
  }

  /** Makes `node` the tensor's place in the graph. A retained gradient follows the tensor. */
  moveTo(node: GraphNode | undefined): void {
    const before = this.node;
    this.node = node?.retain();
    if (this.views !== undefined) {
      this.writesSeen = this.views.writes;
      this.views.leaves += Number(node?.isLeaf === true) - Number(before?.isLeaf === true);
    }
    if (before === undefined) return;
    if (!before.isLeaf && before.receiver?.history === this) {
      if (node !== undefined) node.receiver = before.receiver;
      before.receiver = undefined;
    }
    before.release();
  }

  leaveViews(): void {
    this.views?.leave();
    this.views = undefined;
    this.isUnrecordedView = false;
  }

  replaceGrad(grad: RawTensor | undefined): void {
    if (!this.isGradLent) this.grad?.dispose();
    this.grad = grad;
    this.isGradLent = false;
  }

  /** Lets go of everything, when the tensor is disposed. */
  disconnect(): void {
    this.moveTo(undefined);
    this.leaveViews();
    this.replaceGrad(undefined);
  }
}

export function historyOf(tensor: RawTensor): History {
  return (tensor.history ??= new History());
}

/** The tensor's place in the graph, or `undefined` if it does not require a gradient. */
export function nodeOf(tensor: RawTensor): GraphNode | undefined {
  const history = tensor.history;
  if (history === undefined) return undefined;
  const views = history.views;
  if (views !== undefined && views.writes !== history.writesSeen && !history.isUnrecordedView) {
    history.moveTo(views.read(tensor.layout));
  }
  return history.node;
}

/** Whether an operation on `inputs` would be recorded. */
export function wouldRecord(inputs: readonly RawTensor[]): boolean {
  if (!isRecording()) return false;
  for (let index = 0; index < inputs.length; index++) if (nodeOf(inputs[index]) !== undefined) return true;
  return false;
}

/** Puts a float tensor that has no node into the graph, as something that gradients are found for. */
export function makeLeaf(tensor: RawTensor): RawTensor {
  const leaf = new GraphNode(undefined, tensor.layout.shape, tensor.dtype);
  leaf.receiver = tensor;
  historyOf(tensor).moveTo(leaf);
  return tensor;
}

/** Like `hold`, but while recording the new handle has the same place in the graph. */
export function holdWithHistory(tensor: RawTensor): RawTensor {
  const held = tensor.hold();
  if (wouldRecord([tensor])) historyOf(held).moveTo(nodeOf(tensor));
  return held;
}

/** Notes that `view` shares the memory of `source`, so that a recorded write to either reaches both. */
export function linkView(view: RawTensor, source: RawTensor): void {
  const from = historyOf(source);
  // With its base and siblings gone, such a view is a tensor in its own right.
  if (from.isUnrecordedView && from.node === undefined && from.views?.members === 1) from.leaveViews();
  if (from.views === undefined) {
    from.views = new ViewGroup(source, from.node);
    from.writesSeen = 0;
  }
  const views = from.views.join();
  const history = historyOf(view);
  history.leaveViews();
  history.views = views;
  history.writesSeen = views.writes;
  history.isUnrecordedView = from.isUnrecordedView || !isRecording();
}

/** The gradient that `tensor` has accumulated. It stays the library's to free: do not give it to the user. */
export function peekGrad(tensor: RawTensor): RawTensor | undefined {
  const grad = tensor.history?.grad;
  return grad?.isDisposed ? undefined : grad;
}

let reads = 0;

/** Notes that the values of `tensor` are being read into JavaScript, where no gradient can follow them. */
export function noteRead(tensor: RawTensor): void {
  if (wouldRecord([tensor])) reads++;
}

/** How many such reads there have been of tensors in the graph. */
export function recordedReads(): number {
  return reads;
}
