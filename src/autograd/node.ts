// The gradient graph. Nodes count their holders, so a graph gives its saved values back as soon as the last
// tensor that leads to it is disposed, without waiting for a backward pass or the garbage collector.
import type { DType } from "../../types/dtype.js";
import type { Shape } from "../../types/shape.js";
import { showShape } from "../core/show.js";
import type { RawTensor } from "./raw-tensor.js";

/**
 * Maps the gradient of the output to that of one input. It runs without recording and its temporaries are
 * freed. The result may still be broadcast or promoted: the backward pass sums and converts it to fit.
 */
export type Pullback = (grad: RawTensor) => RawTensor;

export interface Edge {
  readonly input: GraphNode;
  readonly pullback: Pullback;
}

interface SavedValue {
  readonly tensor: RawTensor;
  readonly version: number;
}

/** One value in the graph: a leaf, or the result of the operation that it is named after. */
export class GraphNode {
  declare readonly operation: string | undefined;
  declare readonly shape: Shape;
  declare readonly dtype: DType;
  declare edges: Edge[];
  /** The tensor whose `grad` receives this node's gradient, if any does. */
  declare receiver: RawTensor | undefined;
  declare private saved: SavedValue[];
  declare private isSpent: boolean;
  declare private holders: number;

  constructor(operation: string | undefined, shape: Shape, dtype: DType) {
    this.operation = operation;
    this.shape = shape;
    this.dtype = dtype;
    this.edges = [];
    this.receiver = undefined;
    this.saved = [];
    this.isSpent = false;
    this.holders = 0;
  }

  get isLeaf(): boolean {
    return this.operation === undefined;
  }

  get hasSavedValues(): boolean {
    return this.saved.length > 0;
  }

  connect(input: GraphNode, pullback: Pullback): void {
    this.edges.push({ input: input.retain(), pullback });
  }

  /** Holds a value for the backward pass. The getter throws if it has since been changed in place. */
  save(tensor: RawTensor): () => RawTensor {
    const value = { tensor: tensor.hold(), version: tensor.storage.version };
    this.saved.push(value);
    return () => this.unchanged(value);
  }

  /** Throws if this node's pullbacks would not give the right gradient. */
  checkUsable(): void {
    if (this.isSpent) {
      throw new Error(
        `backward: an earlier backward() has freed the graph at ${this.operation}. ` +
          "Compute the result again, or pass { retainGraph: true } the first time",
      );
    }
    for (const value of this.saved) this.unchanged(value);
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
      for (const { tensor } of node.saved) tensor.dispose();
      for (const { input } of node.edges) if (--input.holders === 0) unheld.push(input);
      node.saved = [];
      node.edges = [];
      node.isSpent = !node.isLeaf;
    }
  }

  private unchanged({ tensor, version }: SavedValue): RawTensor {
    if (tensor.storage.version === version) return tensor;
    throw new Error(
      `backward: a ${showShape(tensor.layout.shape)} tensor that the gradient of ${this.operation} needs has been ` +
        "changed in place. Use the form without an underscore, or change a clone()",
    );
  }
}
