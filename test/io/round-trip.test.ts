import { readFileSync } from "node:fs";
import fc from "fast-check";
import { arange, tensor, zeros } from "shapewise";
import * as io from "shapewise/io";
import { expect, test } from "vitest";
import { contents, fixture, npyDict, npyFile, safetensorsFile, trickle } from "./helpers.js";

const arrays = {
  bool: (size) => fc.uint8Array({ ...size, max: 1 }),
  uint8: fc.uint8Array,
  int8: fc.int8Array,
  int16: fc.int16Array,
  int32: fc.int32Array,
  int64: fc.bigInt64Array,
  float32: fc.float32Array,
  float64: fc.float64Array,
};
const layouts = {
  contiguous: (x) => x,
  transposed: (x) => x.T,
  reversed: (x) => (x.ndim ? x.slice("::-1") : x),
  "offset with gaps": (x) => (x.ndim ? x.slice("...", "1::2") : x),
  broadcast: (x) => x.expand([2, ...x.shape]),
};
const formats = {
  npy: (x) => io.loadNpy(io.encodeNpy(x)),
  npz: async (x) => (await io.loadNpz(io.encodeNpz({ before: zeros([3]), x }))).x,
  "compressed npz": async (x) => (await io.loadNpz(io.encodeNpz({ x }, { compress: true }))).x,
  safetensors: async (x) =>
    (await io.loadSafetensors(io.encodeSafetensors({ odd: zeros([3], { dtype: "uint8" }), x }))).x,
};

test.each(Object.keys(arrays))("%s survives every format in every layout", async (dtype) => {
  const tensors = fc.array(fc.nat(4), { maxLength: 4 }).chain((shape) => {
    const count = shape.reduce((product, size) => product * size, 1);
    return arrays[dtype]({ minLength: count, maxLength: count }).map((data) =>
      tensor(data, { shape, dtype }),
    );
  });
  const property = fc.asyncProperty(tensors, async (base) => {
    for (const x of Object.values(layouts).map((lay) => lay(base))) {
      for (const roundTrip of Object.values(formats)) {
        const loaded = await roundTrip(x);
        expect([loaded.shape, loaded.dtype, loaded.toTypedArray()]).toEqual([
          x.shape,
          dtype,
          x.toTypedArray(),
        ]);
      }
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

test.each(Object.keys(formats))("%s carries a tensor of many blocks", async (format) => {
  const x = arange(0, 1_200_001, 1, { dtype: "int32" });
  expect((await formats[format](x)).equal(x)).toBe(true);
});

test("widening and byte swapping carry on across blocks", async () => {
  const count = 1_200_001;
  const data = Buffer.alloc(2 * count);
  for (let index = 0; index < count; index++) data.writeUInt16BE(index % 65521, 2 * index);
  const loaded = await io.loadNpy(trickle(npyFile(npyDict(">u2", `(${count},)`), data), 99_999));
  expect(loaded.toTypedArray().findIndex((value, index) => value !== index % 65521)).toBe(-1);
  expect(loaded.shape).toEqual([count]);
});

test("every float16 has its exact value", async () => {
  const all = Uint16Array.from({ length: 2 ** 16 }, (_, bits) => bits);
  const values = Float32Array.from(all, (bits) => {
    const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
    if (exponent === 31) return fraction ? NaN : sign * Infinity;
    return sign * (exponent ? 2 ** (exponent - 15) * (1 + fraction) : 2 ** -14 * fraction);
  });
  const loaded = await io.loadNpy(npyFile(npyDict("<f2", "(65536,)"), all.buffer));
  expect(loaded.toTypedArray()).toEqual(values);
});

test("the largest uint32 stays positive, and any byte but 0 is true", async () => {
  const header = {
    wide: { dtype: "U32", shape: [], data_offsets: [0, 4] },
    flags: { dtype: "BOOL", shape: [2], data_offsets: [4, 6] },
  };
  const { wide, flags } = await io.loadSafetensors(safetensorsFile(header, [255, 255, 255, 255, 7, 0]));
  expect([wide.item(), contents(flags).data]).toEqual([2 ** 32 - 1, [1, 0]]);
});

test.each(["float32", "int64", "bool", "uint8", "scalar", "vector", "empty"])(
  "%s.npy is written as NumPy wrote it",
  async (name) => {
    const original = readFileSync(fixture(`${name}.npy`));
    expect(Buffer.from(io.encodeNpy(await io.loadNpy(original)))).toEqual(original);
  },
);

test("a header may be long, reordered, or from Python 2", async () => {
  const dict = `{"shape": (1L, 2L), "fortran_order": False, "descr": "|u1"}${" ".repeat(300)}\n`;
  expect(contents(await io.loadNpy(npyFile(dict, [4, 5])))).toEqual({
    shape: [1, 2],
    dtype: "uint8",
    data: [4, 5],
  });
});

test.each([
  [io.encodeNpz, io.loadNpz],
  [io.encodeSafetensors, io.loadSafetensors],
])("awkward names are ordinary in %o", async (encode, load) => {
  const names = ["__proto__", "constructor", "then", "", "a/b", "../c", "x.npy", "\uFEFF모델 🙂", '"\n'];
  const loaded = await load(encode(new Map(names.map((name, index) => [name, tensor(index)]))));
  expect(Object.entries(loaded).map(([name, x]) => [name, x.item()])).toEqual(
    names.map((name, at) => [name, at]),
  );
  expect(loaded.toString).toBeUndefined();
  expect(Object.keys(await load(encode({})))).toEqual([]);
});

test("an archive may hold more than 65,535 arrays", async () => {
  const seven = tensor(7);
  const bytes = io.encodeNpz(new Map(Array.from({ length: 65_600 }, (_, index) => [`x${index}`, seven])));
  expect((await io.loadNpz(bytes, { x65599: {} })).x65599.item()).toBe(7);
});

test("metadata is kept", async () => {
  const metadata = JSON.parse('{ "format": "pt", "__proto__": "größe" }');
  const info = await io.inspectFile(io.encodeSafetensors({ x: zeros([2, 3]) }, { metadata }));
  expect(Object.entries(info.metadata)).toEqual(Object.entries(metadata));
  expect(info.tensors).toEqual([
    { name: "x", shape: [2, 3], dtype: "float32", storedAs: "float32", bytes: 24 },
  ]);
});
