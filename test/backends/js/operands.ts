// Operands for kernel tests, and the plainest possible way to read them back.
import fc from "fast-check";
import type { Operand } from "../../../src/backends/kernels.js";
import { ARRAY_TYPES } from "../../../src/core/dtype.js";
import { Layout } from "../../../src/core/layout.js";
import { Storage } from "../../../src/core/storage.js";
import type { DType, Shape } from "../../../types/index.js";

export type Element = number | bigint;

export { DTYPES } from "../../support/dtypes.js";

export function operand(dtype: DType, values: readonly Element[], shape: Shape = [values.length]): Operand {
  const elements = new ARRAY_TYPES[dtype](values.length);
  values.forEach((value, at) => (elements[at] = dtype === "int64" ? BigInt(value) : Number(value)));
  return { storage: new Storage(dtype, values.length, elements), layout: Layout.rowMajor(shape) };
}

/** What a kernel writes into a new operand, which starts out full of a value that no test expects. */
export function written(dtype: DType, shape: Shape, kernel: (out: Operand) => void): Element[] {
  const out = operand(dtype, Array(Layout.rowMajor(shape).numel).fill(101), shape);
  kernel(out);
  return read(out);
}

export function offsets({ shape, strides, offset }: Layout): number[] {
  return shape.reduce(
    (starts, size, axis) =>
      starts.flatMap((start) => Array.from({ length: size }, (_, at) => start + at * strides[axis])),
    [offset],
  );
}

export function read({ storage, layout }: Operand, shape = layout.shape): Element[] {
  const elements = storage.elements();
  return offsets(layout.broadcastTo(shape)).map((at) => elements[at]);
}

/** Small shapes, some empty, and some with an axis longer than a block. */
export const shapes = fc.oneof(
  fc.array(fc.integer({ min: 1, max: 5 }), { maxLength: 4 }),
  fc.array(fc.integer({ min: 0, max: 3 }), { maxLength: 3 }),
  fc.constantFrom([1100], [2, 513], [515, 3], [40, 37], [2, 3, 130]),
);

/** Small whole numbers in a view whose axes may be permuted, stepped and reversed. */
export function views(dtype: DType, shape: Shape): fc.Arbitrary<Operand> {
  const rank = shape.length;
  const order = fc.shuffledSubarray([...shape.keys()], { minLength: rank });
  const steps = fc.array(fc.constantFrom(1, 1, 1, 2, -1), { minLength: rank, maxLength: rank });
  return fc.tuple(order, steps, fc.nat(3), fc.nat(1000)).map(([axes, gaps, start, salt]) => {
    const strides = shape.map(() => 0);
    let [span, offset] = [1, start];
    for (const axis of axes) {
      strides[axis] = span * gaps[axis];
      if (gaps[axis] < 0) offset += span * Math.max(shape[axis] - 1, 0);
      span *= Math.max(shape[axis], 1) * Math.abs(gaps[axis]);
    }
    const values = Array.from(
      { length: start + span + 2 },
      (_, at) => ((at * at + salt * at + salt) % 1009) % (dtype === "bool" ? 2 : 7),
    );
    return { storage: operand(dtype, values).storage, layout: new Layout(shape, strides, offset) };
  });
}

/** A view that broadcasts to `shape`. */
export function partners(dtype: DType, shape: Shape): fc.Arbitrary<Operand> {
  return fc
    .tuple(fc.nat(shape.length), fc.subarray([...shape.keys()]), fc.boolean())
    .chain(([dropped, ones, whole]) =>
      views(
        dtype,
        whole ? shape : shape.map((size, axis) => (ones.includes(axis) ? 1 : size)).slice(dropped),
      ),
    );
}

/** Checks a property on 300 seeded cases, which it draws for itself. */
export function forRandomCases(property: (draw: <Value>(from: fc.Arbitrary<Value>) => Value) => void): void {
  fc.assert(
    fc.property(fc.gen(), (generate) => property((from) => generate(() => from))),
    { seed: 1, numRuns: 300, endOnFailure: true },
  );
}
