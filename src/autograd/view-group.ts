// A write to one view changes its base and the base's other views. So after the first recorded write, the graph
// treats their whole storage as one flat value: each write makes a new version of it, and each view reads from
// the latest version when it is next used.
import type { DType } from "../../types/dtype.js";
import { kernels } from "../backends/dispatch.js";
import { Layout } from "../core/layout.js";
import { fitGradient, zeroGradient } from "./fit.js";
import { GraphNode } from "./node.js";
import type { RawTensor } from "./raw-tensor.js";

/** A tensor and all the views made from it. */
export class ViewGroup {
  /** How many of them have not been disposed. */
  declare members: number;
  /** How many of them are leaves that require a gradient. */
  declare leaves: number;
  /** How many recorded writes they have had. */
  declare writes: number;
  /** The node of the base, until the first write; from then on, that of the flat storage. */
  declare private contents: GraphNode | undefined;
  declare private contentsLayout: Layout;
  declare private readonly length: number;
  declare private readonly dtype: DType;

  constructor(base: RawTensor, node: GraphNode | undefined) {
    this.members = 1;
    this.leaves = node?.isLeaf ? 1 : 0;
    this.writes = 0;
    this.contents = node?.retain();
    this.contentsLayout = base.layout;
    this.length = base.storage.length;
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

  /** Records that the value of `written` has replaced the elements at `region`. */
  write(operation: string, region: Layout, written: GraphNode): void {
    const { contents: before, contentsLayout, length, dtype } = this;
    const after = new GraphNode(operation, [length], dtype);
    // Every gradient of the flat storage is row-major at offset 0, so the members' layouts apply to it.
    after.connect(written, (grad) => grad.withLayout(region));
    if (before !== undefined) {
      after.connect(before, (grad) => {
        const rest = zeroGradient([length], dtype);
        kernels.copy(rest, grad);
        kernels.fill(rest.withLayout(region), 0);
        return rest.withLayout(contentsLayout);
      });
      before.release();
    }
    this.contents = after.retain();
    this.contentsLayout = Layout.rowMajor([length]);
    this.writes++;
  }

  /** A node for the elements at `region`, as the latest write left them. */
  read(region: Layout): GraphNode {
    const { contents, length, dtype } = this;
    const node = new GraphNode("view", region.shape, dtype);
    // An expanded axis reads one element many times, so its gradients add up.
    const distinct = region.shape.map((size, axis) =>
      region.strides[axis] === 0 ? Math.min(size, 1) : size,
    );
    if (contents === undefined) return node;
    node.connect(contents, (grad) => {
      const flat = zeroGradient([length], dtype);
      const elements = flat.withLayout(new Layout(distinct, region.strides, region.offset));
      kernels.copy(elements, fitGradient(grad, distinct, dtype));
      return flat;
    });
    return node;
  }
}
