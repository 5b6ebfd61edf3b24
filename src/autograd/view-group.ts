// A write to one view changes its base and the base's other views. So after the first recorded write, the graph
// treats their whole storage as one flat value: each write makes a new version of it, and each view reads from
// the latest version when it is next used.
import type { DType } from "../../types/dtype.js";
import { Layout } from "../core/layout.js";
import { withoutRepeats } from "../core/overlap.js";
import { GraphNode } from "./node.js";
import type { RawTensor } from "./raw-tensor.js";
import { type Locate, Region } from "./terms.js";

/** Finds the elements that `region` names in a storage, in any layout of that storage's flat value. */
export function locateInFlat({ shape, strides, offset }: Layout): Locate {
  return ({ strides: [step], offset: start }) =>
    new Layout(
      shape,
      strides.map((stride) => stride * step),
      start + offset * step,
    );
}

/** A tensor and all the views made from it. */
export class ViewGroup {
  /** How many of them have not been disposed. */
  declare members: number;
  /** How many of them are leaves that require a gradient. */
  declare leaves: number;
  /** How many recorded writes they have had. */
  declare writes: number;
  /** The node of the base, until the first write; from then on, that of the flat storage. */
  declare contents: GraphNode | undefined;
  declare readonly baseLayout: Layout;
  declare private readonly dtype: DType;

  constructor(base: RawTensor, node: GraphNode | undefined) {
    this.members = 1;
    this.leaves = node?.isLeaf ? 1 : 0;
    this.writes = 0;
    this.contents = node?.retain();
    this.baseLayout = base.layout;
    this.dtype = base.dtype;
  }

  /** Whether recorded operations produced the values in this memory. */
  get holdsResults(): boolean {
    return this.contents !== undefined && !this.contents.isLeaf;
  }

  join(): this {
    this.members++;
    return this;
  }

  leave(): void {
    if (--this.members === 0) this.contents?.release();
  }

  /** Makes `flat` the latest version. */
  advance(flat: GraphNode): void {
    this.contents?.release();
    this.contents = flat.retain();
    this.writes++;
  }

  /** A node for the elements at `region`, as the latest write left them. */
  read(region: Layout): GraphNode {
    const distinct = withoutRepeats(region);
    const locate = locateInFlat(distinct);
    const node = new GraphNode("view", distinct.shape, this.dtype, [this.contents], ([grad]) => [
      new Region(grad, locate),
    ]);
    node.locate = locate;
    // An expanded axis reads one element many times, so its gradients add up.
    return distinct === region ? node : new GraphNode("view", region.shape, this.dtype, [node]);
  }
}
