// Views in which an axis is walked more than once.
import type { Shape } from "../../../types/shape.js";
import { expandTo, part, sumOfRegions } from "../../autograd/basic-ops.js";
import { defineOp } from "../../autograd/define-op.js";
import type { RawTensor } from "../../autograd/raw-tensor.js";
import { copyAs } from "../../autograd/unrecorded.js";
import { Layout } from "../../core/layout.js";
import { withTemporaries } from "../../core/scope.js";
import { selectLayout } from "../../core/view-layouts.js";
import { checkOptions, expectTensors, readChoice } from "../arguments.js";
import { transpose } from "./axes.js";
import { unbind } from "./parts.js";
import { reshapeTo } from "./reshape.js";
import { resolveRealAxis } from "./rules/select.js";
import { meshgridShape, unfoldShape } from "./rules/windows.js";

interface Windows {
  readonly axis: number;
  readonly step: number;
  /** That of the result. */
  readonly shape: Shape;
}

function windowsIn({ strides, offset }: Layout, { axis, step, shape }: Windows): Layout {
  const stride = strides[axis];
  return new Layout(shape, [...strides.with(axis, shape[axis] > 1 ? stride * step : stride), stride], offset);
}

/** A view with an element in two places could not be safely written to, so these are copied. */
const overlappingWindows = defineOp<[RawTensor], Windows>({
  name: "unfold",
  forward: ([{ storage, layout, dtype }], windows) =>
    copyAs({ storage, layout: windowsIn(layout, windows) }, dtype),
  gradient(grad, { shapes: [shape], settings: windows }) {
    // Nothing overlaps within one window, nor among the same place of all. The shorter of the two loops will do.
    const along = windows.shape[windows.axis] < windows.shape[shape.length] ? windows.axis : shape.length;
    const pieces = unbind(grad, along);
    const places = pieces.map(
      (_, index) => (whole: Layout) => selectLayout(windowsIn(whole, windows), along, index),
    );
    return [sumOfRegions(pieces, { shape, places })];
  },
});

export function unfold(input: RawTensor, given: number, size: number, step: number): RawTensor {
  const axis = resolveRealAxis("unfold", input.layout.shape, given);
  const windows = { axis, step, shape: unfoldShape(input.layout.shape, axis, size, step) };
  return step < size
    ? overlappingWindows([input], windows)
    : part([input], (whole) => windowsIn(whole, windows));
}

/** The options of `meshgrid`. */
export interface MeshgridOptions {
  /** With `"ij"`, the default, the axes are in the order of the vectors. `"xy"` swaps the first two, as plots do. */
  readonly indexing?: "ij" | "xy" | undefined;
}

export function meshgrid(list: unknown, options?: MeshgridOptions): RawTensor[] {
  const vectors = expectTensors("meshgrid", list);
  const sizes = meshgridShape(vectors.map(({ layout }) => layout.shape));
  checkOptions("meshgrid", options, ["indexing"]);
  const isSwapped =
    readChoice("meshgrid", "indexing", options?.indexing, ["ij", "xy"]) === "xy" && sizes.length > 1;
  return withTemporaries(() =>
    vectors.map((vector, axis) => {
      const grid = expandTo(
        [
          reshapeTo(
            [vector],
            sizes.map((size, other) => (other === axis ? size : 1)),
          ),
        ],
        sizes,
      );
      return isSwapped ? transpose(grid, 0, 1) : grid;
    }),
  );
}
