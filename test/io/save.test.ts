import fs from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { ones, tensor, zeros } from "shapewise";
import * as io from "shapewise/io";
import { afterEach, expect, test, vi } from "vitest";
import { expectRefusal, scratchFolder } from "./helpers.js";

afterEach(() => vi.restoreAllMocks());

const x = tensor([1, 2, 3]);

test.each([
  [io.saveNpy, io.encodeNpy, x],
  [io.saveNpz, io.encodeNpz, { x }],
  [io.saveSafetensors, io.encodeSafetensors, { x }],
])("%o replaces a file, but a failed write leaves the old one whole", async (save, encode, value) => {
  const folder = scratchFolder();
  const path = join(folder, "größe 1");
  fs.writeFileSync(path, "old");
  const { open } = fs.promises;
  vi.spyOn(fs.promises, "open").mockImplementationOnce(async (...args) => {
    const file = await open(...args);
    vi.spyOn(file, "writeFile").mockImplementation(async () => {
      await file.write("half");
      throw new Error("no space left on device");
    });
    return file;
  });
  await expect(save(path, value)).rejects.toThrow("no space left");
  expect([fs.readFileSync(path, "utf8"), fs.readdirSync(folder)]).toEqual(["old", ["größe 1"]]);
  await save(pathToFileURL(path), value);
  expect([fs.readFileSync(path), fs.readdirSync(folder)]).toEqual([Buffer.from(encode(value)), ["größe 1"]]);
});

test("the values are those at the call", async () => {
  const path = join(scratchFolder(), "model.safetensors");
  const weight = ones([2]);
  const saving = io.saveSafetensors(path, { weight });
  weight.fill_(5).dispose();
  await saving;
  expect((await io.loadSafetensors(path)).weight.toArray()).toEqual([1, 1]);
});

test("of saves that race, one wins whole", async () => {
  const path = join(scratchFolder(), "x.npy");
  await Promise.all([1, 2, 3].map((size) => io.saveNpy(path, ones([size, 1_000_000]))));
  const loaded = await io.loadNpy(path);
  expect(loaded.sum().item()).toBe(loaded.numel);
});

test.skipIf(process.platform === "win32")("links and permissions are kept", async () => {
  const folder = scratchFolder();
  const [real, link] = [join(folder, "real.npy"), join(folder, "link.npy")];
  fs.writeFileSync(real, "old", { mode: 0o600 });
  fs.symlinkSync(real, link);
  await io.saveNpy(link, x);
  expect([fs.lstatSync(link).isSymbolicLink(), fs.statSync(real).mode & 0o777]).toEqual([true, 0o600]);
  expect((await io.loadNpy(real)).toArray()).toEqual([1, 2, 3]);
});

test("bad arguments are refused before anything is written", async () => {
  const folder = scratchFolder();
  const path = join(folder, "x");
  await expectRefusal(io.saveNpy(x, path), /first argument is a path/, "TypeError");
  await expectRefusal(io.saveNpy(folder, x), /not an ordinary file/, "TypeError");
  await expectRefusal(io.saveNpy(path, [1]), /expected a tensor/, "TypeError");
  await expectRefusal(io.saveNpz(path, x), /by name.*got one tensor/, "TypeError");
  await expectRefusal(io.saveNpz(path, { x, step: 3 }), /"step": expected a tensor/, "TypeError");
  await expectRefusal(io.saveNpz(path, { x }, { compress: 9 }), /true or false/, "TypeError");
  await expectRefusal(io.saveNpz(path, { "a\0b": x }), /NUL/);
  await expectRefusal(io.saveNpz(path, { "\ud800": x }), /surrogate/);
  await expectRefusal(io.saveSafetensors(path, { __metadata__: x }), /reserves the name/);
  await expectRefusal(io.saveSafetensors(path, { x }, { metadata: { step: 1 } }), /to strings/, "TypeError");
  await expect(io.saveNpy(join(path, "y.npy"), x)).rejects.toMatchObject({ code: "ENOENT", path });
  expect(fs.readdirSync(folder)).toEqual([]);
});

test("compression shrinks an archive", () => {
  const tensors = { x: zeros([100_000]) };
  expect(io.encodeNpz(tensors, { compress: true }).length).toBeLessThan(io.encodeNpz(tensors).length / 100);
});
