// The kernels that meet compact operands. A case lists the codes and the scales, and joins them as it runs.
import type { Operand } from "../../../src/backends/kernels.js";
import { bfloat16Code, type Encoding, ENCODINGS, float16Code } from "../../../src/core/encodings.js";
import { Layout } from "../../../src/core/layout.js";
import { Storage } from "../../../src/core/storage.js";
import type { Property } from "./check.js";
import type { Dice, Values } from "./random-operands.js";

function joined(encoding: Encoding, { storage: codes, layout }: Operand, { storage }: Operand): Operand {
  const scales = encoding === "int8" ? storage : undefined;
  return { storage: Storage.encoded({ encoding, codes, scales }), layout };
}

/** With "small" values, the codes stand for small whole numbers. Otherwise they are any bits. */
function partsFor(dice: Dice, encoding: Encoding, { storage, layout }: Operand, values: Values): Operand[] {
  const dtype = encoding === "int8" ? "int8" : "int16";
  const codes: any = dice.elements(dtype, storage.length, values);
  const codeOf = { int8: Number, float16: float16Code, bfloat16: bfloat16Code }[encoding];
  if (values === "small") codes.forEach((value, at) => (codes[at] = codeOf(value)));
  const blocks = Math.ceil(storage.length / 32);
  return [
    { storage: new Storage(dtype, storage.length, codes), layout },
    {
      storage: new Storage("float32", blocks, dice.elements("float32", blocks, values)),
      layout: Layout.rowMajor([blocks]),
    },
  ];
}

/** A layer's weight: its rows or its columns start on whole blocks. */
function alignedMatrix(dice: Dice, rows: number, columns: number): Operand {
  const isTurned = dice.below(2) === 0;
  const [runs, length] = isTurned ? [columns, rows] : [rows, columns];
  const step = 32 * Math.ceil(length / 32);
  const layout = new Layout([rows, columns], isTurned ? [1, step] : [step, 1], 32);
  return { storage: new Storage("float32", 32 + (runs - 1) * step + length), layout };
}

export const COMPACT: Record<string, Property> = {
  encode(dice, most) {
    const [encoding, shape] = [dice.pick(ENCODINGS), dice.shape(most, 1)];
    const source = dice.dense("float32", shape, encoding === "int8" ? "wide" : "edges");
    const [values, factor]: any = [source.storage.elements(), dice.pick([1, 1, 1e-6, 1e4, 1e-42])];
    values.forEach((value, at) => (values[at] = value * factor));
    const out = { storage: new Storage("float32", shape[0] + 90), layout: Layout.rowMajor(shape, 64) };
    return {
      operands: [source, ...partsFor(dice, encoding, out, "wide")],
      run: (kernels, [x, codes, scales]) => kernels.encode(joined(encoding, codes, scales), x),
    };
  },
  decode(dice, most) {
    const [encoding, shape] = [dice.pick(ENCODINGS), dice.shape(most, 1 + dice.below(3))];
    const source = dice.below(2) ? dice.input("int8", shape) : dice.dense("int8", shape);
    return {
      operands: [dice.dense("float32", shape), ...partsFor(dice, encoding, source, "wide")],
      run: (kernels, [out, codes, scales]) => kernels.decode(out, joined(encoding, codes, scales)),
    };
  },
  compactProduct(dice, most) {
    const encoding = dice.pick(ENCODINGS);
    const [depth, columns, ...batch] = dice.shape(5 * most, 2 + dice.pick([0, 0, 0, 1]));
    const rows = dice.pick([1, 1, 1, 2, 3, 3, 7, 9, most > 10_000 ? 1 : 70]);
    const right = dice.below(3)
      ? alignedMatrix(dice, depth, columns)
      : dice.input("int8", [...batch, depth, columns]);
    const hasBias = dice.below(2) === 0;
    return {
      operands: [
        dice.dense("float32", [...batch, rows, columns]),
        dice[dice.pick(["dense", "dense", "input"] as const)]("float32", [...batch, rows, depth]),
        dice.dense("float32", [columns]),
        ...partsFor(dice, encoding, right, "small"),
      ],
      run: (kernels, [out, left, bias, codes, scales]) =>
        kernels.compactProduct(out, left, joined(encoding, codes, scales), hasBias ? bias : undefined),
      isSum: true,
    };
  },
};
