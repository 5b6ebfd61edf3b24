import { runInNewContext } from "node:vm";
import * as sw from "shapewise";
import {
  arange,
  DTypeError,
  empty,
  emptyLike,
  eye,
  full,
  fullLike,
  linspace,
  ones,
  onesLike,
  ShapeError,
  tensor,
  zeros,
  zerosLike,
} from "shapewise";
import { describe, expect, test } from "vitest";
import { DTYPES } from "../../support/dtypes.js";

// Tables and bad arguments need the functions as JavaScript sees them.
const js: any = sw;
const summary = (x: sw.AnyTensor) => [x.dtype, x.toArray()];

describe("tensor", () => {
  test.each<[unknown, string, unknown]>([
    [2, "float32", 2],
    [[], "float32", []],
    [[[], []], "float32", [[], []]],
    [
      [
        [1, 2],
        [3, 4],
      ],
      "float32",
      [
        [1, 2],
        [3, 4],
      ],
    ],
    [[true, false], "bool", [true, false]],
    [[1n, 2n], "int64", [1, 2]],
    [[true, 2n], "int64", [1, 2]],
    [[1n, 0.5], "float32", [1, 0.5]],
    [Uint8Array.of(255), "uint8", [255]],
    [Uint8ClampedArray.of(255), "uint8", [255]],
    [Buffer.from("ab"), "uint8", [97, 98]],
    [Int8Array.of(-128), "int8", [-128]],
    [Int16Array.of(-300), "int16", [-300]],
    [Uint16Array.of(65535), "int32", [65535]],
    [Int32Array.of(16777217), "int32", [16777217]],
    [Uint32Array.of(2 ** 32 - 1), "int64", [2 ** 32 - 1]],
    [BigInt64Array.of(-1n), "int64", [-1]],
    [BigUint64Array.of(1n), "int64", [1]],
    [Float64Array.of(0.1, 0.2, 0.3).subarray(1), "float64", [0.2, 0.3]],
    [new Int16Array(0), "int16", []],
    [
      [Int8Array.of(1, 2), Int8Array.of(3, 4)],
      "int8",
      [
        [1, 2],
        [3, 4],
      ],
    ],
    [runInNewContext("Float32Array.of(1, 2)"), "float32", [1, 2]],
    [runInNewContext("[[1], [2]]"), "float32", [[1], [2]]],
  ])("infers shape and dtype: %#", (data, dtype, values) => {
    expect(summary(js.tensor(data))).toEqual([dtype, values]);
  });

  test.each(DTYPES)("takes every kind of value as %s", (dtype) => {
    for (const data of [[0, 1], [0n, 1n], [false, true], Float64Array.of(0, 1), BigInt64Array.of(0n, 1n)]) {
      expect(summary(js.tensor(data, { dtype }))).toEqual([dtype, dtype === "bool" ? [false, true] : [0, 1]]);
    }
  });

  test("stores any true value as 1", () => {
    expect(tensor(Uint8Array.of(0, 7), { dtype: "bool" }).toTypedArray()).toEqual(Uint8Array.of(0, 1));
  });

  test("copies its data and its shape", () => {
    const data = Float32Array.of(1, 2, 3, 4);
    const shape = [-1, 2];
    const made = tensor(data, { shape });
    data.fill(0);
    shape.fill(9);
    expect(made.toArray()).toEqual([
      [1, 2],
      [3, 4],
    ]);
  });
});

describe("constants", () => {
  test.each(DTYPES)("%s", (dtype) => {
    const model = ones([2], { dtype });
    const made = [
      zeros([2], { dtype }),
      model,
      full([2], 1, { dtype }),
      zerosLike(model),
      onesLike(model),
      fullLike(model, 1),
    ];
    expect(made.map((x) => x.dtype)).toEqual(made.map(() => dtype));
    expect(made.map((x) => Number(x.toTypedArray()[1]))).toEqual([0, 1, 1, 0, 1, 1]);
    expect([...eye(2, { dtype }).toTypedArray()].map(Number)).toEqual([1, 0, 0, 1]);
  });

  test("full takes its dtype from its value", () => {
    expect([full([], 1), full([], 1n), full([], true)].map(summary)).toEqual([
      ["float32", 1],
      ["int64", 1],
      ["bool", true],
    ]);
  });

  test("eye need not be square", () => {
    expect(eye(2, 3).toArray()).toEqual([
      [1, 0, 0],
      [0, 1, 0],
    ]);
    expect(eye(3, 1).toArray()).toEqual([[1], [0], [0]]);
  });

  test.each([8, 100_000])("empty never shows what a freed tensor of %i held", (size) => {
    const model = zeros([size]);
    for (const make of [() => empty([size]), () => emptyLike(model)]) {
      model.add(7).dispose();
      expect(
        make()
          .toTypedArray()
          .every((value) => value === 0),
      ).toBe(true);
    }
  });

  test("requiresGrad makes a leaf, and is not inherited", () => {
    const options = { requiresGrad: true };
    const made = [
      tensor([1], options),
      ones([1], options),
      eye(1, options),
      arange(1, options),
      linspace(0, 1, 1, options),
      sw.randn([1], options),
    ];
    expect(made.map((x) => x.requiresGrad)).toEqual(made.map(() => true));
    expect(zerosLike(made[0]).requiresGrad).toBe(false);
  });
});

