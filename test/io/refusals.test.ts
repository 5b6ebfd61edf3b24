import { readFileSync } from "node:fs";
import fc from "fast-check";
import { gzipSync, zipSync } from "fflate";
import { FormatError, ones, zeros } from "shapewise";
import { encodeNpy, encodeNpz, inspectFile, loadNpy, loadNpz, loadSafetensors } from "shapewise/io";
import { describe, expect, test } from "vitest";
import { contents, expectRefusal, fixture, npyDict, npyFile, safetensorsFile, trickle } from "./helpers.js";

const text = (value) => Buffer.from(value, "latin1");
const entry = (start, end, shape = [end - start], dtype = "U8") => ({
  dtype,
  shape,
  data_offsets: [start, end],
});

const oneByte = JSON.stringify(entry(0, 1));

test.each([
  [npyFile(npyDict("object", "(2,)")), /pickled/],
  [npyFile(npyDict("<g", "(0,)")), /extended floats/],
  [npyFile(npyDict("<f3", "(0,)")), /"<f3" is not supported/],
  [text('{\n  "metadata": {}, "weight_map": {}}'), /index of a sharded checkpoint/],
  [npyFile(npyDict("|O", "(2,)")), /pickled/],
  [text("\x80\x04\x95"), /pickled/],
  [npyFile(npyDict("<u8", "(0,)")), /uint64.* is not supported/],
  [npyFile(npyDict("<f8", "(1000000000000, 1000000000000)")), /beyond the limit of 2147483647 elements/],
  [npyFile(npyDict("<f8", "(0, 99999999999)")), /beyond the limit/],
  [npyFile(npyDict("<f8", `(${"1, ".repeat(17)})`)), /17 axes/],
  [npyFile(npyDict("<f8", "(-1,)")), /header is not a dict/],
  [npyFile("{'descr': '<f8', 'shape': (0,)}"), /header is not a dict/],
  [npyFile(npyDict("|u1", "(1,)"), [1, 2]), /more bytes follow/],
  [text("\x93NUMPY\x04\x00\x00\x00"), /version 4.0/],
  [text("\x93NUMPY\x02\x00\xff\xff\xff\xff"), /header claims 4294967295 bytes/],
  [text(""), /empty/],
  [text("<!DOCTYPE html>"), /web page/],
  [text("version https://git-lfs.github.com/spec/v1\n"), /Git LFS pointer/],
  [gzipSync(text("abc")), /gzip/],
  [safetensorsFile({}), /Use loadSafetensors/],
])("loadNpy refuses file %#", (bytes, cause) => expectRefusal(loadNpy(bytes), cause));

test.each([
  [safetensorsFile({ a: entry(0, 2), b: entry(1, 3) }, [0, 0, 0]), /"a" and "b" overlap/],
  [safetensorsFile({ a: entry(0, 1), b: entry(2, 3) }, [0, 0, 0]), /1 bytes before "b" belong to no tensor/],
  [safetensorsFile({ a: entry(0, 1) }, [0, 0]), /more bytes follow/],
  [
    safetensorsFile({ a: entry(0, 4, [2], "F32") }, [0, 0, 0, 0]),
    /needs 8 bytes, but its data_offsets span 4/,
  ],
  [safetensorsFile({ a: entry(2, 0, [0]) }), /a start and an end/],
  [safetensorsFile({ a: entry(0, 0, [0.5]) }), /whole numbers/],
  [safetensorsFile({ a: entry(0, 1, [2], "F4") }, [0]), /"a": the element type "F4" is not supported/],
  [safetensorsFile(`{"a":${oneByte},"a":${oneByte}}`, [0]), /gives the name "a" twice/],
  [
    safetensorsFile(`{"a\\"}:":${oneByte}, "\\u0061\\"}:" :${oneByte}}`, [0]),
    /gives the name "a\\"}:" twice/,
  ],
  [safetensorsFile({ a: null }), /no dtype/],
  [safetensorsFile({ __metadata__: { step: 1 } }), /names to strings/],
  [safetensorsFile("{"), /not valid JSON/],
  [safetensorsFile("[]"), /not a JSON object/],
  [Buffer.alloc(16, 255), /header claims 18446744073709551615 bytes/],
  [text("\x80\x02}q\x00(X\x01\x00\x00\x00"), /pickled/],
  [encodeNpy(zeros([1])), /Use loadNpy/],
])("loadSafetensors refuses file %#", (bytes, cause) => expectRefusal(loadSafetensors(bytes), cause));

