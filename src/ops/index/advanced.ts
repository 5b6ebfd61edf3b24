// `x[rows, :, columns]`. The numbers and ranges make a view, and the tensors then pick from some of its axes together.
import type { Shape } from "../../../types/shape.js";
import { expandTo, part } from "../../autograd/basic-ops.js";
import { type Defined, defineOp } from "../../autograd/define-op.js";
import { RawTensor } from "../../autograd/raw-tensor.js";
import { Increment } from "../../autograd/terms.js";
import { copyAs, filledWith } from "../../autograd/unrecorded.js";
import { kernels } from "../../backends/index.js";
import type { Operand } from "../../backends/kernels.js";
import { toElement } from "../../core/dtype.js";
import { Layout } from "../../core/layout.js";
import { broadcastShape, checkBroadcastsTo } from "../../core/rules/broadcast.js";
import { checkLimits, elementCount } from "../../core/rules/sizes.js";
import { withTemporaries } from "../../core/scope.js";
import { showValue } from "../../core/show.js";
import { sliceLayout } from "../../core/view-layouts.js";
import { checkOptions, expectTensor, readFlag } from "../arguments.js";
import { clone, to } from "../copy/copy.js";
import { add, mul, sub } from "../elementwise/arithmetic.js";
import { writeInPlace } from "../elementwise/write.js";
import { unbind } from "../view/parts.js";
import { reshapeTo } from "../view/reshape.js";
import { countSpare, sliceRuns } from "../view/rules/slice.js";
import { expectIndex, wrappedPositions } from "./indexing.js";
import { nonzero } from "./nonzero.js";
import { checkMaskFits } from "./rules/advanced.js";
import { checkSourceDType } from "./rules/indexing.js";
import { type Scattering, spreadOut } from "./selection.js";

/** For each of the neighbouring axes from `axis` on, a vector of positions. They are `int32`, and `count` long. */
interface Picks {
  readonly axis: number;
  readonly count: number;
}

/**
 * `whole` with the indexed axes as one that steps through its storage, and the picks as positions along that. So a
 * few elements cost no copy of the rest, whatever the strides.
 */
function alongStorage(
  { storage, layout }: RawTensor,
  vectors: readonly RawTensor[],
  { axis, count }: Picks,
): [Operand, RawTensor] {
  let [positions, span, offset] = [filledWith([count], "int32", 0), 1, layout.offset];
  for (const [index, vector] of vectors.entries()) {
    const stride = layout.strides[axis + index];
    const reach = (layout.shape[axis + index] - 1) * stride;
    positions = add(positions, sub(mul(vector, stride), Math.min(reach, 0)));
    span += Math.abs(reach);
    offset += Math.min(reach, 0);
  }
  const shape = layout.shape.toSpliced(axis, vectors.length, span);
  const merged = new Layout(shape, layout.strides.toSpliced(axis, vectors.length, 1), offset);
  return [{ storage, layout: merged }, spreadOut(positions, shape, axis)];
}

const takePicks: Defined<readonly RawTensor[], Picks> = defineOp({
  name: "index",
  forward([whole, ...vectors], picks) {
    const [source, positions] = alongStorage(whole, vectors, picks);
    const out = RawTensor.allocate(positions.layout.shape, whole.dtype);
    kernels.gather(out, source, picks.axis, positions);
    return out;
  },
  save: ({ inputs }) => inputs.slice(1),
  isReusable: true,
  gradient: (grad, { saved, shapes: [shape], settings }) => [
    putPicks([filledWith(shape, grad.dtype, 0), grad, ...saved], { ...settings, combine: "add" }),
  ],
  fusedGradient: (grad, { saved, settings }) => [
    new Increment((total) => writePicks([total, grad, ...saved], { ...settings, combine: "add" })),
  ],
});

type Putting = Picks & Scattering;

function writePicks([whole, values, ...vectors]: readonly RawTensor[], settings: Putting): RawTensor {
  return withTemporaries(() => {
    const [target, positions] = alongStorage(whole, vectors, settings);
    const source = values.sharesStorageWith(whole) ? copyAs(values, values.dtype) : values;
    kernels.scatter(target, source, settings.axis, positions, settings.combine);
    return whole;
  });
}

const putPicks: Defined<readonly RawTensor[], Putting> = defineOp({
  name: "indexPut",
  forward: ([whole, ...rest], settings) => writePicks([copyAs(whole, whole.dtype), ...rest], settings),
  save: ({ inputs }) => inputs.slice(2),
  isReusable: true,
  gradient: (grad, { saved, needs, shapes, settings }) => [
    needs[0] &&
      (settings.combine === "add"
        ? grad
        : putPicks([grad, filledWith(shapes[1], grad.dtype, 0), ...saved], settings)),
    needs[1] && takePicks([grad, ...saved], settings),
  ],
});

