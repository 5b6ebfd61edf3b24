// Convolution as products whose windows are read straight from the image, for any number of spatial axes.
import type { Shape } from "../../../../types/shape.js";
import { elementCount } from "../../../core/rules/sizes.js";
import type { ConvGeometry, Operand } from "../../kernels.js";
import { filtersOf } from "../../lowering/convolution.js";
import { narrowed, reshaped, transposed, withBuffer } from "../../operands.js";
import { type Code, queueThreads, type Shader } from "../shader.js";
import { binary } from "./elementwise.js";
import { factorOfRows, matmul } from "./matmul.js";
import { queueProduct } from "./product.js";

/** The input's gradient goes by way of about this many elements of windows at a time. */
const WINDOW_ELEMENTS = 2 ** 24;

/** Statements that take the last axis's coordinate off the row-major number in the variable `rest`. */
function peeled(shader: Shader, name: Code, rest: Code, size: number): Code {
  const divisor = shader.int(size);
  return `let ${name} = ${rest} % ${divisor}; ${rest} /= ${divisor};`;
}

function spatialAxesBackwards({ stride }: ConvGeometry): number[] {
  return [...stride.keys()].reverse();
}

/** Statements that return an element of a window, given `image`, `channelGroup`, and the variables `tap` and `spot`. */
function windowElement(
  shader: Shader,
  input: Operand,
  weight: Shape,
  output: Shape,
  geometry: ConvGeometry,
): Code {
  const { shape, strides } = input.layout;
  const { stride, dilation, padding } = geometry;
  const alongEachAxis = spatialAxesBackwards(geometry).map(
    (axis) => `{
      ${peeled(shader, "inKernel", "tap", weight[axis + 2])}
      ${peeled(shader, "inOutput", "spot", output[axis + 2])}
      let inImage = inOutput * ${shader.int(stride[axis])} + inKernel * ${shader.int(dilation[axis])} -
        ${shader.int(Math.floor(padding[axis] / 2))};
      if (inImage < 0 || inImage >= ${shader.int(shape[axis + 2])}) { return 0.0; }
      place += inImage * ${shader.int(strides[axis + 2])};
    }`,
  );
  // What is left of the tap is the channel within its group.
  const channel = `channelGroup * ${shader.int(weight[1])} + tap`;
  return `var place = image * ${shader.int(strides[0])};
    ${alongEachAxis.join("\n")}
    return ${shader.reads(input)(`place + (${channel}) * ${shader.int(strides[1])}`)};`;
}

export function convolution(
  out: Operand,
  input: Operand,
  weight: Operand,
  bias: Operand | undefined,
  geometry: ConvGeometry,
): void {
  const [filters, { shape }] = [filtersOf(weight, geometry.groups), out.layout];
  const [groups, rows, depth] = filters.layout.shape;
  const element = (shader: Shader): Code =>
    `let image = batch / ${shader.int(groups)}; let channelGroup = batch % ${shader.int(groups)};
     var tap = at; var spot = line;
     ${windowElement(shader, input, weight.layout.shape, shape, geometry)}`;
  const [left, right] = [factorOfRows(filters, [shape[0], groups]), { isAlongDepth: false, element }];
  queueProduct(out, { rows, columns: elementCount(shape.slice(2)), depth, left, right });
  if (bias) binary("add", out, out, reshaped(bias, shape.slice(1).fill(1, 1)));
}

export function convolutionWeightGradient(
  out: Operand,
  grad: Operand,
  input: Operand,
  geometry: ConvGeometry,
): void {
  const [, rows, columns] = filtersOf(out, geometry.groups).layout.shape;
  const { shape, strides } = grad.layout;
  const area = elementCount(shape.slice(2));
  const acrossImages = grad.layout.pickAxes([...shape.keys()].toSpliced(1, 1));
  const gradElement = (shader: Shader): Code => {
    const channel = `(batch * ${shader.int(rows)} + line) * ${shader.int(strides[1])}`;
    return `return ${shader.reads(grad)(`${channel} + ${shader.locator(acrossImages)("at")}`)};`;
  };
  const element = (shader: Shader): Code =>
    `let image = at / ${shader.int(area)}; let channelGroup = batch;
     var tap = line; var spot = at;
     ${windowElement(shader, input, out.layout.shape, shape, geometry)}`;
  const [left, right] = [gradElement, element].map((each) => ({ isAlongDepth: true, element: each }));
  queueProduct(out, { rows, columns, depth: shape[0] * area, left, right });
}

/** Gives each element of `out` the sum of its parts in `windows`, which is `[image, channel, tap, spot]`. */
function sumWindows(
  out: Operand,
  windows: Operand,
  weight: Shape,
  output: Shape,
  geometry: ConvGeometry,
): void {
  const { shape, numel } = out.layout;
  const [taps, area] = [weight, output].map((sizes) => elementCount(sizes.slice(2)));
  const { stride, dilation, padding } = geometry;
  queueThreads(numel, (shader) => {
    const axes = spatialAxesBackwards(geometry);
    const alongEachAxis = axes.map(
      (axis) => `{
        ${peeled(shader, "inKernel", "tap", weight[axis + 2])}
        let reach = inImage${axis} + ${shader.int(Math.floor(padding[axis] / 2))} - inKernel * ${shader.int(dilation[axis])};
        let inOutput = reach / ${shader.int(stride[axis])};
        if (reach < 0 || inOutput * ${shader.int(stride[axis])} != reach || inOutput >= ${shader.int(output[axis + 2])}) {
          continue;
        }
        spot += inOutput * ${shader.int(elementCount(output.slice(axis + 3)))};
      }`,
    );
    return `var plane = index;
      ${axes.map((axis) => peeled(shader, `inImage${axis}`, "plane", shape[axis + 2])).join("\n")}
      let taps = ${shader.int(taps)};
      var total = 0.0;
      for (var at = 0; at < taps; at++) {
        var tap = at; var spot = 0;
        ${alongEachAxis.join("\n")}
        total += ${shader.reads(windows)(`(plane * taps + at) * ${shader.int(area)} + spot`)};
      }
      ${shader.writesTo(out)("index", "total")}`;
  });
}

export function convolutionInputGradient(
  out: Operand,
  grad: Operand,
  weight: Operand,
  geometry: ConvGeometry,
): void {
  const filters = filtersOf(weight, geometry.groups);
  const [groups, channels, depth] = filters.layout.shape;
  const [batch, , ...sizes] = grad.layout.shape;
  const area = elementCount(sizes);
  const most = Math.max(1, Math.floor(WINDOW_ELEMENTS / (groups * depth * area)));
  for (let first = 0; first < batch; first += most) {
    const images = Math.min(most, batch - first);
    const grads = reshaped(narrowed(grad, 0, first, images), [images, groups, channels, area]);
    withBuffer(out, [images, groups, depth, area], (windows) => {
      matmul(windows, transposed(filters), grads);
      sumWindows(narrowed(out, 0, first, images), windows, weight.layout.shape, grad.layout.shape, geometry);
    });
  }
}
