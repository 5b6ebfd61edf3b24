// The kernels that are not particular to networks.
import { RandomStream } from "../../../src/backends/js/random/stream.js";
import { isFloat } from "../../../src/core/dtype.js";
import type { DType } from "../../../types/index.js";
import type { Property } from "./check.js";
import { type Dice, DTYPES, FLOATS } from "./random-operands.js";

const EXACT_UNARY = ["neg", "abs", "sign", "square", "relu", "floor", "ceil", "round", "trunc"] as const;
// prettier-ignore
export const ROUNDED_UNARY = ["exp", "expm1", "log", "log1p", "log2", "sqrt", "rsqrt", "reciprocal", "tanh", "sigmoid", "erf", "sin", "cos"] as const;
const NUMERIC = DTYPES.filter((dtype) => dtype !== "bool");

/** Half of the cases are floats, where most of the code is. */
function anyOf(dice: Dice, dtypes: readonly DType[]): DType {
  return dice.pick(dice.below(2) ? FLOATS : dtypes);
}

/** Positions that repeat, and that are often the same along some axes, so that whole slices are taken. */
function indexing(dice: Dice, most: number) {
  const shape = dice.shape(most);
  const [axis, size] = [dice.below(shape.length), dice.pick([1, 2, 9])];
  const distinct = dice.view(
    "int32",
    dice.below(2) ? shape : shape.map((each, other) => (other === axis ? each : 1)),
  );
  distinct.storage.elements().forEach((_, at, elements) => (elements[at] = dice.below(size)));
  return {
    dtype: anyOf(dice, DTYPES),
    axis,
    positions: { storage: distinct.storage, layout: distinct.layout.broadcastTo(shape) },
    whole: shape.map((each, other) => (other === axis ? size : each + dice.below(2))),
  };
}