interface Indexed extends Picks {
  /** What the numbers and ranges leave, with the indexed axes side by side. */
  readonly view: RawTensor;
  readonly vectors: readonly RawTensor[];
  /** That of the result. */
  readonly shape: Shape;
}

/** The positions that one of a caller's tensors gives for each axis that it covers, from `axis` on. */
function positionsFrom(operation: string, tensor: RawTensor, shape: Shape, axis: number): RawTensor[] {
  if (tensor.dtype !== "bool")
    return [wrappedPositions(operation, expectIndex(operation, tensor), shape, axis)];
  checkMaskFits(operation, tensor.layout.shape, shape, axis);
  return unbind(to(nonzero(tensor), "int32"), 1);
}

function applyIndices(operation: string, input: RawTensor, list: unknown): Indexed {
  if (!Array.isArray(list))
    throw new TypeError(`${operation}: expected an array, such as [rows, ":"]; got ${showValue(list)}`);
  const given = Array.from(list, (entry) =>
    typeof entry === "object" && entry !== null ? expectTensor(operation, entry) : entry,
  );
  const whole = input.layout.shape;
  const plain = given.flatMap((entry) =>
    entry instanceof RawTensor ? Array(entry.dtype === "bool" ? entry.ndim : 1).fill(":") : entry,
  );
  const { starts, runs } = sliceRuns(operation, whole, plain);
  const spare = countSpare(operation, whole, plain);

  // Which axes of the view the tensors index, with what, and how many other axes come before each.
  const [axes, positions, places]: [number[], RawTensor[], number[]] = [[], [], []];
  let next = 0;
  for (const entry of given) {
    if (!(entry instanceof RawTensor)) next += entry === "..." ? spare : Number(typeof entry !== "number");
    else {
      for (const found of positionsFrom(operation, entry, whole, runs[next]?.axis ?? 0)) {
        if (found.ndim > 0) places.push(next - axes.length);
        axes.push(next++);
        positions.push(found);
      }
    }
  }
  // As in NumPy, the picks take the place of tensors that stand together, and otherwise go first.
  const axis = places.every((place) => place === places[0]) ? (places[0] ?? 0) : 0;
  const others = [...runs.keys()].filter((other) => !axes.includes(other));
  const picked = positions.reduce<Shape>(
    (both, { layout }) => broadcastShape(operation, both, layout.shape),
    [],
  );
  const count = elementCount(picked);
  return {
    view: part([input], (layout) =>
      sliceLayout(layout, starts, runs).pickAxes(others.toSpliced(axis, 0, ...axes)),
    ),
    vectors: positions.map((each) => reshapeTo([expandTo([each], picked)], [count])),
    shape: checkLimits(operation, others.map((other) => runs[other].length).toSpliced(axis, 0, ...picked)),
    axis,
    count,
  };
}

export function index(input: RawTensor, list: unknown): RawTensor {
  return withTemporaries(() => {
    const { view, vectors, shape, ...picks } = applyIndices("index", input, list);
    return vectors.length === 0 ? view : reshapeTo([takePicks([view, ...vectors], picks)], shape);
  });
}

/** The options of `indexPut`. */
export interface IndexPutOptions {
  /** Adds the values instead, so that those for one element add up. */
  readonly accumulate?: boolean | undefined;
}

function putInto(
  operation: string,
  target: RawTensor,
  list: unknown,
  given: unknown,
  options?: IndexPutOptions,
): RawTensor {
  const { view, vectors, shape, axis, count } = applyIndices(operation, target, list);
  const source =
    typeof given === "object"
      ? expectTensor(operation, given)
      : filledWith([], target.dtype, toElement(operation, given, target.dtype));
  checkSourceDType(operation, source.dtype, target.dtype);
  checkBroadcastsTo(operation, source.layout.shape, shape);
  checkOptions(operation, options, ["accumulate"]);
  const settings: Putting = {
    axis,
    count,
    combine: readFlag(operation, "accumulate", options?.accumulate) ? "add" : "replace",
  };
  const values = reshapeTo(
    [expandTo([source], shape)],
    view.layout.shape.toSpliced(axis, vectors.length, count),
  );
  writeInPlace(operation, view, [values], {
    compute: (previous, inputs) => putPicks([previous, ...inputs, ...vectors], settings),
    direct: (_, inputs) => writePicks([view, ...inputs, ...vectors], settings),
  });
  return target;
}

export function indexPut(
  input: RawTensor,
  list: unknown,
  values: unknown,
  options?: IndexPutOptions,
): RawTensor {
  return withTemporaries(() => putInto("indexPut", clone(input), list, values, options));
}

export function indexPut_(
  input: RawTensor,
  list: unknown,
  values: unknown,
  options?: IndexPutOptions,
): RawTensor {
  return withTemporaries(() => putInto("indexPut_", input, list, values, options));
}
