import { zeros } from "shapewise";
import { encodeNpy, encodeNpz, encodeSafetensors, loadNpy, loadNpz, loadSafetensors } from "shapewise/io";
import { describe, expect, test } from "vitest";
import { expectRefusal, fixture } from "./helpers.js";

test("an array is checked before its data is read", async () => {
  const whole = encodeNpy(zeros([2, 3]));
  expect((await loadNpy(whole, { shape: ["rows", null], dtype: "float32" })).shape).toEqual([2, 3]);
  const header = whole.subarray(0, 128);
  await expectRefusal(
    loadNpy(header, { shape: [2, 4] }),
    /^loadNpy: .*expected \[2, 4\], got \[2, 3\]/,
    "ShapeError",
  );
  await expectRefusal(loadNpy(header, { shape: [null] }), /ranks differ/, "ShapeError");
  await expectRefusal(loadNpy(header, { dtype: "float16" }), /unknown dtype/, "DTypeError");
  await expectRefusal(loadNpy(header, [2, 3]), /is written \{ shape/, "TypeError");
  const widened = /holds float16, which loads as float32/;
  await expectRefusal(loadNpy(fixture("float16.npy"), { dtype: "float64" }), widened, "DTypeError");
});

describe.each([
  [loadNpz, encodeNpz],
  [loadSafetensors, encodeSafetensors],
])("%o", (load, encode) => {
  const file = encode({ x: zeros([5, 3]), y: zeros([5]), z: zeros([4]) });

  test("loads only what is expected", async () => {
    expect(Object.keys(await load(file, { x: { shape: ["n", 3] }, y: { shape: ["n"] } }))).toEqual([
      "x",
      "y",
    ]);
  });

  test("names the tensor at fault", async () => {
    await expectRefusal(load(file, { toString: {} }), /lacks "toString"; it has "x", "y", "z"/);
    await expectRefusal(load(file, { y: { dtype: "int64" } }), /"y": expected dtype int64/, "DTypeError");
    const twoSizes = { x: { shape: ["n", 3] }, z: { shape: ["n"] } };
    await expectRefusal(load(file, twoSizes), /"z": one name, n, has two sizes \(5 and 4\)/, "ShapeError");
  });
});
