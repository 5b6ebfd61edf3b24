// Every kernel against element-by-element arithmetic, over random views and all dtypes.
import fc from "fast-check";
import { expect, test } from "vitest";
import type { Operand } from "../../../src/backends/kernels.js";
import { referenceKernels as kernels } from "../chains.js";
import { Layout } from "../../../src/core/layout.js";
import {
  DTYPES,
  forRandomCases,
  offsets,
  operand,
  partners,
  read,
  shapes,
  views,
  written,
} from "./operands.js";

const dtypes = fc.constantFrom(...DTYPES);
const numericDTypes = fc.constantFrom(...DTYPES.slice(1));
const numbers = (input: Operand, shape?: readonly number[]) => read(input, shape).map(Number);
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);

/** The values along `axes`, for each index of the other axes. */
function groups(input: Operand, axes: number[]) {
  const kept = input.layout.pickAxes([...input.layout.shape.keys()].filter((axis) => !axes.includes(axis)));
  const within = offsets(input.layout.pickAxes(axes)).map((at) => at - input.layout.offset);
  const elements = input.storage.elements();
  return offsets(kept).map((start) => within.map((at) => Number(elements[start + at])));
}

/** Runs an elementwise kernel, and checks that it wrote `expected` to `out` and nothing beside it. */
function expectWrite(out: Operand, expected: number[], kernel: () => void) {
  const whole = Array.from<number | bigint, number>(out.storage.elements(), Number);
  offsets(out.layout).forEach((at, turn) => (whole[at] = expected[turn]));
  kernel();
  expect(Array.from<number | bigint, number>(out.storage.elements(), Number)).toEqual(whole);
}

test("fill and copy", () =>
  forRandomCases((draw) => {
    const [shape, to] = [draw(shapes), draw(dtypes)];
    const [out, source] = [
      draw(views(to, shape)),
      draw(partners(draw(fc.oneof(dtypes, fc.constant(to))), shape)),
    ];
    const converted = numbers(source, shape).map((value) => (to === "bool" ? Math.sign(value) : value));
    expectWrite(out, converted, () => kernels.copy(out, source));
    expectWrite(
      out,
      converted.map(() => 1),
      () => kernels.fill(out, to === "int64" ? 1n : 1),
    );
  }));

test("unary and binary, also in place", () =>
  forRandomCases((draw) => {
    const [shape, dtype] = [draw(shapes), draw(numericDTypes)];
    const [out, left, right] = [
      draw(views(dtype, shape)),
      draw(partners(dtype, shape)),
      draw(partners(dtype, shape)),
    ];
    const [lefts, rights] = [numbers(left, shape), numbers(right, shape)];
    const squares = lefts.map((value) => value * value);
    expectWrite(
      out,
      lefts.map((value, at) => value * rights[at]),
      () => kernels.binary("mul", out, left, right),
    );
    expectWrite(out, squares, () => kernels.unary("square", out, left));
    expectWrite(
      out,
      squares.map((value, at) => value + rights[at]),
      () => kernels.binary("add", out, out, right),
    );
  }));

test("compare and where", () =>
  forRandomCases((draw) => {
    const [shape, dtype] = [draw(shapes), draw(dtypes)];
    const [left, right] = [draw(partners(dtype, shape)), draw(partners(dtype, shape))];
    const [mask, out] = [draw(views("bool", shape)), draw(views(dtype, shape))];
    const [lefts, rights] = [numbers(left, shape), numbers(right, shape)];
    expectWrite(
      mask,
      lefts.map((value, at) => Number(value < rights[at])),
      () => kernels.compare("lt", mask, left, right),
    );
    expectWrite(
      out,
      lefts.map((value, at) => Math.min(value, rights[at])),
      () => kernels.where(out, mask, left, right),
    );
  }));

test("reduce", () =>
  forRandomCases((draw) => {
    const [shape, dtype] = [draw(shapes), draw(dtypes)];
    const [input, axes] = [draw(views(dtype, shape)), draw(fc.subarray([...shape.keys()]))];
    const lines = groups(input, axes);
    const reduced = (op: "sum" | "max" | "min", to = dtype) =>
      written(to, [lines.length], (out) => kernels.reduce(op, out, input, axes)).map(Number);
    expect(reduced("sum", dtype.startsWith("float") ? dtype : "int64")).toEqual(lines.map(sum));
    if (axes.some((axis) => shape[axis] === 0)) return;
    expect(reduced("max")).toEqual(lines.map((line) => Math.max(...line)));
    expect(reduced("min")).toEqual(lines.map((line) => Math.min(...line)));
  }));

