import { Layout } from "../../../core/layout.js";
import type { Operand } from "../../kernels.js";
import { queueThreads } from "../shader.js";

/** Where each element of a `shape` would lie in `whole`, were its position along an axis 0. */
export function atStartOfAxis({ layout }: Operand, shape: readonly number[], axis: number): Layout {
  return new Layout(
    shape,
    layout.strides.map((stride, other) => (other === axis ? 0 : stride)),
    layout.offset,
  );
}

/** After a failed check a position may be out of range. WebGPU then reads some other element, and the run fails. */
export function gather(out: Operand, source: Operand, axis: number, positions: Operand): void {
  const { shape, numel } = out.layout;
  queueThreads(numel, (shader) => {
    const start = shader.locator(atStartOfAxis(source, shape, axis))("index");
    const position = shader.readsInOrder(positions)("index");
    const element = shader.reads(source)(
      `${start} + ${position} * ${shader.int(source.layout.strides[axis] ?? 0)}`,
    );
    return shader.writesTo(out)("index", element);
  });
}
