// The gradient graph. Nodes count their holders, so a graph gives its saved values back as soon as the last
// tensor that leads to it is disposed, without waiting for a backward pass or the garbage collector.
import type { DType } from "../../types/dtype.js";
import type { Shape } from "../../types/shape.js";
import { showShape } from "../core/show.js";
import type { RawTensor } from "./raw-tensor.js";
import type { Locate, Term } from "./terms.js";

/** Maps the gradient of each output to a term for each input that `needs` one. Its temporaries are freed. */
export type Pullback = (
  upstream: readonly RawTensor[],
  needs: readonly boolean[],
  node: GraphNode,
) => readonly Term[];

export interface SavedValue {
  /** A handle that the node owns. */
  readonly tensor: RawTensor;
  readonly version: number;
  /** Which input it is. Outputs count on from the last input. */
  readonly origin: number;
}

const NONE: readonly never[] = [];

export const passAlong: Pullback = (upstream) => upstream;

/**
 * One value in the graph: a leaf, or the result of the operation that it is named after. An operation with several
 * outputs is one more node, which is the only input of each output's own.
 */
export class GraphNode {
  /** How many have been made. */
  static count = 0;

  declare readonly operation: string | undefined;
  declare readonly shape: Shape;
  declare readonly dtype: DType;
  /** Higher than that of every input, so that sorting by it puts each node after what it depends on. */
  declare readonly order: number;
  /** `undefined` for an input that requires no gradient. */
  declare inputs: readonly (GraphNode | undefined)[];
  declare pullback: Pullback;
  declare saved: readonly (SavedValue | undefined)[];
  /** Whether a backward pass that does not retain the graph frees this node. */
  declare isSingleUse: boolean;
  declare isSpent: boolean;
  /** If this is a view of its input: where it lies in that. */
  declare locate: Locate | undefined;
  /** If this is an operation with several outputs: their nodes, which it does not hold. */
  declare outputs: (GraphNode | undefined)[] | undefined;
  /** The tensor whose `grad` receives this node's gradient, if any does. */
  declare receiver: RawTensor | undefined;
  declare private holders: number;

  constructor(
    operation: string | undefined,
    shape: Shape,
    dtype: DType,
    inputs: readonly (GraphNode | undefined)[] = NONE,
    pullback: Pullback = passAlong,
  ) {
    this.operation = operation;
    this.shape = shape;
    this.dtype = dtype;
    this.order = GraphNode.count++;
    this.inputs = inputs;
    this.pullback = pullback;
    this.saved = NONE;
    this.isSingleUse = false;
    this.isSpent = false;
    this.locate = undefined;
    this.outputs = undefined;
    this.receiver = undefined;
    this.holders = 0;
    for (const input of inputs) input?.retain();
  }

  get isLeaf(): boolean {
    return this.operation === undefined;
  }

  /** The node of one output, which is made again if nothing holds it any longer. */
  outputNode(slot: number, { layout, dtype }: RawTensor): GraphNode {
    if (this.outputs === undefined) return this;
    const known = this.outputs[slot];
    if (known !== undefined && !known.isSpent) return known;
    return (this.outputs[slot] = new GraphNode(this.operation, layout.shape, dtype, [this]));
  }

  /** Throws, in the name of `caller`, if this node's pullback would not give the right gradient. */
  checkUsable(caller: string): void {
    if (this.isSpent) {
      throw new Error(
        `${caller}: an earlier backward() has freed the graph at ${this.operation}. ` +
          "Compute the result again, or pass { retainGraph: true } the first time",
      );
    }
    for (const value of this.saved) {
      if (value === undefined || value.tensor.storage.version === value.version) continue;
      throw new Error(
        `${caller}: a ${showShape(value.tensor.layout.shape)} tensor that the gradient of ${this.operation} needs has been ` +
          "changed in place. Use the form without an underscore, or change a clone()",
      );
    }
  }

  retain(): this {
    this.holders++;
    return this;
  }

  release(): void {
    if (--this.holders === 0) this.spend();
  }

  /** Frees what this node holds, and whatever only it held. A loop, since graphs can be very deep. */
  spend(): void {
    const unheld: GraphNode[] = [this];
    for (let node = unheld.pop(); node !== undefined; node = unheld.pop()) {
      for (const value of node.saved) value?.tensor.dispose();
      for (const input of node.inputs) if (input !== undefined && --input.holders === 0) unheld.push(input);
      node.saved = node.inputs = NONE;
      node.pullback = passAlong;
      node.isSpent = !node.isLeaf;
    }
  }
}
