import { DTypeError, ShapeError, tensor, zeros } from "shapewise";
import { fromImageData, toImageData } from "shapewise/io";
import { expect, test } from "vitest";
import { contents } from "./helpers.js";

const image = { data: Uint8ClampedArray.of(1, 2, 3, 4, 5, 6, 7, 8), width: 2, height: 1 };

test("pixels round-trip, with or without alpha", () => {
  expect(toImageData(fromImageData(image))).toMatchObject(image);
  const rgb = fromImageData(image, { channels: 3 });
  expect(contents(rgb)).toEqual({ shape: [1, 2, 3], dtype: "uint8", data: [1, 2, 3, 5, 6, 7] });
  expect([...toImageData(rgb).data]).toEqual([1, 2, 3, 255, 5, 6, 7, 255]);
});

test("floats are scaled and clamped, and grey fills three channels", () => {
  const { data, width, height } = toImageData(tensor([[-1, 0.2, 2]]).T);
  expect([width, height, ...data]).toEqual([1, 3, 0, 0, 0, 255, 51, 51, 51, 255, 255, 255, 255, 255]);
});

test("what is no image is refused", () => {
  for (const shape of [[4], [3, 8, 8], [0, 4], [1, 2, 2, 3]])
    expect(() => toImageData(zeros(shape))).toThrow(ShapeError);
  expect(() => toImageData(zeros([2, 2], { dtype: "int32" }))).toThrow(DTypeError);
  expect(() => fromImageData({ ...image, width: 3 })).toThrow("need 12 bytes; got 8");
  expect(() => fromImageData(image, { channels: 2 })).toThrow("channels is 3 or 4");
  expect(() => fromImageData(undefined)).toThrow("expected an ImageData");
});
