import {
  type AnyTensor,
  arange,
  DisposedError,
  full,
  isTensor,
  ShapeError,
  tensor,
  tensorFromJSON,
  zeros,
} from "shapewise";
import { describe, expect, test } from "vitest";

const matrix = () => arange(6).reshape([2, 3]);

test("a tensor describes itself", () => {
  const x = matrix().T;
  expect([x.shape, x.ndim, x.numel, x.strides, x.device]).toEqual([[3, 2], 2, 6, [1, 3], "cpu"]);
  expect([x.size(0), x.size(-1), x.size()]).toEqual([3, 2, [3, 2]]);
  expect([matrix().isContiguous(), x.isContiguous()]).toEqual([true, false]);
  const unknownRank: AnyTensor = x;
  expect(() => unknownRank.size(2)).toThrow("size: axis 2 is out of range (-2 to 1) for [3, 2]");
});

test("views are read in row-major order, into copies", () => {
  const x = matrix();
  const view = x.slice("::-1", "1:").T;
  expect(view.toArray()).toEqual([
    [4, 1],
    [5, 2],
  ]);
  expect(view.toTypedArray()).toEqual(Float32Array.of(4, 1, 5, 2));
  expect(x.slice(1).toTypedArray()).toEqual(Float32Array.of(3, 4, 5));
  x.toTypedArray().fill(9);
  expect(x.slice(1, "2:").item()).toBe(5);
});

test("item needs exactly one element", () => {
  expect([tensor([[true]]).item(), tensor(3n).item(), tensor(2).toArray()]).toEqual([true, 3, 2]);
  for (const shape of [[2], [0]]) {
    expect(() => zeros(shape).item()).toThrow(ShapeError);
    expect(() => zeros(shape).item()).toThrow(
      `item: the tensor must have one element: [${shape}]. Use toArray()`,
    );
  }
});

test("int64 is never rounded on the way out", () => {
  expect(tensor([2n ** 53n, -(2n ** 53n)]).toArray()).toEqual([2 ** 53, -(2 ** 53)]);
  for (const value of [2n ** 53n + 1n, -(2n ** 53n) - 1n]) {
    expect(() => tensor(value).item()).toThrow(RangeError);
    expect(() => tensor([value]).toArray()).toThrow("beyond 2^53");
    expect(tensor(value).toTypedArray()).toEqual(BigInt64Array.of(value));
  }
});

test("what ordinary arrays cannot hold is refused", () => {
  expect(() => zeros([1]).expand([1e9]).toArray()).toThrow("toArray: [1000000000] is beyond the limit");
  expect(() => zeros([1e9, 0]).toArray()).toThrow(RangeError);
  expect(() => zeros([1]).expand([1e9]).toJSON()).toThrow(RangeError);
});

test("a freed tensor cannot be read", () => {
  const x = zeros([1]);
  x.dispose();
  for (const read of [
    () => x.item(),
    () => x.toArray(),
    () => x.toTypedArray(),
    () => x.toJSON(),
    () => [...x],
  ]) {
    expect(read).toThrow(DisposedError);
  }
});

test("iteration gives views along axis 0", () => {
  const x = matrix();
  const [first, second] = x;
  first.fill_(7);
  expect([...x].map((row) => row.toArray())).toEqual([[7, 7, 7], second.toArray()]);
  const scalar: AnyTensor = tensor(1);
  expect(() => [...scalar]).toThrow("iteration: needs at least 1 axis; got []");
});

test("a numeric conversion is item(), so a comparison is never silently false", () => {
  expect([Number(full([1], 2.5)), tensor(9) < tensor(10)]).toEqual([2.5, true]);
  expect(() => Number(matrix())).toThrow(ShapeError);
});

test("isTensor goes by the brand", () => {
  expect([matrix(), { [Symbol.for("shapewise.tensor")]: true }].map(isTensor)).toEqual([true, true]);
  expect([null, 1, [1], matrix().toJSON()].some(isTensor)).toBe(false);
});

describe("JSON", () => {
  test("writes as strings what a JSON number would lose", () => {
    expect(JSON.stringify(tensor([[NaN, Infinity, -Infinity, -0, 0.5]]))).toBe(
      '{"shape":[1,5],"dtype":"float32","data":["NaN","Infinity","-Infinity","-0",0.5]}',
    );
    expect(tensor([1n, 2n ** 53n + 1n]).toJSON().data).toEqual([1, "9007199254740993"]);
  });

  test.each<AnyTensor[]>([
    [tensor([NaN, Infinity, -Infinity, -0, 0.1, 1e-45])],
    [tensor([0.1, Number.MIN_VALUE, Number.MAX_VALUE], { dtype: "float64" })],
    [tensor([2n ** 63n - 1n, -(2n ** 63n), 5n])],
    [tensor([true, false])],
    [tensor(-3, { dtype: "int8" })],
    [zeros([2, 0, 3], { dtype: "uint8" })],
    [matrix().T],
  ])("round trip %#", (x) => {
    const back = tensorFromJSON(JSON.parse(JSON.stringify(x)));
    expect([back.shape, back.dtype, back.toTypedArray()]).toEqual([x.shape, x.dtype, x.toTypedArray()]);
  });

  test.each<[any, string]>([
    [null, "expected an object with shape, dtype and data; got null"],
    [{ shape: [2], dtype: "float32", data: [1] }, "[2] needs 2 values; got 1"],
    [{ shape: [1], dtype: "float32", data: [null] }, "expected a number, bigint or boolean; got null"],
    [{ shape: [1], dtype: "int8", data: ["NaN"] }, '"NaN" is no int8 value'],
    [{ shape: [1], data: [1] }, "unknown dtype undefined"],
  ])("refuses %j", (json, message) => {
    expect(() => tensorFromJSON(json)).toThrow(`tensorFromJSON: ${message}`);
  });
});

test("the shape and the dtype cannot be changed from outside", () => {
  const x = zeros([2, 3]);
  expect(() => (x.dtype = "float64")).toThrow(TypeError);
  expect(() => x.shape.push(4)).toThrow(TypeError);
  expect([x.dtype, x.shape]).toEqual(["float32", [2, 3]]);
});
