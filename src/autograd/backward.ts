// The backward pass: from the gradient of one value to those of the values that it was computed from.
import { kernels } from "../backends/index.js";
import { outsideOperation } from "../core/caller.js";
import { giveToScope, withTemporaries } from "../core/scope.js";
import { addAlike, convert } from "./basic-ops.js";
import { GradientSum } from "./gradient-sum.js";
import { historyOf, holdWithHistory, nodeOf, peekGrad } from "./history.js";
import { withRecording } from "./mode.js";
import type { GraphNode } from "./node.js";
import type { RawTensor } from "./raw-tensor.js";
import type { Term } from "./terms.js";
import { isExclusive } from "./unrecorded.js";

export interface PassSettings {
  /** The public operation, for messages. */
  readonly caller: string;
  readonly retainGraph: boolean;
  /** Whether the pass is itself recorded. */
  readonly createGraph: boolean;
}

/** `root` and every node below it that is no older than `oldest`, with each before its inputs. */
function nodesBelow(root: GraphNode, oldest: number): GraphNode[] {
  const found = new Set(root.order >= oldest ? [root] : []);
  for (const node of found) {
    for (const input of node.inputs) if (input !== undefined && input.order >= oldest) found.add(input);
  }
  return [...found].sort((one, other) => other.order - one.order);
}

const totalOfSum = (sum: GradientSum): RawTensor => sum.total();
const disposeSum = (sum: GradientSum): void => sum.dispose();

/**
 * Carries gradients through `nodes`, each of which it frees as soon as it is passed. It allocates little for a node,
 * since each garbage collection that it causes must copy a young graph.
 */
class Pass {
  /** For each node that is still to come, the gradient of each of its outputs so far. */
  private readonly pending = new Map<GraphNode, GradientSum[]>();
  /** Handles that nothing else can see, and that the pass owns until it has succeeded. */
  private readonly results = new Map<GraphNode, RawTensor>();

  constructor(
    private readonly root: GraphNode,
    nodes: readonly GraphNode[],
    private readonly isWanted: (node: GraphNode) => boolean,
    private readonly settings: PassSettings,
  ) {
    // It holds each node until it gets there, since the node's consumers are freed first.
    for (const node of nodes) this.pending.set(node.retain(), []);
  }

  /** The gradients of the wanted nodes, in the caller's scope. */
  run(seed: RawTensor): Map<GraphNode, RawTensor> {
    try {
      withRecording(this.settings.createGraph, () =>
        outsideOperation(() => {
          withTemporaries(() => this.deliver(this.root, this.root, seed));
          this.pending.forEach((sums, node) => this.step(node, sums));
        }),
      );
      return this.results;
    } finally {
      for (const [node, sums] of this.pending) this.leave(node, sums);
      for (const result of this.results.values()) giveToScope(result);
    }
  }

  private readonly isPending = (node: GraphNode | undefined): boolean =>
    node !== undefined && this.pending.has(node);

  private step(node: GraphNode, sums: readonly GradientSum[]): void {
    const needs = node.inputs.map(this.isPending);
    if (sums.length > 0) withTemporaries(() => this.visit(node, sums, needs));
    // As in PyTorch, a step that saved nothing stays usable: a view of a weight can outlive many passes.
    const isUsedUp = (node.isSingleUse || node === this.root) && needs.includes(true);
    if (isUsedUp && !this.settings.retainGraph) node.spend();
    this.leave(node, sums);
  }

  private visit(node: GraphNode, sums: readonly GradientSum[], needs: readonly boolean[]): void {
    const goesOn = needs.includes(true);
    if (this.isWanted(node)) {
      const total = sums[0].total();
      this.results.set(
        node,
        holdWithHistory(!goesOn && isExclusive(total) ? total : convert([total], total.dtype)),
      );
    }
    if (!goesOn) return;
    const [base] = node.inputs;
    const regions = base && node.locate && sums[0].asRegionsOf(base.shape, node.locate);
    if (regions) {
      for (const region of regions) this.deliver(node, base, region);
      return;
    }

    // A user's rule that has run since the pass began may have changed a saved value.
    node.checkUsable(this.settings.caller);
    const terms = node.pullback(sums.map(totalOfSum), needs, node);
    for (let index = 0; index < terms.length; index++) this.deliver(node, node.inputs[index], terms[index]);
  }