describe("ranges", () => {
  test("integer ranges are exact", () => {
    const start = 2n ** 62n;
    expect(arange(start, start + 5n, 2n).toTypedArray()).toEqual(
      BigInt64Array.of(start, start + 2n, start + 4n),
    );
    expect(summary(arange(3, -1, -2, { dtype: "int8" }))).toEqual(["int8", [3, 1]]);
    expect(arange(256, { dtype: "uint8" }).toArray().at(-1)).toBe(255);
  });
});

const cyclic: unknown[] = [];
cyclic.push(cyclic);
const laterCyclic: unknown[] = [[1]];
laterCyclic.push(laterCyclic);
const square = (size: number) => Array(size).fill(Array(size).fill(0));

test.each<[() => unknown, new () => Error, string]>([
  [() => js.tensor([[1, 2], [3]]), ShapeError, "tensor: the data is ragged: [2] beside [1]"],
  [() => js.tensor([1, [2]]), ShapeError, "tensor: the data is ragged: [] beside [1]"],
  [() => js.tensor([[1], 2]), ShapeError, "tensor: the data is ragged: [1] beside []"],
  [() => js.tensor([[], [1]]), ShapeError, "tensor: the data is ragged: [0] beside [1]"],
  [() => js.tensor(cyclic), ShapeError, "tensor: the data contains itself"],
  [() => js.tensor(laterCyclic), ShapeError, "tensor: the data is ragged"],
  [() => js.tensor(Array(2e9)), ShapeError, "tensor: the data has a gap at index 0"],
  [() => js.tensor(square(100_000)), ShapeError, "tensor: [100000, 100000] is beyond the limit"],
  [() => js.tensor(JSON.parse(`${"[".repeat(99)}${"]".repeat(99)}`)), ShapeError, "at most 16 axes"],
  [() => js.tensor([1, 2, 3], { shape: [2, 2] }), ShapeError, "tensor: element counts differ (3 and 4)"],
  [() => js.tensor(["1"]), DTypeError, 'tensor: expected a number, bigint or boolean; got "1"'],
  [() => js.tensor([1, null]), DTypeError, "got null"],
  [() => js.tensor(new DataView(new ArrayBuffer(4))), DTypeError, "got an object"],
  [() => js.tensor([zeros([])]), DTypeError, "got a tensor. Use clone(), stack() or item()"],
  [
    () => js.tensor([1, 2, 3.5], { dtype: "int8" }),
    DTypeError,
    "tensor: int8 cannot hold 3.5. Use a float dtype",
  ],
  [() => js.tensor([NaN], { dtype: "int64" }), DTypeError, "tensor: int64 cannot hold NaN"],
  [
    () => js.tensor(Int8Array.of(-1), { dtype: "uint8" }),
    DTypeError,
    "tensor: uint8 cannot hold -1 (0 to 255)",
  ],
  [
    () => js.tensor(BigUint64Array.of(2n ** 63n)),
    DTypeError,
    "tensor: int64 cannot hold 9223372036854775808",
  ],
  [() => js.tensor([1], { dtype: "float16" }), DTypeError, 'tensor: unknown dtype "float16"'],
  [() => js.tensor([1], "int8"), TypeError, "tensor: options are an object"],
  [
    () => js.tensor([1n], { requiresGrad: true }),
    DTypeError,
    "tensor: only floats have gradients; got int64",
  ],
  [() => js.zeros([1], { requiresGrad: 1 }), TypeError, "zeros: requiresGrad is true or false; got 1"],
  [() => js.zeros(2, 3), ShapeError, "zeros: a shape is an array of sizes"],
  [() => js.zeros(2), ShapeError, "zeros: a shape is an array of sizes"],
  [() => js.zeros([1.5]), ShapeError, "zeros: a size must be a whole number, 0 or more; got 1.5"],
  [() => js.ones([NaN]), ShapeError, "got NaN"],
  [() => js.empty([1e6, 1e6]), ShapeError, "empty: [1000000, 1000000] is beyond the limit"],
  [() => js.full([1], 128, { dtype: "int8" }), DTypeError, "full: int8 cannot hold 128 (-128 to 127)"],
  [() => js.full([1]), DTypeError, "full: expected a number, bigint or boolean; got undefined"],
  [() => js.fullLike(arange(2n), 0.5), DTypeError, "fullLike: int64 cannot hold 0.5"],
  [() => js.zerosLike([1]), TypeError, "zerosLike: expected a tensor"],
  [() => js.eye(-1), ShapeError, "eye: a size must be a whole number"],
  [() => js.arange(), TypeError, "arange: expected (end), (start, end) or (start, end, step)"],
  [() => js.arange(0, 1, 0), ShapeError, "arange: the step cannot be 0"],
  [() => js.arange(5, 2), ShapeError, "arange: a step of 1 does not lead from 5 to 2"],
  [() => js.arange(Infinity), RangeError, "arange: expected a finite number or a bigint; got Infinity"],
  [() => js.arange(1e12), ShapeError, "arange: [1000000000000] is beyond the limit"],
  [() => js.arange(0, 2, 0.5, { dtype: "int32" }), DTypeError, "arange: int32 cannot hold 0.5"],
  [() => js.arange(300, { dtype: "uint8" }), DTypeError, "arange: uint8 cannot hold 299"],
  [() => js.arange(2, { dtype: "bool" }), DTypeError, "arange: a range cannot be bool"],
  [() => js.linspace(0, 300, 2, { dtype: "uint8" }), DTypeError, "linspace: uint8 cannot hold 300"],
  [() => js.linspace(0, 1), ShapeError, "linspace: a size must be a whole number"],
])("refuses: %#", (call, kind, message) => {
  expect(call).toThrow(kind);
  expect(call).toThrow(message);
});
