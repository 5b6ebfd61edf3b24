import { FormatError, manualSeed, randn, zeros } from "shapewise";
import { encodeNpy, encodeSafetensors, inspectFile, loadNpy, loadSafetensors } from "shapewise/io";
import { expect, it } from "vitest";

manualSeed(0);
const values = randn([7, 50]);
const KEEP = { compact: true };

/** A file with the same data under another header. */
function withPairings(bytes: Uint8Array, change: (pairings: any) => void) {
  const end = 8 + Buffer.from(bytes).readUInt32LE(0);
  const header = JSON.parse(Buffer.from(bytes.subarray(8, end)).toString());
  const pairings = JSON.parse(header.__metadata__["shapewise.int8"]);
  change(pairings);
  header.__metadata__["shapewise.int8"] = JSON.stringify(pairings);
  const json = Buffer.from(JSON.stringify(header));
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(json.length)).buffer),
    json,
    bytes.subarray(end),
  ]);
}

it.each(["bfloat16", "float16", "int8"] as const)("%s and its views come back the same", async (encoding) => {
  const whole = values.compact(encoding);
  const saved = {
    whole,
    "whole.scales": whole.T,
    rows: whole.slice("1:3"),
    reversed: whole.flip(1),
    scalar: whole.slice(2, 3),
    empty: zeros([0, 2]).compact(encoding),
  };
  const bytes = encodeSafetensors({ ...saved, plain: values }, { metadata: { epoch: "3" } });
  const [kept, widened] = [await loadSafetensors(bytes, undefined, KEEP), await loadSafetensors(bytes)];
  expect(Object.keys(kept).sort()).toEqual([...Object.keys(saved), "plain"].sort());
  for (const [name, tensor] of Object.entries(saved)) {
    expect([kept[name].encoding, widened[name].encoding], name).toEqual([tensor.encoding, undefined]);
    expect([kept[name].toJSON(), widened[name].toJSON()], name).toEqual([tensor.toJSON(), tensor.toJSON()]);
  }
  expect(kept.plain.encoding).toBeUndefined();
  expect({ ...(await inspectFile(bytes)).metadata }).toEqual({ epoch: "3" });
  expect((await loadNpy(encodeNpy(whole))).toArray()).toEqual(whole.toArray());
});

it("lists and loads scaled int8 as one float32 tensor", async () => {
  const bytes = encodeSafetensors({ weight: values.compact("int8").T, other: values.compact("int8") });
  expect((await inspectFile(bytes)).tensors).toMatchObject([
    { name: "weight", shape: [50, 7], dtype: "float32", storedAs: "scaled int8" },
    { name: "other", shape: [7, 50] },
  ]);
  const loaded = await loadSafetensors(bytes, { weight: { shape: [50, 7], dtype: "float32" } }, KEEP);
  expect(Object.keys(loaded)).toEqual(["weight"]);
});

it("saves a sparse view of int8 by its values, which take less room", async () => {
  const column = values.compact("int8").select(1, 3);
  const loaded = await loadSafetensors(encodeSafetensors({ column }), undefined, KEEP);
  expect([loaded.column.encoding, loaded.column.toArray()]).toEqual([undefined, column.toArray()]);
});

it("reads version 1 of scaled int8", async () => {
  const header = JSON.stringify({
    __metadata__: { "shapewise.int8": '{"version":1,"block":32,"tensors":{"w":{"scales":"s"}}}' },
    w: { dtype: "I8", shape: [1, 2], data_offsets: [0, 2] },
    s: { dtype: "F32", shape: [1], data_offsets: [2, 6] },
  });
  const bytes = Uint8Array.of(
    header.length,
    0,
    0,
    0,
    0,
    0,
    0,
    0,
    ...Buffer.from(header),
    3,
    255,
    0,
    0,
    0,
    63,
  );
  expect((await loadSafetensors(bytes, undefined, KEEP)).w.toArray()).toEqual([[1.5, -0.5]]);
});

it.each<[string, (pairings: any) => void]>([
  ["has version 2, but this release reads only 1", (pairings) => (pairings.version = 2)],
  ["is damaged", (pairings) => (pairings.block = 64)],
  ["has no such I8 tensor", ({ tensors }) => (tensors.lost = tensors.a)],
  ["is not an F32 tensor of 11", ({ tensors }) => (tensors.a.scales = "b")],
  ["the scales of another tensor", ({ tensors }) => (tensors.b.scales = "a.scales")],
  ["does not fit its codes", ({ tensors }) => (tensors.a.view = { shape: [350], strides: [1], offset: 1 })],
])("refuses metadata of which it can say: %s", async (message, change) => {
  const bytes = encodeSafetensors({ a: values.compact("int8"), b: values.compact("int8") });
  const loading = loadSafetensors(withPairings(bytes, change));
  await expect(loading).rejects.toThrow(FormatError);
  await expect(loading).rejects.toThrow(message);
});
