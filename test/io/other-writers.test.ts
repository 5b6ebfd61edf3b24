// Files that NumPy and safetensors read, although NumPy's own writer would not spell or pack them so.
import { zipSync } from "fflate";
import { tensor } from "shapewise";
import { encodeNpy, inspectFile, loadNpy, loadNpz, loadSafetensors } from "shapewise/io";
import { expect, test } from "vitest";
import { contents, npyDict, npyFile, safetensorsFile } from "./helpers.js";

test.each([
  ["bool", Uint8Array.of(1), ["?", "bool"]],
  ["uint8", Uint8Array.of(200), ["B", "|B", "uint8", "ubyte"]],
  ["int8", Int8Array.of(-3), ["b", "byte"]],
  ["int16", Int16Array.of(-300), ["<h", "short"]],
  ["int32", Uint16Array.of(60000), ["H", "uint16"]],
  ["int32", Int32Array.of(-70000), ["i", "=i", "intc"]],
  ["int64", BigInt64Array.of(-5n), ["<q", "l", "int", "int64"]],
  ["float32", Float32Array.of(0.5), ["f", "<f", "single", "float32"]],
  ["float64", Float64Array.of(0.1), ["<d", "float64", "float", "double"]],
])("%s from %o, however its type is spelt", async (dtype, values, spellings) => {
  for (const spelling of spellings) {
    const loaded = await loadNpy(npyFile(npyDict(spelling, "(1,)"), new Uint8Array(values.buffer)));
    expect(contents(loaded)).toEqual({ shape: [1], dtype, data: [Number(values[0])] });
  }
});

test("a letter takes a byte order", async () => {
  expect((await loadNpy(npyFile(npyDict(">h", "()"), [1, 2]))).item()).toBe(258);
});

test("an empty array may have large axes", async () => {
  const empty = await loadNpy(npyFile(npyDict("<f4", "(0, 50000, 50000)")));
  expect([empty.shape, empty.numel, empty.toArray()]).toEqual([[0, 50000, 50000], 0, []]);
  expect(() => empty.sum(0)).toThrow("sum: [50000, 50000] is beyond the limit");
  expect((await loadNpy(encodeNpy(empty))).shape).toEqual([0, 50000, 50000]);
});

test("an archive's arrays load, whatever else was zipped with them", async () => {
  const array = encodeNpy(tensor([1, 2]));
  const archive = zipSync({
    "a.npy": array,
    a: Buffer.from("about a"),
    "meta.json": Buffer.from("{}"),
    "data.pkl": Buffer.from("\x80\x02", "latin1"),
    "__MACOSX/._a.npy": Uint8Array.of(0, 5, 22, 7),
    "._a.npy": Uint8Array.of(0, 5, 22, 7),
    "._b.npy": array,
    bare: array,
  });
  const loaded = await loadNpz(archive);
  expect([Object.keys(loaded), loaded.a.toArray()]).toEqual([
    ["a", "._b", "bare"],
    [1, 2],
  ]);
  expect((await inspectFile(archive)).tensors).toHaveLength(3);
});

// The values are PyTorch's.
test.each([
  [
    "F8_E4M3",
    [0x38, 0x40, 0xb9, 0x01, 0x08, 0x78, 0x7e, 0x7f, 0x80],
    [1, 2, -1.125, 2 ** -9, 2 ** -6, 256, 448, NaN, -0],
  ],
  [
    "F8_E5M2",
    [0x3c, 0xc1, 0x01, 0x04, 0x7b, 0x7c, 0xfc, 0x7d],
    [1, -2.5, 2 ** -16, 2 ** -14, 57344, Infinity, -Infinity, NaN],
  ],
  ["F8_E8M0", [0x7f, 0x80, 0x00, 0xfe, 0xff], [1, 2, 2 ** -127, 2 ** 127, NaN]],
])("%s widens to float32", async (dtype, bytes, data) => {
  const shape = [bytes.length];
  const { a } = await loadSafetensors(
    safetensorsFile({ a: { dtype, shape, data_offsets: [0, bytes.length] } }, bytes),
  );
  expect(contents(a)).toEqual({ shape, dtype: "float32", data });
});