  private deliver(from: GraphNode, to: GraphNode | undefined, term: Term): void {
    const sums = to && this.pending.get(to);
    if (!term || !to || !sums) return;
    const slot = to.outputs === undefined ? 0 : to.outputs.indexOf(from);
    if (sums[slot] !== undefined) return sums[slot].add(term);
    const { shape, dtype } = to.outputs === undefined ? to : from;
    const sum = new GradientSum(shape, dtype, to.locate !== undefined);
    // An array that grows takes room for many, so the usual one is made whole.
    if (slot === 0 && sums.length === 0) this.pending.set(to, [sum]);
    else sums[slot] = sum;
    sum.add(term);
  }

  private leave(node: GraphNode, sums: readonly GradientSum[]): void {
    this.pending.delete(node);
    sums.forEach(disposeSum);
    node.release();
  }
}

/** The nodes on the paths from `root` down to `targets`, each before its inputs. Throws if one cannot be used. */
function nodesLeadingTo(root: GraphNode, targets: readonly GraphNode[], caller: string): GraphNode[] {
  const oldest = targets.reduce((least, { order }) => Math.min(least, order), Infinity);
  const onPaths = new Set<GraphNode | undefined>(targets);
  const nodes = nodesBelow(root, oldest);
  for (const node of nodes.toReversed()) {
    const leadsOn = node.inputs.some((input) => onPaths.has(input));
    // A spent node has forgotten its inputs, so it may have led to a target.
    if (leadsOn || (node.isSpent && node.order > oldest)) node.checkUsable(caller);
    if (leadsOn) onPaths.add(node);
  }
  return nodes.filter((node) => onPaths.has(node));
}

/** The position of the first of `targets` that `root` was not computed from, or -1. */
export function firstUnreached(root: GraphNode, targets: readonly GraphNode[], caller: string): number {
  const reached = new Set(nodesLeadingTo(root, targets, caller));
  return targets.findIndex((target) => !reached.has(target));
}

/** The gradient of each of `targets`, or `undefined` where none arrives. No `grad` changes. */
export function gradientsFor(
  root: GraphNode,
  seed: RawTensor,
  targets: readonly GraphNode[],
  settings: PassSettings,
): (RawTensor | undefined)[] {
  const wanted = new Set(targets);
  const pass = new Pass(
    root,
    nodesLeadingTo(root, targets, settings.caller),
    (node) => wanted.has(node),
    settings,
  );
  const results = pass.run(seed);
  return targets.map((target) => results.get(target));
}

/** A leaf may have been frozen or disposed by now. */
function hasReceiver({ receiver }: GraphNode): boolean {
  return receiver?.history?.node !== undefined;
}

/** Adds to `receiver.grad`: in place if there is one and no graph is involved, as PyTorch does. */
function accumulate(receiver: RawTensor, grad: RawTensor, createGraph: boolean): void {
  const total = peekGrad(receiver);
  if (total?.layout.isContiguous && total.storage.isWritable && !createGraph && nodeOf(total) === undefined) {
    kernels.binary("add", total, total, grad);
    total.storage.version++;
  } else {
    historyOf(receiver).replaceGrad(holdWithHistory(total === undefined ? grad : addAlike([total, grad])));
  }
}

/** Adds to the `grad` of every leaf below `root`. That comes last, so a pass that throws has changed none. */
export function runBackward(root: GraphNode, seed: RawTensor, settings: PassSettings): void {
  const nodes = nodesBelow(root, 0);
  for (const node of nodes) node.checkUsable(settings.caller);
  withTemporaries(() => {
    const results = new Pass(root, nodes, hasReceiver, settings).run(seed);
    withRecording(settings.createGraph, () => {
      for (const [{ receiver }, grad] of results)
        if (receiver) accumulate(receiver, grad, settings.createGraph);
    });
  });
}