describe("loadNpz", () => {
  const member = encodeNpy(ones([100]));
  /** An archive with a change to its last index entry. */
  function altered(change, level = 0) {
    const bytes = Buffer.from(zipSync({ "a.npy": member, "b.npy": member }, { level }));
    change(bytes.subarray(bytes.lastIndexOf("PK\x01\x02")));
    return bytes;
  }

  test.each([
    [zipSync({ "model/data.pkl": text("\x80\x02") }), /PyTorch checkpoint holds pickled/],
    [zipSync({ "a.npy": npyFile(npyDict("|O", "(2,)")) }), /"a": the array holds pickled/],
    [zipSync({ "notes.txt": text("hello") }), /holds no array, only "notes.txt"/],
    [zipSync({ "a.npy": member, "b.npy": text("hello") }), /"b": this is not an .npy file/],
    [zipSync({ "a.npy": member, a: member }), /two arrays are named "a"/],
    [zipSync({ "a.npy": npyFile(npyDict("<f8", "(2000000000,)")) }), /needs 16000000000 bytes, but only 0/],
    [encodeNpz({ a: ones([100]) }).subarray(0, 300), /truncated/],
    [altered((index) => index.writeUInt32LE(0, 42)), /overlaps/],
    [altered((index) => index.writeUInt32LE(1, 16)), /"b": .* checksum/],
    [altered((index) => index.writeUInt16LE(1, 8)), /encrypted/],
    [altered((index) => index.writeUInt16LE(12, 10)), /method 12/],
    [altered((index) => index.writeUInt32LE(4e9, 24), 6), /cannot unpack to the 4000000000/],
    [altered((index) => index.writeUInt32LE(200, 24), 6), /more than the 200 bytes/],
  ])("refuses file %#", (bytes, cause) => expectRefusal(loadNpz(bytes), cause));
});

test("a claim of 16 GB allocates nothing, even if the length of the source is unknown", async () => {
  const npy = npyFile(npyDict("<f8", "(2000000000,)"), Buffer.alloc(1000));
  const tensors = safetensorsFile({ a: entry(0, 16e9, [2e9], "F64") }, Buffer.alloc(1000));
  let peak = 0;
  const onProgress = () => (peak = Math.max(peak, process.memoryUsage().arrayBuffers));
  for (const open of [(bytes) => bytes, (bytes) => trickle(bytes, 100)]) {
    await expectRefusal(loadNpy(open(npy), undefined, { onProgress }), /needs 16000000000 bytes/);
    await expectRefusal(loadSafetensors(open(tensors), undefined, { onProgress }), /needs 16000000000 bytes/);
  }
  expect(peak).toBeLessThan(1e9);
});

describe.each([
  ["float32.npy", loadNpy],
  ["header-v2.npy", loadNpy],
  ["stored.npz", loadNpz],
  ["deflated.npz", loadNpz],
  ["model.safetensors", loadSafetensors],
  ["a zip64 archive", loadNpz, encodeNpz({ a: ones([2, 3]), b: zeros([40]) }, { compress: true })],
])("%s", (name, load, original = readFileSync(fixture(name))) => {
  test("is refused when cut at any byte", async () => {
    for (let length = 0; length < original.length; length++) {
      await expect(load(original.subarray(0, length))).rejects.toThrow(FormatError);
      await expect(load(trickle(original.subarray(0, length), 64))).rejects.toThrow(FormatError);
    }
  });

  test("loads or gives a FormatError when corrupted, and an archive never gives wrong values", async () => {
    const describeAll = (loaded) => Object.entries(loaded).map(([key, x]) => [key, contents(x)]);
    const right = load === loadNpz ? describeAll(await load(original)) : undefined;
    const refused = (error) => void expect(error).toBeInstanceOf(FormatError);
    const byte = fc.oneof(fc.nat(255), fc.constantFrom(0, 255, 57));
    const changes = fc.array(fc.tuple(fc.nat(original.length - 1), byte), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(fc.noBias(changes), async (list) => {
      const bytes = Uint8Array.from(original);
      for (const [at, value] of list) bytes[at] = value;
      await inspectFile(bytes).catch(refused);
      const loaded = await load(bytes).catch(refused);
      if (loaded && right) expect(describeAll(loaded)).toEqual(right);
    });
    await fc.assert(property, { seed: 2, numRuns: 1500 });
  });
});