export const BASIC: Record<string, Property> = {
  fill(dice, most) {
    const out = dice.view(dice.pick(DTYPES), dice.shape(most));
    return { label: "fill", operands: [out], run: (kernels, [out]) => kernels.fill(out, 1) };
  },
  copy(dice, most) {
    const [from, shape] = [anyOf(dice, DTYPES), dice.shape(most)];
    const to = dice.below(3) ? dice.pick(DTYPES) : from;
    const operands = [dice.view(to, shape), dice.input(from, dice.partner(shape), "edges")];
    return { label: "copy", operands, run: (kernels, [out, source]) => kernels.copy(out, source) };
  },
  unary(dice, most) {
    const [dtype, shape] = [anyOf(dice, NUMERIC), dice.shape(most)];
    const rounds = isFloat(dtype) && dice.below(2) === 0;
    const op = dice.pick(rounds ? ROUNDED_UNARY : EXACT_UNARY);
    const out = dice.view(dtype, shape, "edges");
    const operands = [out, dice.below(4) ? dice.input(dtype, shape, "edges") : out];
    return {
      label: op,
      operands,
      run: (kernels, [out, x]) => kernels.unary(op, out, x),
      ulps: rounds ? 4 : 0,
    };
  },
  binary(dice, most) {
    const [dtype, shape] = [anyOf(dice, DTYPES), dice.shape(most)];
    const others = dtype === "bool" ? [] : isFloat(dtype) ? (["sub", "div"] as const) : (["sub"] as const);
    const op = dice.pick(["add", "mul", "maximum", "minimum", ...others] as const);
    const out = dice.view(dtype, shape, "edges");
    const input = () => (dice.below(6) ? dice.input(dtype, dice.partner(shape), "edges") : out);
    return {
      label: op,
      operands: [out, input(), input()],
      run: (kernels, [out, x, y]) => kernels.binary(op, out, x, y),
    };
  },
  compare(dice, most) {
    const [dtype, shape] = [anyOf(dice, DTYPES), dice.shape(most)];
    const op = dice.pick(["eq", "ne", "lt", "le", "gt", "ge"] as const);
    const input = () => dice.input(dtype, dice.partner(shape), "edges");
    const operands = [dice.view("bool", shape), input(), input()];
    return { label: op, operands, run: (kernels, [out, x, y]) => kernels.compare(op, out, x, y) };
  },
  where(dice, most) {
    const [dtype, shape] = [dice.pick(DTYPES), dice.shape(most)];
    const input = (of: DType) => dice.input(of, dice.partner(shape), "edges");
    const operands = [dice.view(dtype, shape), input("bool"), input(dtype), input(dtype)];
    return { label: "where", operands, run: (kernels, [out, mask, x, y]) => kernels.where(out, mask, x, y) };
  },
  reduce(dice, most) {
    const [dtype, shape] = [anyOf(dice, DTYPES), dice.shape(most)];
    const op = dice.pick(["sum", "sum", "max", "min"] as const);
    const axes = [...shape.keys()].filter(() => dice.below(2));
    const kept = shape.filter((_, axis) => !axes.includes(axis));
    const values = op === "sum" && isFloat(dtype) ? "small" : dice.pick(["wide", "edges"] as const);
    const out = dice.dense(op === "sum" && !isFloat(dtype) ? "int64" : dtype, kept);
    const operands = [out, dice.input(dtype, shape, values)];
    return {
      label: `${op} [${axes}]`,
      operands,
      run: (kernels, [out, x]) => kernels.reduce(op, out, x, axes),
      isSum: op === "sum",
    };
  },
  argReduce(dice, most) {
    const [dtype, shape] = [anyOf(dice, DTYPES), dice.shape(most)];
    const [op, axis] = [dice.pick(["max", "min"] as const), dice.below(shape.length)];
    const values = dice.pick(["small", "wide", "edges"] as const);
    const operands = [dice.dense("int64", shape.toSpliced(axis, 1)), dice.input(dtype, shape, values)];
    return {
      label: `arg${op} ${axis}`,
      operands,
      run: (kernels, [out, x]) => kernels.argReduce(op, out, x, axis),
    };
  },
  softmax(dice, most) {
    const [dtype, shape] = [dice.pick(FLOATS), dice.shape(most)];
    const [axis, logarithm] = [dice.below(shape.length), dice.below(2) === 0];
    return {
      label: `softmax ${axis} ${logarithm}`,
      operands: [dice.dense(dtype, shape), dice.input(dtype, shape, dice.pick(["wide", "edges"] as const))],
      run: (kernels, [out, x]) => kernels.softmax(out, x, axis, logarithm),
      // The plain loop adds a row up in order, which in float64 is the less accurate of the two.
      ulps: dtype === "float32" ? 20 : 20 + shape[axis],
      floor: logarithm ? 1 : 0,
      isSum: true,
    };
  },
  matmul(dice, most) {
    const dtype = anyOf(dice, ["int32"]);
    const [rows, depth, columns, ...batch] = dice.shape(20 * most, 3 + dice.pick([0, 0, 1, 2]));
    const operands = [
      dice.dense(dtype, [...batch, rows, columns]),
      dice.input(dtype, [...dice.partner(batch), rows, depth]),
      dice.input(dtype, [...dice.partner(batch), depth, columns]),
    ];
    return {
      label: "matmul",
      operands,
      run: (kernels, [out, x, y]) => kernels.matmul(out, x, y),
      isSum: true,
    };
  },
  "binary, pow"(dice, most) {
    const [dtype, shape] = [dice.pick(FLOATS), dice.shape(most)];
    const operands = [
      dice.view(dtype, shape),
      dice.input(dtype, shape, "edges"),
      dice.input(dtype, shape, "edges"),
    ];
    return { operands, run: (kernels, [out, x, y]) => kernels.binary("pow", out, x, y), ulps: 3 };
  },
  checkRange(dice, most) {
    const [dtype, bound] = [dice.pick(DTYPES), dice.pick([3, 300, 300, 300, 1e9])];
    const values = dice.view(dtype, dice.shape(2 * most), dice.pick(["small", "small", "edges"] as const));
    return {
      operands: [dice.dense("float64", [1]), values],
      run(kernels, [refused, x]) {
        try {
          kernels.checkRange(x, -bound, bound, (value) => new RangeError(String(value)));
        } catch (error) {
          kernels.fill(refused, Number(error.message));
        }
      },
    };
  },
  cumsum(dice, most) {
    const [dtype, shape] = [dice.pick(FLOATS), dice.shape(most)];
    const axis = dice.below(shape.length);
    const operands = [
      dice.dense(dtype, shape),
      dice.input(dtype, shape, dice.pick(["wide", "edges"] as const)),
    ];
    return { operands, run: (kernels, [out, x]) => kernels.cumsum(out, x, axis) };
  },
  gather(dice, most) {
    const { dtype, axis, positions, whole } = indexing(dice, most);
    const operands = [
      dice.dense(dtype, positions.layout.shape),
      dice.input(dtype, whole, "edges"),
      positions,
    ];
    return { operands, run: (kernels, [out, source, at]) => kernels.gather(out, source, axis, at) };
  },
  scatter(dice, most) {
    const { dtype, axis, positions, whole } = indexing(dice, most);
    const combine = dice.pick(["replace", "add"] as const);
    const operands = [dice.view(dtype, whole, "wide"), dice.input(dtype, positions.layout.shape), positions];
    return {
      label: `scatter ${combine} ${axis}`,
      operands,
      run: (kernels, [target, values, at]) => kernels.scatter(target, values, axis, at, combine),
    };
  },
  draw(dice, most) {
    const [dtype, seed, used] = [dice.pick(FLOATS), dice.below(1000), dice.pick([0, 1, 623, 624, 700])];
    const shape = dice.pick([dice.shape(most), [624], [1248]]);
    const distribution = dice.pick([
      { kind: "uniform", low: -dice.fraction(), high: 3 * dice.fraction() },
      { kind: "bernoulli", probability: dice.pick([0, 1, dice.fraction(), dice.fraction()]) },
      {
        kind: "normal",
        mean: dice.fraction(),
        std: 2 * dice.fraction(),
        inBlocks: shape.some((size) => size > 16),
      },
    ] as const);
    return {
      operands: [dice.dense(dtype, shape), dice.dense(dtype, [9])],
      run(kernels, [out, next]) {
        const stream = new RandomStream();
        stream.seed(seed);
        for (let word = 0; word < used; word++) stream.nextWord();
        kernels.draw(out, stream, distribution);
        kernels.draw(next, stream, { kind: "exponential" });
      },
    };
  },
};