test("argReduce, cumsum, sort and softmax", () =>
  forRandomCases((draw) => {
    const [shape, dtype] = [draw(shapes.filter((sizes) => sizes.length > 0)), draw(dtypes)];
    const [input, axis] = [draw(views(dtype, shape)), draw(fc.nat(shape.length - 1))];
    const lines = groups(input, [axis]);
    const blank = (of: typeof dtype) =>
      operand(
        of,
        read(input).map(() => 101),
        shape,
      );

    const totals = blank(dtype.startsWith("float") ? dtype : "int64");
    kernels.cumsum(totals, input, axis);
    expect(groups(totals, [axis])).toEqual(
      lines.map((line) => line.map((_, at) => sum(line.slice(0, at + 1)))),
    );

    const [values, indices, sign] = [blank(dtype), blank("int64"), draw(fc.constantFrom(1, -1))];
    kernels.sort(values, indices, input, axis, sign < 0);
    const orders = lines.map((line) =>
      [...line.keys()].sort((left, right) => sign * (line[left] - line[right])),
    );
    expect(groups(indices, [axis])).toEqual(orders);
    expect(groups(values, [axis])).toEqual(orders.map((order, line) => order.map((at) => lines[line][at])));

    const wanted = draw(fc.nat(shape[axis]));
    const [fewValues, fewIndices] = [blank(dtype), blank("int64")].map(({ storage }) => ({
      storage,
      layout: Layout.rowMajor(shape.with(axis, wanted)),
    }));
    kernels.sort(fewValues, fewIndices, input, axis, sign < 0);
    expect(groups(fewIndices, [axis])).toEqual(orders.map((order) => order.slice(0, wanted)));

    if (shape[axis] === 0) return;
    const extremes = written("int64", [lines.length], (out) =>
      kernels.argReduce(sign < 0 ? "max" : "min", out, input, axis),
    );
    expect(extremes.map(Number)).toEqual(orders.map((order) => order[0]));

    if (dtype !== "float64") return;
    const shares = lines.flatMap((line) => {
      const total = sum(line.map(Math.exp));
      return line.map((value) => Math.exp(value) / total);
    });
    kernels.softmax(values, input, axis, false);
    expect(groups(values, [axis]).flat()).toEqual(shares.map((share) => expect.closeTo(share, 12)));
    kernels.softmax(values, input, axis, true);
    expect(groups(values, [axis]).flat()).toEqual(shares.map((share) => expect.closeTo(Math.log(share), 10)));
  }));

test("matmul", () =>
  forRandomCases((draw) => {
    const dtype = draw(fc.constantFrom("int32", "int64", "float32", "float64"));
    const size = fc.nat(6);
    const [rows, depth, columns] = draw(
      fc.oneof(
        { arbitrary: fc.tuple(size, size, size), weight: 30 },
        { arbitrary: fc.constantFrom([1, 600, 61], [2, 3, 515]), weight: 1 },
      ),
    );
    const [leftBatch, rightBatch, batch] = draw(
      fc.constantFrom<number[][]>([[], [], []], [[2], [], [2]], [[2, 1], [3], [2, 3]], [[0], [1], [0]]),
    );
    const [left, right] = [
      draw(views(dtype, [...leftBatch, rows, depth])),
      draw(views(dtype, [...rightBatch, depth, columns])),
    ];
    const [lefts, rights] = [
      numbers(left, [...batch, rows, depth]),
      numbers(right, [...batch, depth, columns]),
    ];
    const product = written(dtype, [...batch, rows, columns], (out) => kernels.matmul(out, left, right));
    const expected = product.map((_, at) => {
      const [row, matrix] = [Math.floor(at / columns), Math.floor(at / columns / rows)];
      return sum(
        Array.from(
          { length: depth },
          (_, inner) =>
            lefts[row * depth + inner] * rights[(matrix * depth + inner) * columns + (at % columns)],
        ),
      );
    });
    expect(product.map(Number)).toEqual(expected);
  }));
