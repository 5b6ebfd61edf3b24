// Properties that compare the compiled kernels with the plain loops. They import no test runner, so that Node,
// its workers and Chromium can all run them.
import type { Kernels, Operand } from "../../../src/backends/kernels.js";
import { referenceKernels, wasmKernels } from "../chains.js";
import { isFloat, type TypedArray } from "../../../src/core/dtype.js";
import { Storage } from "../../../src/core/storage.js";
import type { DType } from "../../../types/index.js";
import { Dice, DTYPES, FLOATS } from "./random-operands.js";

export interface Case {
  readonly label: string;
  readonly operands: Operand[];
  readonly run: (kernels: Kernels, operands: Operand[]) => void;
  /** The error allowed, in units of the dtype's precision, relative to the answer plus `floor`. */
  readonly ulps?: number;
  readonly floor?: number;
}

const EXACT_UNARY = ["neg", "abs", "sign", "square", "relu", "floor", "ceil", "round", "trunc"] as const;
// prettier-ignore
export const ROUNDED_UNARY = ["exp", "expm1", "log", "log1p", "log2", "sqrt", "rsqrt", "reciprocal", "tanh", "sigmoid", "erf"] as const;
const NUMERIC = DTYPES.filter((dtype) => dtype !== "bool");

/** Half of the cases are floats, where most of the code is. */
function anyOf(dice: Dice, dtypes: readonly DType[]): DType {
  return dice.pick(dice.below(2) ? FLOATS : dtypes);
}

export const PROPERTIES: Record<string, (dice: Dice, most: number) => Case> = {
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
    return { label: "matmul", operands, run: (kernels, [out, x, y]) => kernels.matmul(out, x, y) };
  },
};

/** Runs a case on copies of its operands, and gives the whole storage of each afterwards. */
export function outcome({ operands, run }: Case, kernels: Kernels): TypedArray[] {
  const copies = new Map(
    operands.map(({ storage }) => [
      storage,
      new Storage(storage.dtype, storage.length, storage.elements().slice()),
    ]),
  );
  const storages = [...copies.values()];
  storages.forEach((storage) => storage.retain());
  run(
    kernels,
    operands.map(({ storage, layout }) => ({ storage: copies.get(storage) ?? storage, layout })),
  );
  const contents = storages.map((storage) => storage.elements().slice());
  storages.forEach((storage) => storage.release());
  return contents;
}

export function checkAgreement(example: Case): void {
  const { label, operands, ulps = 0, floor = 0 } = example;
  const isSingle = operands[0].storage.dtype === "float32";
  const [precision, smallest] = isSingle ? [2 ** -23, 2 ** -126] : [2 ** -52, 2 ** -1022];
  // A sum of zeros may have either sign.
  const signMatters = !/^(sum|matmul|softmax)/.test(label);
  const expected = outcome(example, referenceKernels);
  outcome(example, wasmKernels).forEach((actual, index) => {
    for (let at = 0; at < actual.length; at++) {
      const [got, want] = [actual[at], expected[index][at]];
      if (Object.is(got, want) || (!signMatters && got === want)) continue;
      const allowed = ulps * precision * (Math.abs(Number(want)) + floor) + smallest;
      if (ulps > 0 && allowed < Infinity && Math.abs(Number(got) - Number(want)) <= allowed) continue;
      const shown = operands.map(
        ({ storage, layout }) => `${storage.dtype} [${layout.shape}] by [${layout.strides}]`,
      );
      throw new Error(`${label} gave ${got} for ${want} at ${at} of storage ${index}: ${shown.join("; ")}`);
    }
  });
}

/** Checks `count` seeded cases of a property, of up to about `most` elements. */
export function checkProperty(name: string, count: number, most: number): void {
  const dice = new Dice(count + most);
  for (let done = 0; done < count; done++) checkAgreement(PROPERTIES[name](dice, most));
}
